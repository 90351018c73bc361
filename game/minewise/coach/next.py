"""Next: the one thing that is most worth doing now, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from minewise.base.i18n import tr, tr_n
from minewise.coach import outline
from minewise.coach.analysis.speed.findings import REDUCED
from minewise.coach.events import CardAnswered, Events, GamePlayed, PuzzleAnswered, TimedRound, in_order
from minewise.coach.learner import deck
from minewise.coach.learner.model import Learner, learner_of
from minewise.coach.lessons.catalogue import listing_of
from minewise.engine.levels import GRADES, LEVEL_TITLES, LEVELS
from minewise.skills import EFFICIENCY, PATTERNS, SINGLES, SKILLS, TRAINED, lesson_of, title_of

_WORTH_A_ROUND = 3  # Cards.
_LAPSES = 2  # Cards missed in one round, which call for another.
_REST_SECONDS = 20 * 60  # After a round, something else comes first for this long.
_AFTERGLOW_SECONDS = 3600  # A finished chapter leads to a real game for this long.
_RETAKE_SECONDS = 2 * 86_400  # A lesson is not offered a third time so soon.
_LOSSES_TO_STEP_DOWN = 3
_GAMES_BETWEEN_PRACTICE = 3

_LOGICS = (*GRADES, "no-guess", "ordinary")  # In order of what they may ask.


class Rung(NamedTuple):
    level: str
    logic: str

    def reached_by(self, game: GamePlayed) -> bool:
        """Whether the game was as large and as hard."""
        sizes, level, logic = list(LEVELS), game.level, game.logic
        return level in sizes[sizes.index(self.level) :] and logic in _LOGICS[_LOGICS.index(self.logic) :]


LADDER = (
    Rung("beginner", "easy"),
    Rung("intermediate", "easy"),
    Rung("intermediate", "patterns"),
    Rung("expert", "patterns"),
    Rung("expert", "no-guess"),
    Rung("expert", "ordinary"),
)


@dataclass(frozen=True)
class NextStep:
    kind: Literal["lesson", "train", "game"]
    title: str
    why: str
    lesson: str = ""
    timed: str = ""  # For Train: a habit to practise against the clock.
    rung: Rung | None = None

    @property
    def sentence(self) -> str:
        return f"{self.title}: {self.why}"


def next_step(progress: Events, now: float) -> NextStep:
    learner = learner_of(progress)
    games = [game for game in GamePlayed.all(progress) if game.outcome]
    return (
        _lesson_again(learner, now)
        or _training(progress, learner, now)
        or _onward_lesson(learner, games, now)
        or _timed_practice(progress, learner, games)
        or _game(learner, games)
    )


def _lesson(lesson: str, why: str = "") -> NextStep:
    listing = listing_of(lesson)
    summary = str(listing.lesson.summary) if listing.lesson else ""
    return NextStep("lesson", listing.title, why or summary or tr("It is the next lesson."), lesson)


def _lesson_again(learner: Learner, now: float) -> NextStep | None:
    if test := learner.standing.placing:
        return _lesson(test)
    if lesson := learner.standing.revisit:
        return _lesson(lesson, tr("The test showed that this is worth another look."))
    weakest = learner.weakest
    if not weakest or not learner.grasps[weakest].forgotten:
        return None
    lately = [event.lesson for event in learner.standing.lessons if abs(now - event.at) < _RETAKE_SECONDS]
    # Where its lesson has just been retaken and did not help, another lost idea may be the cause.
    for skill in (weakest, *TRAINED):
        grasp, lesson = learner.grasps[skill], lesson_of(skill)
        taken = [event.order for event in learner.standing.lessons if event.lesson == lesson]
        just_retaken = len(taken) > 1 and lesson in lately
        if (
            grasp.forgotten
            and skill != EFFICIENCY
            and max(taken, default=0) < grasp.last_miss
            and not just_retaken
        ):
            return _lesson(
                lesson, tr("This idea has been getting away from you. Its lesson will bring it back.")
            )
    return None


def _training(progress: Events, learner: Learner, now: float) -> NextStep | None:
    due, why = deck.due(progress, now), ""
    answers = [*CardAnswered.all(progress)[-deck.ROUND :], *PuzzleAnswered.all(progress)[-deck.ROUND :]]
    last_round = [it for it in in_order(answers) if abs(now - it.at) < _REST_SECONDS][-deck.ROUND :]
    lessons = learner.standing.lessons
    just_trained = last_round and not (lessons and lessons[-1].order >= last_round[-1].order)
    lapses = sum(isinstance(it, CardAnswered) and not it.right for it in last_round)
    if just_trained and lapses >= _LAPSES:
        why = tr("Some of that had faded. One more round will bring it back.")
    elif len(due) > deck.ROUND:
        why = tr("More than a round of puzzles is due.")
    elif not just_trained and (skill := learner.weakest):
        why = tr("A few puzzles will steady a weak spot: {skill}.", skill=title_of(skill))
    elif last_round:
        return None
    elif any(card.source == "mistake" and not card.memory for card in due):
        why = tr("A mistake from one of your games is waiting as a puzzle.")
    elif len(due) >= _WORTH_A_ROUND or any(card.memory or not learner.standing.next_stop for card in due):
        why = tr_n(
            "{n} puzzle is due, so that what you learnt stays.",
            "{n} puzzles are due, so that what you learnt stays.",
            len(due),
        )
    return NextStep("train", tr("Train"), why) if why else None


def _onward_lesson(learner: Learner, games: Sequence[GamePlayed], now: float) -> NextStep | None:
    stop = learner.standing.next_stop
    if not stop:
        return None
    if stop == outline.PATH[0] and learner.met >= set(SINGLES):
        return _missing_idea(learner, games)
    lessons = learner.standing.lessons
    begins_chapter = stop.chapter != outline.PATH[outline.PATH.index(stop) - 1].chapter
    if begins_chapter and lessons and 0 <= now - lessons[-1].at < _AFTERGLOW_SECONDS:
        played = games and games[-1].order >= lessons[-1].order
        if not played and stop != outline.PATH[0]:
            return None
    return _lesson(stop.id)


def _missing_idea(learner: Learner, games: Sequence[GamePlayed]) -> NextStep | None:
    """For one who plays without the course. Winning Expert shows that nothing is missing."""
    if any(game.outcome == "won" and game.level == "expert" for game in games):
        return None
    unmet = (skill for skill in TRAINED if not SKILLS[skill].rare and not learner.knows(skill))
    skill = next(unmet, None)
    return (
        _lesson(lesson_of(skill), tr("It is the first idea that your games do not show.")) if skill else None
    )


def _timed_practice(progress: Events, learner: Learner, games: Sequence[GamePlayed]) -> NextStep | None:
    """The speed coach's advice is taken up every few games: the costliest habit not just practised."""
    rounds = TimedRound.all(progress)
    since = [game for game in games if not rounds or game.order > rounds[-1].order]
    if (learner.standing.next_stop and learner.in_course) or len(since) < _GAMES_BETWEEN_PRACTICE:
        return None
    from minewise.coach.analysis.speed import words  # Slow to load, and a newcomer's menu never needs them.
    from minewise.coach.learner import habits  # Slow to load, and a newcomer's menu never needs them.

    def is_fair(habit: str) -> bool:
        skill = habit.removesuffix(REDUCED)
        return skill not in PATTERNS or learner.knows(skill)

    trends = [trend for trend in habits.costliest(progress) if is_fair(trend.habit)]
    trends.sort(key=lambda trend: bool(rounds) and trend.habit == rounds[-1].habit)
    if not trends:
        return None
    why = tr("{habit}: about {seconds} s a game.", habit=trends[0].title, seconds=words.seconds(trends[0].ms))
    return NextStep("train", tr("Timed practice"), why, timed=trends[0].habit)


