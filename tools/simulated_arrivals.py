"""How soon Next finds the idea that a simulated learner lacks, through real events.

Each learner has every idea before one skill, and neither that one nor any later. It arrives by "I already
play" or by ten ordinary games, and then presses Next twice at most. Where it is stuck it guesses, so it is
sometimes right by luck.
"""

import argparse
import os
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

from minewise.coach.learner.standing import standing_of
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.skills import EFFICIENCY, FIFTY_FIFTY, SKILLS, TEACHING_ORDER, TRAINED, taught_in
from simulated_learner import Learner, start

# The other skills change nothing in whether a move is right, or are optional extras.
ASKED = [skill for skill in TRAINED if not SKILLS[skill].rare and skill not in (FIFTY_FIFTY, EFFICIENCY)]
WAYS = ("placement", "games")
_GAMES, _PRESSES = 10, 2


class Outcome(NamedTuple):
    found: bool  # Next reached the skill's lesson in time.
    mastered: bool  # Next first offered a lesson on nothing but ideas that the learner had.
    steps: list[str]


def arrive(home: Path, skill: str, way: str, seed: int) -> Outcome:
    with patch("os.urandom", random.Random(f"{skill} {way} {seed}").randbytes):
        learner = start(home, seed)
        learner.slip = 0
        learner.knows = set(TEACHING_ORDER[: TEACHING_ORDER.index(skill)])
        learner.taught, learner.lacks = set(learner.knows), {skill}
        (_take_placement if way == "placement" else _play_games)(learner)
        outcome = _follow_next(learner, skill)
        learner.pilot.close()
    return outcome


def _take_placement(learner: Learner) -> None:
    """The tests follow one another until the place is found. Those presses are part of the placement."""
    pilot = learner.pilot
    pilot.press("welcome:place")
    learner.take(pilot)
    while standing_of(pilot.services.progress).placing:
        pilot.settle()
        pilot.press("next")
        learner.take(pilot)
    pilot.settle()


def _play_games(learner: Learner) -> None:
    pilot = learner.pilot
    for _ in range(_GAMES):
        pilot.go("play", board=NumberedBoard(LEVELS["intermediate"], learner.chance.randrange(10**9)))
        learner.play_game(pilot, may_guess=False)
        pilot.settle()
        learner.to_menu()


def _follow_next(learner: Learner, skill: str) -> Outcome:
    pilot, steps, mastered = learner.pilot, list[str](), False
    for _ in range(_PRESSES):
        learner.press_next()
        lesson = pilot.scene.run.lesson.id if pilot.route == "lesson" else ""
        steps.append(lesson or pilot.route)
        if skill in (ideas := taught_in(lesson)):
            return Outcome(True, mastered, steps)
        mastered |= bool(ideas) and all(
            TEACHING_ORDER.index(idea) < TEACHING_ORDER.index(skill) for idea in ideas
        )
        if len(steps) < _PRESSES:
            learner.do_step()
    return Outcome(False, mastered, steps)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=10, help="for each skill and each way of arriving")
    parser.add_argument("--seed", type=int, default=0, help="the first learner's")
    parser.add_argument("--skills", nargs="+", default=ASKED, choices=list(SKILLS))
    parser.add_argument("--ways", nargs="+", default=WAYS, choices=WAYS)
    args = parser.parse_args()
    print("arrives by  lacks       found  offered a mastered idea  where it was not found")
    totals = Counter[str]()
    for way in args.ways:
        for skill in args.skills:
            outcomes = []
            for seed in range(args.seed, args.seed + args.learners):
                with tempfile.TemporaryDirectory() as folder:
                    outcomes.append(arrive(Path(folder, "home"), skill, way, seed))
            found, mastered = sum(at.found for at in outcomes), sum(at.mastered for at in outcomes)
            totals.update(all=len(outcomes), found=found, mastered=mastered)
            astray = "; ".join(", ".join(at.steps) for at in outcomes if at.mastered or not at.found)
            print(f"{way:12}{skill:10}{found:3}/{len(outcomes):<3}{mastered:25}  {astray}", flush=True)
    print(f"{totals['found']} of {totals['all']} found, and {totals['mastered']} offered a mastered idea")
    return int(totals["found"] < 0.95 * totals["all"] or totals["mastered"] > 0)


if __name__ == "__main__":
    sys.exit(main())
