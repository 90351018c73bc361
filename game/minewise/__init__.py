"""Minewise, a Minesweeper that teaches. `docs/interface.md` describes these names."""

from minewise.base.version import __version__ as __version__
from minewise.engine.bbbv import bbbv
from minewise.engine.game import Game

__all__ = ["Game", "bbbv"]
