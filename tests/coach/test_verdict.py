import re

import pytest

from coach.brute_force import judged
from coach.games import COIN_TOSS, ONE_TWO_ONE, careless, played, square
from minewise.base.jobs import finish
from minewise.coach.analysis.game import review_job
from minewise.engine.moves import Move
from minewise.session.replay import Replay, TimedMove

# a1 or b1 is a mine, and nothing will tell which. The numbers on the right have cleared e1 and g1.
TOSS_AND_A_SAFE_SQUARE = """
    * ? * * ? * ? *
    1 3 * * 3 1 2 1
    . 1 2 2 1 . . .
"""
# a1 or a2 is a mine, and the number under a3 will tell which.
FALSE_TOSS = """
    ? 1 . .
    * 2 1 .
    ? * 2 .
    ? * 2 .
    1 1 1 .
"""
# One mine among the three squares by the 1, and one among the twelve others.
LONE_ONE = """
    1 ? ? ?
    ? * ? ?
    ? ? ? ?
    ? ? ? *
"""
# Here the 1 is the safer neighbour: eight mines crowd the other twelve squares.
LONE_ONE_IN_A_MINEFIELD = """
    1 ? * *
    ? * * ?
    * ? * *
    ? * ? *
"""


def verdict(diagram, *moves):
    return finish(review_job(played(diagram, *moves))).verdict


def fatal_squares(found, replay):
    return [(row, col) for row, col in found.headline.squares if replay.layout[row][col] == "*"]


def marked(beats, role):
    return {spot for beat in beats for mark in beat.marks if mark.role == role for spot in mark.squares}


def test_a_provable_mine_comes_with_its_reason():
    found = verdict(ONE_TWO_ONE, "reveal b1")
    assert (found.kind, found.mistake, found.proof.pattern) == ("provable_mine", True, "1-2-1")
    assert found.line == "A mistake. The numbers proved that this square (b1) was a mine."
    assert square("b1") in marked(found.beats, "mine")


def test_a_sealed_50_50_is_no_mistake_even_while_a_square_is_safe():
    found = verdict(TOSS_AND_A_SAFE_SQUARE, "reveal a1")
    assert (found.kind, found.mistake) == ("bad_luck", False)
    assert found.line == "Bad luck. This square (a1) was a coin toss that no number could settle."


def test_a_loss_on_a_proved_mine_begins_with_that_square_on_the_board_as_it_was():
    diagram = """
        1 1 1 . .
        1 * 2 1 1
        ? ? ? * ?
    """
    found = verdict(diagram, "reveal d3")
    assert all(beat.squares[0] == square("d3") for beat in found.beats)
    assert found.beats[-1].spoken.endswith("(d3) is a mine.")
    assert found.position == ("11100", "1.211", ".....")


def test_a_guess_while_a_square_was_safe_names_that_square():
    found = verdict(FALSE_TOSS, "reveal a2")
    assert (found.kind, found.mistake) == ("needless_guess", True)
    assert "a4" in found.beats[-1].spoken and "a4" not in found.line
    assert square("a4") in marked(found.beats[-1:], "safe")


def test_a_forced_guess_that_was_not_the_best_shows_both_risks():
    found = verdict(LONE_ONE, "reveal b2")
    assert (found.kind, found.mistake) == ("poor_guess", True)
    assert found.line == "A poor guess. You had to guess, but this square (b2) was not the best bet."
    assert found.beats[-1].spoken == "This one (d2, 8%) was safer."
    assert [mark.label for mark in found.beats[-1].marks if mark.role == "odds"] == ["33%", "8%"]


@pytest.mark.parametrize(("diagram", "name", "risk"), [(COIN_TOSS, "a1", 1 / 2), (LONE_ONE, "d4", 1 / 12)])
def test_the_best_guess_is_bad_luck(diagram, name, risk):
    found = verdict(diagram, f"reveal {name}")
    assert (found.kind, found.mistake, found.risk) == ("bad_luck", False, pytest.approx(risk))


def test_a_loss_that_looks_careless_can_be_forced():
    beside_the_number = verdict(LONE_ONE_IN_A_MINEFIELD, "reveal b2")
    assert beside_the_number.kind == "bad_luck"
    assert verdict(LONE_ONE_IN_A_MINEFIELD, "reveal d4").kind == "poor_guess"
    chord_on_an_unproved_flag = verdict(COIN_TOSS, "flag b1", "chord a2")
    assert (chord_on_an_unproved_flag.kind, chord_on_an_unproved_flag.mistake) == ("bad_luck", False)


