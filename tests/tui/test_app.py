"""Loading, errors, and what surrounds the views."""

import os
import shlex
import sys
import threading
from contextlib import nullcontext

import pytest

from explorer.model.errors import InputError
from explorer.model.request import Request
from explorer.model.settings import Settings
from explorer.session import session
from explorer.tui.app import ExplorerApp, run_app
from explorer.tui.commands.editor import editor_command
from explorer.tui.commands.keys import ACTIONS, SECTIONS
from tests.support import BIG, REMARKS, THRESHOLDS, X86, findings
from tests.tui.driver import jobs_done, opened, sample

CALLER = "int one(int x) { return big(x); }\n"


def request(path):
    return Request((path,), Settings(target=X86))


def test_it_paints_before_the_input_has_loaded_and_escape_cancels(monkeypatch):
    stopped = threading.Event()

    def endless(request, progress):
        try:
            while True:
                progress("still optimising")
                stopped.wait(0.01)
        finally:
            stopped.set()

    monkeypatch.setattr(session, "load_findings", endless)
    with opened(request(THRESHOLDS), wait=False) as ui:
        ui.until("still optimising")
        assert "esc cancels" in ui.press("2", "f", "down", wait=False)
        assert "Loading was cancelled." in ui.press("escape")
        assert stopped.wait(60)
        monkeypatch.setattr(session, "load_findings", lambda *_: sample("thresholds"))
        assert "▸✗ busy → stir" in ui.press("r")


def test_a_broken_input_is_an_error_in_the_app_and_a_key_reloads_it(write):
    path = write("a.c", "int one( {")
    with opened(request(path)) as ui:
        assert "expected parameter declarator" in ui.text
        write("a.c", BIG + CALLER)
        assert "▸✗ one → big" in ui.press("r")
        write("a.c", "int one( {")
        text = ui.press("r")
        assert "error: " in text
        assert "▸✗ one → big" in text
        write(
            "a.c", "\n" + BIG.replace("int big", "__attribute__((always_inline)) int big") + CALLER
        )
        text = ui.press("r")
        assert "Reloaded. 1 of 1 call flipped" in text
        assert "▸✓ one → big" in text


def test_an_input_that_never_loaded_is_an_error_of_the_command_too(tmp_path, monkeypatch):
    async def leave(pilot):
        await jobs_done(pilot)
        await pilot.press("q")

    run = ExplorerApp.run
    monkeypatch.setattr(ExplorerApp, "run", lambda app: run(app, headless=True, auto_pilot=leave))
    with pytest.raises(InputError, match="cannot be read"):
        run_app(request(tmp_path / "absent.c"), library=False)


def test_warnings_are_on_screen_and_remarks_say_what_they_cannot_do():
    with opened(findings(REMARKS / "reasons.opt.yaml"), (200, 30)) as ui:
        assert "cut-off cost" in ui.text
        assert "a what-if needs source or IR" in ui.press("w")
        assert "a sweep needs source or IR" in ui.press("x")
        assert "Measuring code and stack needs source or IR" in ui.press("6")
        assert "Showing IR needs source or IR" in ui.press("i")


def test_help_names_every_key_and_keeps_the_keys_from_the_views():
    with opened("thresholds", (100, 70)) as ui:
        text = ui.press("?")
        assert "not considered: LLVM never judged it" in text
        assert all(action.text in text for actions in SECTIONS.values() for action in actions)
        assert "Sites, ranked" in ui.press("/", "s", "escape")


def test_no_key_has_two_meanings():
    keys = [key for action in ACTIONS.values() for key in action.keys.split(",")]
    assert len(keys) == len(set(keys))


def test_the_palette_runs_commands_and_finds_functions():
    with opened("thresholds") as ui:
        for typed, offered, result in (
            ("group by rea", "Group by reason", "per reason"),
            ("plain", "Go to plain", "Calls around plain"),
            ("stir_h", "Go to stir_hinted", "Calls around stir_hinted"),
        ):
            ui.press("ctrl+p")
            ui.type(typed)
            ui.until(offered)
            ui.press("enter")
            ui.until(result)
        assert ui.call == ("hinted", "stir_hinted")


def test_the_tabs_and_the_footer_can_be_clicked():
    with opened("thresholds") as ui:
        assert "Sites, by heat" in ui.click("s sort")
        assert "Calls around" in ui.click("2 Graph")


def test_zoom_gives_the_screen_to_the_pane_that_has_the_keys():
    with opened("thresholds", (80, 24)) as ui:
        assert "Not inlined: it costs" not in ui.press("z")
        text = ui.press("tab")
        assert "Not inlined: it costs 365, and must cost less than 337." in text
        assert "Sites, ranked" not in text
        assert "Sites, ranked" in ui.press("z")


def backgrounds(ui):
    return {segment.style.bgcolor for strip in ui.strips for segment in strip if segment.style}


def test_a_key_switches_between_dark_and_light():
    with opened("thresholds") as ui:
        assert all(sum(colour.triplet) < 384 for colour in backgrounds(ui) if colour)
        ui.press("T")
        assert all(sum(colour.triplet) > 384 for colour in backgrounds(ui) if colour)


def test_no_color_leaves_no_colour_in_any_view(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    with opened("toy") as ui:
        for key in "12t34t5T":
            ui.press(key)
            styles = {segment.style for strip in ui.strips for segment in strip if segment.style}
            assert all(c is None or c.is_default for s in styles for c in (s.color, s.bgcolor))
            assert any(style.reverse for style in styles)


def test_the_command_line_gives_the_same_answer(cli):
    with opened("thresholds") as ui:
        ui.type("w")
        ui.type("threshold=500", "enter")
        assert "why" in ui.press("y")
        words = shlex.split(ui.app.clipboard)
        listed = ui.listed.sites["id"].to_list()
    assert words[:2] == ["inline-explorer", "sites"]
    assert "threshold=500" in words
    rows = cli(*words[1:], "--format", "csv").out.splitlines()[1:]
    assert sorted(row.partition(",")[0] for row in rows) == sorted(listed)


def test_the_editor_gets_the_place_and_no_shell(write, tmp_path, monkeypatch):
    record = write("editor.py", "import sys\nopen(sys.argv[1], 'w').write(repr(sys.argv[2:]))")
    path, told = write("a; touch b $(c).c", BIG + CALLER), tmp_path / "told"
    monkeypatch.setattr(ExplorerApp, "suspend", lambda app: nullcontext())
    with opened(request(path)) as ui:
        assert "no editor is set" in ui.press("o")
        monkeypatch.setenv("EDITOR", "no-such-editor")
        assert "was not found" in ui.press("o")
        monkeypatch.setenv("EDITOR", shlex.join(map(str, (sys.executable, record, told))))
        ui.press("o")
        assert told.read_text() == repr(["+4", str(path)])
        ui.press("3", "up", "o")
        assert told.read_text() == repr(["+3", str(path)])


def test_an_editor_with_its_own_syntax_gets_that(write, tmp_path, monkeypatch):
    write("code", "#!/bin/sh\n").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("VISUAL", "code --wait")
    command = editor_command(tmp_path / "{a}.c", 4, 25)
    assert command == ["code", "--wait", "--goto", f"{tmp_path}/{{a}}.c:4:25"]
