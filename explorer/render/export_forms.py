"""The forms in which a front end can save a view or a build: pictures, records and profiles."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

import polars as pl

from explorer.analysis.diff.difference import Difference
from explorer.analysis.findings import Findings
from explorer.analysis.profiles.preinlining import Preinlined, PreinlinerDecision, as_record
from explorer.experiments.comparison import PLAIN, ComparedSite, Comparison
from explorer.experiments.flip_causes import explained
from explorer.experiments.patches.saving import has_patches, save_patch, stacked_patch
from explorer.experiments.sweep import SweepPoint
from explorer.model.graph_kinds import GraphKind
from explorer.model.observed.kernels import Kernel
from explorer.model.profiles.trie import Profile
from explorer.model.schemas import DECISION_KEYS, SITE_KEYS
from explorer.model.settings import DEFAULT_MAX_NODES
from explorer.model.tuning import Tuning
from explorer.render.baseline import save_baseline
from explorer.render.exports import Form
from explorer.render.json_csv import as_mapping, keys_of, to_csv, to_json
from explorer.render.replay import replay_text
from explorer.render.text_profile import text_profile
from explorer.render.tuned import Tuned
from explorer.toolchain.outputs import save
from explorer.views.diff.report import diff_record
from explorer.views.document import plain_text
from explorer.views.kernels.outline import KnownKernels
from explorer.views.overview import heading
from explorer.views.thresholds.sweep import in_order

IMAGES = (".svg", ".png", ".pdf")


def graph_form(
    findings: Findings, kind: GraphKind, focus: str | None = None, before: Findings | None = None
) -> Form:
    """A graph as the terminal shows it: a call graph has one call in each direction."""
    depth = 1 if kind is GraphKind.CALLS else None
    write = partial(_draw, findings, kind, before, focus=focus, depth=depth, library=True)
    return Form("the graph", (*IMAGES, ".dot"), write)


def sites_forms(findings: Findings, sites: Callable[[], pl.DataFrame]) -> list[Form]:
    def rows() -> Iterable[Mapping[str, object]]:
        return sites().select(SITE_KEYS).iter_rows(named=True)

    def log() -> str:
        from explorer.render.sarif import sites_log

        return sites_log(findings, sites())

    return [
        _rows_form("the sites of this view", SITE_KEYS, rows),
        _text_form("the same, for editors and code review", ".sarif", log),
    ]


def diff_forms(difference: Difference) -> list[Form]:
    def log() -> str:
        from explorer.render.sarif import diff_log

        return diff_log(explained(difference), None)

    def flipped() -> pl.DataFrame:
        return difference.after.sites.filter(pl.col("id").is_in([f.id for f in difference.flips]))

    def record() -> str:
        return to_json(diff_record(explained(difference), None))

    return [
        _text_form("the flips, for editors and code review", ".sarif", log),
        _text_form("the whole diff, with causes and bytes", ".whole-diff.json", record),
        *sites_forms(difference.after, flipped),
    ]


def records_form(what: str, kind: type, records: Callable[[], Iterable[object]]) -> Form:
    return _rows_form(what, keys_of(kind), lambda: map(as_mapping, records()))


def sweep_forms(findings: Findings, sweep: Sequence[SweepPoint]) -> list[Form]:
    points = in_order(sweep)

    def write(path: Path) -> None:
        from explorer.render.plot import plot_format, sweep_plot

        title = plain_text(heading(findings.units))
        save(path, sweep_plot(points, title, plot_format(path, ())), ())

    figures = records_form("the sweep's figures", SweepPoint, lambda: points)
    return [Form("the sweep's plot", IMAGES, write), figures] if points else []


def kernel_forms(findings: Findings, known: KnownKernels | None) -> list[Form]:
    if known is None:
        return []

    def write(path: Path) -> None:
        from explorer.render.occupancy_plot import occupancy_plot
        from explorer.render.plot import plot_format

        marked = [(kernel, known.marks(kernel)) for kernel in known.found.kernels]
        title = plain_text(heading(findings.units))
        save(path, occupancy_plot(marked, title, plot_format(path, ())), ())

    figures = records_form("the kernels", Kernel, lambda: known.found.kernels)
    return [Form("occupancy against registers", IMAGES, write), figures]


def comparison_forms(comparison: Comparison) -> list[Form]:
    def write(path: Path) -> None:
        from explorer.render.plot import plot_format, policy_plot

        title = plain_text(heading(comparison.builds[PLAIN].units))
        save(path, policy_plot(comparison, title, plot_format(path, ())), ())

    forms = [records_form("every site, in each build", ComparedSite, lambda: comparison.sites)]
    plot = Form("each build's threshold against the user's setting", IMAGES, write)
    return [*forms, plot] if comparison.builds[PLAIN].regimes else forms


def tuning_forms(found: Tuning, findings: Findings) -> list[Form]:
    def write(path: Path) -> None:
        Tuned.of(found, findings).save(path)

    forms = [Form("the tuned patch", (".patch", ".diff"), write)] if found.patch else []
    forms += [Form("the plot of gain against edits", IMAGES, write)] if found.curve else []
    return [*forms, _text_form("the result", ".json", lambda: to_json(as_mapping(found)))]


def preinliner_forms(run: Preinlined) -> list[Form]:
    def records() -> Iterable[object]:
        return (as_record(decision, run) for decision in run.decisions)

    return [
        _profile_form("the preinlined profile", run.result, run.name),
        records_form("the preinliner's decisions", PreinlinerDecision, records),
    ]


def build_forms(findings: Findings, before: Findings | None, *, library: bool) -> list[Form]:
    """What can be saved of a build, whichever view is open."""
    draw = partial(_draw, findings, library=library)
    report = partial(draw, GraphKind.DIFF if before else GraphKind.CALLS, before)
    decisions = findings.decisions.select(DECISION_KEYS)
    forms = [
        Form("a page to send: the ranked calls beside the graph", (".report.html",), report),
        Form("the whole call graph", (".all-calls.svg",), partial(draw, GraphKind.CALLS, None)),
        Form(
            "the calls that are left",
            (".calls-left.svg",),
            partial(draw, GraphKind.REMAINING, None),
        ),
        _rows_form(
            "every decision", DECISION_KEYS, lambda: decisions.iter_rows(named=True), ".decisions"
        ),
        Form(
            "LLVM's inline replay file", (".replay",), lambda p: save(p, replay_text(decisions), ())
        ),
        Form("the whole build, as a baseline", (".parquet",), partial(save_baseline, findings)),
    ]
    if has_patches(findings):
        write = partial(_save_patches, findings)
        forms.insert(
            0, Form("the patches that are being tried, as one", (".patch", ".diff"), write)
        )
    if findings.weights:
        forms.append(_profile_form("the profile", findings.weights.profile, findings.profile_name))
    return forms


def _save_patches(findings: Findings, path: Path) -> None:
    save_patch(path, stacked_patch(findings), findings)


def _draw(
    findings: Findings,
    kind: GraphKind,
    before: Findings | None,
    path: Path,
    *,
    library: bool,
    focus: str | None = None,
    depth: int | None = None,
) -> None:
    from explorer.render.graph import drawn

    found = drawn(
        findings, focus, depth, DEFAULT_MAX_NODES, library=library, kind=kind, before=before
    )
    found[0].save(path)


def _rows_form(
    what: str,
    keys: Sequence[str],
    rows: Callable[[], Iterable[Mapping[str, object]]],
    stem: str = "",
) -> Form:
    def write(path: Path) -> None:
        text = to_csv(keys, rows()) if path.suffix.lower() == ".csv" else to_json(list(rows()))
        save(path, text.encode(errors="replace"), ())

    return Form(what, (f"{stem}.csv", f"{stem}.json"), write)


def _text_form(what: str, suffix: str, text: Callable[[], str]) -> Form:
    return Form(what, (suffix,), lambda path: save(path, text().encode(errors="replace"), ()))


def _profile_form(what: str, profile: Profile, name: str) -> Form:
    lost = f", which cannot record {' or '.join(profile.binary_only)}" * bool(profile.binary_only)
    return Form(
        f"{what}, as text{lost}",
        (".prof",),
        lambda path: save(path, text_profile(profile, name), ()),
    )
