from collections import Counter
from itertools import combinations

import pytest

import brute_force
import minewise
from minewise.base.jobs import finish
from minewise.engine.grid import turned, turned_square
from minewise.skills import PATTERNS
from minewise.solver import work
from minewise.solver.advice import advice_job
from minewise.solver.hints import explain_job, hint_job
from minewise.solver.odds import certain_job, without_flags
from minewise.solver.proofs import hard
from shared_data import needs_shared, read_jsonl


def assert_proved(position, mines, hint):
    total = mines if hint.pattern == "count" else None
    assert position[hint.square[0]][hint.square[1]] in ".?"
    assert brute_force.proves(position, hint.clues, hint.square, hint.action == "flag", total)


def assert_minimal(position, mines, hint):
    assert_proved(position, mines, hint)
    total = mines if hint.pattern == "count" else None
    for fewer in combinations(hint.clues, len(hint.clues) - 1) if hint.clues else ():
        assert not brute_force.proves(position, fewer, hint.square, hint.action == "flag", total)


def some_numbers_decide(position, how_many):
    return any(
        brute_force.proves(position, clues, square, mine)
        for clues in combinations(brute_force.squares(position, "012345678"), how_many)
        for group, _ in brute_force.rules(position, clues)
        for square in group
        for mine in (True, False)
    )


def test_there_is_a_minimal_hint_exactly_when_a_square_is_certain():
    seen = Counter()
    for seed in range(600):
        position, mines = brute_force.random_position(seed)
        hint = minewise.hint(position, mines)
        assert bool(hint) == bool({0, 1} & set(brute_force.odds(position, mines).values()))
        seen[hint and hint.pattern] += 1
        if hint:
            assert_minimal(position, mines, hint)
            tier = PATTERNS[hint.pattern].tier
            assert (tier == 0) == some_numbers_decide(position, 1)
            assert tier < 2 or not some_numbers_decide(position, 2)
            if hint.pattern == "count":
                assert not some_numbers_decide(position, len(brute_force.squares(position, "012345678")))
    assert {None, "all-safe", "all-mines", "1-1", "chain", "count"} <= seen.keys()


def test_hints_stay_right_and_minimal_through_tangled_games():
    seen = Counter()
    for seed in range(120):
        position, total, mines = brute_force.scattered(
            9, 9, 0.2 + seed % 4 * 0.07, 0.25 + seed % 3 * 0.1, seed
        )
        while hint := minewise.hint(position, total):
            assert (hint.square in mines) == (hint.action == "flag")
            if PATTERNS[hint.pattern].tier > 1 and len(hint.clues) < 8:
                seen[hint.pattern] += 1
                assert_minimal(position, total, hint)
            position = brute_force.played(position, hint, mines)
        assert not any(finish(certain_job(position, total)))
    assert {"chain", "suppose", "count"} <= seen.keys()


@needs_shared
def test_hints_match_a_separate_solver():
    for case in read_jsonl("positions.jsonl"):
        if case["p"]:
            position, mines = case["rows"], case["mines"]
            chances = {(r, c): case["p"][r][c] for r, c in brute_force.squares(position, ".?")}
            hint = minewise.hint(position, mines)
            assert bool(hint) == bool({0, 1} & set(chances.values())), case["id"]
            if hint:
                assert chances[hint.square] == (hint.action == "flag")
                assert_minimal(position, mines, hint)


def test_every_certain_square_can_be_explained():
    for seed in range(150):
        position, mines = brute_force.random_position(seed)
        for square, chance in brute_force.odds(position, mines).items():
            hint = finish(explain_job(position, mines, square))
            assert bool(hint) == (chance in (0, 1))
            if hint:
                assert (hint.square, hint.action) == (square, "flag" if chance else "reveal")
                assert_proved(position, mines, hint)


# A pattern, a picture, and the move that it teaches, on any of these squares.
SHAPES = [
    ("all-safe", "*.*.* ..... F.... o....", "reveal", [(2, 1), (3, 1)]),
    ("all-mines", "*.*.* ..... **... o*...", "flag", [(2, 0), (2, 1), (3, 1)]),
    ("1-1", "*.*.* ..... *..*. ooooo", "reveal", [(2, 2)]),
    ("1-2", "*.*.* ..... .*.*. FooFF FFFFF", "flag", [(2, 3)]),
    ("1-4", "*.*.* ..... *.... *oo.. **... .....", "flag", [(2, 0), (3, 0), (4, 0)]),
    ("overlap", "*.*.* ..... FF*.. Fo.o. FF.FF", "reveal", [(2, 3), (2, 4), (3, 4)]),
    ("1-2-1", "*.*.* ..... .*.*. .ooo.", "flag", [(2, 1), (2, 3)]),
    ("1-2-1", "*.*.* ..... .*.*. ooooo", "flag", [(2, 1), (2, 3)]),
    ("1-2-1", "*.*.* ..... .*.*. FoooF FoooF", "flag", [(2, 1), (2, 3)]),
    ("1-2-2-1", "*.*.*. ...... ..**.. .oooo.", "flag", [(2, 2), (2, 3)]),
    ("1-2-2-1", "*.*.*. ...... ..**.. FooooF FooooF", "flag", [(2, 2), (2, 3)]),
    ("hole", "*.*.* ..... .*o.. FFoFF FFFFF", "reveal", [(1, 1), (1, 2), (1, 3)]),
    ("triangle", "*.*.* F*... Foo.. FF... FFF..", "reveal", [(1, 3), (2, 3), (3, 3)]),
    ("1-3-1 corner", "**..*. *ooo*. .ooo.. .ooo.. *..**. *.*.*.", "flag", [(0, 0)]),
    ("1-3-1 corner", "*.*.* ..... **... .ooF. *ooF. .FFF.", "flag", [(2, 0)]),
    ("2-2-2 corner", "*.*.* ..... ..**. .ooF. *ooF. *FFF.", "reveal", [(2, 0)]),
]


