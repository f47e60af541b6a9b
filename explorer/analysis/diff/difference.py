"""Finds the sites that two builds decided differently, and those that only one has."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from explorer.analysis.diff.narrowing import selected_ids
from explorer.analysis.diff.site_matching import pair_up, placed
from explorer.analysis.findings import Findings
from explorer.analysis.sites.selection import Selection
from explorer.analysis.size.growth import Growth
from explorer.model.changes import ApplyPatch
from explorer.model.flip_causes import FlipCause
from explorer.model.records import NO_CALL, Site, Unjudged, Verdict
from explorer.model.schemas import SITE_KEYS

_CALLS_LEFT = {Verdict.INLINED: 0, Verdict.PARTLY: 1}


@dataclass(frozen=True, kw_only=True)
class Flip(Site):
    """A site of the second build, with what it was in the first."""

    before: Site
    regression: bool
    """Some copies were inlined before, and more of them are left as calls now."""
    why: str | None = None
    """The causes in one sentence. Both are filled in by `flip_causes.explained`."""
    causes: tuple[FlipCause, ...] = ()


@dataclass(frozen=True)
class Difference:
    before: Findings
    after: Findings
    flipped: tuple[Flip, ...]
    added: tuple[Site, ...]
    removed: tuple[Site, ...]
    matched: int
    shifted: tuple[Flip, ...] = ()
    """The sites that are partly inlined in both, but in fewer functions or in more."""
    growth: Growth | None = None

    @property
    def flips(self) -> tuple[Flip, ...]:
        return (*self.flipped, *self.shifted)

    @property
    def regressions(self) -> list[Flip]:
        return [flip for flip in self.flips if flip.regression]

    @property
    def regressions_first(self) -> list[Flip]:
        return sorted(self.flips, key=lambda flip: not flip.regression)

    @property
    def is_what_if(self) -> bool:
        return self.before.memory is self.after.memory

    @property
    def is_empty(self) -> bool:
        """Whether there was no call to compare."""
        return not (self.matched or self.added or self.removed)

    @property
    def unchecked(self) -> list[str]:
        """The units of either build that failed to load, now or when a baseline was saved."""
        return list(dict.fromkeys((*self.before.left_out, *self.after.left_out)))


def diff(before: Findings, after: Findings, selection: Selection | None = None) -> Difference:
    """All sites are paired first. A pair is then kept if the selection has either of its sites."""
    # Remarks hold only the calls that were judged, so the others cannot be compared with them.
    judged_only = not all(own.lists_all_calls for own in before.contents | after.contents)
    old, new = (
        build.sites.filter(
            (pl.col("verdict") != Verdict.NOT_CONSIDERED.value) | (not judged_only)
        ).with_row_index("row")
        for build in (before, after)
    )
    rows = pl.Schema({"old": old["row"].dtype, "new": new["row"].dtype})
    pairs = pl.DataFrame(schema=rows)
    if before.memory is after.memory:  # A what-if: the code is the same, and so are the ids.
        fixed = old.filter(~_in_patched_file(before, after)).select("id", old="row")
        pairs = fixed.join(new.select("id", new="row"), on="id").drop("id")
    moved = pair_up(
        placed(_unpaired(old, pairs["old"]), before.functions),
        placed(_unpaired(new, pairs["new"]), after.functions),
    )
    found = pl.DataFrame([(a.row, b.row) for a, b in moved], schema=rows, orient="row")
    pairs = pl.concat([pairs, found]).sort("new")
    added, removed = _unpaired(new, pairs["new"]), _unpaired(old, pairs["old"])
    if selection and selection.narrows:
        of_old, of_new = (ids.implode() for ids in selected_ids(before, after, selection))
        pairs = pairs.filter(
            old["id"][pairs["old"]].is_in(of_old) | new["id"][pairs["new"]].is_in(of_new)
        )
        added = added.filter(pl.col("id").is_in(of_new))
        removed = removed.filter(pl.col("id").is_in(of_old))
    differing = pairs.filter(old["verdict"][pairs["old"]] != new["verdict"][pairs["new"]])
    flipped = (
        Flip(
            **vars(now), before=was, regression=_calls_left(now) > _calls_left(was) and _was_in(was)
        )
        for was, now in zip(
            _sites(old[differing["old"]]), _sites(new[differing["new"]]), strict=True
        )
    )
    # That a front end picks another intrinsic, say, tells nothing of inlining.
    is_call = ~pl.col("reason").is_in(NO_CALL).fill_null(False)
    return Difference(
        before,
        after,
        flipped=tuple(flipped),
        added=_sites(added.filter(is_call)),
        removed=_sites(removed.filter(is_call)),
        matched=len(pairs),
        shifted=tuple(_shifted(before, after, old[pairs["old"]], new[pairs["new"]])),
    )


def _in_patched_file(before: Findings, after: Findings) -> pl.Expr:
    """Whether a patch of one build alone may have moved a call to where its neighbour was."""
    changes = {*before.request.settings.changes} ^ {*after.request.settings.changes}
    names = [file.name for own in changes if isinstance(own, ApplyPatch) for file in own.files]
    if not names:
        return pl.lit(False)
    return pl.col("file").str.replace(r"(?s)^.*[/\\]", "").is_in(names).fill_null(False)


def _shifted(
    before: Findings, after: Findings, old: pl.DataFrame, new: pl.DataFrame
) -> Iterator[Flip]:
    """The paired sites that are inlined in fewer or more callers. A new caller does not count."""
    partly = (old["verdict"] == Verdict.PARTLY.value) & (new["verdict"] == Verdict.PARTLY.value)
    old, new = old.filter(partly), new.filter(partly)
    were, are = _callers(before, old), _callers(after, new)
    for was, now in zip(_sites(old), _sites(new), strict=True):
        (was_in, was_out), (now_in, now_out) = were[was.id], are[now.id]
        if (now_in - was_in) * (now_out - was_out) < 0:
            yield Flip(**vars(now), before=was, regression=now_out > was_out)


def _callers(findings: Findings, sites: pl.DataFrame) -> dict[str, tuple[int, int]]:
    """In how many functions each site was inlined, and in how many it is left."""
    own = findings.decisions.filter(pl.col("site").is_in(sites["id"].implode()))
    counts = own.group_by("site").agg(
        pl.col("caller").filter(name).n_unique().alias(name) for name in ("inlined", "stands")
    )
    return {site: (inlined, left) for site, inlined, left in counts.iter_rows()}


def _unpaired(sites: pl.DataFrame, paired: pl.Series) -> pl.DataFrame:
    return sites.filter(~pl.col("row").is_in(paired.implode()))


def _sites(rows: pl.DataFrame) -> tuple[Site, ...]:
    return tuple(Site(*row) for row in rows.select(SITE_KEYS).iter_rows())


def _was_in(site: Site) -> bool:
    return site.verdict in _CALLS_LEFT


def _calls_left(site: Site) -> int:
    return (
        0
        if site.reason in (*NO_CALL, Unjudged.RULED_OUT)
        else _CALLS_LEFT.get(Verdict(site.verdict), 2)
    )
