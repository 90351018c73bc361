import json
import random
import re
from collections import defaultdict
from fractions import Fraction
from functools import cache

import pytest

import brute_force
import minewise
import winrate
from minewise.base.jobs import finish
from minewise.engine.levels import LEVELS
from minewise.solver.guessing import assess_job, choice, guess_job, unavoidable_job
from minewise.solver.guessing.field import field_job
from minewise.solver.guessing.supposing import Supposer
from minewise.solver.guessing.toss_ups import threats_job
from minewise.solver.work import Work
from selfplay import start
from shared_data import needs_shared, read_jsonl

# A pair in the corner, walled in by mines, on a board far too open to search.
SEALED_PAIR = """
    *.F.........
    ooF...*..*..
    FFF.*.....*.
    .*...*.*....
    ...*....*.*.
    *....*.....*
"""


def shows(position, layout, square):
    return len(set(layout).intersection(brute_force.touching(position, *square)))


def perfect_play(position, mines):
    """For each covered square, the chance of winning by opening it: every order of moves is tried."""
    covered, layouts = brute_force.squares(position, ".?"), brute_force.layouts(position, mines)

    def by_opening(square, fitting):
        split = defaultdict(list)
        for layout in fitting:
            if square not in layout:
                split[shows(position, layout, square)].append(layout)
        return [tuple(part) for part in split.values()]

    @cache
    def wins(fitting):
        splits = (by_opening(square, fitting) for square in covered)
        return max((sum(map(wins, parts)) for parts in splits if parts != [fitting]), default=0) or 1

    return {square: Fraction(sum(map(wins, by_opening(square, layouts))), len(layouts)) for square in covered}


@needs_shared
def test_every_shared_endgame_gets_a_best_move_and_its_exact_chance():
    endgames = read_jsonl("endgames.jsonl")
    assert len(endgames) >= 120
    riskier = 0
    for endgame in endgames:
        wins = {(row, col): Fraction(share) for row, col, share in endgame["win"]}
        guess = minewise.guess(endgame["rows"], endgame["mines"])
        assert (wins[guess.square], guess.win_chance) == (max(wins.values()), float(max(wins.values())))
        odds = minewise.probabilities(endgame["rows"], endgame["mines"])
        assert guess.risk == odds[guess.square[0]][guess.square[1]]
        if rival := max(
            wins[row, col] for row, col in wins if odds[row][col] == min(odds[r][c] for r, c in wins)
        ):
            assert guess.text.startswith("Riskier") == (rival < wins[guess.square])
            riskier += f"against {round(float(rival) * 100)}%" in guess.text
    assert riskier > 30


def test_the_search_agrees_with_trying_every_order_of_moves():
    guesses = 0
    for seed in range(250):
        position, mines = brute_force.random_position(seed, most_covered=8)
        risks, guess = brute_force.odds(position, mines), minewise.guess(position, mines)
        if all(risk == 1 for risk in risks.values()):
            assert guess is None
            continue
        wins = perfect_play(position, mines)
        assert wins[guess.square] == max(wins.values())
        assert guess.win_chance == float(wins[guess.square])
        assert guess.risk == risks[guess.square]
        assert (guess.risk == 0) == (0 in risks.values())
        other = random.Random(seed).choice(sorted(wins))
        assessed = finish(assess_job(position, mines, other))
        assert (assessed.win_chance, assessed.best_win_chance) == (float(wins[other]), guess.win_chance)
        guesses += guess.risk > 0
    assert guesses > 20


def test_what_a_number_would_leave_agrees_with_listing_every_layout():
    checked = 0
    for seed in range(200):
        position, mines = brute_force.random_position(seed, most_covered=12)
        field, layouts = finish(field_job(position, mines)), brute_force.layouts(position, mines)
        supposer, square = Supposer(field, Work()), field.view.square
        for cell in [cell for cell in field.covered if field.risk[cell]][:3]:
            split = defaultdict(list)
            for layout in layouts:
                if square(cell) not in layout:
                    split[shows(position, layout, square(cell))].append(layout)
            for outcome, (_, part) in zip(
                finish(supposer.outcomes(cell)), sorted(split.items()), strict=True
            ):
                assert outcome.chance == pytest.approx(len(part) / sum(map(len, split.values())))
                for other in outcome.changed:
                    share = sum(square(other) in layout for layout in part) / len(part)
                    assert outcome.changed[other] == (share if share in (0, 1) else pytest.approx(share))
                checked += 1
    assert checked > 200


