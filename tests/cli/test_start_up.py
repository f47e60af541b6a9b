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
            exec(where)

def interrupt(*_):
    _signal.raise_signal(_signal.SIGINT)

wanted, where = sys.argv.pop(1), sys.argv.pop(1)
_signal.signal(_signal.SIGINT, _signal.default_int_handler)
sys.meta_path.insert(0, Interrupter())
from explorer.cli.main import main
main()
"""


PLAINLY = "interrupt()"
IN_A_FINALISER = "type('A', (), {'__del__': interrupt})()"
IN_A_NEW_CLASS = "type('B', (), {'b': type('A', (), {'__set_name__': interrupt})()})"


@pytest.mark.parametrize(
    ("module", "where"),
    [
        *(("", PLAINLY), ("dataclasses", PLAINLY), ("polars", PLAINLY)),
        *(("click", IN_A_FINALISER), ("click", IN_A_NEW_CLASS), ("polars", IN_A_NEW_CLASS)),
    ],
)
def test_ctrl_c_during_an_import_ends_the_command_in_silence(module, where):
    command = [sys.executable, "-c", INTERRUPTING, module, where, "sites", THRESHOLDS]
    result = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=False)
    assert (result.returncode, result.stdout, result.stderr.strip()) == (130, "", "")
