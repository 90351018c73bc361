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
from minewise.coach.lessons.context import LessonContext
from minewise.coach.lessons.goals import AnyMove, Win
from minewise.coach.lessons.model import AuthorText, Board, Deal, FreshGame, FreshPuzzle, Lesson, LessonStep
from minewise.coach.lessons.starting import start_job
from minewise.engine.game import Game
from minewise.engine.grid import Setup
from minewise.engine.rng import Rng
from minewise.session.controller import Controller
from minewise.session.session import fresh_number
from minewise.skills import TEACHING_ORDER, lesson_of

LIVES = 3


@dataclass(frozen=True)
class Place:
    """Where a run stands as a board begins. Only this place and the turns taken since are stored."""

    seed: int
    index: int = 0  # The index counts on past the lesson's own boards.
    stumbles: int = 0
    missed: tuple[str, ...] = ()  # Each entry is the skill that a life was lost on.


@dataclass(frozen=True, eq=False)
class Run:
    lesson: Lesson
    context: LessonContext
    place: Place
    attempt: Attempt
    controller: Controller
    looking_again: bool = False  # The board is the position before a real game's fatal move.

    @classmethod
    def start_job(cls, lesson: Lesson, context: LessonContext, place: Place) -> Job["Run"]:
        own = place.index < len(lesson.boards)
        board = lesson.boards[place.index] if own else _extra_board(lesson, place.seed)
        lives = LIVES - len(place.missed) if lesson.test and own else 0
        started = yield from start_job(board, replace(context, seed=place.seed, lives=lives))
        return cls(lesson, context, place, *started)

    @property
    def extra(self) -> int:
        """The number of the "More like this" board on show, from 1, or 0 during the lesson itself."""
        return max(self.place.index + 1 - len(self.lesson.boards), 0)

    @property
    def on_last_board(self) -> bool:
        return self.place.index == len(self.lesson.boards) - 1

    @property
    def stumbles(self) -> int:
        attempt = self.attempt
        own = len(attempt.stumbles) + attempt.over_par + bool(attempt.failure)
        own += attempt.real and "odds" in attempt.session.helps
        return self.place.stumbles + (0 if self.looking_again else own)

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
    def ended(self) -> bool:
        """Whether the lesson's ending is due. A failed test first explains its last miss."""
        return self.completed or (self.failed and self.attempt.closed)

    @property
    def next_leaves_board(self) -> bool:
        """Whether Next leads to another board. A board that ends in words needs no second press."""
        attempt = self.attempt
        last_words = attempt.steps.on_closing_words and not attempt.mid_step
        closing_words = last_words and not (attempt.board.par or self.on_last_board)
        return (attempt.over or closing_words) and not self.failed

    @property
    def has_words(self) -> bool:
        """Whether an author has written about this very board, and so may say "the top row"."""
        board = self.attempt.board
        drawn = not (self.attempt.whole_game or board.skill or self.looking_again)
        return drawn and any(step.say or step.hint for step in board.steps)

    @property
    def stars(self) -> int:
        return MAX_STARS - len(self.missed) if self.lesson.test else stars_for(self.stumbles)

    @property
    def revisit(self) -> str | None:
        """The lesson on the skill that was missed most, or the earliest such skill in a tie."""
        counts = Counter(skill for skill in self.missed if skill in TEACHING_ORDER)
        skills = sorted(
            counts or self.lesson.patterns, key=lambda at: (-counts[at], TEACHING_ORDER.index(at))
        )
        return lesson_of(skills[0]) if skills else None

    @property
    def has_more(self) -> bool:
        return bool(self.lesson.patterns) or _can_be_dealt_again(self.lesson.boards[-1])

    def following(self) -> Place:
        """Return the place of the next board, which after a failure is this board dealt anew."""
        onward = not (self.attempt.failure or self.looking_again)
        return Place(Rng(self.place.seed).next(), self.place.index + onward, self.stumbles, self.missed)

    def next_job(self) -> Job["Run"]:
        """Start the board that Next leads to."""
        if self.attempt.failure == "lost":
            return self._look_again_job()
        return Run.start_job(self.lesson, self.context, self.following())

    def _look_again_job(self) -> Job["Run"]:
        """Set up the board from before the loss, with only its proved flags, and ask for a safe square."""
        lost, origin = self.attempt.game, self.attempt.session.origin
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
        asked = LessonStep(AnyMove(guess=not proof.safe), say=say, tools=("reveal",))
        setup = Setup(layout, tuple(flagged_only(game, proof.flags_on(game))))
        started = yield from start_job(Board(setup, (asked,)), self.context)
        return Run(self.lesson, self.context, self.following(), *started, looking_again=True)

    def place_after_edit(self, edited: Lesson) -> Place:
        """Choose where to go on once the lesson's file is saved: the first board that changed, or else here.

        A test starts again, so that no board is skipped and no life comes back.
        """
        if edited.test or self.lesson.test:
            return Place(fresh_number())
        pairs = zip_longest(edited.boards, self.lesson.boards)
        changed = next((index for index, (new, old) in enumerate(pairs) if new != old), self.place.index)
        return Place(self.place.seed, min(changed, len(edited.boards) - 1))


def _extra_board(lesson: Lesson, seed: int) -> Board:
    last = lesson.boards[-1]
    if lesson.patterns:
        return Board(FreshPuzzle(lesson.patterns), (LessonStep(Win()),))
    if isinstance(last.start, Deal):
        return replace(last, start=replace(last.start, board=replace(last.start.board, number=seed % 10**7)))
    return Board(last.start, (LessonStep(Win()),))


def _can_be_dealt_again(board: Board) -> bool:
    plain = all(isinstance(step.goal, Win) and not step.show and not step.wrong for step in board.steps)
    return isinstance(board.start, FreshGame | FreshPuzzle) or (
        isinstance(board.start, Deal) and plain and not board.par
    )
