"""Suggests answers for the what-if and diff prompts, and parses typed changes."""

import glob
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from explorer.analysis.explain.explanations import SiteStory
from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import exactly_named, short
from explorer.experiments.sweep import base_threshold
from explorer.model.changes import KINDS, Change, SetThreshold, parse_changes
from explorer.model.errors import InputError
from explorer.model.records import Verdict
from explorer.model.request import Request
from explorer.model.settings import Level, PreLink
from explorer.model.text import printable
from explorer.views import wording
from explorer.views.document import Line, Span, Tone, line
from explorer.views.typed_options import PREINLINER_OPTIONS, words_in

NO_DIFF = "none"
TARGETS = (
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "riscv64-unknown-linux-gnu",
    "s390x-unknown-linux-gnu",
    "wasm32-wasi",
    "nvptx64-nvidia-cuda",
    "amdgcn-amd-amdhsa",
)
LOADERS = ("preinlined", "heuristic")
_FILES_OFFERED = 40


@dataclass(frozen=True)
class Suggestion:
    answer: str
    note: Line
    shown_as: str = ""

    @property
    def label(self) -> str:
        return printable(self.shown_as or self.answer)


def changes_in(text: str) -> tuple[Change, ...]:
    """Parses a typed line into changes. It is split as by a shell, and may hold `--with`."""
    words = [word for word in words_in(text) if word != "--with"]
    if not (changes := parse_changes(words)):
        raise InputError("there is no change here", next_step="Write one, as in threshold=500.")
    return changes


def _for_gpu(findings: Findings) -> list[Suggestion]:
    """Suggests GPU processors, if any call is guarded by a late predicate."""
    if findings.sites["guard"].is_null().all():
        return []
    is_nvidia = any((unit.target or "").startswith("nvptx") for unit in findings.units.values())
    note = line("resolve the late predicates for it", Tone.MUTED)
    names = ("sm_70", "sm_80", "sm_90") if is_nvidia else ("gfx90a", "gfx1030", "gfx1100")
    return [Suggestion(f"processor={name}", note) for name in names]


def what_if_suggestions(findings: Findings, story: SiteStory | None) -> list[Suggestion]:
    """Returns changes to offer: tested fixes, then untested ones, then the form of every key."""
    if findings.ops_left is not None:
        return _for_mlir(story)
    offers = [*(_for_call(findings, story) if story else ()), *_for_build(findings)]
    offers[:0] = _for_gpu(findings)
    offers = _taken(findings, offers)
    offers += [Suggestion(f"{key}=", line(kind.FORM, Tone.MUTED)) for key, kind in KINDS.items()]
    return list({offer.answer: offer for offer in reversed(offers)}.values())[::-1]


def comparison_suggestions(findings: Findings) -> list[Suggestion]:
    """Returns sets of changes that are worth seeing side by side."""
    if findings.ops_left is not None:
        return [_offer(["threshold=0", "threshold=100", "threshold=-1"], "never, equal, always")]
    base, processors = base_threshold(findings), [offer.answer for offer in _for_gpu(findings)]
    levels = {unit.level for unit in findings.units.values()}
    sets = {
        "GPU processors": processors,
        "kinds of link": [f"lto={k}" for k in ("off", "thin", "full") if findings.results.program],
        "the loader's modes": [f"loader={mode}" for mode in LOADERS if findings.profile],
        "levels": [
            f"level={each}" for each in (Level.O2, Level.O3, Level.OS) if each not in levels
        ],
        "half and twice the threshold": [f"threshold={base // 2}", f"threshold={2 * base}"],
        "CPUs": [f"target={target}" for target in TARGETS[1:3]],
        "GPUs": [f"target={target}" for target in TARGETS[-2:]],
        "ways to scale the threshold": ["policy=multiply:11", "policy=add:2250"],
    }
    return _taken(findings, [_offer(changes, text) for text, changes in sets.items() if changes])


def preinliner_suggestions() -> list[Suggestion]:
    return [Suggestion(word, line(text, Tone.MUTED)) for word, text in PREINLINER_OPTIONS.items()]


def thresholds_in(text: str) -> list[int]:
    """Parses a typed list of thresholds."""
    words = text.replace(",", " ").split()
    try:
        return [int(SetThreshold(word).value) for word in words or [text]]
    except InputError:
        step = "Write whole numbers below a million, as in 100,225,500."
        raise InputError(f"{text!r} is not a list of thresholds", next_step=step) from None


