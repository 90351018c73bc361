"""Storing a run of a lesson: its place and turns while it lasts, and its results as events."""

import json
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

from minewise.base.jobs import Job, finish
from minewise.coach import outline
from minewise.coach.analysis.game import analyse_job
from minewise.coach.events import (
    BoardTried,
    CourseChosen,
    LessonDone,
    OngoingWork,
    Progress,
    TestTaken,
    Tries,
    tally,
)
from minewise.coach.learner.standing import standing_of
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.context import LessonContext
from minewise.coach.lessons.model import Board, Deal, FreshGame, FreshPuzzle, Lesson
from minewise.coach.lessons.run import LIVES, Place, Run
from minewise.coach.lessons.turns import read_turns, readings_of_presses, write_turns
from minewise.session.session import Entry, Session

_PREFIX = "lesson:"


class Notebook:
    """Stores one lesson's run. It is the keeper of each board's controller, so it hears of every turn."""

    def __init__(
        self,
        key: str,
        progress: Progress,
        ongoing: OngoingWork,
        start: Callable[[Job[None]], object] = finish,
        *,
        placing: bool = False,
    ) -> None:
        """`start` runs long work. With `placing`, the lesson is one of the tests of "I already play"."""
        self._key, self._progress, self._ongoing = key, progress, ongoing
        self._start, self._placing = start, placing
        self._run: Run | None = None
        self._checksum = 0
        self._board_noted = False
        self._result_noted = -1  # This holds the stars last recorded, or 0 for a failed test.

    def resume_job(self, lesson: Lesson, context: LessonContext) -> Job[Run | None]:
        """Rebuild the run that was left by taking its turns again, unless the lesson has changed since."""
        stored = self._ongoing.get(_PREFIX + self._key)
        match stored:
            case {"v": 1, "slips": stumbles, "presses": str(presses)}:
                # Version 1's checksum of the lesson cannot be worked out now, so only the board's is checked.
                stored = stored | {"lesson": _checksum_of(lesson), "stumbles": stumbles}
                readings = list(readings_of_presses(presses))
            case {"v": 2, "turns": str(turns)}:
                readings = [partial(read_turns, turns)]
            case _:
                return None
        if not (place := _place_in(stored, lesson)):
            return None
        for reading in readings:
            run = yield from Run.start_job(lesson, context, place)
            for ms, turn in reading(run.attempt):
                run.attempt.session.restore(Entry(ms, "clock"))
                yield from run.controller.turn_job(turn)
                yield
            if stored.get("board") == _checksum_of_board(run):
                break
        else:  # The board has changed, or another version deals or judges differently.
            run = yield from Run.start_job(lesson, context, place)
        if stored.get("mode") in ("flag", "chord"):
            run.controller.set_mode(stored["mode"])
        return run

    def follow(self, run: Run) -> None:
        """Store this run from now on, in place of the last one."""
        self._run, self._checksum = run, _checksum_of(run.lesson)
        self._board_noted, self._result_noted = run.attempt.played_out, -1
        self.save(run.attempt.session)

    def save(self, session: Session) -> None:
        if not (run := self._run) or session is not run.attempt.session:
            return
        if run.attempt.played_out:
            self._note_board(run.attempt)
        if run.completed or run.failed:
            self._note_result(run)
        place, turns = run.place, "" if run.looking_again else write_turns(session)
        if run.completed or run.failed or run.extra or not (turns or place.index or place.stumbles):
            self._ongoing.drop(_PREFIX + self._key)
            return
        facts = {"v": 2, "lesson": self._checksum, "board": _checksum_of_board(run), **vars(place)}
        self._ongoing.put(_PREFIX + self._key, facts | {"mode": session.mode, "turns": turns})

    def give_up(self) -> None:
        """Called when the learner starts over. A test that is given up counts as a try."""
        if (run := self._run) and run.lesson.test:
            if run.attempt.misses:
                self._note_board(run.attempt)
            revisit = run.revisit if run.missed else None
            TestTaken(lesson=self._key, passed=False, revisit=revisit).add_to(self._progress)

    def _note_board(self, attempt: Attempt) -> None:
        """Record a board's tries at each skill. A puzzle is one try, and a game has one for each move."""
        if self._board_noted:
            return
        self._board_noted = True
        tries: Tries = {}
        if skill := attempt.board.skill:
            right = not (attempt.failure or attempt.stumbles or attempt.over_par)
            tally(tries, skill, right, attempt.session.ms)
        else:
            tries = {skill: [0, 1, 0] for skill in attempt.misses.values() if skill}
            if attempt.context.test or (attempt.real and not attempt.stumbles):
                self._start(self._study_job(attempt))
        self._add_tries(tries)

    def _study_job(self, attempt: Attempt) -> Job[None]:
        """Record what the moves show of each skill. Moves made with help show nothing."""
        if not (replay := attempt.session.replay()) or not replay.moves or attempt.session.assisted:
            return
        tries = (yield from analyse_job(replay)).tries
        if attempt.context.test:  # A test's misses are already recorded, and its flags are only notes.
            tries = {skill: [right, 0, ms] for skill, (right, _, ms) in tries.items() if right}
        self._add_tries(tries)

    def _add_tries(self, tries: Tries) -> None:
        if tries:
            BoardTried(lesson=self._key, figures=tries).add_to(self._progress)

    def _note_result(self, run: Run) -> None:
        progress, key, earned = self._progress, self._key, run.stars if run.completed else 0
        if earned <= self._result_noted:
            return
        self._result_noted = earned
        if key == outline.PATH[0].id and standing_of(progress).newcomer:
            CourseChosen(following=True).add_to(progress)
        if run.lesson.test:
            revisit = None if run.completed else run.revisit
            TestTaken(lesson=key, passed=run.completed, revisit=revisit).add_to(progress)
        if run.completed:
            LessonDone(lesson=key, stars=earned).add_to(progress)
        if self._placing:
            following_test = standing_of(progress).placing_after(key, run.completed)
            CourseChosen(following=False, placing=following_test).add_to(progress)


def _place_in(stored: Any, lesson: Lesson) -> Place | None:
    match stored:
        case {"seed": int(seed), "index": int(index), "stumbles": int(stumbles), "missed": list(missed)}:
            fits = stored.get("lesson") == _checksum_of(lesson) and 0 <= index < len(lesson.boards)
            sane = 0 <= seed < 2**64 and stumbles >= 0 and len(missed) < LIVES
            if fits and sane and all(isinstance(skill, str) for skill in missed):
                return Place(seed, index, stumbles, tuple(missed))
    return None


def _checksum_of(lesson: Lesson) -> int:
    """Checksum the boards and goals but not the words, so that fixing a typo restarts nobody's lesson."""
    return zlib.crc32(json.dumps([lesson.test, *map(_content_of, lesson.boards)]).encode())


def _content_of(board: Board) -> object:
    """Return the board as plain values. Their checksum is stored, so a change restarts lessons under way."""
    goals = [(step.goal.name, step.goal.squares) for step in board.steps]
    match board.start:
        case Deal(numbered, opening):
            return numbered.level.name, numbered.number, numbered.grade, opening, board.par, goals
        case FreshGame(level, needs, opening, ordinary, efficiency):
            return level.name, needs, opening, ordinary, efficiency, goals
        case FreshPuzzle(needs, size, reduced):
            return needs, size and size.name, reduced, goals
    return board.start, board.par, goals


def _checksum_of_board(run: Run) -> int:
    game = run.attempt.game
    return zlib.crc32(f"{game.layout} {game.moves_made} {len(run.missed)}".encode())
