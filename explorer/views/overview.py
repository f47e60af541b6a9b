"""The summary of a build: its heading, the counts by verdict, and the top misses."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from explorer.analysis.findings import Findings
from explorer.engine.backends.registry import backend_of
from explorer.model.errors import Notice
from explorer.model.heat import Heat
from explorer.model.observed.sample_loader import Cause
from explorer.model.records import NO_CALL, Inliner, Origin, Site, Stage, Verdict
from explorer.model.settings import PreLink, ProfileReport, Unit
from explorer.model.text import counted, short_unit
from explorer.views import heat, wording
from explorer.views.document import Block, Column, Line, Span, Table, Tone, line
from explorer.views.profile.loader_settings import health_lines
from explorer.views.sites.tables import site_records, site_table, without_library
from explorer.views.thresholds.mlir_ratio import limit_text

MISSES_SHOWN = 10
_REASONS_SHOWN = 8
_LTO = {PreLink.THIN: "ThinLTO", PreLink.FULL: "full LTO", None: "LTO"}


@dataclass(frozen=True)
class UnitSummary:
    name: str
    kind: str
    compiler: str | None
    level: str | None
    target: str | None
    profile: ProfileReport | None


@dataclass(frozen=True)
class HeatSummary:
    name: str
    samples: int | None
    instructions: int | None
    matched: float

    @classmethod
    def of(cls, run: Heat) -> "HeatSummary":
        samples, instructions = (None, run.size) if run.is_counted else (run.size, None)
        return cls(run.name, samples, instructions, run.matched)


@dataclass(frozen=True)
class Summary:
    """What `summary --format json` prints. Its counts include the standard library."""

    decisions: int
    inlined: int
    sites: int
    verdicts: dict[str, int]
    library_sites: int
    ranking: str
    misses: list[Site]
    units: list[UnitSummary]
    warnings: list[Notice]
    heat: HeatSummary | None


def summary(findings: Findings, limit: int | None) -> Summary:
    sites = findings.sites
    return Summary(
        decisions=len(_remarks(findings)),
        inlined=int(_remarks(findings)["inlined"].sum()),
        sites=len(sites),
        verdicts={verdict.value: count for verdict, count in _verdict_counts(sites).items()},
        library_sites=int(sites["library"].sum()),
        ranking=ranking(findings),
        misses=list(site_records(sites.filter("actionable").slice(0, limit))),
        units=[
            UnitSummary(unit.name, unit.kind, unit.compiler, unit.level, unit.target, unit.report)
            for unit in findings.units.values()
        ],
        warnings=list(findings.notices),
        heat=HeatSummary.of(findings.heat) if findings.heat else None,
    )


def heading(units: Mapping[str, Unit]) -> Line:
    """Returns a build's heading: the inputs, the settings, and the compiler that decided."""
    names = map(short_unit, units)
    title = ", ".join(names) if len(units) <= 2 else counted(len(units), "input")
    if program := next((unit.program for unit in units.values() if unit.program), None):
        return _program_heading(program, list(units.values()))
    text = "  " + "; ".join(dict.fromkeys(map(_settings, units.values())))
    return (Span(title, Tone.STRONG), *_stand_in(units.values()), Span(text, Tone.MUTED))


def _stand_in(units: Iterable[Unit]) -> Line:
    """It comes before the settings, since a narrow screen cuts a heading's end off."""
    others = dict.fromkeys(unit.built_by for unit in units if unit.built_by)
    return tuple(Span(f"  clang decided; {name} may not agree", Tone.WARNING) for name in others)


def _program_heading(program: str, units: Sequence[Unit]) -> Line:
    built = [unit for unit in units if unit.stage is Stage.COMPILE]
    compiled = [unit for unit in built if unit.is_taken is not False]
    linked = [unit for unit in units if unit.stage is Stage.LINK]
    lto = " and ".join(dict.fromkeys(_LTO[unit.lto] for unit in linked)) or "no LTO"
    lto += " within each crate" * (bool(linked) and all(unit.lto_is_local for unit in linked))
    levels = {unit.level.flag for unit in linked if unit.level}
    if levels - {unit.level.flag for unit in compiled if unit.level}:
        lto += f" at {', '.join(sorted(levels))}"
    settings = dict.fromkeys(_settings(unit, lto) for unit in compiled or linked)
    count = f"{len(compiled):,} of " * (len(compiled) < len(built)) + counted(len(built), "unit")
    text = f"  {count}  {'; '.join(settings)}"
    return (Span(Path(program).name, Tone.STRONG), *_stand_in(units), Span(text, Tone.MUTED))


def _settings(unit: Unit, lto: str | None = None) -> str:
    if backend_of(unit).contents.inliner is None:
        return "a profile alone: no compiler has decided"
    parts = (
        f"--passes {unit.passes}" if unit.passes else unit.level and unit.level.flag,
        lto,
        unit.ratio_limit is not None and f"threshold {limit_text(unit.ratio_limit)}",
        unit.target and unit.target.partition("-")[0],
        unit.processor,
        unit.report and f"-p {Path(unit.report.name).name}",
        unit.compiler or "decided by the compiler that wrote the remarks",
        unit.changes and f"with {' '.join(unit.changes)}",
        unit.baseline and f"saved in {Path(unit.baseline).name}",
    )
    return "  ".join(part for part in parts if part)


