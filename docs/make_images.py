"""Remakes the pictures of the README and the guide: python docs/make_images.py"""

import asyncio
import re
from pathlib import Path

import explorer
from explorer.build import investigate
from explorer.engine.request import Request
from explorer.model.settings import Settings
from explorer.tui.app import ExplorerApp

IMAGES = Path(__file__).parent / "images"
SAMPLE = explorer.sample("wordcount")


async def screenshot() -> str:
    app = ExplorerApp(investigate(Request((SAMPLE,), Settings()), lambda stage: None))
    async with app.run_test(size=(124, 27)) as pilot:
        await pilot.pause()
        return app.export_screenshot(title="inline-explorer demo")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    # An image on a web page may load no fonts, so the references to them are dead weight.
    image = re.sub(r"@font-face \{.*?\}", "", asyncio.run(screenshot()), flags=re.DOTALL)
    image = image.replace("Fira Code,", "Menlo, Consolas, DejaVu Sans Mono,")
    (IMAGES / "terminal.svg").write_text(image, encoding="utf-8")
    explorer.load(SAMPLE).graph(focus="add_word", depth=2).save(IMAGES / "graph.png")
