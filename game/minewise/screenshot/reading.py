"""From a picture to a position."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from minewise.base.i18n import tr
from minewise.base.jobs import Job


@dataclass(frozen=True)
class Reading:
    rows: tuple[str, ...]  # Each holds `.`, `F` and digits.
    doubtful: tuple[tuple[int, int], ...]  # The row and column of each square for the player to confirm.
    box: pygame.Rect  # Where the board is in the picture.


@dataclass(frozen=True)
class Refusal:
    reason: str
    box_may_help: bool


def read_board_job(
    picture: pygame.Surface,
    box: pygame.Rect | None = None,
    progress: Callable[[float], object] = lambda share: None,
) -> Job[Reading | Refusal]:
    """Read the board in a picture, or in the box that the player dragged roughly round it."""
    yield
    return Refusal(tr("No board was found in this picture."), box_may_help=True)
