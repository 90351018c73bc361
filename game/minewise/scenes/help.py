"""The rules and the controls."""

from functools import partial

import pygame

from minewise.base.i18n import tr
from minewise.engine.game import Game
from minewise.engine.grid import Setup
from minewise.scenes.shared.scene import Scene
from minewise.ui.board.tiles import tiles_at
from minewise.ui.look import SMALL, Look
from minewise.ui.widgets import Canvas, Card, Column, Flow, GridBox, Space, Text, Widget

_SQUARE = 28


def _draw_example(setup: Setup, surface: pygame.Surface, rect: pygame.Rect, look: Look) -> None:
    size = min(look.px(_SQUARE), rect.w // 3)
    tiles = tiles_at(look.theme, size)
    for index, cell in enumerate(Game.from_setup(setup).cells):
        surface.blit(
            tiles[cell], (rect.x + index % 3 * size, rect.centery + (index // 3 * 2 - 3) * size // 2)
        )


class HelpScene(Scene):
    def title(self) -> str:
        return tr("Help")

    def build(self) -> Widget:
        rules = GridBox(
            self._rule(
                Setup(("...", "...", "..*"), ("000", "011", "01.")),
                tr("Reveal every safe square"),
                tr("That wins. Revealing a mine loses. Your first square is always safe."),
            ),
            self._rule(
                Setup(("*..", "...", "..*"), ("F10", "121", "01F")),
                tr("Read the numbers"),
                tr("Each counts the mines in the eight squares around it. Flag those you are sure of."),
            ),
            self._rule(
                Setup(("*..", "...", "..."), ("F..", "11.", "00.")),
                tr("Chord to go faster"),
                tr("When a number has all its flags, a chord reveals its other squares."),
            ),
            least=300,
        )
        controls = GridBox(self._pointing(), self._keyboard(), self._shortcuts(), least=300)
        notes = tr(
            "Undo, a hint, the odds, a restart or a typed board number make a game assisted: it counts,"
            " but sets no best time. When the counter turns blue, press it to reveal all the rest."
            " Press the timer to see moves."
        )
        body = Column(rules, controls, Card(Text(notes, size=SMALL, ink="muted"), pad=12))
        return self.page(self.header(self.title()), body, width=1200)

    def _rule(self, example: Setup, heading: str, words: str) -> Widget:
        picture = Canvas(partial(_draw_example, example), 3 * _SQUARE, width=3 * _SQUARE)
        text = Column(Text(heading, bold=True), Text(words, size=SMALL, ink="muted"), Space(), gap=2, grow=1)
        return Card(Flow(picture, text, gap=16))

    def _table(self, heading: str, *rows: tuple[str, str]) -> Widget:
        """Build a table of controls, leaving out any action that cannot be done."""
        lines = (
            Flow(
                Text(does, size=SMALL, grow=2),
                Text(how, size=SMALL, bold=True, ink="info", align="right", grow=3 * (len(how) > len(does))),
            )
            for does, how in rows
            if how
        )
        return Column(Text(heading, bold=True, ink="accent"), *lines, gap=6)

    def _keys(self, *actions: str) -> str:
        services = self.services
        return " ".join(services.key_name(action) for action in actions if services.settings.keys[action])

    def _pointing(self) -> Widget:
        area_open = self.services.settings.area_open
        mouse = self._table(
            tr("Mouse"),
            (tr("Reveal"), tr("Click")),
            (tr("Flag"), tr("Right-click or Ctrl-click")),
            (tr("Chord"), tr("Click a number") if area_open else tr("Middle or both buttons")),
            (tr("Scroll"), tr("Wheel")),
            (tr("Zoom"), tr("Ctrl and wheel")),
        )
        finger = self._table(
            tr("Finger"),
            (tr("Reveal"), tr("Tap")),
            (tr("Flag"), tr("Hold, or Flag mode")),
            (tr("Chord"), tr("Tap a number") if area_open else tr("Chord mode")),
            (tr("Scroll"), tr("Drag")),
            (tr("Zoom"), tr("Pinch")),
        )
        return Card(*((finger, mouse) if self.services.inputs.touched else (mouse, finger)), gap=20)

    def _keyboard(self) -> Widget:
        keys, letters = self._keys, self._keys("up", "left", "down", "right")
        board = self._table(
            tr("Keyboard"),
            (tr("Move"), tr("Arrows or {keys}", keys=letters) if letters else tr("Arrows")),
            (tr("Reveal"), tr("Enter or {key}", key=keys("reveal")) if keys("reveal") else tr("Enter")),
            (tr("Flag"), keys("flag")),
            (tr("Chord"), keys("chord")),
            (tr("New board"), f"{keys('new')} F2".strip()),
            (tr("Zoom"), keys("zoom_in", "zoom_out")),
            (tr("Next button"), tr("Tab")),
        )
        speech = self._table(
            tr("Speech"),
            (tr("On or off"), "" if self.services.host.has_own_speech else "F3"),
            (tr("Read the neighbours"), keys("neighbours")),
            (tr("Read the screen"), keys("status")),
            (tr("Next number"), keys("next_number")),
        )
        return Card(board, speech, gap=20)

    def _shortcuts(self) -> Widget:
        keys = self._keys
        table = self._table(
            tr("Shortcuts"),
            (tr("New board"), keys("new")),
            (tr("Pick the level"), keys("level_1", "level_2", "level_3")),
            (tr("Restart"), keys("restart")),
            (tr("Hint"), keys("hint")),
            (tr("Odds"), keys("odds")),
            (tr("What if"), keys("pencil")),
            (tr("Undo"), keys("undo")),
            (tr("Redo"), keys("redo")),
            (tr("Reveal the rest"), keys("sweep") if self.services.settings.open_remaining else ""),
            (tr("Peek"), keys("peek") if self.services.settings.allow_cheating else ""),
            (tr("Pause"), keys("pause")),
            (tr("Back"), "Esc"),
            (tr("Help"), "F1"),
            (tr("Full screen"), "F11"),
        )
        return Card(table)
