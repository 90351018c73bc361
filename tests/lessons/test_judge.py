"""How a learner's moves are judged, and what the coach says."""

from lesson_kit import TOSS_UP, WALL, attempt_at, move, press, square
from minewise.base.jobs import finish
from minewise.coach.lessons.controls import control_names, name_controls

FLAG_BOTH = "flag = 'b2 d2'"


def play(attempt, *moves):
    for words in moves:
        finish(attempt.controller.turn_job(move(words)))
    return attempt


def marked(attempt, *roles):
    return {at for mark in attempt.reply.beat.marks if mark.role in roles for at in mark.squares}


def test_a_goal_is_met_in_any_order():
    assert play(attempt_at(WALL, FLAG_BOTH), "flag d2", "flag b2").finished
    assert play(attempt_at(WALL, FLAG_BOTH), "flag b2", "flag d2").finished


def test_another_provable_move_stays():
    attempt = play(attempt_at(WALL, FLAG_BOTH), "reveal c2")
    assert (attempt.game.at(square("c2")), attempt.game.on_trial, len(attempt.stumbles)) == ("3", None, 0)
    assert attempt.reply.mood == "praise" and not attempt.finished


def test_a_mine_explodes_alone_is_explained_and_is_taken_back():
    attempt = attempt_at(WALL, "reveal = 'c2'")
    before = attempt.game.position()
    play(attempt, "reveal b2")
    assert attempt.game.status == "lost"
    assert "".join(attempt.game.position()).count("*") == 1
    assert (attempt.reply.mood, attempt.reply.beat.text) == ("mistake", "Boom! That was a mine.")
    press(attempt, "more")
    assert marked(attempt, "clue") and all(attempt.game.at(at).isdigit() for at in marked(attempt, "clue"))
    press(attempt, "back")
    assert (attempt.game.position(), attempt.game.can_redo, len(attempt.stumbles)) == (before, False, 1)


def test_the_authors_reply_comes_before_the_solvers():
    attempt = play(attempt_at(WALL, FLAG_BOTH + "\nwrong.c2 = 'Both 1s would be full.'"), "flag c2")
    assert press(attempt, "more").reply.beat.text == "Both 1s would be full."
    assert marked(attempt, "doubt") == {square("c2")}
    assert press(attempt, "more").reply.beat.clue


def test_a_lucky_guess_is_called_a_guess_and_taken_back():
    attempt = play(attempt_at(WALL, FLAG_BOTH), "reveal b1")
    assert attempt.reply.beat.text.startswith("Lucky! That guess risked 40%.")
    press(attempt, "back")
    assert attempt.game.at(square("b1")) == "."


def test_a_guess_is_pointed_to_the_certain_move_even_where_that_is_only_a_flag():
    for words in ("reveal e1", "flag e1"):
        attempt = play(attempt_at(". . 2 * ? *\n. . 3 * ? ?\n. . 2 * ? ?", "flag = 'd1 d2 d3'"), words)
        assert "There is no need to guess." in attempt.reply.beat.text
        assert press(attempt, "more").reply.beat.text.startswith("Look at this") and marked(attempt, "look")


def test_the_best_guess_is_accepted_while_a_plain_mine_is_still_unflagged():
    grid = TOSS_UP.replace("F F", "* *")
    assert play(attempt_at(grid, "do = 'move'\nguess = true"), "reveal a1").finished


def test_a_lucky_flag_is_a_guess_too():
    attempt = play(attempt_at(WALL, FLAG_BOTH), "flag a1")
    assert attempt.reply.mood == "guess" and attempt.game.on_trial


def test_a_lucky_guess_that_would_win_does_not_finish_the_board():
    attempt = play(attempt_at(TOSS_UP.replace("F F", "* *"), "flag = 'a3'"), "reveal a1")
    assert attempt.game.status == "won" and not attempt.finished


def test_a_fatal_chord_is_traced_to_its_flag():
    attempt = play(attempt_at(". 1 ! ? .\n. 1 * 1 .\n. 1 1 1 .", "win = true"), "chord b2")
    assert "This flag was wrong" in attempt.reply.beat.text
    assert marked(attempt, "doubt") == {square("c1")}


def test_a_provable_move_with_a_tool_that_the_step_leaves_out_stays_with_a_reminder():
    attempt = play(attempt_at(WALL, "do = 'next'", FLAG_BOTH + "\ntools = ['flag']"), "reveal c2")
    assert (attempt.game.at(square("c2")), attempt.game.on_trial, len(attempt.stumbles)) == ("3", None, 0)
    assert attempt.reply.beat.text == "That is right too."
    assert press(attempt, "more").reply.beat.text.startswith("This step is for flags.")
    assert not play(attempt_at(WALL, "do = 'move'\ntools = ['reveal']"), "flag b2").finished
    attempt = play(attempt_at(WALL, "win = true\ntools = ['flag', 'chord']"), "reveal c2")
    assert "This step is for chords." in attempt.reply.beats[1].text


