"""Opens an input in the terminal UI or the widget, and exits once the first screen is drawn.

python -m tests.benchmarks.first_screen terminal|widget INPUT
"""

import asyncio
import os
import sys
import time
from pathlib import Path

from explorer.engine.recorded.scan_workers import read_ahead


async def terminal(path):
    read_ahead([path])  # As the command does.
    from explorer.model.request import Request
    from explorer.model.settings import Settings
    from explorer.tui.app import ExplorerApp

    async with ExplorerApp(Request((Path(path),), Settings())).run_test(size=(132, 40)) as pilot:
        while not pilot.app.session.is_loaded:
            await asyncio.sleep(0.05)
        await pilot.pause(0)
        rows = (strip.text for strip in pilot.app.screen._compositor.render_strips())
        os._exit(not any("✗" in row for row in rows))


def widget(path):
    """Until the kernel has sent it, with its graph. The names are indexed after that."""
    import explorer
    from explorer.notebook.widget_session import LOCK
    from explorer.session.jobs import JobKind

    shown = explorer.load(path, cache=False).explore()
    while True:
        with LOCK:
            if not shown._session.jobs.running.keys() - {JobKind.NAMES}:
                os._exit(not shown._tabs or "✗" not in str(shown._repr_mimebundle_()))
        time.sleep(0.05)


if __name__ == "__main__":
    widget(sys.argv[2]) if sys.argv[1] == "widget" else asyncio.run(terminal(sys.argv[2]))
