"""What each command does: load, ask for a view, and write it in the chosen format."""

import shlex
from collections.abc import Sequence
from dataclasses import fields
from itertools import islice
from pathlib import Path

from explorer.analysis import comparison
from explorer.analysis.explanations import Explainer
from explorer.analysis.findings import Findings
from explorer.analysis.investigation import investigate
from explorer.analysis.selection import Selected, Selection, select
from explorer.build import imports_of, variants
from explorer.cli.options import CompilerOptions, Format, NarrowingOptions, OutputOptions
from explorer.cli.output import show, warn, warn_of, write, write_records
from explorer.engine.checkup import Check, checkup
from explorer.engine.request import Request
from explorer.engine.samples import SAMPLES, Sample
from explorer.model.changes import parse_changes
from explorer.model.records import Explanation
from explorer.model.schemas import DECISION_KEYS, SITE_KEYS
from explorer.model.settings import Level, Settings
from explorer.render.data import as_mapping, to_json
from explorer.render.graph import checked_format, drawn
from explorer.render.progress import shown_progress
from explorer.render.replay import replay_text
from explorer.toolchain.outputs import save
from explorer.views import answers, loader, overview
from explorer.views.document import Tone, line
from explorer.views.tools import checkup_table, sample_table

_ROWS_SHOWN = 50
_PANELS_SHOWN = 5
_SHOW_LIBRARY = "--library shows them"


def request(inputs: Sequence[Path], options: CompilerOptions, flags: Sequence[str]) -> Request:
    settings = Settings(
        level=None if options.level is None else Level.parse(options.level),
        target=options.target,
        cpu=options.cpu,
        llvm=options.llvm,
        passes=options.passes,
        flags=tuple(flags),
        profile=options.profile,
        changes=parse_changes(options.changes or ()),
        cache=not options.no_cache,
        timeout=options.timeout,
        source_root=options.source_root,
    )
    return Request(tuple(inputs), settings)


def summary(request: Request, output: OutputOptions) -> None:
    findings = load(request)
    limit = overview.MISSES_SHOWN if output.limit is None else output.limit or None
    if output.format is Format.TABLE:
        blocks = overview.overview(
            findings, library=output.library, how_to_show=_SHOW_LIBRARY, limit=limit
        )
        if findings.sites["actionable"].any():
            blocks += [(), line(f"To explain one: {_why_command(request)}", Tone.MUTED)]
        show(blocks)
        return
    record = overview.summary(findings, limit)
    if output.format is Format.JSON:
        write(to_json(record))
    else:
        counts = {key: value for key, value in as_mapping(record).items() if isinstance(value, int)}
        counts |= {f"sites_{name.replace('-', '_')}": n for name, n in record.verdicts.items()}
        write_records(output.format, list(counts), [counts])


def sites(request: Request, narrowing: NarrowingOptions, output: OutputOptions) -> None:
    findings, selected = _load_and_select(request, narrowing)
    _say_if_none(len(selected.sites), findings, narrowing)
    showing = _showing(narrowing, output, _ROWS_SHOWN)
    if output.format is Format.TABLE:
        show(answers.sites_answer(findings, selected, showing))
    else:
        rows = selected.sites.select(SITE_KEYS).slice(0, showing.limit)
        write_records(output.format, SITE_KEYS, rows.iter_rows(named=True))


def decisions(
    request: Request, narrowing: NarrowingOptions, output: OutputOptions, replay: Path | None
) -> None:
    findings, selected = _load_and_select(request, narrowing)
    if replay:
        save(replay, replay_text(selected.decisions), request.files)
        warn([line(f"Wrote {replay}.", Tone.MUTED)])
    _say_if_none(len(selected.decisions), findings, narrowing)
    showing = _showing(narrowing, output, _ROWS_SHOWN)
    if output.format is Format.TABLE:
        show(answers.decisions_answer(findings, selected, showing))
    else:
        rows = selected.decisions.select(DECISION_KEYS).slice(0, showing.limit)
        write_records(output.format, DECISION_KEYS, rows.iter_rows(named=True))


