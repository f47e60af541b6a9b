"""The Session with no toolkit: its callbacks go through a queue, which each test empties."""

import threading
from functools import cache
from queue import SimpleQueue

import pytest

from explorer.experiments.build_queries import BuildQueries
from explorer.model.changes import parse_changes
from explorer.model.errors import InputError
from explorer.model.request import Request
from explorer.model.settings import Settings
from explorer.session import events, measurements
from explorer.session import session as session_module
from explorer.session.jobs import JobKind
from explorer.session.session import Session
from explorer.views.outline import Subject
from explorer.views.vocabulary import IN_TERMINAL
from tests.support import BIG, REMARKS, THRESHOLDS, X86, findings, load

CALLER = "int one(int x) { return big(x); }\n"
TYPO = "add=stirr:noinline"


class QueuedSession(Session):
    def __init__(self, request):
        self.posted, self.events = SimpleQueue(), []
        super().__init__(request, self.posted.put, IN_TERMINAL)
        self.subscribe(self.events.append)

    def settle(self):
        while self.jobs.running:
            self.posted.get(timeout=120)()
        return self

    def add(self, *texts):
        """One step for each, with no wait in between."""
        for text in texts:
            self.add_changes(parse_changes(text))
        return self

    def sent(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def shown(self):
        assert self.build.changes == self.changes
        return " ".join(map(str, self.build.findings.request.settings.changes))


@cache
def thresholds():
    return findings(THRESHOLDS, target=X86)


@pytest.fixture
def session():
    session = QueuedSession(thresholds().request)
    session.open(thresholds())
    session.select(Subject(session.build.findings.sites.filter(function="plain")["id"][0]))
    yield session
    session.close()
    session.jobs.join()


def loaded(path, **settings):
    session = QueuedSession(Request((path,), Settings(**settings)))
    session.load()
    return session.settle()


def test_a_what_if_gives_the_build_that_the_library_gives(session):
    session.add("threshold=500", "add=stir_hinted:noinline").settle()
    expected = load(THRESHOLDS, target=X86).what_if(["threshold=500", "add=stir_hinted:noinline"])
    columns = "id", "verdict", "cost", "threshold"
    assert session.build.findings.sites[columns].equals(expected.sites[columns])
    assert session.build.difference.before is session.plain.findings
    assert session.build.difference.growth.code_bytes_delta > 0


def test_undo_and_redo_show_kept_builds_at_once(session):
    changed = session.add("threshold=500").settle().build
    session.undo()
    assert session.build is session.plain
    session.redo()
    assert session.build is changed
    assert not session.jobs.running


def test_each_change_is_one_step_even_while_others_compile(session):
    session.add("threshold=320").settle().add("level=s", "add=stir:cold").undo()
    assert session.settle().shown == "threshold=320 level=s"
    session.redo()
    assert session.settle().shown == "threshold=320 level=s add=stir:cold"


def test_a_build_that_is_no_longer_kept_is_compiled_again(session, monkeypatch):
    monkeypatch.setattr(session_module, "BUILDS_KEPT", 1)
    first = session.add("threshold=400").settle().build
    session.add("threshold=500").settle()
    assert [effect is None for _, effect in session.what_ifs().steps] == [True, False]
    session.undo()
    assert session.settle().shown == "threshold=400"
    assert session.build is not first


@pytest.mark.parametrize("at", range(3))
def test_a_refused_change_leaves_the_others(session, at):
    steps = ["threshold=500", "level=3"]
    session.add(*steps[:at], TYPO, *steps[at:]).settle()
    (failure,) = session.sent(events.Failed)
    assert "no function is called 'stirr'" in str(failure.error)
    assert session.shown == "threshold=500 level=3"
    session.undo()
    assert session.settle().shown == "threshold=500"


def test_a_refused_change_leaves_what_could_be_redone(session):
    session.add("threshold=500").settle().undo()
    session.add(TYPO).settle().redo()
    assert session.shown == "threshold=500"


def test_cancelling_stops_the_work_and_keeps_the_shown_build(session, monkeypatch):
    started, stopped = threading.Event(), threading.Event()

    def endless(queries, changes, progress):
        try:
            while True:
                progress("still optimising")
                started.set()
                stopped.wait(0.01)
        finally:
            stopped.set()

    with monkeypatch.context() as patch:
        patch.setattr(BuildQueries, "with_changes", endless)
        session.add("threshold=500")
        assert started.wait(60)
        assert session.jobs.running[JobKind.WHAT_IF].stage == "still optimising"
        session.cancel()
        assert stopped.wait(60)
    assert (session.shown, session.jobs.running, session.sent(events.Failed)) == ("", {}, [])
    session.redo()
    assert session.settle().shown == "threshold=500"


def test_a_result_that_was_posted_before_the_cancel_is_dropped(session):
    session.add("threshold=500").jobs.join()
    session.cancel()
    assert not session.posted.empty()
    while not session.posted.empty():
        session.posted.get()()
    assert session.build is session.plain


def test_another_build_cancels_the_work_on_the_former_but_not_an_export(session):
    session.add("threshold=500").settle()
    session.jobs.start(JobKind.EXPORT, "Writing", lambda job: None)
    measurements.sweep_threshold(session)
    session.undo()
    assert list(session.jobs.running) == [JobKind.EXPORT]


@pytest.mark.parametrize("where", ["work", "done"])
def test_a_bug_in_a_job_is_an_event(session, where):
    steps = {"work": lambda job: None, "done": lambda _: None, where: lambda _: 1 / 0}
    session.jobs.start(JobKind.PLOT, "", **steps)
    (failure,) = session.settle().sent(events.Failed)
    assert isinstance(failure.error, ZeroDivisionError)


def test_the_selection_survives_a_what_if_and_its_undo(session):
    before = session.site
    session.select(Subject(before.id, decision=0))
    session.add("threshold=500").settle()
    assert (session.site.id, session.site.verdict) == (before.id, "inlined")
    assert session.subject.decision is None, "a decision's row means nothing in another build"
    session.undo()
    assert session.site == before


def test_a_reload_follows_a_moved_call_and_keeps_the_changes_that_still_apply(write):
    session = loaded(write("a.c", BIG + CALLER + "int two(void) { return 2; }\n"), target=X86)
    session.select(Subject(session.build.findings.sites.filter(function="one")["id"][0]))
    before = session.site
    session.add("add=two:cold").settle().add("threshold=9000").settle()
    write("a.c", BIG + "\n\n" + CALLER.replace("return", "\n  return"))
    session.load()
    assert session.settle().shown == "threshold=9000"
    assert (session.site.function, session.site.line) == ("one", before.line + 3)
    assert "no function is called 'two'" in str(session.sent(events.Failed)[0].error)
    assert len(session.sent(events.Reloaded)) == 1


def test_comparing_keeps_the_what_ifs_and_a_bad_path_changes_nothing(session, tmp_path):
    queries = session.add("threshold=500").settle().build.queries
    session.compare_against(tmp_path / "absent.c")
    assert session.settle().against is None
    assert "cannot be read" in str(session.sent(events.Failed)[0].error)
    session.compare_against(REMARKS / "chain.opt.yaml")
    assert session.settle().build.queries is queries
    assert session.build.difference.before.request.inputs == (REMARKS / "chain.opt.yaml",)
    session.compare_against(None)
    assert session.settle().build.difference.before is session.plain.findings


def test_the_other_build_gets_the_profile_only_if_it_has_code(write):
    path, profile = write("a.c", BIG + CALLER), write("a.prof", "one:100:10\n 0: 100\n")
    session = loaded(path, profile=profile, target=X86)
    for other, expected in ((path, profile), (REMARKS / "chain.opt.yaml", None)):
        session.compare_against(other)
        assert session.settle().build.before.findings.request.settings.profile == expected
    assert session.sent(events.Failed) == []


def test_measurements_announce_their_results(session):
    site = session.site
    measurements.count_cost(session)
    measurements.find_fixes(session)
    measurements.measure_sizes(session)
    measurements.sweep_threshold(session)
    build = session.settle().build
    deciding = build.story(session.subject).deciding
    assert sum(part.cost for part in deciding.cost_parts) == site.cost
    assert session.sent(events.CostCounted) == [events.CostCounted(site)]
    assert ("add=stir:inlinehint",) in [fix.changes for fix in deciding.fixes]
    assert events.FixesTested(site) in session.events
    assert build.footprint.code_bytes > 0
    assert len(session.sent(events.Measured)) == 1 + len(build.sweep) > 2


def test_a_cost_needs_a_selected_call(session):
    session.select(Subject())
    with pytest.raises(InputError, match="no call is selected"):
        measurements.count_cost(session)


def test_a_large_build_is_shown_before_its_names_are_indexed(monkeypatch):
    monkeypatch.setattr("explorer.views.sites.browser.MOST_SITES_SEARCHABLE_AT_ONCE", 0)
    session, seen = QueuedSession(thresholds().request), []
    session.subscribe(lambda e: seen.append((type(e), session.build.browser.is_searchable)))
    session.open(thresholds())
    callee = thresholds().sites["callee"][0]
    assert callee in session.build.browser.functions(callee)
    session.settle()
    assert (seen[0], seen[-1]) == ((events.Opened, False), (events.JobsChanged, True))
