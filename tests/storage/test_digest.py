import shutil
from datetime import date

import pytest

from autopilot import NOON
from benchmarks.learner import simulated_events
from minewise.base.jobs import finish
from minewise.coach.learner import deck
from minewise.coach.learner.condensing import condensed_job
from minewise.coach.learner.habits import trends
from minewise.coach.learner.model import learner_of
from minewise.coach.learner.standing import standing_of
from minewise.coach.modes import daily
from minewise.coach.modes.rush import high_scores
from minewise.coach.modes.train import Round
from minewise.coach.next import next_step
from minewise.storage.digest import order_of
from minewise.storage.disk import Disk
from minewise.storage.journal import Journal
from minewise.storage.progress import Progress

EVENTS = simulated_events(60)


class Whole:
    """Every event, with nothing let go."""

    def __init__(self, events):
        self._events = sorted(events, key=order_of)

    def events(self, kind):
        return [event for event in self._events if event["kind"] == kind]


def open_progress(home):
    return Progress(Disk(home), lambda: NOON)


def digested(home, events):
    progress = open_progress(home)
    progress.merge(events)
    finish(progress.digest_job(condensed_job))


def conclusions(progress):
    learner = learner_of(progress)
    return (
        learner.grasps,
        [(card.key, card.memory, card.answers) for card in deck.cards(progress)],
        [next_step(progress, NOON + days * 86_400) for days in (0, 30)],
        high_scores(progress),
        trends(progress),
        daily.streak(progress, date.fromtimestamp(NOON)),
        Round(progress, lambda: NOON, 0, "1-2+").best_ms,
        standing_of(progress).strayed,
    )


@pytest.fixture
def long_played(home):
    digested(home, EVENTS)
    return home


def test_a_long_history_is_not_read_at_the_start_and_leads_to_the_same_conclusions(long_played, monkeypatch):
    monkeypatch.setattr(Journal, "entries_job", None)
    progress = open_progress(long_played)
    assert conclusions(progress) == conclusions(Whole(EVENTS))
    assert len(progress.events("game-skills")) < len(Whole(EVENTS).events("game-skills")) / 2


def test_events_added_one_by_one_lead_to_the_same_conclusions(home, monkeypatch):
    monkeypatch.setattr("minewise.storage.progress._SLACK", 15)
    digested(home, EVENTS[:-40])
    now = [0]
    running = Progress(Disk(home), lambda: now[0])
    before = (home / "digest.json").read_bytes()
    for event in EVENTS[-40:]:
        now[0] = event["at"]
        running.add(**event)
        if running.wants_digest:
            finish(running.digest_job(condensed_job))
    assert (home / "digest.json").read_bytes() != before
    for progress in (running, open_progress(home)):
        assert conclusions(progress) == conclusions(Whole(EVENTS))


def test_another_devices_past_is_worked_in(home):
    running = open_progress(home)
    running.merge(EVENTS[::2])
    running.events("lesson")
    running.merge(EVENTS[1::2])
    assert conclusions(running) == conclusions(open_progress(home)) == conclusions(Whole(EVENTS))


@pytest.mark.parametrize("harm", ["cut", "changed", "newer", "deleted", "journal replaced"])
def test_a_digest_that_does_not_fit_is_ignored_in_silence(long_played, tmp_path, harm):
    path, expected = long_played / "digest.json", EVENTS
    data = path.read_bytes()
    if harm == "deleted":
        path.unlink()
    elif harm == "journal replaced":
        open_progress(tmp_path / "other").merge(expected := simulated_events(65, seed=2))
        for name in ("progress.jsonl", "skills.jsonl"):
            shutil.copy(tmp_path / "other" / name, long_played)
    else:
        changed, newer = (
            data.replace(b'"stars":3', b'"stars":0'),
            data.replace(b'"format": 1', b'"format": 2'),
        )
        path.write_bytes({"cut": data[:-500], "changed": changed, "newer": newer}[harm])
    disk = Disk(long_played)
    assert conclusions(Progress(disk, lambda: NOON)) == conclusions(Whole(expected))
    assert not disk.notices


def test_an_export_still_holds_every_event(long_played):
    assert sorted(open_progress(long_played).everything(), key=order_of) == EVENTS