def test_an_unproved_move_with_a_tool_that_the_step_leaves_out_is_refused_without_a_slip():
    attempt = play(attempt_at(WALL, FLAG_BOTH + "\ntools = ['flag']"), "reveal b2")
    assert (attempt.game.moves_made, len(attempt.stumbles)) == (0, 0)
    assert "This step is for flags" in attempt.reply.beat.text


def test_bad_luck_on_the_best_guess_costs_nothing():
    attempt = play(attempt_at(TOSS_UP, "reveal = 'a1 a2'\nguess = true"), "reveal a2")
    assert attempt.reply.mood == "unlucky"
    assert attempt.game.at(square("a2")) == "F"
    assert play(attempt, "reveal a1").finished and len(attempt.stumbles) == 0


def test_a_worse_guess_is_taken_back_with_what_it_cost():
    attempt = play(attempt_at("1 * ? ?\n? ? ? ?\n? ? * ?", "do = 'move'\nguess = true"), "reveal a2")
    assert attempt.reply.beat.text == "That square risks 33%. The framed one is a better guess, at 12%."
    assert play(attempt, "reveal d3").finished


def test_undo_and_redo_cross_steps():
    attempt = play(attempt_at(WALL, "flag = 'b2'", "flag = 'd2'", "reveal = 'c2'"), "flag b2", "flag d2")
    seen = []
    for control in ("undo", "undo", "undo", "redo", "redo", "restart", "redo"):
        press(attempt, control)
        seen.append(attempt.steps.index)
    assert seen == [1, 0, 0, 1, 2, 0, 0]


def test_a_hint_nudges_for_free_then_explains_then_plays():
    attempt = attempt_at(WALL, "flag = 'b2'\nhint = 'Start from the right.'")
    press(attempt, "hint")
    assert (attempt.reply.beat.text, len(attempt.stumbles)) == ("Start from the right.", 0)
    for _ in range(8):
        press(attempt, "hint")
    assert attempt.finished and len(attempt.stumbles) == 1


def test_a_hint_names_the_numbers_to_look_at_as_it_does_in_play():
    attempt = attempt_at("? * 1\n1 1 1", "flag = 'b1'")
    press(attempt, "hint")
    assert attempt.reply.beat.text.endswith("How many mines does it still need?")


def test_a_blank_square_is_never_called_a_0():
    attempt = attempt_at(". ! .\n. . .\n1 1 1\n1 F 1", "win = true")
    press(attempt, "hint")
    said = " ".join(beat.text for beat in attempt.reply.beats)
    assert "This blank square" in said and " 0 " not in said


def test_moves_beyond_par_are_noticed():
    def over_par(*moves):
        return play(attempt_at(WALL, "reveal = 'a2 c2'", board="par = 'reveal a2 c2'"), *moves).over_par

    assert not over_par("flag b2", "chord b3")
    assert over_par("flag b2", "reveal a2", "reveal c2")


def test_controls_are_named_for_the_device_and_the_keys_in_use():
    said = [
        name_controls("{Flag}, {as typed} {0}.", control_names(device, {"flag": "G"}))
        for device in ("mouse", "keyboard", "touch")
    ]
    assert said == [
        "Right-click it, {as typed} {0}.",
        "Press G on it, {as typed} {0}.",
        "Hold your finger on it, {as typed} {0}.",
    ]


def test_pressing_a_wrong_flag_again_takes_it_off_and_a_repeated_slip_counts_once():
    attempt = play(attempt_at(WALL, FLAG_BOTH), "flag c2", "flag c2")
    assert attempt.game.at(square("c2")) == "."
    assert len(play(attempt, "flag c2").stumbles) == 1


def test_squares_to_play_are_marked_apart_from_those_only_talked_about():
    attempt = attempt_at(WALL, "reveal = 'a2 c2'\nshow = 'b3 a2 b2 c2'")
    marks = {mark.role: mark.squares for mark in play(attempt, "reveal a2").instruction.beat.marks}
    assert square("b2") in marks.pop("lit")
    assert marks.pop("safe") == marks["look"]
    assert marks == {"clue": (square("b3"),), "zone": (square("b2"),), "look": (square("c2"),)}


def test_a_square_opened_during_a_step_is_not_ringed_as_one_of_its_numbers():
    attempt = attempt_at(WALL, "flag = 'd2'\nshow = 'c3 c2'", "flag = 'b2'\nshow = 'c2'")
    assert play(attempt, "reveal c2").instruction.beat.marks[0].squares == (square("c3"),)
    assert play(attempt, "flag d2").instruction.beat.marks[0][:2] == ("clue", (square("c2"),))


def test_a_right_move_needs_no_press_of_next_first_but_a_wrong_one_waits():
    attempt = play(attempt_at(WALL, "do = 'next'", "do = 'next'", FLAG_BOTH), "reveal b2")
    assert (attempt.steps.index, attempt.game.moves_made, attempt.reply.mood) == (0, 0, "note")
    assert (play(attempt, "flag b2").steps.index, attempt.game.moves_made) == (2, 1)
