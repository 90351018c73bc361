"""What if, second losses, Practice, Learning Mode and the forms, as a player meets them."""

import pytest

import minewise
from playing import begin, covered, lose, position, practise, stored_bytes


def in_what_if(launch):
    game = begin(launch())
    marked = covered(game, "*")[-2:]
    game.keys("i")
    for square in marked:
        game.play("flag", *square)
    return game, marked


@pytest.mark.parametrize("undo", [lambda game: game.keys("z"), lambda game: game.press("undo")])
def test_undo_during_what_if_takes_back_pencil_marks_and_never_a_move(launch, undo):
    game, marked = in_what_if(launch)
    undo(game)
    assert list(game.scene.controller.pencil.supposed) == marked[:1]
    undo(game)
    undo(game)
    assert game.board.game.moves_made == 1 and not game.scene.session.assisted
    assert not game.find("undo").enabled


@pytest.mark.parametrize("key, moves", [("escape", 1), ("h", 2)])
def test_pencil_marks_survive_a_hint(launch, key, moves):
    game, marked = in_what_if(launch)
    game.keys("h")
    for _ in range(20):
        if game.scene.hints.shown:
            game.keys(key)
    drawn = [square for mark in game.board.decorations.marks for square in mark.squares]
    assert set(marked) <= set(drawn) and game.board.game.moves_made == moves and game.find("pencil:done")


def test_a_second_loss_shows_its_own_time(launch):
    game = begin(launch())
    game.wait(5)
    lose(game)
    game.keys("z")
    game.wait(20)
    lose(game)
    assert "\n25." in game.text()


def test_choices_in_practice_change_nothing_outside_it(launch):
    game = launch()
    game.press("practice")
    before = game.services.settings, stored_bytes(game.home)
    for key in ("logic:no-guess", "rows:more", "start"):
        game.press(key)
    assert game.scene.session.board.no_guess
    game.keys("1")
    assert game.scene.session.board.no_guess and (game.services.settings, stored_bytes(game.home)) == before


@pytest.mark.parametrize("way", [["escape"], ["back"], ["pause", "leave"]])
def test_leaving_practice_after_ten_moves_asks_first(launch, way):
    game = practise(launch())
    game.play("reveal", 0, 0)
    for _ in range(9):
        game.play("flag", 0, 3)
    for answer, route in (("no", "practice"), ("yes", "menu")):
        for key in way:
            game.keys(key) if key == "escape" else game.press(key)
        game.press(answer)
        assert game.route == route


@pytest.mark.parametrize("again", ["r", "z"])
@pytest.mark.parametrize("switched", ["before", "after"])
def test_learning_mode_shows_the_mines_of_a_board_begun_again(launch, again, switched):
    game = begin(launch())
    layout, under = game.board.game.layout, game.board.game.under
    game.keys(*[again] * (switched == "after"))
    game.press("options")
    game.press("learning_mode")
    game.keys("escape", *[again] * (switched == "before"))
    assert game.board.game.status == "ready" and game.board.decorations.under == under
    game.play("reveal", 4, 4)
    assert game.board.game.layout == layout


def test_the_shown_mines_survive_a_relaunch_and_the_first_reveal_is_still_safe(launch):
    game = begin(launch())
    under, mine = game.board.game.under, covered(game, "*")[0]
    game.press("options")
    game.press("learning_mode")
    game.keys("escape", "r")
    game = launch()
    game.press("continue")
    assert game.board.decorations.under == under
    game.play("reveal", *mine)
    moved = sum(
        (old == ord("*")) != (new == ord("*")) for old, new in zip(under, game.board.game.under, strict=True)
    )
    assert game.board.game.status == "playing" and moved == 2


def test_custom_keeps_its_mines_while_the_board_is_briefly_too_small(launch):
    game = launch()
    game.press("custom")
    for key in ["rows:less"] * 18 + ["rows:more"] * 18 + ["start"]:
        game.press(key)
    assert game.scene.session.board.level.name == "20x20/70"


def asked_after_a_bad_sweep(launch):
    game = practise(launch(), ("*...", "....", "...*"), (".1..", "11..", "...."))
    for square in ((2, 3), (1, 3)):
        game.play("flag", *square)
    game.wait(2)
    game.press("counter")
    game.wait(2)
    game.settle()
    game.press("verdict:find")
    assert game.scene.loss.asking
    return game


def test_the_counter_stays_red_during_the_question_after_a_loss(launch):
    game = asked_after_a_bad_sweep(launch)
    before = position(game)
    assert "reveal the rest" not in game.find("counter").spoken()
    game.press("counter")
    game.keys("m")
    assert game.scene.loss.asking and position(game) == before


def test_a_disabled_command_has_no_key(launch):
    game = asked_after_a_bad_sweep(launch)
    game.keys("o")
    assert game.board.decorations.odds is None and game.host.said[-1] == "Show the odds: not available now."


@pytest.mark.parametrize(
    "typed, words", [("", "Type a number first."), ("9" * 20, "That number is too large.")]
)
def test_a_bad_board_number_is_refused_in_plain_words(launch, typed, words):
    game = begin(launch())
    game.press("number")
    game.keys("backspace")
    game.type(typed)
    game.press("ok")
    assert words in game.text()


def test_undo_and_redo_return_nothing():
    game = minewise.Game.from_layout(["*.."])
    game.reveal(0, 1)
    assert (game.undo(), game.redo(), game.position()) == (None, None, [".1."])
