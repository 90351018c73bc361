"""The editor's layout. Its panel keeps one size whatever it holds, so that the board never moves."""

from collections.abc import Callable, Mapping
from functools import partial

from minewise.base.i18n import tr, tr_n
from minewise.scenes.editor.pane import DraftPane
from minewise.scenes.editor.panel import hint_card, palette, status_card
from minewise.scenes.editor.picture import ReadPicture
from minewise.scenes.shared.scene import Scene
from minewise.ui.board.camera import THIN_BORDER
from minewise.ui.look import CONTROL
from minewise.ui.widgets import Button, Centred, Column, Row, Sized, Space, Text, Widget

Commands = Mapping[str, Callable[[], object]]

_PANEL_WIDTH = 312  # Six paints fit across the panel.
_ONE_ROW = 600  # All the paints fit across a window this wide.
_TALL = 600  # A side panel this tall has room for large paints, and for words on how to use them.
# The whole board is shown if its squares would be this large. Beside a picture, smaller ones will do.
_LEAST_SQUARE, _LEAST_COMPARED = 26, 18


class EditorScreen:
    def __init__(self, scene: Scene, pane: DraftPane) -> None:
        self._scene, self._services, self._pane = scene, scene.services, pane
        self.picture: ReadPicture | None = None
        self._picture_on_top = False  # A phone shows the picture or the board, and not both.

    def build(self, commands: Commands) -> Widget:
        services, look, gap = self._services, self._services.look, self._services.look.gap
        width, height = services.width - 2 * look.margin, services.height - 2 * look.margin - CONTROL - gap
        if services.portrait:
            across = 11 if width >= _ONE_ROW else 6
            depth = min(
                look.grown(120) + (1 if across == 11 else 2) * 52 + CONTROL + 2 * gap, height * 3 // 5
            )
            panel = Sized(self._panel(commands, across), height=depth)
            page: Widget = Column(
                self._top(commands, width), self._stage(width, height - depth - gap), panel, gap=gap
            )
        else:
            side = min(look.grown(_PANEL_WIDTH + 16), max(_PANEL_WIDTH, width // 3))
            main = Column(
                self._top(commands, width - side), self._stage(width - side - gap, height), gap=gap, grow=1
            )
            parts = main, Sized(self._panel(commands, 4 if height >= look.grown(_TALL) else 6), width=side)
            page = Row(*parts[:: -1 if services.settings.left_handed else 1], gap=gap)
        return Sized(page, pad=look.margin)

    def _top(self, commands: Commands, width: int) -> Widget:
        look, draft = self._services.look, self._pane.draft
        mines = tr("? mines") if draft.total is None else tr_n("{n} mine", "{n} mines", draft.total)
        roomy, label = width >= look.grown(600), "{}×{} · {}".format(*draft.size, mines)
        button = partial(Button, style="quiet", size=look.size("caption"))
        undo = button(tr("Undo"), commands["undo"], key="undo", icon="undo", shape="icon")
        undo.enabled = bool(self._pane.past)
        return Row(
            Centred(self._scene.back_button()),
            Text(self._scene.title(), size=look.size("title"), bold=True, grow=1) if roomy else None,
            button(label, commands["size"], key="size", icon="pencil", grow=not roomy),
            Centred(undo),
            Centred(button(tr("More"), commands["more"], key="more", icon="more", shape="icon")),
        )

    def _stage(self, width: int, height: int) -> Widget:
        """Lay out the board and its picture side by side or stacked, whichever gives larger squares."""
        pane, picture, (rows, cols) = self._pane, self.picture, self._pane.draft.size

        def square(width: int, height: int) -> float:
            return min((width - 2 * THIN_BORDER) / cols, (height - 2 * THIN_BORDER) / rows)

        if picture:
            picture.frame(pane.framed)
        if not picture or self._services.look.compact:
            pane.view.overview = square(width, height) >= _LEAST_SQUARE
            return picture if picture and self._picture_on_top and not pane.telling else pane.view
        beside, above = square(width // 2, height), square(width, height // 2)
        pane.view.overview = max(beside, above) >= _LEAST_COMPARED
        return (Row if beside > above else Column)(picture, pane.view, gap=12, grow=1)

    def _panel(self, commands: Commands, across: int) -> Widget:
        services, pane, look = self._services, self._pane, self._services.look
        short, tall, tools = services.portrait or look.compact, across == 4, self._tools(commands, across)
        if pane.advice and pane.telling:
            self._picture_on_top = False
            card = hint_card(services, pane, pane.advice, pane.telling).build(short=short)
            return Column(card, Space() if tall else None, tools, gap=look.gap)
        flip = Button(tr("Your picture"), self._flip, key="picture", icon="picture", shape="icon", grow=1)
        flips = look.compact and self.picture
        flip.selected = self._picture_on_top
        paints = palette(pane, across, flip if flips else None, 68 if tall else CONTROL)
        how = (
            tr("Choose covered, flag, blank or a number, then tap the squares.")
            if services.device == "touch"
            else tr("Choose covered, flag, blank or a number, then click or drag. Digit keys paint too.")
        )
        if pane.asked:
            how = tr("If more squares opened, paint those next.")
        return Column(
            status_card(self._scene, pane, commands["pick"], self._flip if flips else None, titled=not short),
            paints,
            Sized(Text(how, size=look.size("caption"), ink="muted", room_for=[how]), height=look.grown(80))
            if tall
            else None,
            tools,
            gap=look.gap,
        )

    def _tools(self, commands: Commands, across: int) -> Widget:
        labels = {"hint": tr("Hint"), "odds": tr("Odds"), "play": tr("Play it out")}
        buttons = (
            Button(
                label,
                commands[key],
                key=key,
                icon="" if across == 6 else key,
                shape="above" if across == 4 else "beside",
                style="plain" if key == "hint" and self._pane.draft.has_numbers else "quiet",
                selected=self._pane.odds_wanted if key == "odds" else None,
                enabled=not self._pane.withheld,
                size=self._services.look.size("caption"),
                grow=len(label) + 8,
                repeats=key == "hint",
            )
            for key, label in labels.items()
        )
        return Row(*buttons, gap=4)

    def _flip(self) -> None:
        self._picture_on_top = not self._picture_on_top
