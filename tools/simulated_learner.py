"""A simulated learner who starts with nothing and presses only Next, through real events.

It gains an idea only from the lesson that teaches it. An idea that goes unused for too long is lost until
that lesson is taken again. It plays a little each day, and twice takes a holiday.
"""

import argparse
import os
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import dist
from pathlib import Path
from unittest.mock import patch

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

from autopilot import Autopilot
from minewise.base.jobs import finish
from minewise.coach import outline
from minewise.coach.puzzles.dealer import ideas_of
from minewise.coach.puzzles.findings import OfferedMove, findings_job
from minewise.engine.game import Game
from minewise.engine.moves import Move
from minewise.skills import DEDUCTIONS, SCANNING, SINGLES, covers
from simulated_player import Player

_DAY = 86_400
_STEPS_A_DAY, _STEP_SECONDS = 5, 300
_HOLIDAYS = {6: 9, 14: 20}  # After so many days of play, so many away.
_FIRST_HOLD = 3  # Days for which a new idea lasts unused.
_GROWTH = 2  # Each use adds this many times the wait since the last one.
_RULES = {"all-mines", "all-safe"}  # What a number means is never forgotten.
_PATIENCE = 8  # Times stuck in one lesson, before it goes back to the menu.
_MOST_TURNS = 600
_SIGHT = 5  # One who cannot find the move looks only so many squares away.
_THINKING_SECONDS = 3  # Before a guess, which is therefore no slip of the hand.


@dataclass
class _Trace:
    used_on: int
    lasts: int = _FIRST_HOLD


