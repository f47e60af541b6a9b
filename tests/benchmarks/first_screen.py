"""Opens an input in the terminal UI, and exits once the first screen is drawn.

python -m tests.benchmarks.first_screen INPUT
"""

import asyncio
import os
import sys
from pathlib import Path

from explorer.engine.recorded.scan_workers import read_ahead


async def main(path):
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


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
