"""A scene with a board: gestures become moves, and steps become sprites, sound and speech."""

from collections.abc import Collection, Sequence
from functools import partial

from minewise.base.i18n import tr, translatable
from minewise.engine.game import FLAG, Game, Step
from minewise.engine.grid import Square
from minewise.engine.moves import Move
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.solver.explanation import Page
from minewise.ui.board import narration
from minewise.ui.board.gestures import Intent
from minewise.ui.board.view import BoardView, Mode
from minewise.ui.inputs import DIRECTIONS, Key
from minewise.ui.notes import Place
from minewise.ui.sound import Sound
from minewise.ui.widgets import Button, Column, Row, Scroll, Sized, Space, Widget
from minewise.ui.widgets.base import Child

MODES: tuple[Mode, ...] = ("reveal", "flag", "chord")
_MODE_LABELS = {
    "reveal": translatable("Reveal"),
    "flag": translatable("Flag"),
    "chord": translatable("Chord"),
    "peek": translatable("Peek"),
}
_COACH_WIDTH = 300


class BoardScene(Scene):
    def __init__(self, services: Services, game: Game) -> None:
        super().__init__(services)
        self.board = BoardView(game, services, self.on_intent)

    @property
    def stacked(self) -> bool:
        """Whether the coach's words go under the board, and not beside it."""
        return self.services.portrait

    @property
    def coach_width(self) -> int:
        return min(round(_COACH_WIDTH * self.services.look.text_scale**0.6), self.services.width * 2 // 5)

    @property
    def gap(self) -> int:
        return 8 if self.margin < 16 else 12

    def on_move(self, move: Move) -> None:
        """The player asks for a move, which may change nothing. After making it, call `show_step`."""

    def on_intent(self, intent: Intent, square: Square) -> None:
        settings, mode = self.services.settings, self.board.mode
        kind = mode if intent == "press" else intent
        plain = intent in ("press", "reveal")
        if kind == "chord" or (plain and settings.area_open and self.board.game.at(square).isdigit()):
            self.on_move(Move("chord", *square))
        elif kind == "flag":
            self.on_move(Move("cycle" if settings.marks else "flag", *square))
        elif kind == "reveal":
            self.on_move(Move("reveal", *square))

    def show_step(self, step: Step) -> None:
        self.board.animate(step)
        self.services.sound(_sound_of(step))
        self.services.say(narration.describe_step(self.board.game, step))

    def show_page(self, page: Page | None, *, say: bool = True) -> None:
        """Put a page's marks on the board and scroll to them. `Text(page)` shows its words."""
        self.board.marks = page.marks if page else ()
        if page:
            self.form.attention.scrolled.pop("coach", None)
            self.board.bring_in(square for mark in page.marks for square in mark.squares)
            self.services.say(page.text if say else "")
        self.refresh()

    def update(self, seconds: float) -> None:
        self.board.update(seconds)

    def on_key(self, key: Key) -> bool:
        if key.action == "status" and not self.board.veiled:
            self.services.say(narration.describe_board(self.board.game))
        # While a button has the focus, the arrows and Enter are its own. Other keys take it back.
        if (
            key.name in DIRECTIONS
            or key.action == "enter"
            or key.name == "space"
            or not self.board.on_key(key)
        ):
            return False
        self.form.move_focus(self.board.key, quietly=True)
        return True

    def set_mode(self, mode: Mode) -> None:
        self.board.mode = mode
        self.refresh()

    def turn_board(self) -> None:
        self.services.change(turn_board=not self.services.settings.turn_board)

    def notice_place(self) -> Place:
        """Clear of the status bar, and where the coach has a column, of the board too."""
        if not self.stacked and (coach := self.form.find("coach")):
            return Place(coach.rect, low=True)
        place, face = super().notice_place(), self.form.find("face")
        return Place(place.room.clip(place.room.move(0, face.rect.bottom))) if face else place

    def mode_bar(self, modes: Sequence[Mode] = MODES, enabled: Collection[str] | None = None) -> Widget:
        """Each button's key is `mode:<mode>`."""
        buttons = [
            Button(
                tr(_MODE_LABELS[mode]),
                partial(self.set_mode, mode),
                key=f"mode:{mode}",
                icon=mode,
                style="quiet",
                selected=mode == self.board.mode,
                enabled=enabled is None or mode in enabled,
                size=round(17 / self.services.look.text_scale**0.5),
                grow=1,
            )
            for mode in modes
        ]
        left = self.services.settings.left_handed
        bar = Row(*(buttons[::-1] if left else buttons), grow=1)
        if self.margin < 16:
            return Row(bar)
        bar_of_width = Sized(bar, width=144 * len(modes), height=56)
        return Row(
            bar_of_width, align="left" if left else "right" if self.services.inputs.touched else "centre"
        )

    def around_board(
        self,
        top: Widget,
        coach: Child,
        tools: Child = None,
        modes: Child = None,
        *,
        actions: Child = None,
        coach_height: int = 0,
        board: Child = None,
    ) -> Widget:
        """The layout of every board scene.

        `coach` scrolls, in a column beside the board or in a band below it. `actions`, such as Next,
        stay in view under it. A `coach_height` keeps the band that tall, so that the board stays put.
        """
        services, gap = self.services, self.gap
        board = board or self.board
        if self.stacked:
            most = services.height * (22 if services.height < 600 else 28) // 100
            band: Child = coach and Scroll(coach, key="coach", most=most, grow=0)
            if coach_height:
                words = Scroll(coach, key="coach") if coach else Space()
                limit = min(round(coach_height * services.look.text_scale), most + 56)
                band, actions = Sized(Column(words, actions), height=limit), None
            return Sized(Column(top, board, band, actions, tools, modes, gap=gap), pad=self.margin)
        words = Scroll(Column(coach, Space(), gap=0), key="coach") if coach else Space()
        side = Sized(Column(words, actions, tools, gap=gap), width=self.coach_width)
        main = Column(top, board, modes, gap=gap, grow=1)
        return Sized(Row(main, side, gap=self.margin), pad=self.margin)


def _sound_of(step: Step) -> Sound:
    if step.exploded:
        return "boom"
    if step.move.kind in ("flag", "cycle"):
        return "flag" if step.after[0] == FLAG else "unflag"
    return "flood" if len(step.indexes) > 8 else "reveal" if step.move.kind == "reveal" else "chord"
