from minewise import Game
from minewise.engine.moves import Move

WALL = ["...*.", ".....", "...*."]


def test_a_tried_loss_shows_one_mine_and_leaves_the_history_alone():
    game = Game.from_layout(WALL)
    game.reveal(0, 0)
    game.flag(1, 4)
    game.undo()
    before = game.position(), game.history
    game.try_move(Move("reveal", 0, 3))
    assert (game.status, "".join(game.position()).count("*"), game.moves_made) == ("lost", 1, 1)
    game.take_back()
    assert (game.position(), game.history, game.status) == (*before, "playing")
    game.redo()
    assert game.last_step.move == Move("flag", 1, 4)


def test_any_other_change_takes_a_tried_move_back():
    game = Game.from_layout(WALL)
    game.try_move(Move("reveal", 0, 3), all_mines=True)
    assert "".join(game.position()).count("*") == 2
    game.flag(0, 3)
    assert (game.position()[0], game.on_trial, game.mines_left) == ("...F.", None, 1)
