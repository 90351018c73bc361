"""Next: the one thing that is most worth doing now, and why.

`_suggestions` lists what is worth doing, best first. Next is the first of those that the player has not
just passed over.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, takewhile
from pathlib import Path
from typing import Literal

from minewise.base.i18n import tr
from minewise.coach import outline
from minewise.coach.analysis.speed.findings import REDUCED
from minewise.coach.events import (
    CardAnswered,
    Events,
    GamePlayed,
    LessonDone,
    PuzzleAnswered,
    Suggested,
    TimedRound,
    in_order,
)
from minewise.coach.learner import deck
from minewise.coach.learner.ladder import RANKS, BestTimes, Rank, ladder_of
from minewise.coach.learner.model import FIND_LEVEL, Learner, learner_of
from minewise.coach.lessons.catalogue import Listing, listing_of
from minewise.engine.levels import GRADES, LEVEL_TITLES
from minewise.skills import (
    EFFICIENCY,
    GUESS,
    PATTERNS,
    REDUCTION,
    TRAINED,
    foundations,
    lesson_of,
    taught_in,
    title_of,
)

_PASSES_TO_REST = 2  # A suggestion that is passed over this many times running gives way to another.
_PASSES_TO_GO_QUIET = 5
# Only a few of the latest suggestions may be the same waiting lesson, so that Next never nags.
_REMINDERS, _REMEMBERED = 3, 20
_WORTH_A_ROUND = 3  # This many due cards make a round of Train worth suggesting.
_REST_SECONDS = 20 * 60  # After a round, Train is not suggested for this long.
_RETAKE_SECONDS = 2 * 86_400  # A lesson is not offered a third time so soon.
_LESSONS_BETWEEN_GAMES = 3
_LOSSES_TO_STEP_DOWN = 3
_GAMES_BETWEEN_PRACTICE = 3


@dataclass(frozen=True)
class NextStep:
    kind: Literal["lesson", "train", "game"]
    title: str
    why: str
    lesson: str = ""  # This is the lesson's key in the progress file.
    path: Path | None = None
    first: bool = False  # The lesson is half done, or is a teacher's.
    topic: str = ""  # A round of Train is given over to this habit, or to FIND_LEVEL.
    rank: Rank | None = None  # The game is on this rank's board.

    @property
    def key(self) -> str:
        """The suggestion's name in the progress file."""
        return f"{self.kind}:{self.rank.id if self.rank else self.lesson or self.topic}"

    @property
    def sentence(self) -> str:
        return f"{self.title}: {self.why}"


def next_step(
    progress: Events, now: float, waiting: Iterable[NextStep] = (), best_times: BestTimes | None = None
) -> NextStep:
    """Choose the next step. `waiting` lessons come first, unless the player has been reminded enough."""
    answers = Suggested.all(progress)[-_REMEMBERED:]
    passed = _passed_over(progress)[:_PASSES_TO_REST]
    reminders = (step for step in waiting if sum(at.step == step.key for at in answers) < _REMINDERS)
    steps = chain(reminders, _suggestions(progress, now, ladder_of(progress, best_times or {}).climbed))
    return next(step for step in steps if passed.count(step.key) < _PASSES_TO_REST)


def is_following(progress: Events) -> bool:
    """Whether the player took the last suggestion."""
    return any(answer.taken for answer in Suggested.all(progress)[-1:])


def is_unwanted(progress: Events) -> bool:
    """Whether the player keeps passing over Next."""
    return len(_passed_over(progress)) >= _PASSES_TO_GO_QUIET


def lesson_step(listing: Listing, why: str = "", *, first: bool = False) -> NextStep:
    summary = str(listing.lesson.summary) if listing.lesson else ""
    why = why or summary or tr("It is the next lesson.")
    return NextStep("lesson", listing.title, why, listing.key, listing.path, first)


def _passed_over(progress: Events) -> list[str]:
    """The suggestions since the last one that was taken, latest first."""
    return [at.step for at in takewhile(lambda at: not at.taken, reversed(Suggested.all(progress)))]


