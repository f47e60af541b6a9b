"""The terminal UI runs a search in the background, and saves what the command writes."""

from tests.support import DATA, findings, needs
from tests.tui.driver import opened

LEDGER = DATA / "tuning" / "ledger.c"


def test_a_search_lists_its_edits_which_can_be_tried_and_saved(cli, tmp_path):
    with opened(findings(LEDGER)) as ui:
        assert "edits in one patch" in ui.type("msize budget=12", "enter")
        ui.export(tmp_path / "own.patch")
        assert "noinline" in ui.press("down")
        assert "What if" in ui.press("enter")
    cli("tune", LEDGER, "--for", "size", "--budget", 12, "-o", tmp_path / "theirs.patch")
    assert (tmp_path / "own.patch").read_text() == (tmp_path / "theirs.patch").read_text()


def test_every_tab_is_named_in_80_columns():
    with opened(findings(LEDGER), (80, 24)) as ui:
        assert "7 Diff 8 Compare 9 Tune" in ui.text


@needs("clang-22")
def test_a_workload_that_fails_is_an_error_in_the_app():
    with opened(findings(DATA / "heat" / "hot.c")) as ui:
        assert "exit status 1" in ui.type('mspeed run="false {}"', "enter")