class Learner(Player):
    def __init__(self, pilot: Autopilot, chance: random.Random, slip: float = 0.01) -> None:
        super().__init__((), slip, chance)
        self.pilot, self.day = pilot, 0
        self.lacks: set[str] = set()  # It does not see these, even where a wider idea would show them.
        self.taught: set[str] = set()
        self.untaught: list[str] = []  # Wherever it was asked for an idea that no lesson had given it.
        self.forgotten: list[str] = []
        self.steps = Counter[str]()
        self.won_on: dict[str, int] = {}  # The day of its first recorded win of each kind of Expert.
        self._lapses = 0
        self._traces: dict[str, _Trace] = {}

    def _ideas(self) -> frozenset[str]:
        return super()._ideas() - (self.lacks - self.knows)

    def _look(self, head: Game) -> list[OfferedMove]:
        """One who cannot find the move sees a pattern only near its last move, or at first the middle."""
        found, history = super()._look(head), self.pilot.board.game.history
        if SCANNING not in self.lacks - self.knows or len(head.cells) < 256:
            return found
        last = history[-1].move.square if history else (head.rows // 2, head.cols // 2)
        return [at for at in found if at.pattern in SINGLES or dist(min(at.clues), last) <= _SIGHT]

    def learn(self, skills: Iterable[str]) -> None:
        for skill in skills:
            self.taught.add(skill)
            self.knows.add(skill)
            if skill in DEDUCTIONS and skill not in _RULES:
                self._traces.setdefault(skill, _Trace(self.day)).used_on = self.day

    def live(self, most_steps: int, tell: Callable[[str], object] = lambda line: None) -> None:
        """Until it has won ordinary Expert, or taken so many steps."""
        pilot = self.pilot
        while "ordinary" not in self.won_on and (taken := self.steps.total()) < most_steps:
            if taken and taken % _STEPS_A_DAY == 0:
                self.sleep(1 + _HOLIDAYS.get(taken // _STEPS_A_DAY, 0))
            offer = self.press_next()
            tell(f"day {self.day:3}  {self.do_step():10} {offer}")
            self._practised()
            pilot.wait(_STEP_SECONDS)
            pilot.settle()

    def press_next(self) -> str:
        """Returns what the button said."""
        pilot = self.pilot
        if not pilot.find("next"):
            self.to_menu()
        pilot.settle()
        button = pilot.find("next") or pilot.find("welcome:learn")
        assert button, pilot.text()
        offer = button.spoken()
        pilot.press(button.key)
        pilot.settle()
        self.steps[pilot.route] += 1
        return offer

    def do_step(self) -> str:
        """Finish whatever Next has led to, and return how it went."""
        outcome = {"lesson": self._lesson, "train": self._round, "play": self._game}[self.pilot.route]()
        self.pilot.settle()
        return outcome

    def sleep(self, days: int) -> None:
        self.to_menu()
        self.day += days
        self.pilot.wait(days * _DAY)
        self.pilot.settle()
        for idea, trace in self._traces.items():
            if idea in self.knows and self.day - trace.used_on > trace.lasts:
                self.knows.remove(idea)
                self.forgotten.append(idea)

    def to_menu(self) -> None:
        for _ in range(8):
            if self.pilot.route != "menu":
                self.pilot.keys("escape")

    def _practised(self) -> None:
        for idea in self.used & self.knows & self._traces.keys():
            trace = self._traces[idea]
            trace.lasts, trace.used_on = trace.lasts + _GROWTH * (self.day - trace.used_on), self.day
        self.used.clear()

    def _lesson(self) -> str:
        scene = self.pilot.scene
        self.learn(outline.STOPS[scene.run.lesson.id].teaches)
        self._lapses = 0
        for _ in range(_MOST_TURNS):
            if scene.ended:
                return "done" if scene.run.completed else "failed"
            # A lesson's real game is dealt again after each loss, and nobody goes on losing for ever.
            if max(self._lapses, scene.run.stumbles) >= _PATIENCE:
                self.to_menu()
                return "gave up"
            self.turn(self.pilot)
        raise AssertionError(f"stuck in {scene.title()}: {self.pilot.text()}")

    def _game(self) -> str:
        board = self.pilot.scene.pane.controller.session.board
        if board.logic == "ordinary" and "guess" not in self.taught:
            self.untaught.append("an ordinary board")
        won = self.play_game(self.pilot, may_guess=not board.no_guess)
        if won and board.level.name == "expert":
            self.won_on.setdefault("no-guess" if board.no_guess else board.logic, self.day)
        return "won" if won else "lost"

    def _round(self) -> str:
        pilot, scene = self.pilot, self.pilot.scene
        while turn := scene.state:
            referee = turn.referee
            if not covers(self.taught, referee.puzzle.skill):
                self.untaught.append(f"a puzzle of {referee.puzzle.skill}")
            pilot.wait(_THINKING_SECONDS)
            while not turn.result:
                move = self.moves(referee.game, may_guess=referee.wants_guess)[0]
                pilot.play("flag" if move.kind == "flag" else "reveal", *move.square)
            pilot.press("next")
        return f"{scene.round.right} of {scene.round.length}"

    def _guess(self, game: Game, head: Game, called_for: bool) -> Move:
        self.pilot.wait(_THINKING_SECONDS)
        self._lapses += not called_for
        attempt = getattr(self.pilot.scene, "attempt", None)
        # It has forgotten what shows the move, or came to this lesson without an earlier idea.
        if found := finish(findings_job(head, None if attempt and self.lacks else ideas_of(self.taught))):
            if not attempt or attempt.real or not self.pilot.find("hint"):
                return super()._guess(game, head, False)
            self.pilot.press("hint")  # A hint gives it the one move, and not the idea.
            self._lapses -= not called_for
            return (
                Move("reveal", *min(found[0].safe)) if found[0].safe else Move("flag", *min(found[0].mines))
            )
        if not called_for:
            self.untaught.append(f"{self.pilot.scene.title()}: {'/'.join(head.position())}")
        return super()._guess(game, head, called_for)


def start(home: Path, seed: int) -> Learner:
    pilot = Autopilot(home, reduced_motion=True, volume=0)
    pilot.stop_drawing()
    return Learner(pilot, random.Random(seed))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0, help="the first learner's")
    parser.add_argument("--steps", type=int, default=400, help="presses of Next before one is given up")
    parser.add_argument("--verbose", action="store_true", help="print every step")
    args = parser.parse_args()
    print("seed  lessons  rounds  games  ideas forgotten  untaught asked for  Expert won on day")
    status = 0
    for seed in range(args.seed, args.seed + args.learners):
        with tempfile.TemporaryDirectory() as folder, patch("os.urandom", random.Random(seed).randbytes):
            it = start(Path(folder, "home"), seed)
            it.live(args.steps, lambda line: args.verbose and print(line, flush=True))
            it.pilot.close()
        steps = f"{it.steps['lesson']:9}{it.steps['train']:8}{it.steps['play']:7}"
        wins = ", ".join(f"{day} ({logic})" for logic, day in it.won_on.items()) or "never"
        print(f"{seed:4}{steps}{len(it.forgotten):17}{len(it.untaught):20}  {wins}", flush=True)
        for place in it.untaught:
            print(f"      untaught: {place}")
        status |= bool(it.untaught) or "no-guess" not in it.won_on
    return status


if __name__ == "__main__":
    sys.exit(main())
