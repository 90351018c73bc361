"""Dialogs that ask for a number or some text, from the keyboard or from keys on the screen."""

from collections.abc import Callable
from functools import cached_property, partial
from string import ascii_lowercase
from typing import TYPE_CHECKING

from minewise.base.i18n import tr
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.ui.inputs import Key
from minewise.ui.look import CONTROL, SMALL
from minewise.ui.widgets import Button, Column, GridBox, Row, Sized, Text, Widget
from minewise.ui.widgets.buttons import ButtonShape
from minewise.ui.widgets.rows import closable_heading

if TYPE_CHECKING:
    from minewise.ui.gui.entry import TextField

_LETTERS, _OTHERS = f"{ascii_lowercase}ñ-'.", "1234567890áéíóúüàèçäöâêãõ_!?&#"
_ERASE = Key("backspace")
_UPRIGHT_PAD = 480  # In a lower window, the number pad stands beside its field.
_READABLE = 1_000_000  # A limit above this is not worth spelling out.


class _Typing(Dialog):
    _scene: Scene

    def __init__(self, title: str, value: str, most: int, note: str) -> None:
        self._title, self._value, self._most, self._note = title, value, most, note
        self._refusal = ""

    def on_paste(self, scene: Scene, text: str) -> bool:
        self._field.type(text)
        return True

    @cached_property
    def _field(self) -> "TextField":
        from minewise.ui.gui.entry import DigitField, TextField

        kind = DigitField if self.focus == "number" else TextField
        return kind(self.focus, self._value, self._most, changed=self._changed, accept=self._accept)

    def _fault(self, text: str) -> str:
        """Return why the text is refused, or an empty string."""
        raise NotImplementedError

    def _finish(self, text: str) -> None:
        raise NotImplementedError

    def _top(self, scene: Scene) -> Widget:
        self._scene, refused = scene, bool(self._refusal)
        words = self._refusal or self._note
        note = Text(words, size=SMALL, ink="bad" if refused else "muted", bold=refused) if words else None
        return Column(closable_heading(self._title, scene.close_dialog), self._field, note)

    def _key(self, character: str) -> Button:
        press, size = partial(self._field.type, character), self._scene.services.look.size("bar")
        return Button(character, press, key=character.lower(), style="quiet", size=size, grow=1, repeats=True)

    def _erase_key(self) -> Button:
        press = partial(self._field.on_key, _ERASE)
        return Button(tr("Delete"), press, key="backspace", icon="erase", shape="icon", style="quiet", grow=1)

    def _okay(self) -> Button:
        size = self._scene.services.look.size("bar")
        return Button(tr("OK"), self._accept, key="ok", style="primary", size=size, grow=1)

    def _changed(self) -> None:
        self._refusal = ""
        self._scene.services.say(self._field.text)
        self._scene.refresh()

    def _accept(self) -> None:
        text = self._field.text.strip()
        self._refusal = self._fault(text)
        if self._refusal:
            self._scene.services.say(self._refusal)
            self._scene.refresh()
        else:
            self._scene.close_dialog()
            self._finish(text)


class AskNumber(_Typing):
    focus = "number"

    def __init__(
        self, title: str, value: int, low: int, high: int, action: Callable[[int], object], note: str = ""
    ) -> None:
        self._low, self._high, self._action = low, high, action
        super().__init__(title, str(value), len(str(high)), note or self._range())

    def build(self, scene: Scene) -> Widget:
        top, low = self._top(scene), scene.services.height < _UPRIGHT_PAD
        self.width = 640 if low else 360
        rows = (Row(*map(self._key, digits)) for digits in ("123", "456", "789"))
        pad = Column(*rows, Row(self._erase_key(), self._key("0"), self._okay()))
        return Row(Column(top, grow=1), Sized(pad, grow=1), gap=16) if low else Column(top, pad)

    def on_key(self, scene: Scene, key: Key) -> bool:
        if key.name == "backspace":
            return self._field.on_key(key)
        if is_digit := len(key.name) == 1 and key.name.isdigit():
            self._field.type(key.name)
        return is_digit

    def _fault(self, text: str) -> str:
        if not text:
            return tr("Type a number first.")
        return "" if self._low <= int(text) <= self._high else self._range()

    def _range(self) -> str:
        if self._high > _READABLE:
            return tr("That number is too large.")
        return tr("From {low} to {high}.", low=self._low, high=self._high)

    def _finish(self, text: str) -> None:
        self._action(int(text))


class AskText(_Typing):
    """Asks for text, which `action` gets stripped and never empty. `fault` says why a text is refused."""

    focus = "text"

    def __init__(
        self,
        title: str,
        value: str,
        action: Callable[[str], object],
        note: str = "",
        most: int = 40,
        fault: Callable[[str], str] = lambda text: "",
    ) -> None:
        super().__init__(title, value, most, note)
        self._action, self._own_fault = action, fault
        self._others = self._shifted = False

    def build(self, scene: Scene) -> Widget:
        by_finger = scene.services.inputs.touched or scene.services.device == "touch"
        self.width = 760 if by_finger else 440
        top = self._top(scene)
        return Column(top, self._keyboard(scene) if by_finger else self._okay(), gap=12)

    def _keyboard(self, scene: Scene) -> Widget:
        look, field = scene.services.look, self._field
        capitals = self._shifted != (field.replacing or field.text.endswith(" "))
        characters = _OTHERS if self._others else _LETTERS
        keys = map(self._key, characters.upper() if capitals else characters)

        def tool(key: str, label: str, action: Callable[[], object], icon: str = "") -> Button:
            shape: ButtonShape = "icon" if icon else "beside"
            return Button(
                label,
                action,
                key=key,
                icon=icon,
                shape=shape,
                style="quiet",
                size=look.size("button"),
                grow=1,
            )

        tools = Row(
            tool("shift", tr("Capitals"), self._shift, "up"),
            tool("others", "abc" if self._others else "1á", self._turn_page),
            tool("space", tr("Space"), partial(field.type, " "), "space"),
            tool("system", tr("This device's keyboard"), self._ask_the_system, "keys")
            if scene.services.host.has_own_keyboard
            else None,
            self._erase_key(),
            gap=4,
        )
        grid = GridBox(*keys, least=int(CONTROL / look.text_scale), most=15, gap=4)
        return Column(grid, GridBox(tools, self._okay(), least=int(280 / look.text_scale), gap=4), gap=4)

    def _shift(self) -> None:
        self._shifted = not self._shifted

    def _turn_page(self) -> None:
        self._others = not self._others

    def _ask_the_system(self) -> None:
        """Open the device's own keyboard, whose answer arrives as a paste."""
        self._field.select_all()
        self._scene.services.host.ask_text(self._title, self._field.text)

    def _changed(self) -> None:
        self._shifted = False
        super()._changed()

    def _fault(self, text: str) -> str:
        return self._own_fault(text) if text else tr("Type something first.")

    def _finish(self, text: str) -> None:
        self._action(text)
