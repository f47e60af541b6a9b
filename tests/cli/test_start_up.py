"""Ctrl-C while the command is still importing its libraries."""

import subprocess
import sys

import pytest

from tests.support import ROOT, THRESHOLDS

INTERRUPTING = """\
import _signal, sys

class Interrupter:
    def find_spec(self, name, *_):
        if name.startswith(wanted) and not name.startswith("explorer"):
            sys.meta_path.remove(self)
            _signal.raise_signal(_signal.SIGINT)

wanted = sys.argv.pop(1)
_signal.signal(_signal.SIGINT, _signal.default_int_handler)
sys.meta_path.insert(0, Interrupter())
from explorer.cli.main import main
main()
"""


@pytest.mark.parametrize("module", ["", "dataclasses", "click", "polars"], ids=lambda m: m or "any")
def test_ctrl_c_during_an_import_ends_the_command_in_silence(module):
    command = [sys.executable, "-c", INTERRUPTING, module, "sites", THRESHOLDS]
    result = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=False)
    assert (result.returncode, result.stdout, result.stderr.strip()) == (130, "", "")
