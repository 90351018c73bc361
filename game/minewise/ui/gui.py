"""The one module that wraps pygame_gui, which makes the buttons and the text field.

pygame_gui knows neither fingers nor keyboard focus, and redraws at every frame. So `Form`
routes the input, and asks here for an element in the state that it should show.
"""

from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import pygame
import pygame_gui
from pygame_gui.core.resource_loaders import IResourceLoader
from pygame_gui.elements import UIButton, UITextEntryLine

from minewise.ui.look import TITLE, Look
from minewise.ui.theme import DARKEST, WHITE, YELLOW, Style, mix

FONT_FOLDER = Path(pygame_gui.__file__).parent / "data"
CORNER = 12

# "selected" is the lip under a button's face.
State = Literal["normal", "hovered", "active", "disabled", "selected"]

_EDITING_KEYS = {
    "backspace": pygame.K_BACKSPACE,
    "delete": pygame.K_DELETE,
    "home": pygame.K_HOME,
    "end": pygame.K_END,
}


class _DirectLoader(IResourceLoader):
    """pygame_gui's own loaders use threads, which a browser does not have."""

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


def _button_theme(look: Look, style: Style) -> dict[str, Any]:
    theme = look.theme
    face, lip, _ = theme.keys[style]
    faded = mix(theme.keys["quiet"].face, theme.background, 0.55)
    faces = {"normal": face, "hovered": mix(face, WHITE, 0.12), "active": mix(face, DARKEST, 0.12)}
    colours = {"selected_bg": lip, "selected_border": lip, "disabled_bg": faded}
    colours["disabled_border"] = mix(theme.edge, theme.background, 0.5)
    for state, colour in faces.items():
        colours[f"{state}_bg"] = f"{mix(colour, WHITE, 0 if theme.outline else 0.07)},{colour},270"
        rim = lip if pygame.Color(face).grayscale().r > 240 else mix(colour, WHITE, 0.16)
        colours[f"{state}_border"] = theme.outline or rim
    return {"colours": colours, "misc": _shape(look, 2 if theme.outline else 1)}


def _shape(look: Look, border: int) -> dict[str, str]:
    return {
        "shape": "rounded_rectangle",
        "shape_corner_radius": str(look.px(CORNER)),
        "border_width": str(look.px(border)),
        "shadow_width": "0",
    }


def _field_theme(look: Look) -> dict[str, Any]:
    path = str(FONT_FOLDER / "NotoSans-Bold.ttf")
    return {
        "colours": {
            "dark_bg": DARKEST,
            "normal_text": YELLOW,
            "normal_border": look.theme.edge,
            "selected_bg": look.theme.keys["plain"].face,
            "selected_text": WHITE,
            "text_cursor": WHITE,
        },
        "font": {"name": "digits", "size": str(look.px(TITLE)), "regular_path": path},
        "misc": {**_shape(look, 2), "padding": f"{look.px(12)},0"},
    }


@lru_cache(maxsize=1)
def _manager() -> pygame_gui.UIManager:
    return pygame_gui.UIManager(
        (8192, 8192), enable_live_theme_updates=False, resource_loader=_DirectLoader()
    )


@lru_cache(maxsize=1)
def _themed(look: Look) -> pygame_gui.UIManager:
    blocks = {f"#{style}": _button_theme(look, style) for style in look.theme.keys}
    _manager().get_theme().load_theme({**blocks, "text_entry_line": _field_theme(look)})
    return _manager()


def _drop_shapes() -> None:
    # Its own cache of shapes is emptied only by the per-frame update, which we do not run.
    _manager().get_theme().shape_cache.cache_short_term_lookup.clear()


@lru_cache(maxsize=128)
def _narrow_face(look: Look, style: Style, height: int, state: State) -> pygame.Surface:
    rect = pygame.Rect(0, 0, 2 * look.px(CORNER) + 4, height)
    button = UIButton(rect, "", _themed(look), object_id=f"#{style}")
    assert button.drawable_shape
    if state != "normal":
        button.drawable_shape.redraw_state(state)
    face: pygame.Surface = button.drawable_shape.get_surface(state)
    button.kill()
    _drop_shapes()
    return face


@lru_cache(maxsize=64)
def button_face(look: Look, style: Style, size: tuple[int, int], state: State) -> pygame.Surface:
    """With premultiplied alpha. A wide button takes pygame_gui 10 ms, so a narrow one is stretched."""
    narrow = _narrow_face(look, style, size[1], state)
    half = min(narrow.get_width(), size[0]) // 2
    face = pygame.transform.scale(narrow.subsurface(narrow.get_width() // 2, 0, 1, size[1]), size)
    for x, from_x in ((0, 0), (size[0] - half, narrow.get_width() - half)):
        face.fill((0, 0, 0, 0), (x, 0, half, size[1]))
        face.blit(narrow, (x, 0), (from_x, 0, half, size[1]), pygame.BLEND_RGBA_MAX)
    return face


class DigitField:
    """A line of digits. It opens with all selected, so that typing replaces them."""

    def __init__(self, text: str, most_digits: int) -> None:
        self._text, self._most_digits = text, most_digits
        self._untouched = True
        self._made_for: tuple[Look, tuple[int, int]] | None = None
        self._entry: UITextEntryLine | None = None

    @property
    def text(self) -> str:
        return self._entry.get_text() if self._entry else self._text

    def fit(self, look: Look, size: tuple[int, int]) -> None:
        if self._made_for != (look, size):
            self.close()
            self._made_for = look, size
            self._entry = entry = UITextEntryLine(pygame.Rect((0, 0), size), _themed(look))
            entry.set_allowed_characters(list("0123456789"))
            entry.set_text_length_limit(self._most_digits)
            entry.set_text(self._text)
            entry.is_focused = True
            entry.edit_position = len(self._text)
            entry.select_range = [0, len(self._text) if self._untouched else 0]
            entry.cursor_has_moved_recently = True

    def type(self, key: str) -> bool:
        """A digit, or the name of an editing key. Returns whether it was one."""
        if key in _EDITING_KEYS:
            event = pygame.Event(pygame.KEYDOWN, key=_EDITING_KEYS[key], mod=0, unicode="")
        elif len(key) == 1 and key in "0123456789":
            event = pygame.Event(pygame.TEXTINPUT, text=key)
        else:
            return False
        if self._entry:
            self._untouched = False
            self._entry.process_event(event)
        return True

    def image(self) -> pygame.Surface:
        """With premultiplied alpha."""
        assert self._entry
        self._entry.update(0)
        _drop_shapes()
        image: pygame.Surface | None = self._entry.image
        assert image
        return image

    def close(self) -> None:
        if self._entry:
            self._text = self._entry.get_text()
            self._entry.kill()
        self._entry = self._made_for = None
