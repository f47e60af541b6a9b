"""The terminal UI and the widget list kernels, find the costly callee, and try it."""

import json
import re

from explorer.engine.demos import demo
from explorer.model.request import Request
from explorer.model.settings import Settings
from tests.gpu.oracles import HIP_SOURCE
from tests.notebook.driving import click, markup, open_tab, shown
from tests.support import load
from tests.tui.driver import opened


def test_the_terminal_ui_keeps_a_callee_out_and_exports_what_the_command_prints(cli, tmp_path):
    with opened(Request((HIP_SOURCE,), Settings(flags=demo("registers").flags))) as ui:
        assert re.search(r"smooth +87 +0 +62%", ui.press("K"))
        ui.export(tmp_path / "kernels.json")
        assert re.search(r"without repair +better +12 +0 +100%", ui.press("end", "enter"))
        assert re.search(r"smooth +was 62% +12", ui.press("enter"))
        assert re.search(r"smooth +87", ui.press("u"))
    printed = cli("kernels", "demo:registers", "--format", "json").out
    assert json.loads((tmp_path / "kernels.json").read_text()) == json.loads(printed)


def test_the_terminal_ui_says_that_a_cpus_build_has_no_kernels():
    with opened("thresholds") as ui:
        assert "no GPU code" in ui.press("K")


def test_the_widget_keeps_a_callee_out_and_plots_the_kernel():
    widget = load(HIP_SOURCE, cpu="gfx90a", level="3").explore()
    pane = open_tab(widget, "Kernels")
    widget.wait()
    click(pane, "smooth")
    click(pane, "Keep each callee of smooth out")
    widget.wait()
    assert "without repair" in shown(pane)
    assert 'alt="Occupancy against registers"' in markup(pane)
    click(pane, "Try it", "change")
    widget.wait()
    assert "was 62%" in shown(pane)
    widget.close()