def _game(learner: Learner, games: Sequence[GamePlayed]) -> NextStep:
    wins = [game for game in games if game.outcome == "won" and not game.assisted]
    climbed = max(
        (place + 1 for place, rung in enumerate(LADDER) if any(map(rung.reached_by, wins))), default=0
    )
    if climbed == len(LADDER):
        return _play(LADDER[-1], tr("You win Expert now. Each review shows where the seconds went."))
    # A win shows more than the ideas that it happened to need.
    shown = climbed if learner.in_course else climbed + 1
    fair = [rung for place, rung in enumerate(LADDER) if place < shown or _is_fair(rung, learner)]
    # The course has had its own games at every size.
    place = min(climbed if learner.standing.next_stop else max(climbed, len(LADDER) - 2), len(fair) - 1)
    rung, latest = fair[place], games[-_LOSSES_TO_STEP_DOWN:]
    losses = sum(game.outcome == "lost" and rung.reached_by(game) for game in latest)
    if rung.logic == "ordinary":
        return _play(rung, tr("The real thing. Some boards need a guess, so even the best lose many."))
    if place and losses == _LOSSES_TO_STEP_DOWN:
        return _play(fair[place - 1], tr("An easier board, to find your stride again."))
    return _play(rung, tr("A real game that needs no guess, and only what you know."))


def _is_fair(rung: Rung, learner: Learner) -> bool:
    """Whether its boards need only what the learner has met."""
    if rung.logic in GRADES:
        return GRADES.index(rung.logic) <= GRADES.index(learner.grade)
    return learner.grade == "hard" and (rung.logic != "ordinary" or "guess" in learner.met)


def _play(rung: Rung, why: str) -> NextStep:
    return NextStep("game", tr("Play {level}", level=tr(LEVEL_TITLES[rung.level])), why, rung=rung)
