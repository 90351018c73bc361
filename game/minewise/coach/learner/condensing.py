"""Thinning the progress events to those that still matter, without changing what the coach concludes."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby

from minewise.base.jobs import Job
from minewise.coach.events import (
    EVIDENCE,
    CardAnswered,
    DrillAdded,
    Event,
    EventList,
    Evidence,
    GamePlayed,
    LessonDone,
    RushScored,
    SpeedNoted,
    Stored,
    Suggested,
    TimedRound,
    evidence_in,
    in_order,
)
from minewise.coach.learner import deck
from minewise.coach.learner.grasp import RECENT
from minewise.coach.learner.standing import GAMES_AWAY

_THINNED: tuple[type[Event], ...] = (*EVIDENCE, TimedRound, DrillAdded, SpeedNoted, Suggested)
_LATEST = 24  # This many of the latest events of each kind are always kept.
_BEST_RUSHES = 20  # A run that was counted twice may take two of the table's places.


def condensed_job(stored: Sequence[Stored]) -> Job[list[Stored]]:
    """Return the events worth keeping, in their order. Only the kinds in `_THINNED` lose any."""
    events = EventList(stored)
    for kind in _THINNED:
        yield from events.read_job(kind)
    evidence = evidence_in(events)
    kept = {event.id for kind in _THINNED for event in kind.all(events)[-_LATEST:]}
    yield
    kept.update(event.id for event in _telling_of_skills(evidence))
    yield
    kept.update(event.id for event in (*_milestones(events), *deck.events_that_matter(events)))
    yield
    # An answer carries its card's count, since the answers before it may go.
    counts, thinned = deck.answer_counts(events), {kind.kind for kind in _THINNED}
    return [
        {**event, "n": counts[event["id"]]} if event["kind"] == CardAnswered.kind else event
        for event in stored
        if event["id"] in kept or event["kind"] not in thinned
    ]


def _telling_of_skills(evidence: Sequence[Evidence]) -> Iterator[Event]:
    """Yield the events that hold each skill's first occasion and its latest ones."""
    seen, firsts = Counter[str](), dict[str, Event]()
    for event in reversed(evidence):
        tried = [skill for skill, counts in event.figures.items() if any(counts[:2])]
        if any(seen[skill] < RECENT for skill in tried):
            seen.update(tried)
            yield event
        firsts.update(dict.fromkeys(tried, event))
    yield from firsts.values()


def _milestones(events: EventList) -> Iterator[Event]:
    """Yield the first wins, the games that left the course behind, and the best scores and times."""
    games = GamePlayed.all(events)
    best: dict[Hashable, Event] = {
        (game.level, game.logic, game.assisted): game for game in reversed(games) if game.outcome == "won"
    }
    rounds = sorted((at for at in TimedRound.all(events) if at.clean), key=lambda at: -at.ms)
    yield from (best | {at.habit: at for at in rounds}).values()
    yield from sorted(RushScored.all(events), key=lambda run: -run.points)[:_BEST_RUSHES]
    runs = (
        list(run)
        for kind, run in groupby(in_order(LessonDone.all(events), games), type)
        if kind is GamePlayed
    )
    yield from next((run[:GAMES_AWAY] for run in runs if len(run) >= GAMES_AWAY), ())
