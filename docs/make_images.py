"""Remakes the pictures of the README and the docs: python docs/make_images.py

It needs the `test` extra, Chromium, and the headers of stb_image (libstb-dev in Debian).
"""

import asyncio
import re
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

import notebook_images

from explorer.engine.demos import demo
from explorer.model.request import Request
from explorer.model.settings import Settings
from explorer.tui.app import ExplorerApp
from explorer.tui.themes import DARK

IMAGES = Path(__file__).resolve().parent / "images"
TOY = demo("toy")
STB = Path(__file__).resolve().parent.parent / "tests" / "data" / "corpus" / "image.c"
SIZE = (146, 36)

# For each command, its pictures and the keys that lead from one to the next.
TOURS = (
    (
        "inline-explorer demo",
        Request((Path(TOY.path),), Settings(profile=Path(TOY.profile), flags=TOY.flags)),
        {
            "contexts": ["4", "home", "down", "down"],
            "icicle": ["t"],
            "calls": ["1", "/", *"op_rare", "enter", "escape", "2"],
        },
    ),
    (
        "inline-explorer image.c",
        Request((Path(STB.name),), Settings(flags=("-I.",))),
        {
            "terminal": ["f"],
            "cost": ["3", "b"],
            "size": ["6", "home", "right"],
            "thresholds": ["1", "home", "x", "T", *["down"] * 6],
            "what-if": ["T", "1", "w", *"threshold=325", "enter", "7", "home"],
            "compare": ["u", "C", *"level=3", "space", *"level=s", "enter", *["down"] * 5],
        },
    ),
)


async def settle(pilot) -> None:
    await pilot.pause()
    while pilot.app.session.jobs.running:
        await asyncio.sleep(0.01)
        await pilot.pause()
    if pilot.app.failure:
        raise pilot.app.failure


async def photograph(command: str, request: Request, steps: dict[str, list[str]]) -> None:
    app = ExplorerApp(request)
    app.theme = DARK.name
    async with app.run_test(size=SIZE) as pilot:
        await settle(pilot)
        if app.tabs.loading.error:
            raise app.tabs.loading.error
        for name, keys in steps.items():
            for key in keys:
                await pilot.press(key)
                await settle(pilot)
            image = app.export_screenshot(title=command, simplify=True)
            # An image on a web page may load no fonts, so the references to them are dead weight.
            image = re.sub(r"@font-face \{.*?\}", "", image, flags=re.DOTALL)
            image = image.replace("Fira Code,", "Menlo, Consolas, DejaVu Sans Mono,")
            (IMAGES / f"{name}.svg").write_text(image, encoding="utf-8")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copy(STB, folder)
        shutil.copytree("/usr/include/stb", "stb")  # A system's header would get no patches.
        for tour in TOURS:
            asyncio.run(photograph(*tour))
    notebook_images.main()
