"""A big moment, which fills the window until any key or tap ends it."""

from collections.abc import Sequence
from math import cos, exp

import pygame

from minewise.base.i18n import tr
from minewise.scenes.shared.honours import Honour
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.scenes.shared.services import Services
from minewise.ui.confetti import Confetti
from minewise.ui.inputs import Input, Key, Pointer
from minewise.ui.sprites import blit_centred, sprite
from minewise.ui.theme import mix
from minewise.ui.widgets import Button, Card, Centred, Column, GridBox, Picture, Row, Sized, Text, Widget

# A press within this many seconds was aimed at the board, and does not end the occasion.
FOLLOW_THROUGH = 0.8
_POP_SECONDS = 0.7
_TRIUMPH_BURSTS = 5
_RAYS = 14


class Occasion(Dialog):
    """The celebration of new honours. The first is the headline, and any others are listed under it."""

    def __init__(self, services: Services, honours: Sequence[Honour], *, new_board: bool) -> None:
        """With `new_board`, the keys that deal a new board at an ending also work during the occasion."""
        self._services, self.honours, self._new_board = services, honours, new_board
        self.triumph = any(honour.sound == "triumph" for honour in honours)
        self._won_by_key = services.device == "keyboard"
        self.turned = 0.0  # The rays of a triumph turn by this many degrees.
        self.confetti = Confetti()  # The occasion has its own confetti, which falls behind the words.
        self._opened_at, self._pressed, self._bursts = services.clock(), False, 0
        services.sound("triumph" if self.triumph else honours[0].sound)

    @property
    def age(self) -> float:
        return self._services.clock() - self._opened_at

    def animate(self, seconds: float) -> bool:
        """Move the confetti on, and return whether anything is still moving."""
        if not self._services.look.motion:
            return False
        if not self.confetti.pieces and self._bursts < (_TRIUMPH_BURSTS if self.triumph else 1):
            self._bursts += 1
            self.confetti.throw(260 if self.triumph else 140, 1.0)
        moving = bool(self.confetti.pieces)
        self.confetti.update(seconds)
        self.turned += 8 * seconds * moving * self.triumph
        return moving

    def intercept(self, scene: Scene, event: Input) -> bool:
        settled = self.age >= FOLLOW_THROUGH
        if isinstance(event, Key) and event.down:
            # Space also reveals, so after a win by keyboard an early press may have been meant for the board.
            space = event.name == "space" and (settled or not self._won_by_key)
            deals = self._new_board and (event.action == "new" or space)
            if deals or settled or event.action == "back":
                scene.close_dialog()
            if deals:
                scene.handle(event)
        elif isinstance(event, Pointer) and event.phase == "down":
            self._pressed = settled
            if (face := self._face(scene)) and face.rect.collidepoint(event.pos):
                scene.close_dialog()
                scene.handle(event)
        elif isinstance(event, Pointer) and event.phase == "up" and self._pressed:
            scene.close_dialog()
        return True

    def framed(self, scene: Scene) -> Widget:
        services, look, face = self._services, self._services.look, self._face(scene)
        first, *others = self.honours
        title_size = look.size("title") * (7 if look.compact else 10 if self.triumph else 8) // 6
        go_on = Button(tr("Continue"), scene.close_dialog, key="occasion", size=look.size("button"))
        headline = Text(first.title, size=title_size, bold=True, ink="accent", align="centre")
        words = Column(
            Card(
                headline, Text(first.means, size=look.size("heading"), align="centre"), pad=look.margin, gap=4
            ),
            GridBox(*map(self._also, others), least=look.size("caption") * 11) if others else None,
            Centred(Sized(go_on, width=200)),
            gap=look.gap,
        )
        emblem = _Emblem(first.picture, 440 if self.triumph else 280, self)
        content: Widget
        if services.width > 1.5 * services.height and look.compact:
            content, width = Row(emblem, Centred(words, width=480, grow=2), gap=16), 840
        else:
            content, width = Column(emblem, words, gap=look.gap), 680
        return _Stage(Centred(content, width=round(width / look.text_scale)), emblem, face, self)

    def _face(self, scene: Scene) -> Widget | None:
        return scene.form.find("face") if self._new_board else None

    def _also(self, honour: Honour) -> Widget:
        look = self._services.look
        title = Text(honour.title, size=look.size("button" if look.compact else "bar"), bold=True)
        picture = Picture(honour.picture, 36 if look.compact else 64)
        return Card(Row(picture, Centred(title), gap=look.gap, align="centre"), pad=look.gap - 2, grow=1)


class _Emblem(Widget):
    """The headline's picture. It springs up, and takes what room the words leave."""

    grow = 1

    def __init__(self, picture: str, side: int, occasion: Occasion) -> None:
        self._picture, self._side, self._occasion = picture, side, occasion

    def height_for(self, width: int) -> int:
        return min(width, self.look.px(self._side))

    def draw(self, surface: pygame.Surface) -> None:
        image = sprite(self.look.theme.picture(self._picture), min(self.rect.h, self.height_for(self.rect.w)))
        if self.look.motion and (age := self._occasion.age) < _POP_SECONDS:
            image = pygame.transform.smoothscale_by(image, 1 - 0.9 * exp(-9 * age) * cos(11 * age))
        blit_centred(surface, image, self.rect.center)


class _Stage(Sized):
    """The rays that spread from the emblem over the whole window, with the game's face left above them."""

    ticks = True

    def __init__(self, content: Widget, emblem: Widget, face: Widget | None, occasion: Occasion) -> None:
        super().__init__(content, pad=12)
        self._emblem, self._face, self._occasion = emblem, face, occasion

    def place(self, rect: pygame.Rect) -> None:
        top = self._face.rect.bottom if self._face and self._face.rect.bottom < rect.h // 4 else 0
        super().place(pygame.Rect(rect.x, top, rect.w, rect.h - top))
        self.rect = rect

    def tick(self, seconds: float) -> bool:
        return self._occasion.animate(seconds)

    def draw(self, surface: pygame.Surface) -> None:
        theme, centre, occasion = self.look.theme, self._emblem.rect.center, self._occasion
        ground, reach = theme.background_low, pygame.Vector2(self.rect.w + self.rect.h, 0)
        light = theme.confetti[-1] if occasion.triumph else theme.keys["plain"].face
        ray_colour = mix(ground, light, min(theme.pattern, 0.2))
        surface.fill(ground, self.rect.clip(surface.get_clip()))
        for ray in range(_RAYS):
            edges = (centre + reach.rotate(occasion.turned + (ray + side) * 360 / _RAYS) for side in (0, 0.5))
            pygame.draw.polygon(surface, ray_colour, [centre, *edges])
        side = min(self._emblem.rect.h, self._emblem.height_for(self._emblem.rect.w))
        for ring in range(4):
            glow = mix(ground, light, 0.2 + 0.1 * ring)
            pygame.draw.aacircle(surface, glow, centre, side * (0.52 - 0.05 * ring))
        occasion.confetti.draw(surface, self.look.px(6), theme.confetti)
        if self._face:
            self._face.draw(surface)
