from dataclasses import replace
from functools import cache

import polars as pl
import pytest

import explorer
from explorer.analysis.row_index import RowIndex
from explorer.model.input_kind import InputKind
from explorer.views.document import plain_text
from explorer.views.sites.browser import Grouping, Order, Query, SiteBrowser
from explorer.views.sites.groups import callee_panel
from explorer.views.sites.outline import site_outline
from explorer.views.thresholds.distribution import distribution, settings_in_force
from explorer.views.thresholds.what_if_suggestions import what_if_suggestions
from tests.support import REMARKS, THRESHOLDS, findings


@cache
def build():
    return findings(THRESHOLDS)


def listed(flips=None, **query):
    return SiteBrowser(build(), flips).listed(Query(**query))


@pytest.mark.parametrize(("key", "expected"), [("a", [1, 4]), ("b", [0]), ("ab", []), (None, [])])
def test_a_lookup_gives_a_keys_rows_in_the_tables_order(key, expected):
    table = pl.DataFrame({"key": ["b", "a", None, "c", "a"], "at": range(5)})
    assert RowIndex(table, "key").rows(key)["at"].to_list() == expected


@pytest.mark.parametrize(
    ("text", "callers"),
    [("PLAIN", {"plain"}), ("thresholds.c:15", {"plain"}), ("not-in busy", {"busy"})],
)
def test_every_word_must_match_a_name_a_place_or_a_verdict(text, callers):
    assert set(listed(text=text).sites["function"]) == callers


def test_the_filter_finds_each_row_by_all_that_it_shows():
    browser = SiteBrowser(findings(explorer.sample("routes")))
    every = browser.listed(Query(library=True))
    for row in site_outline(browser, every, lambda: False).rows():
        outcome, *_, place = row.node.figures
        text = " ".join(map(plain_text, (row.node.name, outcome, place)))
        assert row.node.subject.site in browser.listed(Query(text, library=True)).sites["id"], text


@pytest.mark.parametrize("arrow", ["→", "->"])
def test_an_arrow_in_the_filter_tells_caller_from_callee(arrow):
    assert set(listed(text=f"plain {arrow} stir").sites["function"]) == {"plain"}
    assert listed(text=f"stir {arrow} plain").sites.is_empty()


@pytest.mark.parametrize("reverse", [False, True])
def test_sites_without_the_figure_come_last_either_way(reverse):
    costs = listed(order=Order.COST, reverse=reverse).sites["cost"].to_list()
    known = [cost for cost in costs if cost is not None]
    assert costs == sorted(known, reverse=not reverse) + [None] * (len(costs) - len(known))


@pytest.mark.parametrize("order", Order)
@pytest.mark.parametrize("grouping", Grouping)
def test_no_order_or_grouping_loses_a_site(order, grouping):
    found = listed(order=order, grouping=grouping)
    groups = [found.group(at) for at in range(len(found.groups))]
    assert sorted(at for group in groups for at in group.rows) == list(range(len(build().sites)))
    assert all(sum(group.counts.values()) == len(group.rows) for group in groups)


def test_names_sort_by_the_alphabet():
    callers = listed(order=Order.CALLER).sites["function"].to_list()
    assert callers == sorted(callers)


def test_flipped_sites_come_first_and_answer_to_the_word():
    last = build().sites["id"][-1]
    flips = {last: SiteBrowser(build()).site(0)}
    assert listed(flips).sites["id"][0] == last
    assert listed(flips, text="flipped").sites["id"].to_list() == [last]


def test_the_callees_side_says_where_it_is_inlined_and_where_not():
    assert set(listed(callee="stir").sites["callee"]) == {"stir"}
    panel = callee_panel(SiteBrowser(build()), "stir_hinted")
    inlined = {section.label: section for section in panel.sections}["Inlined"]
    assert "✓ in hinted thresholds.c:16:38" in [plain_text(e.text) for e in inlined.entries]


def test_a_site_falls_on_the_side_of_the_threshold_that_llvm_put_it():
    found, sites = distribution(build(), library=True), build().sites
    for band in found.bands:
        assert set(sites["verdict"][band.rows]) <= {"inlined" if band.fits else "not-inlined"}
    assert sum(len(band.rows) for band in found.bands) + found.without_cost == len(sites)


def test_cut_off_costs_are_left_out_and_guessed_settings_say_so():
    recorded = findings(REMARKS / "reasons.opt.yaml")
    assert "cut-off" in distribution(recorded, library=True).note
    ((_, entries),) = settings_in_force(recorded)
    assert plain_text(entries[0].text) == "base, from -O2 (inferred)"


def test_an_mlir_build_has_none_of_llvms_settings():
    ((name, unit),) = build().units.items()
    units = {name: replace(unit, kind=InputKind.MLIR, ratio_limit=40)}
    ((_, entries),) = settings_in_force(replace(build(), units=units))
    assert [plain_text(entry.text) for entry in entries] == ["the size ratio's threshold"]
    assert "40" in plain_text(entries[0].figure)


def test_guarded_calls_bring_processors_to_the_top_of_the_what_ifs():
    offers = what_if_suggestions(findings(explorer.sample("predicates")), None)
    assert offers[0].answer == "processor=gfx90a"
