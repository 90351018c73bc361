"""A few squares of a lesson's board, as its picture on the map."""

import pygame

from minewise.coach.lessons.model import Lesson
from minewise.engine.grid import Setup
from minewise.ui.board.tiles import tiles_at
from minewise.ui.look import Look

_SIDE = 3


def glimpse(lesson: Lesson) -> list[str]:
    """From the first drawn board, around what its steps point at. Empty where every board is dealt."""
    for board in lesson.boards:
        if isinstance(board.start, Setup):
            position = board.start.position
            pointed = next(
                (step.show or step.squares for step in board.steps if step.show or step.squares), ()
            )
            squares = (
                pointed[:3]
                or [(row, line.index(".")) for row, line in enumerate(position) if "." in line][:1]
            )
            top = _start([row for row, _ in squares], len(position))
            left = _start([col for _, col in squares], len(position[0]))
            return [line[left : left + _SIDE] for line in position[top : top + _SIDE]]
    return []


def draw_glimpse(surface: pygame.Surface, rect: pygame.Rect, look: Look, rows: list[str]) -> None:
    size = max(1, rect.w // _SIDE)
    board = pygame.Rect(0, 0, size * len(rows[0]), size * len(rows)).move_to(center=rect.center)
    tiles = tiles_at(look.theme, size)
    for y, line in enumerate(rows):
        for x, shown in enumerate(line.encode()):
            surface.blit(tiles[shown], (board.x + x * size, board.y + y * size))


def _start(places: list[int], size: int) -> int:
    middle = sum(places) / len(places) if places else 0
    return max(0, min(round(middle - (_SIDE - 1) / 2), size - _SIDE))