def other_builds(request: Request, *, is_open: bool) -> list[Suggestion]:
    """Suggests files to diff against: baselines, and files with the inputs' suffixes, nearby."""
    offers = [Suggestion(NO_DIFF, line("close the diff"))] if is_open else []
    folders = dict.fromkeys([Path(), *(path.parent for path in request.inputs)])
    for suffix in dict.fromkeys([".parquet", *(path.suffix for path in request.inputs)]):
        note = line("baseline" if suffix == ".parquet" else "", Tone.MUTED)
        for folder in folders if suffix else ():
            paths = sorted(islice(folder.glob(f"*{glob.escape(suffix)}"), _FILES_OFFERED))
            offers += [Suggestion(str(path), note) for path in paths if path not in request.inputs]
    return offers


def _taken(findings: Findings, offers: Sequence[Suggestion]) -> list[Suggestion]:
    """Where changes are made in the source, leaves out those that no source can have."""
    backend = findings.backend(next(iter(findings.units)))
    if not backend.contents.edits_source:
        return list(offers)
    return [o for o in offers if not any(map(backend.refusal, changes_in(o.answer)))]


def _offer(changes: Sequence[str], text: str) -> Suggestion:
    return Suggestion(shlex.join(changes), line(text), wording.changes_text(changes))


def _for_call(findings: Findings, story: SiteStory) -> Iterator[Suggestion]:
    site = story.site
    for fix in story.deciding.fixes:
        tested = Span("✓ tested: ", Tone.INLINED)
        note = (tested, *wording.with_code(fix.advice))
        yield Suggestion(shlex.join(fix.to_try), note, wording.changes_text(fix.to_try))
    if site.callee is None or not (story.callee and story.callee.defined):
        return
    name = short(site.callee)
    is_clear = exactly_named(name, findings.functions["symbol"]) == [site.callee]
    callee = name if is_clear else site.callee
    if site.verdict != Verdict.INLINED:
        yield _offer([f"force={site.id}"], "inline this call, whatever it costs")
        if "inlinehint" not in (story.callee.attributes or ()):
            yield _offer([f"add={callee}:inlinehint"], f"give {name} an inline hint")
        yield _offer([f"add={callee}:alwaysinline"], f"inline {name} everywhere")
    if site.verdict != Verdict.NOT_INLINED:
        yield _offer([f"forbid={site.id}"], "keep this call out")
        yield _offer([f"add={callee}:noinline"], f"keep {name} out everywhere")


def _for_mlir(story: SiteStory | None) -> list[Suggestion]:
    offers = {"threshold=-1": "always, if legal", "threshold=0": "never"}
    offers |= {"threshold=100": "callees that are no larger than their callers"}
    if story and (ratio := story.deciding.ratio) and story.deciding.inlined:
        offers = {f"threshold={ratio - 1}": "just below this call's ratio"} | offers
    elif story and ratio:
        offers = {f"threshold={ratio}": "this call's ratio"} | offers
    fixes = story.deciding.fixes if story else ()
    tested = {
        fix.changes[0]: f"✓ tested: {fix.advice.replace('`', '')}" for fix in fixes if fix.changes
    }
    return [_offer([change], text) for change, text in (tested | offers | tested).items()]


def _for_build(findings: Findings) -> Iterator[Suggestion]:
    base = base_threshold(findings)
    yield _offer([f"threshold={2 * base}"], "twice the base threshold")
    yield _offer([f"threshold={base // 2}"], "half the base threshold")
    levels = {unit.level for unit in findings.units.values()}
    for level in (Level.O2, Level.O3, Level.OS):
        if level not in levels and not findings.request.settings.passes:
            yield _offer([f"level={level}"], f"compile at {level.flag}")
    if findings.results.program:
        links = {unit.lto: unit.import_limit for unit in findings.units.values()}
        if limit := links.get(PreLink.THIN):
            yield _offer([f"import-limit={3 * limit}"], "import larger callees")
        for kind in (PreLink.THIN, PreLink.FULL):
            if kind not in links:
                yield _offer([f"lto={kind}"], f"link with {kind} LTO")
    if findings.profile is not None:
        yield _offer(["loader=preinlined"], "the loader obeys the profile's inlining")
        yield _offer(["loader=heuristic"], "the loader judges for itself")
