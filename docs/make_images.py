"""Remakes the pictures of the README and the guide: python docs/make_images.py"""

import asyncio
import re
from pathlib import Path

import explorer
from explorer.analysis.investigation import investigate
from explorer.engine.request import Request
from explorer.engine.samples import demo
from explorer.model.settings import Settings
from explorer.tui.app import ExplorerApp

IMAGES = Path(__file__).parent / "images"
SAMPLE = explorer.sample("wordcount")
TOY = demo("toy")


async def screenshot(*keys: str) -> str:
    settings = Settings(profile=Path(TOY.profile), flags=TOY.flags)
    app = ExplorerApp(investigate(Request((Path(TOY.path),), settings), lambda stage: None))
    async with app.run_test(size=(132, 28)) as pilot:
        await pilot.press(*keys)
        await pilot.pause()
        return app.export_screenshot(title="inline-explorer demo")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    for name, keys in (("terminal", ("down",) * 3), ("contexts", ("p", "down", "right", "down"))):
        # An image on a web page may load no fonts, so the references to them are dead weight.
        image = re.sub(r"@font-face \{.*?\}", "", asyncio.run(screenshot(*keys)), flags=re.DOTALL)
        image = image.replace("Fira Code,", "Menlo, Consolas, DejaVu Sans Mono,")
        (IMAGES / f"{name}.svg").write_text(image, encoding="utf-8")
    explorer.load(SAMPLE).graph(focus="add_word", depth=2).save(IMAGES / "graph.png")
