"""Headless Chromium, held to this machine."""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 120_000
_QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync")


@contextmanager
def browser_page(**options):
    """A page, and a list of its script errors and of its tries to reach beyond loopback."""
    troubles = []

    def refuse(route):
        troubles.append(f"asked for {route.request.url}")
        route.abort()

    def is_remote(url):
        return url.startswith("http") and urlsplit(url).hostname != "127.0.0.1"

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)
        page = browser.new_page(**{"viewport": {"width": 1500, "height": 1100}} | options)
        page.set_default_timeout(PATIENCE_MS)
        page.route(is_remote, refuse)
        page.on("pageerror", lambda error: troubles.append(str(error)))
        try:
            yield page, troubles
        finally:
            browser.close()


def arrow(page, caller, callee):
    """The label of the arrow between two functions."""
    return page.locator(f'.edge[aria-label^="{caller} → {callee},"] text').first
