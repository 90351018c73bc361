"""What is written down about a run: its place while it lasts, and its results as progress events."""

import zlib
from typing import Any

from minewise.base.jobs import Job
from minewise.coach import outline
from minewise.coach.analysis.game import analyse_job
from minewise.coach.events import BoardTried, CourseChosen, LessonDone, OngoingWork, Progress, TestTaken
from minewise.coach.learner.standing import standing_of
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.model import Lesson
from minewise.coach.lessons.run import LIVES, Place, Run
from minewise.coach.lessons.terms import Terms
from minewise.engine.moves import KINDS, Move
from minewise.session.session import Session

_VERSION = 1
_PREFIX = "lesson:"


class Notebook:
    """It is the keeper of each board's controller, so it hears of every press."""

    def __init__(self, key: str, progress: Progress, ongoing: OngoingWork) -> None:
        self._key, self._progress, self._ongoing = key, progress, ongoing
        self._run: Run | None = None
        self._print = 0
        self._written: object = None
        self._board_noted = False
        self._result_noted = -1  # The stars, or 0 for a failed test.

    def resume_job(self, lesson: Lesson, terms: Terms) -> Job[Run | None]:
        """The run that was left, unless the lesson has changed since."""
        stored = self._ongoing.get(_PREFIX + self._key)
        if not (place := _place_in(stored, lesson)):
            return None
        run = yield from Run.start_job(lesson, terms, place)
        game = run.attempt.game
        for press in stored["presses"].split(","):
            kind, *square = press.split(" ")
            if kind in KINDS and len(square) == 2 and all(at.isdecimal() and len(at) < 4 for at in square):
                if int(square[0]) < game.rows and int(square[1]) < game.cols:
                    yield from run.attempt.controller.turn_job(Move(kind, *map(int, square)))
            elif press:
                yield from run.attempt.press_job(press)
            yield
        if stored.get("board") != _print_of_board(run):  # Another version deals or judges differently.
            return (yield from Run.start_job(lesson, terms, place))
        return run

    def follow(self, run: Run) -> None:
        self._print = _print_of(run.lesson)
        self._run, self._board_noted, self._result_noted = run, run.attempt.over, -1
        self.save()

    def save(self, session: Session | None = None) -> None:
        if not (run := self._run):
            return
        self._note_board(run)
        if run.completed or run.failed:
            self._note_result(run)
        place, presses = run.place, [] if run.looking_again else run.attempt.presses
        facts = {"v": _VERSION, "lesson": self._print, **vars(place), "presses": ",".join(presses)}
        facts["board"] = _print_of_board(run)
        if facts == self._written:  # Another window may have gone further meanwhile.
            return
        self._written = facts
        if run.completed or run.failed or run.extra or not (presses or place.index or place.slips):
            self._ongoing.drop(_PREFIX + self._key)
        else:
            self._ongoing.put(_PREFIX + self._key, facts)

    def study_job(self, attempt: Attempt) -> Job[None]:
        """What a real game shows of each skill. A game with help shows nothing."""
        session = attempt.controller.session
        if not (replay := session.replay()) or attempt.slips or session.assisted:
            return
        if figures := (yield from analyse_job(replay)).tries:
            BoardTried(lesson=self._key, figures=figures).add_to(self._progress)

    def _note_board(self, run: Run) -> None:
        """A puzzle, or a test's game, is one try at its skill. A real game is studied by its review."""
        attempt = run.attempt
        if self._board_noted or not (attempt.over or run.failed):
            return
        self._board_noted = True
        figures = {skill: [0, 1, 0] for skill in attempt.misses.values() if skill}
        if topic := attempt.board.topic:
            right = attempt.finished and not (attempt.slips or attempt.over_par)
            figures[topic] = [1, 0, attempt.controller.session.ms] if right else [0, 1, 0]
        if figures:
            BoardTried(lesson=self._key, figures=figures).add_to(self._progress)

    def _note_result(self, run: Run) -> None:
        progress, key, earned = self._progress, self._key, run.stars if run.completed else 0
        if earned <= self._result_noted:
            return
        self._result_noted = earned
        if key == outline.PATH[0].id and standing_of(progress).newcomer:
            CourseChosen(following=True).add_to(progress)
        if run.lesson.test:
            TestTaken(
                lesson=key, passed=run.completed, revisit=None if run.completed else run.revisit
            ).add_to(progress)
        if run.completed:
            LessonDone(lesson=key, stars=earned).add_to(progress)


def _place_in(stored: Any, lesson: Lesson) -> Place | None:
    match stored:
        case {
            "v": 1,
            "seed": int(seed),
            "index": int(index),
            "slips": int(slips),
            "missed": list(missed),
            "presses": str(),
        }:
            fits = stored.get("lesson") == _print_of(lesson) and 0 <= index < len(lesson.boards)
            sane = 0 <= seed < 2**64 and slips >= 0 and len(missed) < LIVES
            if fits and sane and all(isinstance(skill, str) for skill in missed):
                return Place(seed, index, slips, tuple(missed))
    return None


def _print_of(lesson: Lesson) -> int:
    """Of its boards and goals. Words may be corrected under a learner who is half way.

    It is stored, and covers class and field names: renaming those restarts every lesson under way.
    """
    shape = [
        (board.start, board.par, [(step.goal, step.squares) for step in board.steps])
        for board in lesson.boards
    ]
    return zlib.crc32(repr(shape).encode())


def _print_of_board(run: Run) -> int:
    game = run.attempt.game
    return zlib.crc32(f"{game.layout} {game.moves_made} {len(run.missed)}".encode())