def test_a_fifty_fifty_is_called_unavoidable_only_if_no_square_can_tell_its_two_ways_apart():
    sealed = threatened = 0
    for seed in range(600):
        position, mines = brute_force.random_position(seed, most_covered=10)
        field = finish(field_job(position, mines))
        layouts = [set(layout) for layout in brute_force.layouts(position, mines)]
        covered = set(brute_force.squares(position, ".?"))

        def has_twin(layout, squares, layouts=layouts, covered=covered, position=position):
            twin = layout ^ squares
            seen = covered - layout - twin
            return twin in layouts and all(
                shows(position, layout, s) == shows(position, twin, s) for s in seen
            )

        for cell in field.covered:
            square = field.view.square(cell)
            if field.risk[cell] == 0.5 and (pair := finish(unavoidable_job(position, mines, square))):
                assert all(has_twin(layout, set(pair)) for layout in layouts)
                sealed += 1
        for threat in finish(threats_job(field, Supposer(field, Work()))):
            squares = set(map(field.view.square, threat.cells))
            lost = sum(has_twin(layout, squares) for layout in layouts) / 2 / len(layouts)
            assert threat.cost <= lost + 1e-9
            threatened += threat.cost > 0
    assert sealed > 30 < threatened


@pytest.mark.parametrize("square", [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_a_block_of_four_is_unavoidable_although_its_corner_touches_no_number(square):
    block = finish(unavoidable_job(["..3F", "..F3", "3FF2", "F321"], 7, square))
    assert block == ((0, 0), (0, 1), (1, 0), (1, 1))


def test_a_sealed_pair_is_taken_at_once_with_no_word_of_winning():
    position, mines = brute_force.drawn(SEALED_PAIR)
    guess = minewise.guess(position, mines)
    assert (guess.square, guess.risk, guess.win_chance) == ((0, 0), 0.5, None)
    assert "50/50" in guess.text
    position[5] = position[5][:8] + "0" + position[5][9:]  # Safe squares elsewhere change nothing.
    assert finish(unavoidable_job(position, mines, (0, 1))) == ((0, 0), (0, 1))
    assert finish(unavoidable_job(position, mines, (3, 3))) == ()
    position[:2] = ["...." + position[0][4:], "3." + position[1][2:]]  # Now b2 may tell.
    assert finish(unavoidable_job(position, mines, (0, 1))) == ()


def test_on_expert_a_guess_is_never_dead_needlessly_and_states_only_what_it_knows():
    kinds = set()
    games = (start(LEVELS["expert"], number)[0] for number in range(900_000, 900_008))
    for position in (position for game in games for position in winrate.stuck_positions(game)):
        guess = minewise.guess(position, 99)
        kinds.add(guess.why)
        assert guess.risk == minewise.probabilities(position, 99)[guess.square[0]][guess.square[1]]
        assert ("you win" in guess.text) == (guess.win_chance is not None)
        assert not re.search(r"\b[a-z]{1,2}\d", guess.text)
        assert minewise.guess([row.replace("F", ".") for row in position], 99) == guess
        if guess.why in ("safest", "progress"):
            field = finish(field_job(position, 99))
            numbers = finish(Supposer(field, Work()).outcomes(field.view.cell(guess.square)))
            assert numbers is None or len(numbers) > 1
    assert kinds >= {"endgame", "safest", "progress"}


@pytest.mark.parametrize(("rows", "cols", "mines"), [(3, 4, 4), (5, 9, 2), (25, 40, 1), (1, 12, 6)])
def test_a_thousand_layouts_with_no_clue_at_all_are_searched_exactly(rows, cols, mines):
    guess = minewise.guess(["." * cols] * rows, mines)
    assert 0 < guess.win_chance <= 1 - guess.risk + 1e-12


def test_a_search_past_its_limit_gives_way_to_looking_ahead(monkeypatch):
    monkeypatch.setattr(choice, "SURE_WORK", 500)
    guess = minewise.guess(["....."] * 3, 3)
    assert (guess.square, guess.win_chance) == ((0, 0), None)


def test_the_largest_board_is_answered_in_many_short_slices():
    position = ["." * 100] * 50 + ["." * 50 + "3" + "." * 49] + ["." * 100] * 49
    assert sum(1 for _ in guess_job(position, 2000)) > 50
    assert minewise.guess(position, 2000).risk < 0.21


def test_it_raises_as_the_odds_do_and_has_no_answer_where_nothing_is_left():
    with pytest.raises(minewise.Contradiction):
        minewise.guess(["2."], 1)
    with pytest.raises(ValueError, match="mines"):
        minewise.guess(["1."], -1)
    assert minewise.guess(["1."], 1) is minewise.guess(["1F"], 1) is None


def test_the_win_rate_is_paired_board_by_board(tmp_path, capsys):
    won = [winrate.wins(number) for number in (900_001, 900_002, 900_003)]
    opposite = "0" + "".join(str(int(not own)) for own in won)
    (peer := tmp_path / "peer.json").write_text(
        json.dumps({"solver": "Rival", "first": 900_000, "won": opposite})
    )
    winrate.main(["--first", "900001", "--games", "3", "--against", str(peer)])
    assert f"Only Minewise won {sum(won)}, and only the other {3 - sum(won)}" in capsys.readouterr().out
