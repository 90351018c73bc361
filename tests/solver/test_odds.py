from collections import Counter
from math import comb

import pytest

import brute_force
import minewise
from minewise.base.jobs import finish
from minewise.engine.grid import mine_count, turned, uncovered
from minewise.solver import work
from minewise.solver.advice import overlay_job, percent_text
from minewise.solver.odds import certain_job, odds_job
from minewise.solver.sample import layout_job
from shared_data import needs_shared, read_jsonl


def flat(rows):
    return [item for row in rows for item in row]


@needs_shared
def test_odds_agree_with_a_separate_solver():
    cases = read_jsonl("positions.jsonl")
    assert cases
    for case in cases:
        if case["p"] is None:
            for ask in (minewise.probabilities, minewise.hint):
                with pytest.raises(minewise.Contradiction):
                    ask(case["rows"], case["mines"])
        else:
            odds = minewise.probabilities(case["rows"], case["mines"])
            assert flat(odds) == pytest.approx(flat(case["p"]), abs=1e-9), case["id"]


def test_odds_and_certain_squares_agree_with_brute_force():
    refused = 0
    for seed in range(500):
        position, mines = brute_force.random_position(seed)
        mines += (0, 0, 1, -1)[seed % 4]
        expected = brute_force.odds(position, mines)
        if expected is None:
            refused += 1
            for ask in (minewise.probabilities, minewise.hint):
                with pytest.raises(minewise.Contradiction):
                    ask(position, mines)
            continue
        odds = minewise.probabilities(position, mines)
        assert {(r, c): odds[r][c] for r, c in expected} == pytest.approx(expected, abs=1e-12)
        assert all(odds[r][c] == 1.0 for r, c in brute_force.squares(position, "F"))
        assert all(odds[r][c] is None for r, c in brute_force.squares(position, "012345678"))
        safe, found = finish(certain_job(position, mines))
        assert safe == {square for square, chance in expected.items() if chance == 0}
        assert found == {square for square, chance in expected.items() if chance == 1}
    assert 50 < refused < 250


@pytest.mark.parametrize("seed", range(3))
def test_large_tangles_add_up_and_do_not_depend_on_the_order_of_counting(seed):
    position, mines, _ = brute_force.scattered(22, 22, 0.3, 0.33, seed)
    odds = minewise.probabilities(position, mines)
    assert sum(chance or 0 for chance in flat(odds)) == pytest.approx(mines)
    transposed = minewise.probabilities(turned(position, 4), mines)
    assert flat(zip(*transposed, strict=True)) == pytest.approx(flat(odds), abs=1e-12)


def test_the_mine_count_weights_the_frontier():
    # One mine between the 1s, or two outside them.
    position = [".1.1." + "." * 20]
    one, two = comb(20, 4), comb(20, 3)
    assert minewise.probabilities(position, 5)[0][2] == pytest.approx(one / (one + two))


def test_a_square_that_is_all_but_certain_is_not_called_certain():
    # If the 1s take a mine each, none is left; if they share one, the other is among 10,000 squares.
    position = [".1.1." + "." * 95, *["." * 100] * 99]
    odds = minewise.probabilities(position, 2)
    chances = {chance for chance in flat(odds) if chance is not None}
    assert 0 < min(chances) < 0.001
    assert percent_text(min(chances)) == "<1%"
    assert minewise.hint(position, 2) is None


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0.0, "0%"),
        (1e-30, "<1%"),
        (0.01, "1%"),
        (1 / 3, "33%"),
        (0.99, "99%"),
        (0.996, ">99%"),
        (1.0, "100%"),
    ],
)
def test_only_certain_squares_show_0_or_100(chance, text):
    assert percent_text(chance) == text


def test_the_overlay_ignores_flags():
    overlay = finish(overlay_job(["F1.", "..."], 1))
    assert overlay.complete
    assert overlay.odds == [[0.2, None, 0.2], [0.2, 0.2, 0.2]]


def test_past_the_work_limit_the_overlay_shows_only_what_it_proved(monkeypatch):
    monkeypatch.setattr(work, "MEMORY_LIMIT", 200_000)
    position, total, mines = brute_force.scattered(40, 40, 0.35, 0.4, 1)
    with pytest.raises(minewise.TooHard):
        minewise.probabilities(position, total)
    overlay = finish(overlay_job(position, total))
    proved = {(r, c): p for r, row in enumerate(overlay.odds) for c, p in enumerate(row) if p is not None}
    assert not overlay.complete
    assert len(proved) > 20
    assert proved == {square: float(square in mines) for square in proved}
    hint = minewise.hint(position, total)
    assert (hint.square in mines) == (hint.action == "flag")


def test_a_mesh_of_numbers_on_the_largest_board_is_refused_long_before_the_limit():
    position = [".2" * 50 if row % 2 else "." * 100 for row in range(100)]
    meter = work.Work()
    with pytest.raises(minewise.TooHard):
        finish(odds_job(position, 1900, meter))
    assert meter.spent < work.WORK_LIMIT / 5


def test_the_work_limit_counts_operations():
    meter = work.Work(1000)
    meter.spend(1000)
    with pytest.raises(minewise.TooHard):
        meter.spend(1)


def test_sampled_layouts_fit_and_follow_the_odds():
    position, mines = [".1.1..", "F.....", "2...1."], 5
    draws = 1500
    seen = Counter()
    for seed in range(draws):
        layout = finish(layout_job(position, mines, seed))
        assert mine_count(layout) == mines
        for shown, under in zip("".join(position), uncovered(layout).decode(), strict=True):
            assert shown == "." or shown.replace("F", "*") == under
        seen.update(brute_force.squares(layout, "*"))
    expected = brute_force.odds(position, mines)
    assert {square: seen[square] / draws for square in expected} == pytest.approx(expected, abs=0.05)
