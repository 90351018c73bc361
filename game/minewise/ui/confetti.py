"""A win's confetti."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import pygame

_GRAVITY = 2.6  # In window heights a second, each second.


@dataclass
class _Piece:
    x: float
    y: float
    dx: float
    dy: float
    spin: float
    colour: int


class Confetti:
    def __init__(self) -> None:
        self.pieces: list[_Piece] = []
        self._random = Random()

    def throw(self, count: int, height: float) -> None:
        """From both bottom corners, up to `height` of the window."""
        spread = self._random.uniform
        speed = (2 * _GRAVITY * height) ** 0.5
        self.pieces = [
            _Piece(
                n % 2,
                1,
                spread(0.05, 0.7) * (-1) ** n,
                -speed * spread(0.55, 1),
                spread(0, 9),
                n // 2,
            )
            for n in range(count)
        ]

    def update(self, seconds: float) -> None:
        for piece in self.pieces:
            piece.dy += _GRAVITY * seconds
            piece.x += piece.dx * seconds
            piece.y += piece.dy * seconds
            piece.spin += 9 * seconds
        self.pieces = [piece for piece in self.pieces if piece.y <= 1]

    def draw(self, surface: pygame.Surface, size: int, colours: Sequence[str]) -> None:
        width, height = surface.get_size()
        for piece in self.pieces:
            centre = pygame.Vector2(piece.x * width, piece.y * height)
            long = pygame.Vector2(size, 0).rotate_rad(piece.spin)
            short = long.rotate(90) * (0.2 + 0.4 * (piece.spin % 2 - 1) ** 2)
            corners = [
                centre + long + short,
                centre + long - short,
                centre - long - short,
                centre - long + short,
            ]
            pygame.draw.polygon(surface, colours[piece.colour % len(colours)], corners)
