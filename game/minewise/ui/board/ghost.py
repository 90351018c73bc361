"""A replay's pointer and clicks, drawn over the board."""

from functools import lru_cache

import pygame

from minewise.session.hand import Ghost, MouseButton
from minewise.ui.board.camera import Camera
from minewise.ui.sprites import blit_centred, sprite
from minewise.ui.theme import Theme


def draw_ghost(surface: pygame.Surface, camera: Camera, theme: Theme, ghost: Ghost) -> None:
    for square, button, wasted, age in ghost.rings:
        blit_centred(surface, _ring(theme, camera.size, button, wasted, age), camera.rect_of(square).center)
    if ghost.pointer:
        place = _pointer_rect(camera, ghost.pointer)
        surface.blit(sprite("marks/pointer", place.w), place)


def ghost_area(camera: Camera, ghost: Ghost) -> pygame.Rect:
    """All that `draw_ghost` touches."""
    areas = [camera.rect_of(ring.square).inflate(camera.size, camera.size) for ring in ghost.rings]
    if ghost.pointer:
        areas.append(_pointer_rect(camera, ghost.pointer))
    return areas[0].unionall(areas) if areas else pygame.Rect(camera.board.topleft, (0, 0))


def _pointer_rect(camera: Camera, pointer: tuple[float, float]) -> pygame.Rect:
    x, y = pointer if camera.turned else pointer[::-1]
    board, side = camera.board, max(camera.size, 20)
    return pygame.Rect(
        board.x + x * camera.size - side // 12, board.y + y * camera.size - side // 12, side, side
    )


@lru_cache(maxsize=96)
def _ring(theme: Theme, size: int, button: MouseButton, wasted: bool, age: float) -> pygame.Surface:
    """Each button has its own shape, and a click that did nothing is crossed out."""
    side = round(size * (1.2 + 0.6 * age))
    image = sprite(f"marks/click-{button}", side, tint=theme.bad if wasted else theme.highlight).copy()
    if wasted:
        blit_centred(image, sprite("marks/cross", size * 2 // 3), image.get_rect().center)
    image.set_alpha(round(255 * (1 - 0.8 * age)))
    return image