def _suggestions(progress: Events, now: float, climbed: int) -> Iterator[NextStep]:
    learner = learner_of(progress)
    games = [game for game in GamePlayed.all(progress) if game.outcome]
    # Whoever has reached the top without the course is not sent looking for something to learn.
    stop = learner.next_stop if climbed < len(RANKS) or learner.standing.studying else None
    yield from _lacking(progress, learner, now)
    yield from _refreshing(progress, now)
    if stop and learner.in_doubt:
        why = tr("A few puzzles will show which idea to learn next.")
        yield NextStep("train", tr("A quick quiz"), why, topic=FIND_LEVEL)
    if not _just_answered(progress, now):
        yield from _training(progress, learner, now)
    if stop and not learner.in_doubt:
        if stop.kind != "games" and _time_for_a_game(progress, learner, games):
            yield _game(learner, games, climbed)
        yield lesson_step(listing_of(stop.id))
    yield from _timed_practice(progress, learner, games)
    yield _game(learner, games, climbed)
    yield NextStep("train", tr("Train"), tr("Some puzzles, for a change."))


def _lacking(progress: Events, learner: Learner, now: float) -> Iterator[NextStep]:
    """The lessons that the player's own misses call for, and the test that is finding their place."""
    standing = learner.standing
    if standing.placing:
        easier = standing.placing == outline.PLACING[0]
        why = tr("This one is easier.") if easier else tr("See how far you can go.")
        yield lesson_step(listing_of(standing.placing), why)

    def takings(lesson: str) -> list[LessonDone]:
        return [event for event in standing.lessons if event.lesson == lesson]

    def just_retaken(lesson: str) -> bool:
        return any(abs(now - event.at) < _RETAKE_SECONDS for event in takings(lesson)[1:])

    if named := learner.revisit:
        # Tests hide patterns behind flags, so where a retaken lesson did not help, subtracting may be lost.
        if just_retaken(named) and any(REDUCTION in foundations(skill) for skill in taught_in(named)):
            yield from _subtracting(progress, learner, now)
        yield lesson_step(listing_of(named), tr("The test showed that this lesson will help."))
    for skill in TRAINED:
        grasp, lesson = learner.grasps[skill], lesson_of(skill)
        lost = grasp.forgotten and skill != EFFICIENCY and not just_retaken(lesson)
        if lost and all(event.order < grasp.last_miss for event in takings(lesson)):
            yield lesson_step(listing_of(lesson), tr("This idea has been getting away from you."))
    if (stop := learner.next_stop) and any(learner.grasps[skill].lacking for skill in stop.teaches):
        yield lesson_step(listing_of(stop.id), tr("This idea would have helped you more than once."))


def _subtracting(progress: Events, learner: Learner, now: float) -> Iterator[NextStep]:
    """A round of subtracting, and then its lesson if that round went badly."""
    why = tr("That test builds on an earlier idea: {skill}.", skill=title_of(REDUCTION))
    rounds = [at for at in TimedRound.all(progress)[-1:] if abs(now - at.at) < _RETAKE_SECONDS]
    lesson = lesson_of(REDUCTION)
    if not rounds or rounds[0].habit != REDUCTION:
        yield NextStep("train", tr("Timed practice"), why, topic=REDUCTION)
    elif learner.grasps[REDUCTION].weak and not any(
        at.lesson == lesson and at.order > rounds[0].order for at in learner.standing.lessons
    ):
        yield lesson_step(listing_of(lesson), why)


def _just_answered(progress: Events, now: float) -> list[PuzzleAnswered]:
    """The answers of a round of Train that has only just ended."""
    answers = in_order(CardAnswered.all(progress)[-deck.ROUND :], PuzzleAnswered.all(progress)[-deck.ROUND :])
    return [answer for answer in answers if abs(now - answer.at) < _REST_SECONDS][-deck.ROUND :]


def _refreshing(progress: Events, now: float) -> Iterator[NextStep]:
    """Suggest a round of Train to bring old ideas back before new ones are built on them."""
    answers = _just_answered(progress, now)
    if sum(isinstance(answer, CardAnswered) and not answer.right for answer in answers) > 1:
        yield NextStep("train", tr("Train"), tr("One more round will go over what you missed."))
    elif not answers and sum(bool(card.lesson) for card in deck.due(progress, now)) >= _WORTH_A_ROUND:
        yield NextStep("train", tr("Train"), tr("A few puzzles will keep your ideas fresh."))