def tally(sites: pl.DataFrame, *, brief: bool = False) -> Line:
    """Counts sites by verdict: `11 calls: ✓ 4 inlined  ✗ 7 not inlined`, or briefly `✓ 4  ✗ 7`."""
    spans = [Span(counted(len(sites), "call") + (":" if len(sites) else ""))]
    for verdict, count in _verdict_counts(sites).items():
        if count:
            words = f" {count:,}" if brief else f" {count:,} {wording.VERDICT_WORDS[verdict]}"
            spans += [Span("  " if len(spans) > 1 else " "), wording.MARKS[verdict], Span(words)]
    return tuple(spans)


def ranking(findings: Findings) -> str:
    if findings.heat:
        return heat.ranking(findings.heat)
    return wording.ranking(
        has_profile=findings.sites["hotness"].is_not_null().any(),
        has_ir=any(own.lists_all_calls for own in findings.contents),
    )


def overview(
    findings: Findings, *, library: bool, how_to_show: str, limit: int | None = MISSES_SHOWN
) -> list[Block]:
    sites, hidden = (findings.sites, 0) if library else without_library(findings.sites)
    blocks: list[Block] = [heading(findings.units), tally(sites)]
    if hidden:
        blocks.append(line(f"{wording.collapsed(hidden)}; {how_to_show}.", Tone.MUTED))
    remarks = _remarks(findings)
    if not remarks.is_empty():
        inlined = remarks.filter("inlined")
        by_loader = len(inlined.filter(inliner=Inliner.SAMPLE_LOADER.value))
        at_link = len(remarks.filter(stage=Stage.LINK.value))
        who = "nvcc" if (remarks["inliner"] == Inliner.NVCC.value).all() else "LLVM"
        made = f"{who} made {counted(len(remarks), 'decision')} in all"
        made += f" ({at_link:,} in the link)" * bool(at_link) + f", {len(inlined):,} to inline"
        made += f", {by_loader:,} of those in the profile loader." if by_loader else "."
        blocks.append(line(made, Tone.MUTED))
    if in_mir := len(findings.decisions.filter(inliner=Inliner.MIR.value)):
        blocks.append(line(f"rustc inlined {counted(in_mir, 'call')} before, in MIR.", Tone.MUTED))
    if derived := len(findings.decisions.filter(inliner=Inliner.MLIR.value)):
        made = f"MLIR reports nothing: {counted(derived, 'decision')} came from watching its IR."
        blocks.append(line(made, Tone.MUTED))
    if dropped := len(
        sites.filter(~pl.col("live"), ~pl.col("reason").is_in(NO_CALL).fill_null(False))
    ):
        blocks.append(
            line(f"The linked program lacks the code of {counted(dropped, 'call')}.", Tone.MUTED)
        )
    blocks += health_lines(findings)
    refused = findings.decisions.filter(
        pl.col("reason") != Cause.NO_CONTEXT.value,
        origin=Origin.DERIVED.value,
        inliner=Inliner.SAMPLE_LOADER.value,
    )
    if not refused.is_empty():
        blocks += [(), _reason_table(refused, "Why the loader refused", "Contexts")]
    missed = sites.filter(pl.col("verdict") != Verdict.INLINED.value)
    if not missed.is_empty():
        blocks += [(), _reason_table(missed, "Why not inlined", "Calls")]
    misses = sites.filter("actionable")
    if not misses.is_empty():
        blocks += [(), line("The misses that matter most", Tone.STRONG)]
        blocks += [site_table(misses.slice(0, limit)), line(ranking(findings), Tone.MUTED)]
    return blocks


def _remarks(findings: Findings) -> pl.DataFrame:
    decisions = findings.decisions.select("origin", "inlined", "inliner", "stage")
    return decisions.filter(pl.col("inliner") != Inliner.MIR.value, origin=Origin.COMPILER.value)


def _verdict_counts(sites: pl.DataFrame) -> dict[Verdict, int]:
    counts = dict(sites["verdict"].value_counts().iter_rows())
    return {verdict: counts.get(verdict.value, 0) for verdict in Verdict}


def _reason_table(missed: pl.DataFrame, title: str, unit: str) -> Table:
    counts = missed.group_by("reason").len().sort("len", "reason", descending=[True, False]).rows()
    if len(counts) > _REASONS_SHOWN + 1:
        rest = counts[_REASONS_SHOWN:]
        counts[_REASONS_SHOWN:] = [(f"{len(rest)} other reasons", sum(n for _, n in rest))]
    rows = tuple((line(reason), line(f"{count:,}")) for reason, count in counts)
    return Table((Column(title, least=20), Column(unit, right=True)), rows)
