"""Which events still matter. Whatever the coach works out from these, it would from all of them."""

from collections import Counter
from collections.abc import Hashable, Sequence

from minewise.base.jobs import Job
from minewise.coach.events import Event, is_count
from minewise.coach.learner import deck, stars, tries
from minewise.coach.learner.model import RECENT
from minewise.coach.learner.standing import GAMES_AWAY
from minewise.skills import SKILLS

_SPEED = "speed"
_THINNED = frozenset({*tries.KINDS, tries.TIMED, deck.DRILL, _SPEED})  # Of any other kind, all are kept.
_LATEST = 24  # Of each kind.
_BEST_RUSHES = 20  # A run that was counted twice may take two places.
_EVENTS_A_SLICE = 500


def condensed_job(events: Sequence[Event]) -> Job[list[Event]]:
    """In the order given, which is the order that they happened."""
    wanted = (yield from _latest_job(events)) | (yield from _first_job(events)) | _best(events)
    kept = {place: events[place] for place in wanted}
    drills = {event.get("key") for event in kept.values() if event["kind"] == deck.DRILL and _is_keyed(event)}
    answers: Counter[str] = Counter()
    schedules: dict[str, tuple[int, Event]] = {}
    for place, event in enumerate(events):
        if event["kind"] == tries.ANSWER and _is_keyed(event):
            key = event["key"]
            answers[key] = event["n"] if is_count(event.get("n")) else answers[key] + 1
            counted = {**event, "n": answers[key]}  # The answers before it may go.
            kept.update({place: counted} if place in kept else {})
            if (key in drills or key.startswith(deck.LESSON_KEY)) and deck.memory_in(event):
                schedules[key] = place, counted
        if place % _EVENTS_A_SLICE == 0:
            yield
    kept.update(schedules.values())
    return [kept[place] for place in sorted(kept)]


def _latest_job(events: Sequence[Event]) -> Job[set[int]]:
    """The last few of each kind, and the last occasions of each skill."""
    wanted, kinds, skills = set(), Counter[str](), Counter[str]()
    for place in reversed(range(len(events))):
        event, kind = events[place], events[place]["kind"]
        tried = (
            [skill for skill, _ in tries.tries_in(event) if skill in SKILLS] if kind in tries.KINDS else []
        )
        most = deck.DECK_SIZE if kind == deck.DRILL else _LATEST
        if kind not in _THINNED or kinds[kind] < most or any(skills[skill] < RECENT for skill in tried):
            wanted.add(place)
            skills.update(tried)
        kinds[kind] += 1
        if place % _EVENTS_A_SLICE == 0:
            yield
    return wanted


def _first_job(events: Sequence[Event]) -> Job[set[int]]:
    """Each skill's first occasion, each level's first win, and the games that left the course behind."""
    firsts: dict[Hashable, int] = {}
    in_a_row: list[int] = []
    for place, event in enumerate(events):
        kind = event["kind"]
        for skill, _ in tries.tries_in(event) if kind in tries.KINDS else ():
            firsts.setdefault(skill if skill in SKILLS else "", place)
        if kind == tries.GAME and event.get("outcome") == "won":
            firsts.setdefault(repr([event.get(name) for name in ("level", "logic", "assisted")]), place)
        if len(in_a_row) < GAMES_AWAY and kind in (tries.GAME, stars.EVENT):
            in_a_row = [*in_a_row, place] if kind == tries.GAME else []
        if place % _EVENTS_A_SLICE == 0:
            yield
    return {*firsts.values(), *in_a_row}


def _best(events: Sequence[Event]) -> set[int]:
    """The highest scores, and each habit's quickest clean round."""
    scores, rounds = [], []
    for place, event in enumerate(events):
        if event["kind"] == tries.RUSH and is_count(event.get("points")):
            scores.append((-event["points"], place))
        elif event["kind"] == tries.TIMED and event.get("clean") is True and is_count(event.get("ms")):
            rounds.append((event["ms"], place, str(event.get("habit"))))
    quickest = {habit: place for _, place, habit in sorted(rounds, reverse=True)}
    return {place for _, place in sorted(scores)[:_BEST_RUSHES]} | set(quickest.values())


def _is_keyed(event: Event) -> bool:
    return isinstance(event.get("key"), str)
