"""Times the terminal UI on 1,000,000 decisions against 1,000, from a key to the drawn frame.

The small build is the start of stb_image's. The large one is 1,000 renamed copies of it.
Run it with: python tests/benchmarks/terminal.py
"""

import asyncio
import statistics
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

import polars as pl
from textual import events

from explorer.experiments.loading import load_findings
from explorer.model.request import Request
from explorer.model.settings import Settings
from explorer.tui.app import ExplorerApp
from explorer.views.sites.browser import Order, Query

SOURCE = Path(__file__).parent.parent / "data" / "corpus" / "image.c"
DECISIONS, COPIES = 1_000, 1_000
MOVES, ROUNDS = 40, 5
SIZE = (132, 40)
WORDS = ("s", "jpeg", "costly", "nowhere")
SORTS = {
    Order.HEAT: ["hotness", "estimate"],
    Order.COST: ["cost"],
    Order.MARGIN: [(pl.col("cost") - pl.col("threshold")).abs()],
    Order.CALLEE: ["callee"],
    Order.PLACE: ["file", "line", "column"],
}


def first_decisions(build):
    counts = build.sites["decision_count"].cum_sum()
    sites = build.sites.filter(counts <= DECISIONS)
    decisions = build.decisions.filter(pl.col("site").is_in(sites["id"].implode()))
    return replace(build, sites=sites, decisions=decisions)


def copied(build):
    """The first copy keeps its names, so that the cursor passes the same rows in both builds."""
    calls = build.calls.filter(pl.col("call").is_in(build.sites["call"].implode()))
    copy = pl.col("copy")
    suffix = pl.when(copy > 0).then(pl.format("_{}", copy)).otherwise(pl.lit(""))

    def table(rows, names, numbers):
        return (
            pl.DataFrame({"copy": range(COPIES)})
            .join(rows, how="cross", maintain_order="left_right")
            .with_columns(
                *(pl.col(name) + suffix for name in names),
                *((pl.col(n) + copy * 100_000).cast(rows[n].dtype) for n in numbers),
            )
            .drop("copy")
            .rechunk()
        )

    return replace(
        build,
        sites=table(build.sites, ("id", "function", "callee", "file"), ("call", "deciding")),
        decisions=table(build.decisions, ("site", "caller", "function", "callee"), ("call", "row")),
        calls=table(calls, ("caller", "function", "callee"), ("call",)),
        functions=table(build.functions, ("symbol",), ()),
    )


async def framed(pilot, act):
    """Milliseconds until all that the act set off is handled, laid out and drawn."""
    started = time.perf_counter()
    act()
    for _ in range(2):
        await pilot._wait_for_screen()
    pilot.app.screen._on_timer_update()
    elapsed = time.perf_counter() - started
    await pilot.pause()
    return 1000 * elapsed


def key(pilot, name):
    return framed(pilot, lambda: pilot.app.post_message(events.Key(name, None)))


def bare(query):
    started = time.perf_counter()
    query()
    return 1000 * (time.perf_counter() - started)


async def opened(stack, build):
    pilot = await stack.enter_async_context(ExplorerApp(build, library=True).run_test(size=SIZE))
    while not pilot.app.session.is_loaded or pilot.app.session.jobs.running:
        await asyncio.sleep(0.01)
    await pilot.pause()
    return pilot


async def moves(*pilots):
    """The apps take turns, so that a busy machine slows both alike."""
    for view, tab, keys in (
        ("Sites", "1", ("down", "down")),
        ("Graph", "2", ("down", "up")),
        ("Source", "3", ("right", "right")),
    ):
        for pilot in pilots:
            await pilot.press("1", "home", tab)
        rounds = [[await key(pilot, keys[at % 2]) for pilot in pilots] for at in range(MOVES)]
        few, many = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {view} | {few:.0f} ms | {many:.0f} ms | {many / few:.2f} |")
    await pilots[-1].press("1", "home")


async def against_polars(pilot, label, query, polars):
    """The rounds alternate, so that a busy machine slows all three alike."""
    app, rounds = pilot.app, []

    def show(wanted):
        app.site_query = wanted
        app.present()

    for _ in range(ROUNDS):
        await framed(pilot, lambda: show(Query(library=True)))
        repaint = await framed(pilot, app.present)
        rounds.append((await framed(pilot, lambda: show(query)), bare(polars), repaint))
    ours, alone, repaint = map(statistics.median, zip(*rounds, strict=True))
    ratio = ours / (2 * alone + repaint)
    print(f"| {label} | {ours:.0f} ms | {alone:.0f} ms | {repaint:.0f} ms | {ratio:.2f} |")


async def main():
    small = first_decisions(load_findings(Request((SOURCE,), Settings()), lambda stage: None))
    large = copied(small)
    async with AsyncExitStack() as stack:
        beside = await opened(stack, small)
        started = time.perf_counter()
        pilot = await opened(stack, large)
        print(f"{len(large.decisions):,} decisions at {len(large.sites):,} sites", end="")
        print(f" are indexed in {time.perf_counter() - started:.1f} s.\n")
        print(f"| Cursor move in | {len(small.decisions):,} | {len(large.decisions):,} | Ratio |")
        print("|---|--:|--:|--:|")
        await moves(beside, pilot)
        print("\n| Query | In the app | Polars alone | Repaint | App / (2 × Polars + repaint) |")
        print("|---|--:|--:|--:|--:|")
        sites, searched = large.sites, pl.col("function", "callee", "file", "verdict", "reason")
        for word in WORDS:
            found = pl.any_horizontal(searched.str.contains(word, literal=True))
            query = Query(word, library=True)
            await against_polars(pilot, f"filter `{word}`", query, lambda f=found: sites.filter(f))
        for order, by in SORTS.items():
            query = Query(order=order, library=True)
            await against_polars(pilot, f"sort by {order}", query, lambda b=by: sites.sort(b))


if __name__ == "__main__":
    asyncio.run(main())
