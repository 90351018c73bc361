"""Minewise, a Minesweeper that teaches. `docs/interface.md` describes these names."""

from typing import TYPE_CHECKING

from minewise.base.version import __version__ as __version__
from minewise.engine.bbbv import bbbv
from minewise.engine.game import Game
from minewise.solver.errors import Contradiction, TooHard

__all__ = [
    "Contradiction",
    "FairGame",
    "Game",
    "Hint",
    "TooHard",
    "bbbv",
    "deal",
    "guess",
    "hint",
    "probabilities",
]

if TYPE_CHECKING:
    from minewise.api import deal, guess, hint, probabilities
    from minewise.session.fair import FairGame
    from minewise.solver.hints import Hint
else:
    # The solver loads at its first use, so that the menu does not wait for it.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'minewise' has no attribute {name!r}")
        from minewise import api

        globals()[name] = value = getattr(api, name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