@pytest.mark.parametrize(("pattern", "picture", "action", "squares"), SHAPES)
def test_patterns_are_named_in_every_rotation_and_mirror_image(pattern, picture, action, squares):
    position, mines = brute_force.drawn(picture)
    size = len(position), len(position[0])
    for way in range(8):
        hint = minewise.hint(turned(position, way), mines)
        assert (hint.pattern, hint.action) == (pattern, action)
        assert hint.square in [turned_square(square, *size, way) for square in squares]
        assert_minimal(turned(position, way), mines, hint)


def test_the_last_beat_of_a_1_2_1_shows_all_three_numbers():
    hint = minewise.hint(*brute_force.drawn("*.*.* ..... .*.*. FoooF FoooF"))
    assert len(hint.beats) == 3
    assert {(3, 1), (3, 2), (3, 3)} <= set(hint.beats[-1].squares)
    assert "1-2-1" not in hint.summary  # The board shows 3-2-3.


def test_the_middle_of_a_1_2_1_is_explained_by_that_pattern():
    position, mines = brute_force.drawn("*.*.* ..... .*.*. .ooo.")
    hint = finish(explain_job(position, mines, (2, 2)))
    assert (hint.pattern, hint.action, hint.clues) == ("1-2-1", "reveal", ((3, 1), (3, 2), (3, 3)))


def test_easiest_comes_before_nearest_and_nearest_decides_among_equals():
    two_patterns = "*.*.*...*.*.* ............. .*.*.....*.*. .ooo.....ooo."
    position, mines = brute_force.drawn(two_patterns)
    assert finish(hint_job(position, mines, (3, 0))).square == (2, 1)
    assert finish(hint_job(position, mines, (3, 12))).square == (2, 11)
    position, mines = brute_force.drawn(two_patterns.replace("*.*.*", "Fo..*", 1))
    hint = finish(hint_job(position, mines, (3, 12)))
    assert (hint.pattern, hint.square) == ("all-safe", (1, 2))


def test_the_count_finds_a_safe_square_far_from_any_number():
    hint = minewise.hint([".1.", "...", "...", "..."], 1)
    assert (hint.pattern, hint.action, hint.clues) == ("count", "reveal", ((0, 1),))
    assert hint.square[0] > 1
    assert [(beat.text, beat.tally) for beat in hint.beats] == [
        ("This 1 needs one mine from these five squares. That is the last mine left.", (1, (0,))),
        ("No mine is left over. So every other covered square is safe.", (1, (0,))),
    ]


def test_the_count_finds_mines_behind_a_wall_of_flags():
    hint = minewise.hint([".3F.", ".3F."], 5)
    assert (hint.pattern, hint.action, hint.square[1], len(hint.clues)) == ("count", "flag", 3, 1)


@pytest.mark.parametrize(
    ("rows", "mines"), [("1.. 2.1 ...", 2), ("2.1.. ....1", 3), ("2.2.2 ..... ..2..", 4)]
)
def test_among_equals_it_prefers_a_proof_that_the_counter_cannot_shorten(rows, mines):
    hint = minewise.hint(rows.split(), mines)
    for fewer in combinations(hint.clues, len(hint.clues) - 1):
        assert not brute_force.proves(rows.split(), fewer, hint.square, hint.action == "flag", mines)


def test_a_count_on_a_board_without_flags_starts_from_the_proved_mines():
    position, mines = brute_force.drawn(
        "ooooooooooooo oFooFooFooFoo ooooooooooooo oooooooooooFF oooooooooooF."
    )
    hint = finish(explain_job(without_flags(position), mines, (4, 12)))
    assert hint.pattern == "count"
    assert [len(mark.squares) for mark in hint.beats[0].marks if mark.role == "mine"] == [7]
    assert len(hint.beats) == 2


def test_a_supposition_is_followed_a_step_at_a_time_to_the_number_it_breaks():
    position, mines = brute_force.drawn("FFFFoF *.o.*F FFF*.o FFFoFF")
    hint = minewise.hint(position, mines)
    first, *_, broken, _, last = hint.beats
    assert hint.pattern == "suppose"
    assert first.text.startswith("Suppose this square")
    assert any(mark.role == "clash" and mark.squares[0] in hint.clues for mark in broken.marks)
    assert [(mark.role, mark.squares) for mark in last.marks if mark.role != "lit"] == [
        ("mine" if hint.action == "flag" else "safe", (hint.square,))
    ]


def test_a_proof_too_long_to_show_says_so_and_keeps_its_clues(monkeypatch):
    monkeypatch.setattr(hard, "LONGEST", 1)
    hint = minewise.hint([".1.", "...", "...", "..."], 1)
    assert hint.clues == ((0, 1),)
    assert "too many ways to show" in hint.text


def test_a_position_past_the_limit_with_no_short_proof_is_too_hard(monkeypatch):
    monkeypatch.setattr(work, "MEMORY_LIMIT", 200_000)
    # Every other square of every other row is a 4, which decides nothing.
    position = ["." * 41, ".4" * 20 + "."] * 20 + ["." * 41]
    with pytest.raises(minewise.TooHard):
        minewise.hint(position, 640)
    advice = finish(advice_job(position, 640))
    assert (advice.kind, advice.move) == ("too_hard", None)
