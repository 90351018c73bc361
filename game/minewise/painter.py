"""Drawing a frame, and only what has changed in it."""

import pygame

from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.ui.notes import draw_tip
from minewise.ui.sprites import dim

_FADE_SECONDS = 0.18


class Painter:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._still = pygame.Surface((0, 0))  # The scene without its live widgets.
        self._scene: Scene | None = None
        self._floating: object = None
        self._fading: pygame.Surface | None = None
        self._fade_left = 0.0

    def forget(self) -> None:
        """The window's pixels were lost."""
        self._floating = None

    def update(self, seconds: float) -> None:
        self._fade_left -= seconds
        if self._fade_left <= 0:
            self._fading = None

    def paint(self, scene: Scene, surface: pygame.Surface) -> pygame.Rect | None:
        """The area that was drawn, if any."""
        services, form, top = self._services, scene.form, scene.top_form
        if self._still.get_size() != surface.get_size():
            self._still, self._scene, self._fading = surface.copy(), None, None
        if scene is not self._scene:
            if self._scene and not services.settings.reduced_motion:
                self._fading, self._fade_left = surface.copy(), _FADE_SECONDS
            self._scene, form.dirty = scene, True
        changed = [placed for placed in form.live if placed.widget.changed()]
        tip = top.tip()
        moving = bool(self._fading or services.confetti.pieces)
        floating = scene.dialog, tip and (tip.tip, tip.rect), services.notices.waiting[:1], moving
        stale, scene.stale = scene.stale, []
        form.dirty |= bool(stale and any(floating))
        if form.dirty or top.dirty or moving or floating != self._floating or (changed and any(floating)):
            self._floating = floating
            self._paint_all(scene, surface)
            return surface.get_rect()
        if stale:
            self._still.set_clip(area := stale[0].unionall(stale))
            scene.draw_backdrop(self._still)
            form.draw(self._still, live=False)
            self._still.set_clip(None)
            surface.blit(self._still, area, area)
        for placed in changed:
            surface.set_clip(area := placed.visible())
            surface.blit(self._still, area, area)
            placed.widget.draw(surface)
        surface.set_clip(None)
        areas = stale + [placed.visible() for placed in changed]
        return areas[0].unionall(areas).clip(surface.get_rect()) if areas else None

    def _paint_all(self, scene: Scene, surface: pygame.Surface) -> None:
        services, form, look = self._services, scene.form, self._services.look
        if form.dirty:
            scene.draw_backdrop(self._still)
            form.draw(self._still, live=False)
        surface.blit(self._still, (0, 0))
        form.draw(surface, live=True)
        if scene.dialog:
            dim(surface, surface.get_rect())
            scene.dialog_form.draw(surface, live=False)
        form.dirty = scene.dialog_form.dirty = False
        services.confetti.draw(surface, look.px(6), look.theme.confetti)
        if tip := scene.top_form.tip():
            draw_tip(surface, look, tip.tip, tip.rect)
        services.notices.draw(surface, look, scene.notice_place())
        if self._fading:
            self._fading.set_alpha(round(200 * self._fade_left / _FADE_SECONDS))
            surface.blit(self._fading, (0, 0))
