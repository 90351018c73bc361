"""A learner's way through a lesson's boards, and on to endless more like them."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import zip_longest

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.events import MAX_STARS
from minewise.coach.judge.provable import flagged_only, proof_job
from minewise.coach.learner.standing import stars_for
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.model import AuthorText, Board, Deal, FreshGame, FreshPuzzle, Lesson, LessonStep
from minewise.coach.lessons.starting import start_job
from minewise.coach.lessons.terms import Terms
from minewise.engine.game import Game
from minewise.engine.grid import Setup
from minewise.engine.rng import Rng
from minewise.skills import TEACHING_ORDER, lesson_of

LIVES = 3


@dataclass(frozen=True)
class Place:
    """Where a run stands as a board begins. With the presses made since, it is all that is stored."""

    seed: int
    index: int = 0  # It counts on past the lesson's own boards.
    slips: int = 0
    missed: tuple[str, ...] = ()  # The skill that each life was lost on.


class Run:
    def __init__(self, lesson: Lesson, terms: Terms, place: Place, attempt: Attempt) -> None:
        self.lesson, self.terms, self.place, self.attempt = lesson, terms, place, attempt
        self.looking_again = False  # At the position before a real game's fatal move.

    @classmethod
    def start_job(cls, lesson: Lesson, terms: Terms, place: Place) -> Job["Run"]:
        own = place.index < len(lesson.boards)
        board = lesson.boards[place.index] if own else _extra_board(lesson, place.seed)
        lives = LIVES - len(place.missed) if lesson.test and own else 0
        attempt = yield from start_job(board, replace(terms, seed=place.seed, lives=lives))
        return cls(lesson, terms, place, attempt)

    @property
    def extra(self) -> int:
        """Which board of "More like this" is up, from 1, or 0 during the lesson itself."""
        return max(self.place.index + 1 - len(self.lesson.boards), 0)

    @property
    def on_last_board(self) -> bool:
        return self.place.index == len(self.lesson.boards) - 1

    @property
    def slips(self) -> int:
        attempt = self.attempt
        own = len(attempt.slips) + attempt.over_par + bool(attempt.failure)
        own += attempt.real and "odds" in attempt.controller.session.helps
        return self.place.slips + (0 if self.looking_again else own)

    @property
    def missed(self) -> tuple[str, ...]:
        return (*self.place.missed, *self.attempt.misses.values())

    @property
    def lives(self) -> int:
        return max(LIVES - len(self.missed), 0)

    @property
    def failed(self) -> bool:
        return self.lesson.test and not self.lives

    @property
    def completed(self) -> bool:
        return self.on_last_board and self.attempt.finished and not (self.looking_again or self.failed)

    @property
    def stars(self) -> int:
        return MAX_STARS - len(self.missed) if self.lesson.test else stars_for(self.slips)

    @property
    def revisit(self) -> str | None:
        """The lesson on what was missed most, and among equals the earliest."""
        counts = Counter(skill for skill in self.missed if skill in TEACHING_ORDER)
        skills = sorted(
            counts or self.lesson.patterns, key=lambda at: (-counts[at], TEACHING_ORDER.index(at))
        )
        return lesson_of(skills[0]) if skills else None

    @property
    def has_more(self) -> bool:
        return bool(self.lesson.patterns) or _can_be_dealt_again(self.lesson.boards[-1])

    def following(self) -> Place:
        """The next board, or where this one was not finished, a new one in its place."""
        onward = self.attempt.finished and not self.looking_again
        return Place(Rng(self.place.seed).next(), self.place.index + onward, self.slips, self.missed)

    def look_again_job(self) -> Job["Run"]:
        """After a loss: the board as it was, with only its proved flags, to find what was safe."""
        lost, origin = self.attempt.game, self.attempt.controller.session.origin
        layout = lost.layout or ()
        game = Game.from_setup(origin) if isinstance(origin, Setup) else Game.from_layout(layout)
        for step in lost.history[:-1]:
            game.play(step.move)
        proof = yield from proof_job(game, frozenset())
        question = (
            tr("Can you find a safe square?")
            if proof.safe
            else tr("Nothing was safe. Can you find the best guess?")
        )
        say = AuthorText(f"{tr('Here is the board just before that.')} {question}")
        asked = LessonStep("move", say=say, tools=("reveal",), guess=not proof.safe)
        setup = Setup(layout, tuple(flagged_only(game, proof.flags_on(game))))
        attempt = yield from start_job(Board(setup, (asked,)), self.terms)
        run = Run(self.lesson, self.terms, self.following(), attempt)
        run.looking_again = True
        return run

    def place_after_edit(self, edited: Lesson) -> Place:
        """After its file is saved: the first board that changed, or else the one that was up."""
        pairs = zip_longest(edited.boards, self.lesson.boards)
        changed = next((index for index, (new, old) in enumerate(pairs) if new != old), self.place.index)
        return Place(self.place.seed, min(changed, len(edited.boards) - 1))


def _extra_board(lesson: Lesson, seed: int) -> Board:
    last = lesson.boards[-1]
    if lesson.patterns:
        return Board(FreshPuzzle(lesson.patterns), (LessonStep("win"),))
    if isinstance(last.start, Deal):
        return replace(last, start=replace(last.start, board=replace(last.start.board, number=seed % 10**7)))
    return Board(last.start, (LessonStep("win"),))


def _can_be_dealt_again(board: Board) -> bool:
    plain = all(step.goal == "win" and not step.show and not step.wrong for step in board.steps)
    return isinstance(board.start, FreshGame | FreshPuzzle) or (
        isinstance(board.start, Deal) and plain and not board.par
    )
