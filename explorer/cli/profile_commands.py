"""`profile` and `preinline`. They import no Polars, which alone takes longer than they do."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path

from explorer.analysis.profiles.contexts import ContextRow, Weights, contexts_of
from explorer.analysis.profiles.preinlining import (
    PreinlinerDecision,
    PreinlineRequest,
    as_record,
    run_preinliner,
)
from explorer.cli.options import Format, ListingOptions
from explorer.cli.output import show, warn, warn_of, write, write_records
from explorer.model.errors import InputError, Notice
from explorer.model.gc_pause import without_cycle_collection
from explorer.model.profiles.text_writer import profile_text
from explorer.model.profiles.trie import Profile
from explorer.model.text import printable
from explorer.readers.profiles.formats import read_profile
from explorer.render.json_csv import as_mapping, to_json
from explorer.render.progress import shown_progress
from explorer.toolchain.outputs import refuse_inputs, save
from explorer.views.document import Block, Tone, line
from explorer.views.profile import report as views

_CONTEXTS_SHOWN = 20
_TREE_NODES_SHOWN = 50
_REFUSALS_SHOWN = 5


@contextmanager
def _leaving_garbage() -> Iterator[None]:
    """The process ends soon, so what it made is never looked at again."""
    with without_cycle_collection():
        yield
        gc.freeze()


@_leaving_garbage()
def profile(
    path: Path,
    output_path: Path | None,
    function: str | None,
    output: ListingOptions,
    *,
    tree: bool,
) -> None:
    name = printable(str(path))
    with shown_progress(in_logs=True) as progress:
        progress(f"{name}: reading the profile")
        weights = Weights(read_profile(path, name))
    nodes = weights.hottest(contexts_of(weights.profile, function))
    if output_path:
        _save_text(weights.profile, name, output_path, [path])
    limit = output.most(_TREE_NODES_SHOWN if tree else _CONTEXTS_SHOWN)
    if output.format is Format.JSON:
        write(to_json(views.profile_summary(weights, nodes[:limit])))
    elif output.format is Format.CSV:
        rows = (as_mapping(weights.row(node)) for node in nodes[:limit])
        write_records(output.format, [field.name for field in fields(ContextRow)], rows)
    else:
        as_tree = tree and function is None
        table = (
            views.tree_table(weights, limit)
            if as_tree
            else views.context_table(nodes[:limit], weights)
        )
        blocks: list[Block] = [*views.profile_heading(name, weights), (), table, ()]
        blocks.append(line(views.LEGEND, Tone.MUTED))
        if (more := (len(weights.own) - 1 if as_tree else len(nodes)) - len(table.rows)) > 0:
            blocks.append(line(f"{more:,} more; --limit 0 shows all.", Tone.MUTED))
        blocks.append(
            line(
                "To see what the compiler makes of it: inline-explorer SOURCE -p PROFILE",
                Tone.MUTED,
            )
        )
        show(blocks)


@_leaving_garbage()
def preinline(
    path: Path,
    output_path: Path | None,
    function: str | None,
    request: PreinlineRequest,
    output: ListingOptions,
) -> None:
    name, inputs = printable(str(path)), [path, request.sizes, request.binary]
    if output_path:
        refuse_inputs(output_path, inputs)
    with shown_progress(in_logs=True) as progress:
        progress(f"{name}: reading the profile")
        given = read_profile(path, name)
        wanted = function and {node.name for node in contexts_of(given, function)}
        progress(f"{name}: running the preinliner")
        run = run_preinliner(given, name, request)
    warn_of(run.notices)
    if output_path:
        _save_text(run.result, name, output_path, inputs)
    decisions = [d for d in run.decisions if not wanted or d.context.name in wanted]
    limit = output.most(_CONTEXTS_SHOWN if wanted else _REFUSALS_SHOWN)
    if output.format is Format.TABLE:
        ranked = sorted(decisions, key=lambda decision: (decision.inlined, -decision.count))[:limit]
        show(views.preinline_answer(run, ranked, len(decisions) - len(ranked)))
    else:
        records = (as_mapping(as_record(decision, run)) for decision in decisions[:limit])
        write_records(output.format, [field.name for field in fields(PreinlinerDecision)], records)


def _save_text(profile: Profile, name: str, path: Path, inputs: list[Path | None]) -> None:
    if profile.md5:
        raise InputError(
            "its names are MD5 hashes, which LLVM cannot use in a text profile",
            place=name,
            next_step="Make the profile again without --use-md5.",
        )
    save(path, profile_text(profile), inputs)
    if profile.binary_only:
        lost = " or ".join(profile.binary_only)
        warn_of([Notice(str(path), f"a text profile cannot record {lost}", "Keep the original.")])
    warn([line(f"Wrote {path}.", Tone.MUTED)])
