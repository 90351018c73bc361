"""A few squares of a lesson's board, as its picture on the map."""

from functools import lru_cache

import pygame

from minewise.coach.lessons.model import Lesson
from minewise.engine.grid import Setup
from minewise.ui.board.tiles import tiles_at
from minewise.ui.theme import Theme

_SIDE = 3


def glimpse(lesson: Lesson) -> tuple[str, ...]:
    """Cut out the squares that the first drawn board points at, or none if every board is dealt."""
    for board in lesson.boards:
        if isinstance(board.start, Setup):
            position = board.start.position
            pointed = next(
                (step.show or step.goal.squares for step in board.steps if step.show or step.goal.squares), ()
            )
            squares = (
                pointed[:3]
                or [(row, line.index(".")) for row, line in enumerate(position) if "." in line][:1]
            )
            top = _start([row for row, _ in squares], len(position))
            left = _start([col for _, col in squares], len(position[0]))
            return tuple(line[left : left + _SIDE] for line in position[top : top + _SIDE])
    return ()


@lru_cache(maxsize=64)
def round_picture(rows: tuple[str, ...], theme: Theme, side: int) -> pygame.Surface:
    size = -(-side // _SIDE)
    squares, tiles = pygame.Surface((side, side), pygame.SRCALPHA), tiles_at(theme, size)
    for y, line in enumerate(rows):
        for x, shown in enumerate(line.encode()):
            squares.blit(tiles[shown], (x * size, y * size))
    disc = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.aacircle(disc, "white", disc.get_rect().center, side // 2 - 1)
    squares.blit(disc, (0, 0), special_flags=pygame.BLEND_RGBA_MIN)
    return squares


def _start(places: list[int], size: int) -> int:
    middle = sum(places) / len(places) if places else 0
    return max(0, min(round(middle - (_SIDE - 1) / 2), size - _SIDE))