def _training(progress: Events, learner: Learner, now: float) -> Iterator[NextStep]:
    due = deck.due(progress, now)
    if skill := learner.weakest:
        why = tr("A few puzzles will steady a weak spot: {skill}.", skill=title_of(skill))
    elif any(card.source == "mistake" and not card.memory for card in due):
        why = tr("A moment from one of your games is now a puzzle.")
    elif len(due) >= _WORTH_A_ROUND or any(card.memory for card in due):
        why = tr("A few puzzles will keep your ideas fresh.")
    else:
        return
    yield NextStep("train", tr("Train"), why)


def _time_for_a_game(progress: Events, learner: Learner, games: Sequence[GamePlayed]) -> bool:
    """Whether a few lessons have gone by since a game was last played, or taken up from Next."""
    taken_up = [
        at for at in Suggested.all(progress)[-_REMEMBERED:] if at.taken and at.step.startswith("game")
    ]
    last_game = max((event.order for event in (*games[-1:], *taken_up[-1:])), default=0)
    since = [at for at in learner.standing.lessons if at.order > last_game and at.lesson not in outline.TESTS]
    return len(since) >= _LESSONS_BETWEEN_GAMES or (learner.standing.placed and not last_game)


def _timed_practice(progress: Events, learner: Learner, games: Sequence[GamePlayed]) -> Iterator[NextStep]:
    """Every few games, suggest practising the costliest habit that was not just practised."""
    rounds = TimedRound.all(progress)
    if sum(not rounds or game.order > rounds[-1].order for game in games) < _GAMES_BETWEEN_PRACTICE:
        return
    # These two modules are slow to load, and a newcomer's menu never needs them.
    from minewise.coach.analysis.speed import words
    from minewise.coach.learner import habits

    def is_fair(habit: str) -> bool:
        skill = habit.removesuffix(REDUCED)
        return skill not in PATTERNS or learner.knows(skill)

    trends = [trend for trend in habits.costliest(progress) if is_fair(trend.habit)]
    trends.sort(key=lambda trend: bool(rounds) and trend.habit == rounds[-1].habit)
    for trend in trends[:1]:
        why = tr("{habit}: about {seconds} s a game.", habit=trend.title, seconds=words.seconds(trend.ms))
        yield NextStep("train", tr("Timed practice"), why, topic=trend.habit)


def _game(learner: Learner, games: Sequence[GamePlayed], climbed: int) -> NextStep:
    """Suggest the board that earns the next rank, or an easier one if it is too soon for that."""
    if climbed == len(RANKS):
        return _play(RANKS[-1], tr("You win Expert now. Each review shows where the seconds went."))
    if learner.standing.placed and learner.grade != "easy" and not learner.standing.takes_every_stop:
        climbed = max(climbed, 2)  # Whoever passed every placing test starts above the easy boards.
    rank, held = RANKS[climbed], RANKS[max(climbed - 1, 0)]
    if learner.in_course and not _is_ready_for(rank, learner):
        return _play(held, tr("A real game, on a kind of board that you have won before."))
    if rank.logic == "ordinary":
        return _play(rank, tr("The real thing. Some boards need a guess, so even the best lose many."))
    latest = games[-_LOSSES_TO_STEP_DOWN:]
    losses = sum(game.outcome == "lost" and rank.earned_by(game.level, game.logic) for game in latest)
    if climbed and losses == _LOSSES_TO_STEP_DOWN:
        return _play(held, tr("An easier board, to find your stride again."))
    if rank.logic == "fair":
        why = tr("A Fair board: a guess you must make is safe. A win makes you {rank}.", rank=tr(rank.title))
        return _play(rank, why)
    return _play(rank, tr("It needs no guess, and a win makes you {rank}.", rank=tr(rank.title)))


def _is_ready_for(rank: Rank, learner: Learner) -> bool:
    """Whether the rank's boards need only what the learner has met."""
    if rank.logic in GRADES:
        return GRADES.index(rank.logic) <= GRADES.index(learner.grade)
    return learner.grade == "hard" and (rank.logic != "ordinary" or GUESS in learner.met)


def _play(rank: Rank, why: str) -> NextStep:
    return NextStep("game", tr("Play {level}", level=tr(LEVEL_TITLES[rank.level])), why, rank=rank)
