"""A screenshot on the screen: beside its reading, or under the box that the player drags round its board."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from minewise.base.i18n import tr
from minewise.engine.grid import Square
from minewise.scenes.shared.dialogs import closing
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.ui.inputs import DIRECTIONS, Key, Point, Pointer
from minewise.ui.look import SMALL
from minewise.ui.sprites import dim, focus_ring, rounded_box
from minewise.ui.widgets import Button, Column, Text, Widget
from minewise.ui.widgets.rows import closable_heading

_SURROUND = 3  # This many squares' width of the picture is shown round its board, to take in the counter.
_KEY_STEPS = 50  # An arrow key crosses the picture in this many presses.


class PictureView(Widget):
    """A `part` of a picture, drawn as large as fits, with frames round some places in it."""

    grow = 1

    def __init__(self, picture: pygame.Surface, part: pygame.Rect) -> None:
        self.part, self.framed = part, list[pygame.Rect]()
        source = picture.subsurface(part)
        # Smooth scaling takes only full colour, and a PNG may have a palette.
        self._source = self._scaled = source if source.get_bitsize() >= 24 else source.convert(32)

    @property
    def shown(self) -> pygame.Rect:
        return self.part.fit(self.rect)

    def spoken(self) -> str:
        return tr("Your picture")

    def draw(self, surface: pygame.Surface) -> None:
        shown = self.shown
        if self._scaled.get_size() != shown.size:
            self._scaled = pygame.transform.smoothscale(self._source, shown.size)
        surface.blit(self._scaled, shown)
        self._draw_frames(surface)

    def _draw_frames(self, surface: pygame.Surface) -> None:
        theme, px = self.look.theme, self.look.px
        for place in map(self._on_screen, self.framed):
            rounded_box(surface, theme.shade, place.inflate(px(6), px(6)), px(4), px(4))
            rounded_box(surface, theme.highlight, place.inflate(px(4), px(4)), px(3), px(2))

    def _on_screen(self, place: pygame.Rect) -> pygame.Rect:
        scale, corner = self.shown.w / self.part.w, pygame.Vector2(place.topleft) - self.part.topleft
        return pygame.Rect(corner * scale + self.shown.topleft, pygame.Vector2(place.size) * scale)


class ReadPicture(PictureView):
    """The part of a picture whose `box` was read as a board of that `size`."""

    def __init__(self, picture: pygame.Surface, box: pygame.Rect, size: tuple[int, int]) -> None:
        self._box, self.size = box, size
        margin = 2 * _SURROUND * box.w // size[1]
        super().__init__(picture, box.inflate(margin // 3, margin).clip(picture.get_rect()))

    def frame(self, squares: tuple[Square, ...]) -> None:
        box, height, width = self._box, self._box.h / self.size[0], self._box.w / self.size[1]
        self.framed = [pygame.Rect(box.x + c * width, box.y + r * height, width, height) for r, c in squares]


class _BoxedPicture(PictureView):
    key = "box"
    focusable = takes_pointer = True
    height = 0

    def __init__(self, picture: pygame.Surface) -> None:
        super().__init__(picture, picture.get_rect())
        self.grow, self.box = 0, self.part.scale_by(0.8)
        self._corner: Point | None = None

    def spoken(self) -> str:
        return tr("Arrows move the box. With Shift, they change its size.")

    def height_for(self, width: int) -> int:
        return min(self.look.px(self.height), width * self.part.h // self.part.w + 1)

    def on_pointer(self, pointer: Pointer) -> None:
        x, y = (pygame.Vector2(pointer.pos) - self.shown.topleft) * self.part.w / max(self.shown.w, 1)
        if pointer.phase == "down":
            self._corner = round(x), round(y)
        elif self._corner:
            dragged = pygame.Rect(self._corner, (x - self._corner[0], y - self._corner[1]))
            dragged.normalize()
            self._take(dragged)
        if pointer.phase == "up":
            self.cancel()

    def cancel(self) -> None:
        self._corner = None

    def on_key(self, key: Key) -> bool:
        if key.action in DIRECTIONS:
            step = pygame.Vector2(DIRECTIONS[key.action]) * max(1, max(self.part.size) // _KEY_STEPS)
            resized = self.box.move_to(size=step + self.box.size)
            self._take(resized if key.shift else self.box.move(step).clamp(self.part))
        return key.action in DIRECTIONS

    def _take(self, box: pygame.Rect) -> None:
        """Take a dragged box, unless it is so thin that it was only a tap or a drag along a line."""
        if min(box.clip(self.part).size) * _KEY_STEPS >= min(self.part.size):
            self.box, self.attention.dirty = box.clip(self.part), True

    def _draw_frames(self, surface: pygame.Surface) -> None:
        self.framed, inside = [self.box], self._on_screen(self.box)
        dim(surface, self.shown)
        surface.blit(self._scaled, inside, inside.move(-self.shown.x, -self.shown.y))
        super()._draw_frames(surface)
        if self.focused:
            focus_ring(surface, self.shown, 0, self.look.px(3), self.look.theme.focus)


@dataclass(eq=False)
class BoxDialog(Dialog):
    picture: pygame.Surface
    reason: str
    read: Callable[[pygame.Rect], object]

    def __post_init__(self) -> None:
        self.width, self.focus, self._view = 960, "box", _BoxedPicture(self.picture)

    def build(self, scene: Scene) -> Widget:
        services, view = scene.services, self._view
        view.height = max(120, services.height - services.look.grown(224 if services.height < 480 else 280))
        how = view.spoken() if services.device == "keyboard" else tr("Drag a box round the board.")
        read = closing(scene, lambda: self.read(view.box))
        return Column(
            closable_heading(tr("Where is the board?"), scene.close_dialog),
            Text(f"{self.reason} {how}".strip(), size=SMALL),
            view,
            Button(tr("Read this box"), read, key="read", style="primary"),
        )

    def on_key(self, scene: Scene, key: Key) -> bool:
        if reads := key.action == "enter" and scene.dialog_form.focus is self._view:
            closing(scene, lambda: self.read(self._view.box))()
        return reads
