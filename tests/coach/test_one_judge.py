"""The one judge: by the chance of winning where that is exact, and never inventing a figure."""

from fractions import Fraction

import pytest

import minewise
from coach.brute_force import layouts as all_layouts
from minewise.base.jobs import finish
from minewise.coach.analysis import certainties
from minewise.coach.analysis.game import analyse_job, review_job
from minewise.coach.judge import provable
from minewise.coach.judge.moves import LESSON, PROOF_ONLY, REVIEW, judge_job
from minewise.coach.judge.provable import squares_showing
from minewise.engine.game import Game
from minewise.engine.grid import Setup, around, layout_from
from minewise.engine.moves import Move
from minewise.engine.rng import Rng
from minewise.session.replay import Replay, TimedMove
from minewise.solver.advice import KnownOdds, known_odds_job
from minewise.solver.guessing.pockets import pocket_job
from minewise.solver.sample import layout_job
from minewise.storage.formats import read_file
from shared_data import DATA, needs_shared, read_jsonl


def judge(game, square):
    return finish(judge_job(game, Move("reveal", *square)))


def stuck(rows, cols, mines, number):
    """A board opened in its middle and played until nothing is safe."""
    opening = rows // 2, cols // 2
    game = Game.from_layout(minewise.deal(rows, cols, mines, number, opening))
    safe = [opening]
    while safe:
        for square in safe:
            game.reveal(*square)
        odds = minewise.probabilities(game.position(), mines)
        safe = [(r, c) for r in range(rows) for c in range(cols) if odds[r][c] == 0]
    return game


@needs_shared
def test_an_endgames_guesses_are_judged_by_their_chance_of_winning():
    riskier = 0
    for case in read_jsonl("endgames.jsonl")[::4]:
        layout = finish(layout_job(case["rows"], case["mines"], 1))
        game = Game.from_setup(Setup(tuple(layout), tuple(case["rows"])))
        wins = {(row, col): Fraction(chance) for row, col, chance in case["win"]}
        best, worst = max(wins, key=wins.get), min(wins, key=wins.get)
        found = judge(game, best)
        assert (found.quality, found.win_chance) == ("best", found.best_win_chance), case["id"]
        riskier += not found.safest
        if wins[best] - wins[worst] > Fraction(1, 100):
            found = judge(game, worst)
            assert (found.quality, wins[found.better]) == ("poor", wins[best]), case["id"]
            assert found.best_win_chance - found.win_chance == pytest.approx(float(wins[best] - wins[worst]))
    assert riskier


def test_past_the_exact_search_neither_the_safest_nor_the_engines_choice_is_a_mistake():
    differ = 0
    for number in range(1, 25):
        game = stuck(16, 16, 55, number)
        guess = minewise.guess(game.position(), 55)
        if guess and guess.win_chance is None:
            differ += guess.safest != guess.square
            for square in (guess.square, guess.safest):
                found = judge(game, square)
                assert (found.quality, found.win_chance) == ("best", None), number
    assert differ


def test_past_the_work_limit_no_risk_is_stated_and_no_guess_is_blamed(monkeypatch):
    def gives_up(position, mines):
        yield
        return KnownOdds([[None] * len(row) for row in position], False)

    monkeypatch.setattr(provable, "known_odds_job", gives_up)
    game = stuck(9, 9, 16, 35)
    found = judge(game, (5, 8))
    assert (found.quality, found.risk) == ("unknown", None)
    assert (REVIEW.allows(found), LESSON.allows(found), PROOF_ONLY.allows(found)) == (True, True, False)


@needs_shared
def test_a_sealed_50_50_in_a_real_game_is_a_forced_guess_rightly_taken_early():
    review = finish(review_job(read_file(DATA / "replays" / "expert.rmv").replay))
    (moment,) = [moment for moment in review.moments if moment.ms // 1000 == 8]
    assert (moment.kind, moment.risk) == ("forced_guess", 0.5)
    assert "coin toss" in moment.line


def lucky(side, mines):
    """A game won by one who opens safe squares in reading order, whatever the numbers say."""
    game = Game.from_layout(layout := minewise.deal(side, side, mines, 1, (0, 0)))
    moves = [Move("reveal", r, c) for r in range(side) for c in range(side) if layout[r][c] == "."]
    return Replay(tuple(layout), tuple(TimedMove(0, move) for move in moves if game.play(move)))


def test_a_large_board_gets_the_same_verdicts_from_the_numbers_nearby(monkeypatch):
    replay = lucky(14, 45)
    whole, told = finish(review_job(replay)), []
    monkeypatch.setattr(certainties, "SMALL", 0)
    monkeypatch.setattr(certainties, "_FEW_LEFT", 12)
    nearby = finish(analyse_job(replay, lambda done, total: told.append((done, total)))).review
    assert len(whole.moments) > 5
    assert [moment.risk for moment in nearby.moments] == [moment.risk for moment in whole.moments]
    assert [moment.kind for moment in nearby.moments] == [moment.kind for moment in whole.moments]
    assert told == [(done, len(replay.moves)) for done in range(len(replay.moves))]


def test_on_a_large_board_the_whole_is_counted_only_as_often_as_the_moves_allow(monkeypatch):
    counts = []

    def counted(position, mines):
        counts.append(position)
        yield from [None] * 100
        return (yield from known_odds_job(position, mines))

    monkeypatch.setattr(certainties, "known_odds_job", counted)
    monkeypatch.setattr(certainties, "FIRST_SLICES", 2700)
    review = finish(review_job(replay := lucky(30, 200)))
    assert len(counts) < len(review.moments) / 2
    unpriced = [moment for moment in review.of_kind("needless_guess") if moment.risk is None]
    assert unpriced
    assert all(replay.layout[moment.proof.square[0]][moment.proof.square[1]] == "." for moment in unpriced)


@needs_shared
def test_a_guess_in_a_sealed_pocket_is_bad_luck_whatever_its_odds():
    verdict = finish(review_job(read_file(DATA / "inputs" / "sealed-pocket.rawvf").replay)).verdict
    assert verdict.kind == "bad_luck" and "sooner or later" in verdict.line and verdict.risk != 0.5


def test_a_pocket_is_sealed_just_when_no_square_outside_can_tell_its_layouts_apart():
    sealed = 0
    for seed in range(120):
        rng = Rng(seed)
        game = Game.from_layout(layout_from(rng.sample(list(range(25)), 7), 5, 5))
        for index in rng.sample([at for at in range(25) if game.under[at] != ord("*")], 11):
            game.reveal(*divmod(index, 5))
        position = game.position()
        fitting = [] if game.finished else all_layouts(game)[1]
        for square in {at for mines in fitting for at in mines if not all(at in other for other in fitting)}:
            if pocket := finish(pocket_job(position, 7, square)):
                sealed += 1
                inside = set(pocket.squares)
                assert square in inside and len({len(inside & mines) for mines in fitting}) == 1
                for other in set(squares_showing(game, ".")) - inside:
                    seen = {
                        len(inside & mines & set(around(other, 5, 5)))
                        for mines in fitting
                        if other not in mines
                    }
                    assert len(seen) <= 1
    assert sealed > 30
