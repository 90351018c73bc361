import random

import brute_force
import minewise
from minewise.base.jobs import finish
from minewise.engine.grid import Setup
from minewise.engine.moves import Move
from minewise.solver.advice import advice_job, overlay_job
from minewise.solver.odds import without_flags
from minewise.solver.pencil import check_pencil


def advise(position, mines, near=None):
    return finish(advice_job(position, mines, near))


def marked(advice, role):
    beats = (advice.look, *advice.beats)
    return {square for beat in beats for mark in beat.marks if mark.role == role for square in mark.squares}


def test_the_first_press_shows_where_to_look_and_not_the_answer():
    advice = advise(*brute_force.drawn("*.*.* ..... *..*. ooooo"))
    assert (advice.kind, advice.move, advice.pattern) == ("certain", Move("reveal", 2, 2), "1-1")
    assert [(mark.role, mark.squares) for mark in advice.look.marks if mark.role != "lit"] == [
        ("look", ((3, 0), (3, 1)))
    ]
    assert "c3" not in advice.look.text


def test_with_nothing_safe_it_offers_the_engines_guess_with_its_risk():
    position = ["1...", "....", "...."]
    advice, guess = advise(position, 2), minewise.guess(position, 2)
    assert (advice.kind, advice.pattern, advice.move.square) == ("guess", None, guess.square)
    assert advice.beats[-1].text == "No square is safer than this one."
    assert [mark.label for mark in advice.beats[-1].marks if mark.role == "odds"] == ["33%", "12%"]
    assert "12%" in advice.beats[-1].spoken


def test_before_the_first_reveal_it_offers_the_centre():
    advice = advise(["." * 9] * 9, 10)
    assert advice.move == Move("reveal", 4, 4)
    assert "always safe" in advice.beats[0].text


def test_a_won_board_has_no_move():
    assert advise(["F1", "11"], 1).move is None


def test_a_flag_that_the_hint_leans_on_is_doubted_unless_the_numbers_prove_it():
    unproved = advise(["F1..", "....", "...F"], 3)
    assert marked(unproved, "doubt") == {(0, 0)}
    assert "a1" in unproved.look.spoken
    proved = advise(["1F1.", "111.", "...."], 1)
    assert (proved.kind, marked(proved, "doubt")) == ("certain", set())


def test_contradictory_flags_show_the_number_that_they_break():
    advice = advise(["F1F.", "....", "..1."], 3)
    assert (advice.kind, marked(advice, "clash")) == ("clash", {(0, 1)})
    assert marked(advice, "doubt") == {(0, 0), (0, 2)}
    assert "has two flags. That is too many!" in advice.beats[0].text


def test_numbers_that_clash_only_together_are_shown_together_and_the_wrong_flag_comes_off():
    advice = advise([".....", "..F..", ".121."], 4)
    assert advice.kind == "clash"
    assert marked(advice, "clash") == {(2, 1), (2, 2), (2, 3)}
    assert advice.move == Move("flag", 1, 2)
    assert marked(advice, "if_safe") and not marked(
        advice, "safe"
    )  # What follows from a wrong flag is no fact.


def test_too_many_flags_clash_with_the_counter():
    advice = advise(["1.F", "..F"], 2)
    assert advice.kind == "clash"
    assert "counter" in advice.look.text


def test_impossible_numbers_blame_no_flag():
    advice = advise(["3.", "1F"], 3)
    assert (advice.kind, advice.move) == ("clash", None)
    assert not finish(overlay_job(["3.", "1F"], 3)).complete


def test_any_clash_is_minimal_and_takes_off_an_unproved_flag():
    clashes = 0
    for seed in range(400):
        position, mines = brute_force.random_position(seed)
        rng = random.Random(seed)
        position = ["".join("F" if s == "." and rng.random() < 0.2 else s for s in row) for row in position]
        advice = advise(position, mines)
        assert (advice.kind == "clash") == (brute_force.odds(position, mines) is None)
        if advice.kind == "clash":
            clashes += 1
            assert position[advice.move.row][advice.move.col] == "F"
            assert brute_force.odds(without_flags(position), mines)[advice.move.square] < 1
            numbers = marked(advice, "clash")
            total = mines if "counter" in advice.look.text else None
            assert not brute_force.fits(position, numbers, total)
            assert all(brute_force.fits(position, numbers - {number}, total) for number in numbers)
    assert clashes > 100


def test_following_advice_recovers_from_a_wrong_flag():
    game = minewise.Game.from_setup(Setup((".*.*.", "....."), ("..F..", "11211")))
    for _ in range(10):
        if not game.finished:
            game.play(advise(game.position(), 2).move)
    assert game.status == "won"


def test_pencil_marks_satisfy_and_break_numbers():
    position = [".....", "11211"]
    assert check_pencil(position, {(0, 2): True}) == {(1, 1): True, (1, 3): True}
    assert check_pencil(position, {(0, 1): True, (0, 2): True}) == {
        (1, 0): True,
        (1, 1): False,
        (1, 2): True,
        (1, 3): True,
    }
    assert check_pencil(position, {(0, 1): False, (0, 3): False}) == {(1, 2): False}


def test_pencil_marks_count_flags_and_can_overrule_one():
    position = ["F..", "121"]
    assert check_pencil(position, {(0, 2): True}) == {(1, 1): True, (1, 2): True}
    assert check_pencil(position, {(0, 0): False, (0, 1): False}) == {(1, 0): False, (1, 1): False}
    assert check_pencil(position, {(1, 1): True}) == {}
