"""What each view looks like. To accept a change: pytest tests/tui -n0 --snapshot-update"""

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from explorer.tui.app import ExplorerApp
from tests.tui.driver import jobs_done, opened, sample

# Each step goes on from the one before.
STEPS = {
    "sites": ("down",) * 5,
    "graph": ("2",),
    "inline-tree": ("t",),
    "source": ("3",),
    "cost-by-line": ("b",),
    "contexts": ("4",),
    "icicle": ("home", "t", "down"),
    "thresholds": ("5",),
    "size": ("6",),
    "what-if": ("w",),
    "diff": ((*"threshold=900", "enter"), "7"),
    "groups": ("a",),
    "help": ("?",),
}


class Screens(SingleFileSnapshotExtension):
    _file_extension = "txt"
    _write_mode = WriteMode.TEXT


@pytest.mark.parametrize("size", [(80, 24), (132, 34)], ids=["80x24", "132x34"])
def test_every_view(snapshot, size):
    screens = []
    with opened("toy", size) as ui:
        for name, keys in STEPS.items():
            for typed in keys:
                ui.type("", *typed) if isinstance(typed, tuple) else ui.press(typed)
            screens.append(f"== {name}\n{ui.text}\n")
    assert "\n".join(screens) == snapshot(extension_class=Screens)


@pytest.mark.parametrize(
    ("size", "keys"), [((80, 24), "T3"), ((132, 34), "")], ids=["light", "dark"]
)
def test_colours(snap_compare, size, keys):
    async def load(pilot):
        await jobs_done(pilot)
        await pilot.press(*keys)

    assert snap_compare(ExplorerApp(sample("toy")), terminal_size=size, run_before=load)
