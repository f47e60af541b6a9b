"""Every key of the terminal UI. The bindings, footer, help and palette are all made from here."""

from dataclasses import dataclass
from enum import StrEnum


class Tab(StrEnum):
    SITES = "Sites"
    GRAPH = "Graph"
    SOURCE = "Source"
    PROFILE = "Profile"
    THRESHOLDS = "Thresholds"
    SIZE = "Size"
    DIFF = "Diff"
    COMPARE = "Compare"
    TUNE = "Tune"


@dataclass(frozen=True)
class Action:
    """A key binding. It runs the method `do_NAME` of the open view, or else of the app."""

    name: str
    keys: str
    shown: str
    label: str
    """For the footer."""
    text: str
    """For the help and the palette."""


def _action(name: str, key: str, label: str, text: str) -> Action:
    return Action(name, key, key, label, text)


MOVES = (
    Action("up", "up,k", "↑", "up", "Move up"),
    Action("down", "down,j", "↓", "down", "Move down"),
    Action("left", "left", "←", "fold", "Fold, or move left"),
    Action("right", "right", "→", "unfold", "Unfold, or move right"),
    Action("page_up", "pageup", "pgup", "page up", "Move a page up"),
    Action("page_down", "pagedown", "pgdn", "page down", "Move a page down"),
    Action("first", "home,g", "home", "first", "Move to the top"),
    Action("last", "end,G", "end", "last", "Move to the bottom"),
)
TABS = {
    tab: _action(f"show_{tab.lower()}", str(number), tab, f"{tab}: {text}")
    for number, (tab, text) in enumerate(
        {
            Tab.SITES: "every call, ranked",
            Tab.GRAPH: "callers and callees, and what was inlined",
            Tab.SOURCE: "verdicts and costs by line",
            Tab.PROFILE: "the context tree and the icicle graph",
            Tab.THRESHOLDS: "settings, distribution, sweep and what-if",
            Tab.SIZE: "code bytes, frames and the deepest stack",
            Tab.DIFF: "what a what-if or another build changed",
            Tab.COMPARE: "targets, policies or loader modes side by side",
            Tab.TUNE: "a patch that makes the program smaller or faster",
        }.items(),
        1,
    )
}
SECTIONS = {
    "Views": (
        *TABS.values(),
        _action("toggle", "t", "switch", "Switch to the other side of this view"),
        _action("profile", "p", "profile", "Go to the profile, and back"),
        _action("kernels", "K", "kernels", "Show the GPU kernels' registers and occupancy"),
        _action("zoom", "z", "zoom", "Give one pane the whole screen, and back"),
    ),
    "Move": (
        Action("choose", "enter", "enter", "open", "Unfold, walk to, zoom in on or apply this"),
        Action("back", "left_square_bracket,backspace", "[", "back", "Go back in a graph"),
        Action("forward", "right_square_bracket", "]", "forward", "Go forward in a graph"),
        Action("next_site", "full_stop", ".", "next call", "Next call on this edge or line"),
        Action("other_pane", "tab,shift+tab", "tab", "pane", "Go to the other pane"),
        Action("escape", "escape", "esc", "cancel", "Cancel the work, or clear the filter"),
    ),
    "Sites": (
        Action("filter", "slash", "/", "filter", "Filter by anything that the list shows"),
        _action("sort", "s", "sort", "Sort by rank, heat, cost, margin, name or place"),
        _action("reverse", "S", "reverse", "Reverse the order"),
        _action("group", "a", "group", "Group by callee, caller, file, reason or verdict"),
        _action("calls", "c", "calls of it", "Where this function is inlined, and where not"),
        _action("library", "l", "library", "Show or collapse the standard library's own calls"),
        _action("names", "n", "full names", "Show full names, symbols and paths"),
    ),
    "Compile": (
        _action("cost", "b", "cost", "Break this call's cost down"),
        _action("fixes", "f", "fixes", "Find fixes for this call, and test them"),
        _action("race", "F", "run fixes", "Find fixes, and run a workload with each"),
        _action("ir", "i", "IR", "Show the IR, before and after optimisation"),
        _action("what_if", "w", "what-if", "What if: add a change"),
        _action("undo", "u", "undo", "Undo the last change"),
        _action("redo", "U", "redo", "Redo the change"),
        _action("sweep", "x", "sweep", "Sweep the threshold"),
        _action("own_sweep", "X", "sweep at", "Sweep at thresholds of your own"),
        _action("compare", "C", "compare", "Compare changes side by side"),
        _action("tune", "m", "tune", "Search for a patch that makes it smaller or faster"),
        _action("preinline", "P", "preinliner", "Run the preinliner on the profile"),
        _action("diff", "d", "diff", "Diff against another input or a saved baseline"),
        _action("reload", "r", "reload", "Reload the input"),
        _action("options", "O", "options", "Open it with another profile, flags or other options"),
    ),
    "Other": (
        _action("editor", "o", "editor", "Open this place in $EDITOR"),
        _action("export", "e", "export", "Export this view"),
        _action("command", "y", "command", "Show and copy the command line for this view"),
        _action("tools", "D", "tools", "Show which tools were found, and what each enables"),
        _action("theme", "T", "theme", "Switch between light and dark"),
        Action("palette", "ctrl+p,colon", "^p", "palette", "Search commands and functions"),
        Action("help", "question_mark", "?", "help", "Show the keys and the marks"),
        _action("quit", "q", "quit", "Quit"),
    ),
}
ACTIONS = {action.name: action for group in (MOVES, *SECTIONS.values()) for action in group}

KEYS_WHILE_TYPING = {"up", "down", "pageup", "pagedown", "enter", "escape", "tab", "backspace"}
"""The filter takes all the others."""
