"""Measures what the widget sends to the browser, on 1,000 decisions and on 1,000,000.

The inputs are remark files of a made-up C++ program.
Run it with: python -m tests.benchmarks.widget
"""

import json
import random
import statistics
import tempfile
import time
from pathlib import Path

import comm

import explorer
from tests.notebook.driving import open_tab
from tests.support import load

SIZES = (1_000, 1_000_000)
CALLS_PER_FUNCTION, MOVES = 20, 21
_REMARK = """\
--- !{kind}
Pass:            inline
Name:            {name}
DebugLoc:        {{ File: 'part{file}.cpp', Line: {line}, Column: 3 }}
Function:        {caller}
Args:
  - Callee:          {callee}
  - Caller:          {caller}
  - Cost:            '{cost}'
  - Threshold:       '225'
...
"""


class CountingComm(comm.DummyComm):
    sent = 0

    def publish_msg(self, msg_type, data=None, metadata=None, buffers=None, **keys):
        CountingComm.sent += len(json.dumps([data, metadata])) + sum(map(len, buffers or ()))


def symbol(number):
    name = f"step{number}"
    return f"_ZN7project6detail6WorkerINSt3mapISsSt6vectorIiEEESsE{len(name)}{name}ERKSsS6_"


def write_remarks(path, decisions):
    """Most calls go to a function nearby, and one in ten to one that everything calls."""
    chance, functions = random.Random(0), decisions // CALLS_PER_FUNCTION
    with path.open("w") as file:
        for number in range(decisions):
            caller, cost = number // CALLS_PER_FUNCTION, chance.randrange(400)
            callee = functions if number % 10 == 0 else caller + chance.randrange(1, 200)
            kind, name = ("Passed", "Inlined") if cost < 225 else ("Missed", "TooCostly")
            names = {"caller": symbol(caller), "callee": symbol(callee)}
            place = {"file": caller // 100, "line": number % 2000 + 1}
            file.write(_REMARK.format(kind=kind, name=name, cost=cost, **names, **place))


def measured(action):
    """Kilobytes sent, and seconds taken."""
    before, started = CountingComm.sent, time.perf_counter()
    action()
    return (CountingComm.sent - before) / 1000, time.perf_counter() - started


def report(build):
    widgets, returned = [], []

    def opening():
        returned.append(measured(lambda: widgets.append(build.explore()))[1])
        widgets[0].wait()
        CountingComm.sent += len(json.dumps(widgets[0]._repr_mimebundle_()))

    sent, seconds = measured(opening)
    (widget,) = widgets
    listed, _ = measured(lambda: open_tab(widget, "Sites"))
    moves = [
        measured(lambda site=site: setattr(widget, "site", site))[1]
        for site in build.sites["id"][1 : MOVES + 1]
    ]
    print(
        f"| {len(build.decisions):,} | {sent:.0f} kB | {returned[0]:.2f} s | {seconds:.1f} s | "
        f"{listed:.0f} kB | {1000 * statistics.median(moves):.0f} ms |",
        flush=True,
    )
    return sent


def main():
    comm.create_comm = CountingComm
    load(explorer.sample("thresholds")).explore().wait()  # Imports are not what is measured.
    print("| Decisions | Sent on opening | Returns | Drawn | A page of sites | A new selection |")
    print("|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for decisions in SIZES:
            write_remarks(path := Path(folder, "program.opt.yaml"), decisions)
            assert report(load(path)) < 1000, "the widget must open in under 1 MB"


if __name__ == "__main__":
    main()
