"""Boards and questions that the scene tests share."""

import pygame

from minewise.engine.grid import Setup
from minewise.engine.levels import Level, NumberedBoard
from minewise.storage.store import Store

DEVICES = ["mouse", "keyboard", "touch"]
# One opening on the left, and a column that the mines wall off.
WALL = ("...*.", ".....", "...*.")


def practise(game, layout=WALL, position=None):
    game.go("practice", setup=Setup(layout, position or tuple("." * len(row) for row in layout)))
    return game


def begin(game, level="beginner", number=1, opening=(4, 4), **choices):
    """A game that counts, with its first reveal made."""
    game.go("play", board=NumberedBoard(Level.parse(level), number, **choices))
    if opening:
        game.play("reveal", *opening)
    return game


def position(game):
    return game.board.game.position()


def covered(game, under):
    """The covered squares that hide `*` or `.`."""
    board = game.board.game
    squares = ((row, col) for row in range(board.rows) for col in range(board.cols))
    return [
        (row, col) for row, col in squares if board.layout[row][col] == under and board.at((row, col)) == "."
    ]


def work_at(game):
    """Enough play that leaving the game would be a loss."""
    game.wait(30)
    game.play("reveal", *covered(game, ".")[0])
    return game


def lose(game):
    game.play("reveal", *covered(game, "*")[0])


def records(game):
    """As another program would read them from the disk."""
    return Store(game.home).records.games()


def stored_bytes(home, *left_out):
    files = (path for path in home.rglob("*") if path.is_file() and path.name not in left_out)
    return {path.relative_to(home).as_posix(): path.read_bytes() for path in files}


def pixels(game, rect):
    return pygame.image.tobytes(game.host.surface().subsurface(rect), "RGB")


def photograph(game, path):
    """Save a screenshot of a Beginner board in Practice, and return its position. The menu is left open."""
    game.go("practice", board=NumberedBoard(Level.parse("beginner"), 5, no_guess=True))
    game.play("reveal", 4, 4)
    game.wait(2)
    game.screenshot(path)
    shown = position(game)
    game.app.scenes.back()
    game.settle()
    return shown