def why(
    request: Request, narrowing: NarrowingOptions, output: OutputOptions, *, full_names: bool
) -> None:
    findings, selected = _load_and_select(request, narrowing)
    _say_if_none(len(selected.explained), findings, narrowing)
    explainer = Explainer(findings)
    in_a_table = _ROWS_SHOWN if narrowing != NarrowingOptions() else _PANELS_SHOWN
    showing = _showing(narrowing, output, in_a_table, full_names=full_names)
    if output.format is Format.TABLE:
        show(answers.why_answer(findings, explainer, selected, showing))
    else:
        explanations = islice(explainer.explanations(selected), showing.limit)
        write_records(output.format, _keys(Explanation), map(as_mapping, explanations))


def compare(request: Request, output: OutputOptions) -> None:
    with shown_progress(in_logs=True) as progress:
        builds = variants(request, progress)
        is_table = output.format is Format.TABLE
        imports = {name: imports_of(b.request, progress) for name, b in builds.items() if is_table}
    plain, sites = builds[comparison.PLAIN], comparison.compare(builds)
    warn_of(plain.notices)
    limit = output.most(_ROWS_SHOWN)
    if not is_table:
        write_records(output.format, _keys(comparison.ComparedSite), map(as_mapping, sites[:limit]))
        return
    shown = [site for site in sites if output.library or not site.library]
    blocks = [overview.heading(plain.units), (), *loader.comparison(builds, imports, shown, limit)]
    hidden = sum(site.differs for site in sites) - (differing := sum(s.differs for s in shown))
    show(
        [
            *blocks,
            *answers.left_out(differing, hidden, _showing(NarrowingOptions(), output, _ROWS_SHOWN)),
        ]
    )


def graph(
    request: Request,
    path: Path,
    focus: str | None,
    depth: int | None,
    max_nodes: int,
    output: OutputOptions,
) -> None:
    checked_format(path, request.files)
    findings = load(request)
    with shown_progress(in_logs=False) as progress:
        progress("drawing the graph")
        image, notes = drawn(findings, focus, depth, max_nodes, library=output.library)
        image.save(path)
    if output.format is Format.TABLE:
        show([line(f"Wrote {path}: {'; '.join(notes)}.")])
    else:
        write_records(output.format, ["path"], [{"path": str(path)}])


def doctor(llvm: str | None, output_format: Format) -> None:
    with shown_progress(in_logs=False) as progress:
        checks = checkup(llvm, progress)
    if output_format is Format.TABLE:
        show(checkup_table(checks))
    else:
        write_records(output_format, _keys(Check), map(as_mapping, checks))


def list_samples(output_format: Format) -> None:
    if output_format is Format.TABLE:
        show(sample_table(SAMPLES))
    else:
        write_records(output_format, _keys(Sample), map(as_mapping, SAMPLES))


def load(request: Request) -> Findings:
    with shown_progress(in_logs=True) as progress:
        findings = investigate(request, progress)
    warn_of(findings.notices)
    return findings


def _load_and_select(request: Request, narrowing: NarrowingOptions) -> tuple[Findings, Selected]:
    selection = Selection(**vars(narrowing))
    findings = load(request)
    return findings, select(findings, selection)


def _say_if_none(count: int, findings: Findings, narrowing: NarrowingOptions) -> None:
    if not count and narrowing != NarrowingOptions():
        warn([line(answers.nothing_matches(findings, Selection(**vars(narrowing))))])


def _showing(
    narrowing: NarrowingOptions, output: OutputOptions, in_a_table: int, *, full_names: bool = False
) -> answers.Showing:
    return answers.Showing(
        limit=output.most(in_a_table),
        library=output.library or narrowing != NarrowingOptions(),
        how_to_show_library=_SHOW_LIBRARY,
        how_to_show_more="--limit 0 shows all",
        full_names=full_names,
    )


def _keys(record: type) -> list[str]:
    return [field.name for field in fields(record)]


def _why_command(request: Request) -> str:
    settings = request.settings
    words = ["inline-explorer", "why", *map(str, request.inputs)]
    words += [settings.level.flag] if settings.level else []
    for name in ("profile", "target", "cpu", "llvm", "passes"):
        words += [f"--{name}", str(value)] if (value := getattr(settings, name)) else []
    words += [word for change in settings.changes for word in ("--with", str(change))]
    words += ["--at", "SITE", *(["--", *settings.flags] if settings.flags else [])]
    return shlex.join(words)