def test_flags_are_not_evidence():
    assert verdict(COIN_TOSS, "flag b1", "reveal a1").kind == "bad_luck"
    assert verdict(ONE_TWO_ONE, "flag a1", "flag c1", "reveal b1").proof.pattern == "1-2-1"


def test_the_hidden_mines_are_not_evidence():
    twin = """
        1 ? * ?
        ? * ? ?
        ? ? ? ?
        ? ? ? ?
    """
    assert verdict(twin, "reveal b2") == verdict(LONE_ONE, "reveal b2")


def test_a_fatal_chord_is_traced_to_the_wrong_flag_and_when_it_was_last_set():
    moves = "flag a1", "flag a1", 60, "flag a1", "flag d1", 5, "chord a2"
    found = verdict(ONE_TWO_ONE, *moves)
    assert (found.kind, found.flag) == ("provable_mine", (square("a1"), 3, 63_000, False))
    assert (
        found.line
        == "A mistake. This flag (a1, set at 1:03) was wrong, so the chord revealed this mine (b1)."
    )
    assert found.beats[0].text == "When you set this flag, the numbers already proved its square safe."


def test_a_flag_proved_wrong_only_later_says_so():
    diagram = """
        ? * ? ? *
        1 ? ? ? ?
        ? ? ? ? ?
    """
    found = verdict(diagram, "flag b2", "reveal a3", "chord a2")
    assert found.beats[0].text == "This flag was a guess. Later numbers proved its square safe."


def test_open_remaining_is_traced_like_a_chord():
    found = verdict(ONE_TWO_ONE, "flag b1", "flag e1", "sweep a1")
    assert (found.kind, found.flag.square, found.flag.ms) == ("provable_mine", square("e1"), 2000)


def test_a_reason_shows_the_known_mines_that_the_player_had_not_flagged():
    diagram = """
        1 1 1 . .
        1 * 2 1 1
        ? ? ? * ?
    """
    unflagged = verdict(diagram, "flag a3", "chord a2")
    assert square("b2") in marked(unflagged.beats, "known")
    assert "a mine (b2)" in unflagged.beats[1].spoken
    assert "a flag (b2)" in verdict(diagram, "flag b2", "reveal d3").beats[0].spoken


def test_a_mine_under_the_first_reveal_of_a_set_board_is_bad_luck():
    replay = Replay(("*.", ".."), (TimedMove(0, Move("reveal", 0, 0)),))
    assert finish(review_job(replay)).verdict.kind == "bad_luck"


def test_only_a_loss_has_a_verdict():
    assert verdict(COIN_TOSS, "reveal b1") is None
    assert verdict(COIN_TOSS, "flag a1") is None
    assert finish(review_job(Replay(("*.", ".."), ()))).verdict is None


def test_verdicts_agree_with_listing_every_layout():
    seen = set()
    for seed in range(200):
        replay = careless(seed, cols=4)
        game = replay.played()
        if game.status == "won":
            continue
        game.undo()
        fatal = replay.moves[-1].move
        kinds, risk = judged(game, fatal)
        found = finish(review_job(replay)).verdict
        assert (found.kind in kinds, found.risk) == (True, pytest.approx(float(risk))), seed
        assert found.position == tuple(game.position())
        assert found.beats and fatal_squares(found, replay)
        for beat in (found.headline, *found.beats):
            assert len(beat.text.split()) <= 16 and not re.search(r"[a-z]\d|[%≤≥/]", beat.text), beat
        if fatal.kind != "reveal":
            row, col = found.flag.square
            assert (game.at((row, col)), replay.layout[row][col]) == ("F", "."), seed
            assert replay.moves[found.flag.move] == (found.flag.ms, ("flag", row, col)), seed
        seen |= {fatal.kind, *(kinds if len(kinds) == 1 else ())}
    assert seen == {"provable_mine", "needless_guess", "poor_guess", "bad_luck", "reveal", "chord", "sweep"}


def test_a_hurried_click_on_a_plain_mine_is_called_a_slip_of_the_hand():
    diagram = """
        1 1 1 . .
        1 * 2 1 1
        ? ? ? * ?
    """
    hurried, slow = verdict(diagram, "reveal b2"), verdict(diagram, 3, "reveal b2")
    assert (hurried.kind, hurried.slip, slow.slip) == ("provable_mine", True, False)
    assert hurried.line == "A slip of the hand. The numbers proved that this square (b2) was a mine."
