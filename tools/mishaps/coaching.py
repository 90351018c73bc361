"""Kill the game in a lesson, a test or Rush."""

import random
from functools import partial
from pathlib import Path

from autopilot import Autopilot
from minewise.base.jobs import finish
from minewise.solver.hints import hint_job
from mishaps.copies import SIZE, Report, State, expect, killed_again_and_again
from mishaps.kills import next_start

_LESSONS = ("one-into-the-next", "one-number-test")
_SPARE = 30  # A short run goes on for up to this many more kills, until one of them has shown something.


def _follow_the_hint(pilot: Autopilot, *, wrongly: bool = False) -> None:
    game = pilot.board.game
    hint = finish(hint_job(game.position(), game.mines))
    assert hint, "the board needs a guess"
    pilot.play("flag" if (hint.action == "flag") != wrongly else "reveal", *hint.square)


def _place_in(pilot: Autopilot, lesson: str) -> State:
    run, events = pilot.scene.run, pilot.services.progress.events("lesson")
    finished = sum(event["lesson"] == lesson for event in events)
    reached = (
        [finished, 0, 0]
        if run.completed
        else [finished, run.place.index, run.attempt.game.moves_made + run.attempt.steps.index]
    )
    return {"lesson": lesson, "reached": reached, "position": run.attempt.game.position()}


def _take_lessons(home: Path, seed: int, report: Report) -> None:
    pilot, lesson = (
        Autopilot(home, SIZE, reduced_motion=True, welcomed=True),
        random.Random(seed).choice(_LESSONS),
    )
    while True:
        pilot.go("lesson", lesson=lesson)
        while not pilot.scene.run.completed:
            report(_place_in(pilot, lesson))
            attempt = pilot.scene.run.attempt
            if pilot.find("next"):
                pilot.press("next")
            elif attempt.game.status == "ready":
                pilot.play("reveal", *(attempt.session.start or (4, 4)))
            else:
                _follow_the_hint(pilot)
        report(_place_in(pilot, lesson))
        pilot.app.scenes.close_others()


def in_a_lesson(home: Path, seed: int, count: int) -> str:
    exact = 0
    kills = killed_again_and_again(partial(_take_lessons, home), seed, count + _SPARE, writes=20, states=10)
    for made, (*_, shown) in enumerate(kills, 1):
        with next_start(home) as pilot:
            pilot.go("lesson", lesson=shown["lesson"])
            found = _place_in(pilot, shown["lesson"])
        expect(found["reached"] >= shown["reached"], f"{shown['lesson']} went back from {shown} to {found}")
        if found["reached"] == shown["reached"] and any(shown["reached"][1:]):
            expect(found == shown, f"{shown['lesson']} went on with another board")
            exact += 1
        if made >= count and exact:
            break
    expect(exact, "no lesson was resumed, so nothing was shown")
    return (
        f"{made} kills in a lesson or test: it never went back, and {exact} times went on from the very move"
    )


def _rush_on(home: Path, seed: int, report: Report) -> None:
    rng, pilot = random.Random(seed), Autopilot(home, SIZE, reduced_motion=True, welcomed=True)
    answered = None
    pilot.go("rush")
    while True:
        scene = pilot.scene
        if scene.rush is None or pilot.find("next"):
            pilot.wait(1)
            pilot.press("next" if scene.rush else "start")
        elif scene.puzzle_board.referee in (None, answered):
            pilot.frame(0.2)
            pilot.settle()
        else:
            answered, rush = scene.puzzle_board.referee, scene.rush
            pilot.frame(2)  # Or a wrong move would be let go as a slip.
            _follow_the_hint(pilot, wrongly=rng.random() < 0.4)
            report({"run": rush.id, "points": rush.points})


def in_rush(home: Path, seed: int, count: int) -> str:
    best: dict[str, int] = {}
    kills = killed_again_and_again(partial(_rush_on, home), seed, count + _SPARE, writes=16, states=6)
    for made, shown in enumerate(kills, 1):
        best |= {state["run"]: state["points"] for state in shown}
        with next_start(home) as pilot:
            pilot.go("rush")
            events = pilot.services.progress.events("rush")
        counted = {event["run"]: event["points"] for event in events}
        expect(
            all(counted.get(run, -1) >= points for run, points in best.items()), "a score is missing or low"
        )
        expect(len(counted) == len(events), "a run was counted twice")
        if made >= count and any(best.values()):
            break
    expect(any(best.values()), "no run scored, so nothing was shown")
    return f"{made} kills in Rush: all {len(best)} runs counted once, with every point that was shown"
