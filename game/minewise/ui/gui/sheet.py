"""A pygame_gui manager, themed from `assets/gui/theme.json`."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame
import pygame_gui
from pygame_gui.core.gui_font_pygame import GUIFontPygame
from pygame_gui.core.resource_loaders import IResourceLoader
from pygame_gui.core.utility import FontResource

from minewise.base.resources import ASSETS
from minewise.ui.look import Look
from minewise.ui.text import FONT_FOLDER, font_file

_PLACEHOLDER = re.compile(r"\$([a-z_]+)(\d*)")
_load_font: Callable[[FontResource], object] = FontResource.load


def _load_font_by_path(font: FontResource) -> Any:
    """Load a font by its path, since pygame cannot read pygame_gui's file objects in a browser."""
    if isinstance(font.location, pygame_gui.PackageResource):
        path = FONT_FOLDER / font.location.resource
        # pygame_gui also loads a symbol font that the game never draws with, and the site leaves out.
        font.location = str(path if path.exists() else FONT_FOLDER / "NotoSans-Regular.ttf")
    return _load_font(font)


FontResource.load = _load_font_by_path  # type: ignore[method-assign]


def _skipping_widthless_text(draw: Callable[..., Any]) -> Callable[..., Any]:
    """Guard pygame_gui's drawing, since SDL raises an error for text with no width, such as a lone joiner."""

    def safely(font: GUIFontPygame, text: str, *rest: Any, **named: Any) -> Any:
        try:
            return draw(font, text, *rest, **named)
        except pygame.error:
            return draw(font, "", *rest, **named)

    return safely


for _method in ("get_rect", "render_premul", "render_premul_to"):
    setattr(GUIFontPygame, _method, _skipping_widthless_text(getattr(GUIFontPygame, _method)))


class _DirectLoader(IResourceLoader):
    """A loader with no threads, since pygame_gui's own use threads and a browser has none."""

    def add_resource(self, resource: Any) -> None:
        resource.load()

    def start(self) -> None:
        pass

    def started(self) -> bool:
        return True

    def set_finished(self) -> None:
        pass

    def update(self) -> tuple[bool, float]:
        return True, 1.0


def _theme(look: Look, strong_font: Path) -> Any:
    """Fill in the theme: `$px8` is a length, `$text_px17` follows the text size, and `$panel` is a colour."""

    fonts = {"regular_font": font_file("", False), "strong_font": strong_font}

    def value(found: re.Match[str]) -> str:
        name, number = found.groups()
        if name in fonts:
            return fonts[name].as_posix()
        return str(max(getattr(look, name)(int(number)), 1) if number else getattr(look.theme, name))

    return json.loads(_PLACEHOLDER.sub(value, (ASSETS / "gui" / "theme.json").read_text(encoding="utf-8")))


class GuiSheet(pygame_gui.UIManager):
    """A manager whose elements are placed from (0, 0), wherever on the screen the sheet is drawn."""

    def __init__(self, look: Look, text: str = "") -> None:
        """A text field on this sheet gets a font that can draw `text`."""
        super().__init__((8192, 8192), enable_live_theme_updates=False, resource_loader=_DirectLoader())
        self.look = look
        self.get_theme().load_theme(_theme(look, font_file(text, True)))

    def clear(self) -> None:
        self.clear_and_reset()  # type: ignore[no-untyped-call]

    def step(self, seconds: float) -> None:
        """Update the elements directly, since the manager's `update` would follow the real mouse."""
        self.get_theme().update_caching(seconds)
        self.get_sprite_group().update(seconds)

    def draw_at(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        self.step(0)
        picture = pygame.Surface(rect.size, pygame.SRCALPHA)
        self.draw_ui(picture)
        surface.blit(picture, rect, special_flags=pygame.BLEND_PREMULTIPLIED)
