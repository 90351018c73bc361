"""Drawing a frame, and only what has changed in it."""

import pygame

from minewise.base.i18n import tr
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.ui import text
from minewise.ui.damage import FormDamage, live_areas, merged
from minewise.ui.look import Look
from minewise.ui.notes import draw_tip
from minewise.ui.sprites import blit_centred, dim, rounded_box

_FADE_SECONDS = 0.18


def unsaved_tab(services: Services) -> pygame.Rect:
    """Return the place of the "Not saved" tab, which is an empty rectangle while all is well."""
    px = services.look.px
    beside_the_face = pygame.Rect(services.pixels[0] // 2 + px(28), -px(8), px(148), px(36))
    return beside_the_face if services.unsaved else pygame.Rect()


def _draw_unsaved_mark(surface: pygame.Surface, look: Look, tab: pygame.Rect) -> None:
    """Draw a red frame round the window, with its tab."""
    red = look.theme.keys["danger"]
    pygame.draw.rect(surface, red.face, surface.get_rect(), look.px(3))
    rounded_box(surface, red.face, tab, look.px(8))
    label = text.label(tr("Not saved. Why?"), look.px(12), red.label, True)
    blit_centred(surface, label, tab.clip(surface.get_rect()).center)


class Painter:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._still = pygame.Surface((0, 0))  # This surface holds the scene without its live widgets.
        self._scene: Scene | None = None
        self._setting: object = None  # While these two stay the same, only widgets can have changed.
        self._floating: object = None
        self._form_damage, self._dialog_damage = FormDamage(), FormDamage()
        self._fading: pygame.Surface | None = None
        self._fade_left = 0.0

    def forget(self) -> None:
        """Draw everything at the next frame, since the window's pixels were lost."""
        self._floating = None

    def update(self, seconds: float) -> None:
        self._fade_left -= seconds
        if self._fade_left <= 0:
            self._fading = None

    def paint(self, scene: Scene, surface: pygame.Surface) -> list[pygame.Rect]:
        """Draw what has changed, and return those areas."""
        services, screen = self._services, surface.get_rect()
        if self._still.get_size() != screen.size:
            self._still, self._scene, self._fading = surface.copy(), None, None
        if scene is not self._scene:
            if self._scene and not services.settings.reduced_motion:
                self._fading, self._fade_left = surface.copy(), _FADE_SECONDS
            self._scene, self._setting, scene.form.dirty = scene, None, True
        areas = self._renew_still(scene, screen)
        for placed in scene.form.live:
            if placed.widget.changed():
                areas += live_areas(placed)
        if scene.dialog and scene.dialog_form.dirty:
            areas += self._dialog_damage.since_last(scene.dialog_form.placed)
        scene.form.dirty = scene.dialog_form.dirty = False
        tip, notice = scene.top_form.tip(), services.notices.waiting[:1]
        moving = bool(self._fading or services.confetti.pieces)
        floating = (
            scene.dialog,
            tip and (tip.tip, tip.rect),
            notice and (notice, scene.notice_place()),
            moving,
            services.unsaved,
        )
        areas = [screen] if moving or floating != self._floating else merged(areas, screen)
        self._floating = floating
        for area in areas:
            surface.set_clip(area)
            self._paint_clipped(scene, surface)
        surface.set_clip(None)
        return areas

    def _renew_still(self, scene: Scene, screen: pygame.Rect) -> list[pygame.Rect]:
        areas, scene.stale = scene.stale, []
        if scene.form.dirty:
            areas += self._form_damage.since_last(scene.form.placed)
            # A backdrop of the scene's own may show anything.
            setting = self._services.look, type(scene).draw_backdrop is Scene.draw_backdrop or object()
            if setting != self._setting:
                self._setting, areas = setting, [screen]
        areas = merged(areas, screen)
        for area in areas:
            self._still.set_clip(area)
            scene.draw_backdrop(self._still)
            scene.form.draw(self._still, live=False)
        return areas

    def _paint_clipped(self, scene: Scene, surface: pygame.Surface) -> None:
        services, look, area = self._services, self._services.look, surface.get_clip()
        surface.blit(self._still, area, area)
        scene.form.draw(surface, live=True)
        if scene.dialog:
            dim(surface, area)
            scene.dialog_form.draw(surface, live=False)
        services.confetti.draw(surface, look.px(6), look.theme.confetti)
        if tip := scene.top_form.tip():
            draw_tip(surface, look, tip.tip, tip.rect)
        if services.unsaved:
            _draw_unsaved_mark(surface, look, unsaved_tab(services))
        if services.notices.waiting:
            services.notices.draw(surface, look, scene.notice_place())
        if self._fading:
            self._fading.set_alpha(round(200 * self._fade_left / _FADE_SECONDS))
            surface.blit(self._fading, (0, 0))
