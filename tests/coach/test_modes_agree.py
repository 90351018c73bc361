"""Reviews, lessons and drills give one move the same rating, and differ only by their stated tolerance."""

import pytest

import minewise
from lesson_kit import attempt_at
from minewise.base.jobs import finish
from minewise.coach.analysis.game import review_job
from minewise.coach.modes.referee import PuzzleReferee
from minewise.coach.puzzles.puzzle import Puzzle
from minewise.engine.game import Game
from minewise.engine.grid import Setup
from minewise.engine.moves import Move
from minewise.engine.rng import Rng
from minewise.session.replay import Replay, TimedMove


def positions(side, mines, number):
    """A board opened in its middle, after each round of safe squares until it is stuck."""
    opening = side // 2, side // 2
    game, safe = Game.from_layout(minewise.deal(side, side, mines, number, opening)), [opening]
    while safe:
        for square in safe:
            game.reveal(*square)
        odds = minewise.probabilities(game.position(), mines)
        safe = [(r, c) for r in range(side) for c in range(side) if odds[r][c] == 0]
        if not game.finished:
            yield Setup(game.layout, tuple(game.position())), odds


def in_review(setup, move):
    review = finish(review_job(Replay(setup.layout, (TimedMove(5000, move),), opened=setup.position)))
    if not (moments := [moment for moment in review.moments if moment.kind != "pause"]):
        return "proved"
    return (
        "mistake" if moments[0].kind != "forced_guess" or "not the best" in moments[0].line else "fair guess"
    )


def lesson_allows(setup, move):
    rows = (zip(shown, under, strict=True) for shown, under in zip(setup.position, setup.layout, strict=True))
    grid = "\n".join(
        " ".join("*" if u == "*" else {".": "?", "0": "."}.get(s, s) for s, u in row) for row in rows
    )
    attempt = attempt_at(grid, "do = 'move'\nguess = true")
    finish(attempt.controller.turn_job(move))
    return not attempt.stumbles


def drill_allows(setup, move):
    return finish(PuzzleReferee(Puzzle(setup, "all-safe")).controller.turn_job(move)).kind == "moved"


@pytest.mark.parametrize("side", [6, 9])
def test_every_mode_rates_a_move_alike(side):
    seen = set()
    for number in range(1, 16):
        rng = Rng(number)
        for setup, odds in list(positions(side, side * side // 5, number))[-2:]:
            risks = {
                (r, c): own for r, row in enumerate(odds) for c, own in enumerate(row) if own is not None
            }
            for square in [min(risks, key=risks.get), list(risks)[rng.below(len(risks))]]:
                move, safest = Move("reveal", *square), risks[square] - min(risks.values()) < 1e-12
                seen.add(rating := in_review(setup, move))
                assert drill_allows(setup, move) == (rating == "proved"), (number, square)
                assert lesson_allows(setup, move) == (rating != "mistake" or safest), (number, square)
    assert seen == {"proved", "fair guess", "mistake"}


def test_a_guess_within_a_point_of_the_safest_is_rated_alike_in_a_lesson_and_a_review():
    *_, (setup, odds) = positions(9, 16, 35)
    move = Move("reveal", 5, 8)
    assert 0 < odds[5][8] - min(own for row in odds for own in row if own is not None) < 0.01
    # It wins 62% from here, and the best guess 69%.
    assert (in_review(setup, move), lesson_allows(setup, move)) == ("mistake", False)
