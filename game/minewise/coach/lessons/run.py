"""A learner's way through a lesson's boards, and on to endless more like them."""

from dataclasses import replace
from itertools import zip_longest

from minewise.base.jobs import Job
from minewise.coach.lessons.attempt import Attempt, start_job
from minewise.coach.lessons.model import FIFTY_FIFTY, GUESS, Board, Deal, Lesson
from minewise.coach.lessons.puzzles import puzzle_job
from minewise.coach.lessons.stars import stars_for
from minewise.engine.rng import Rng
from minewise.session.session import fresh_number
from minewise.session.stopwatch import Clock


class Run:
    def __init__(self, lesson: Lesson, clock: Clock) -> None:
        self.lesson, self._clock = lesson, clock
        self.index = 0  # It counts on past the lesson's own boards.
        self._attempts: dict[int, Attempt] = {}

    @property
    def extra(self) -> int:
        """Which board of "More like this" is up, from 1, or 0 during the lesson itself."""
        return max(self.index + 1 - len(self.lesson.boards), 0)

    @property
    def on_last_board(self) -> bool:
        return self.index == len(self.lesson.boards) - 1

    @property
    def slips(self) -> int:
        return sum(len(attempt.slips) + attempt.over_par for attempt in self._attempts.values())

    @property
    def stars(self) -> int:
        return stars_for(self.slips)

    @property
    def has_more(self) -> bool:
        return bool(self.lesson.patterns) or _can_be_renumbered(self.lesson.boards[-1])

    def board_to_resume(self, edited: Lesson) -> int:
        """After its file is saved: the first board that changed, or else the one that was up."""
        pairs = zip_longest(edited.boards, self.lesson.boards)
        changed = next((index for index, (new, old) in enumerate(pairs) if new != old), self.index)
        return min(changed, len(edited.boards) - 1)

    def board_job(self, index: int) -> Job[Attempt]:
        own = index < len(self.lesson.boards)
        board = self.lesson.boards[index] if own else (yield from self._extra_job())
        attempt = yield from start_job(board, self._clock)
        if own:
            self._attempts[index] = attempt
        self.index = index
        return attempt

    def _extra_job(self) -> Job[Board]:
        patterns, last = self.lesson.patterns, self.lesson.boards[-1]
        number = fresh_number()
        if patterns:
            puzzle = yield from puzzle_job(patterns[Rng(number).below(len(patterns))], number)
            return puzzle.board(may_guess=GUESS in patterns or FIFTY_FIFTY in patterns)
        assert isinstance(last.start, Deal)
        return replace(last, start=replace(last.start, board=replace(last.start.board, number=number)))


def _can_be_renumbered(board: Board) -> bool:
    plain = all(step.goal == "win" and not step.show and not step.wrong for step in board.steps)
    return isinstance(board.start, Deal) and plain and not board.par
