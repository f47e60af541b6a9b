"""Respells the command line's options in errors and advice, for a front end that has none."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property

from explorer.analysis.explain.explanations import SiteStory
from explorer.model.changes import KINDS
from explorer.model.errors import ExplorerError, Notice
from explorer.model.records import Explanation
from explorer.model.settings import Settings

# Each option with its keyword, which is that of `load` and of the terminal UI's options.
_KEYWORDS = {
    **{f"--{field.name.replace('_', '-')}": field.name for field in fields(Settings)},
    "--unit": "units",
    "-p": "profile",
    "--sizes": "sizes",
    "--binary": "binary",
    **{f"--{name}": name for name in ("run", "metric", "budget", "max-edits")},
}
_SWITCHES = ("--mark-all", "--merge-cold", "--replay", "--portable")
_VALUE = r"[A-Z]{3,}\b|embedded\b|\w*\d\w*"
_OPTIONS = (
    rf"(?<![\w/-])(?P<option>{'|'.join(_KEYWORDS)})(?![\w=-])(?: (?P<value>{_VALUE}))?",
    rf"(?P<switch>{'|'.join(_SWITCHES)})\b",
    r"(?:after `--`: |(?<=[( ]))-- (?P<flags>-\S+(?: -\S+)*)",
    r"(?P<after>after `--`)",
    r"(?<=[Pp]ass )-O(?P<level>[0-3sz])\b",
    r"--with (?=\w+=)",
)
_OF_ONE_PROMPT = ("sizes", "binary", "run", "metric", "budget", "max-edits")
_DRAW_LESS = "Draw less with --focus or --max-nodes, or write a .dot file."


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """A front end's words for what the command line does with commands and options."""

    commands: Mapping[str, str]
    """For a command as a sentence names it, what does the same here."""
    how_to_set: str
    """The sentence that says where settings go. `{}` stands for their keywords."""

    def text(self, text: str) -> str:
        return self._pattern.sub(self._respelled, text)

    def error(self, error: Exception) -> Exception:
        """Returns the error in these words. A tool's own output stays as it is."""
        if not isinstance(error, ExplorerError):
            return error
        option, _, value = (error.place or "").partition(" ")
        return ExplorerError(
            self.text(error.message),
            place=f"{_KEYWORDS[option]}={value}" if option in _KEYWORDS else error.place,
            next_step=self._step(error.next_step),
            detail=error.detail,
        )

    def notice(self, notice: Notice) -> Notice:
        return Notice(notice.place, self.text(notice.message), self._step(notice.next_step))

    def story(self, story: SiteStory) -> SiteStory:
        history = tuple(map(self._advised, story.history))
        return replace(story, deciding=self._advised(story.deciding), history=history)

    def _advised(self, decision: Explanation) -> Explanation:
        return replace(
            decision,
            advice=tuple(map(self.text, decision.advice)),
            fix_note=self._step(decision.fix_note),
            cost_note=self._step(decision.cost_note),
            compile_note=self._step(decision.compile_note),
        )

    def _step(self, step: str | None) -> str | None:
        """Returns a next step, and where to set what it names, if that is no what-if."""
        if not step:
            return step
        keywords = dict.fromkeys(
            "flags" if match["flags"] or match["after"] else _KEYWORDS.get(match["option"])
            for match in self._pattern.finditer(step)
        )
        named = [f"{k}=" for k in keywords if k and k not in (*KINDS, *_OF_ONE_PROMPT)]
        hint = self.how_to_set.format(" and ".join(named)) if named else ""
        text = self.text(step)
        return f"{text}{' ' if text.endswith('.') else '. '}{hint}" if hint else text

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        commands = "|".join(map(re.escape, sorted(self.commands, key=len, reverse=True)))
        return re.compile("|".join((f"(?P<command>{commands})", *_OPTIONS)))

    def _respelled(self, match: re.Match[str]) -> str:
        if match["command"]:
            return self.commands[match["command"]]
        if match["option"]:
            return f"{_KEYWORDS[match['option']]}={match['value'] or ''}"
        if match["switch"]:
            return match["switch"][2:]
        if match["flags"]:
            return f'{"in " * match[0].startswith("after")}flags="{match["flags"]}"'
        if match["after"]:
            return "in flags="
        return f"level={match['level']}" if match["level"] else ""


IN_NOTEBOOK = Vocabulary(
    {
        "`sites`": "The Sites tab",
        "that `sites` lists": "from the foot of an explanation",
        "`why --fix`": "Find fixes",
        "`preinline` on the raw profile": "The Preinliner tab of the raw profile",
        "`profile --tree`": "The Contexts tab",
        "`compare --with processor=NAME`": "`processor=NAME` in the Compare tab",
        "`diff` the two": "open it with explore(against=this_build)",
        "`inline-explorer doctor`": "`!inline-explorer doctor`",
        "inline-explorer SOURCE -p PROFILE": "explorer.load(SOURCE, profile=PROFILE)",
        _DRAW_LESS: "Draw around the selection.",
    },
    "Give {} to explorer.load.",
)
IN_TERMINAL = Vocabulary(
    {
        "`sites`": "Sites (1)",
        "that `sites` lists": "from the foot of an explanation",
        "`why --fix`": "The key f",
        "`preinline` on the raw profile": "The key P, with the raw profile open,",
        "`profile --tree`": "Profile (4)",
        "`compare --with processor=NAME`": "The key C, with `processor=NAME`,",
        "`diff` the two": "diff the two with d",
        "`inline-explorer doctor`": "The key D",
        "Run `inline-explorer doctor`": "Press D",
        "Give the source or IR too: inline-explorer SOURCE -p PROFILE": (
            "Give the source or IR too: press O, and set inputs=SOURCE profile=PROFILE"
        ),
        _DRAW_LESS: "Export a .dot file.",
    },
    "The key O sets {}",
)
