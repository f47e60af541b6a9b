"""Drives the app through Textual's Pilot from plain, synchronous tests."""

import asyncio
from contextlib import AsyncExitStack, contextmanager
from functools import cache
from pathlib import Path

from textual import events
from textual.keys import _character_to_key

from explorer.engine.demos import demo
from explorer.tui.app import ExplorerApp
from tests.support import X86, findings


@cache
def sample(name):
    """Loaded once, and shared by the tests: a build does not change."""
    known = demo(name)
    if known.profile:
        return findings(Path(known.path), profile=Path(known.profile), flags=known.flags)
    return findings(Path(known.path), target=X86)


async def jobs_done(pilot):
    """Waits until no job is running, and the app has handled the last one's result."""
    app = pilot.app
    await pilot.pause()
    while app.session.jobs.running and app.is_running:
        while app.session.jobs.running and app.is_running:
            await asyncio.sleep(0.01)
        await pilot.pause()


def key_event(key):
    is_character = len(key) == 1
    return events.Key(
        _character_to_key(key) if is_character else key, key if is_character else None
    )


class Driver:
    def __init__(self, app, pilot, runner):
        self.app, self.pilot, self.run = app, pilot, runner.run

    def press(self, *keys, wait=True):
        """One by one. Then waits for the work that they started, and gives the screen's text."""
        self.run(self.pilot.press(*keys))
        return self.settled(wait)

    def type(self, text, *keys):
        """All at once, as a paste or a fast typist would, with no time to draw in between."""

        async def send():
            for key in (*text, *keys):
                self.app.post_message(key_event(key))

        self.run(send())
        return self.settled()

    async def caught_up(self):
        """Waits until the app has taken the events that were sent, but not until it has drawn."""
        is_done = asyncio.Event()
        self.app.call_later(is_done.set)
        async with asyncio.timeout(120):
            while not (is_done.is_set() or self.app.failure):
                await asyncio.sleep(0.001)
        if self.app.failure:
            raise self.app.failure

    def click(self, text, times=1):
        """On the first place at which the text is shown."""
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n")) if text in row)
        self.run(self.pilot.click(offset=(row.index(text), y), times=times))
        return self.settled()

    def resize(self, width, height):
        self.run(self.pilot.resize_terminal(width, height))
        return self.settled()

    def settled(self, wait=True):
        async def settle():
            await (jobs_done(self.pilot) if wait else self.pilot.pause())
            self._look()

        self.run(settle())
        assert "this is a bug" not in self.text, self.text
        return self.text

    def until(self, text):
        """For what comes in its own time, as the palette's finds do."""

        async def appear():
            while text not in self.text:
                await asyncio.sleep(0.05)
                self._look()

        self.run(asyncio.wait_for(appear(), 60))

    def export(self, *paths):
        """As the dialog would, which takes a while to draw."""

        async def write():
            export = self.app.exports.export()
            for path in paths:
                export.write(path)

        self.run(write())

    @property
    def call(self):
        site = self.app.session.site
        return site and (site.function, site.callee)

    @property
    def listed(self):
        return self.app.session.build.browser.listed(self.app.site_query)

    def _look(self):
        if self.app.failure:
            raise self.app.failure
        self.strips = self.app.screen._compositor.render_strips()
        self.text = "\n".join(strip.text.rstrip() for strip in self.strips)


@contextmanager
def opened(source, size=(130, 34), *, wait=True, **options):
    app = ExplorerApp(sample(source) if isinstance(source, str) else source, **options)
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        pilot = runner.run(stack.enter_async_context(app.run_test(size=size)))
        try:
            driver = Driver(app, pilot, runner)
            driver.settled(wait)
            yield driver
        finally:
            runner.run(stack.aclose())
