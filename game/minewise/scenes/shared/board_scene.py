"""To be removed once every board scene holds a `BoardPane`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from minewise.engine.game import FLAG, Game, Step
from minewise.engine.grid import Square
from minewise.engine.moves import Move
from minewise.scenes.shared.board import layout
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.session.decorations import Decorations
from minewise.session.interpreter import Click, Gesture, Mode, interpret, preview
from minewise.solver.explanation import Mark, Page
from minewise.ui.board import narration
from minewise.ui.board.view import BoardView
from minewise.ui.inputs import DIRECTIONS, Key
from minewise.ui.notes import Place
from minewise.ui.sound import Sound
from minewise.ui.widgets import Widget
from minewise.ui.widgets.base import Child


class LooseView(BoardView):
    def __init__(self, game: Game, services: Services, intend: Callable[[Gesture, Square], None]) -> None:
        self.mode: Mode = "reveal"
        self._intend, self._options = intend, services
        super().__init__(game, services, self)

    def set_game(self, game: Game) -> None:
        self.marks: Sequence[Mark] = ()
        self.odds: Any = None
        self.satisfied: Iterable[Square] = ()
        self.start: Square | None = None
        self.under = b""
        self.peeked: Mapping[Square, int] = {}
        self.veiled = False
        super().set_game(game)

    @property
    def decorations(self) -> Decorations:
        page, peeked = Page.plain("", *self.marks), next(iter(self.peeked.items()), None)
        return Decorations(
            page, self.odds, tuple(self.satisfied), self.start, self.under, peeked, self.veiled
        )

    def click(self, gesture: Gesture, square: Square) -> None:
        self._intend("flag" if gesture == "hold" else gesture, square)

    def preview(self, gesture: Gesture, square: Square) -> list[Square]:
        return preview(
            interpret(Click(gesture, square, self.mode), self.game, self._options.settings), self.game
        )

    def press_flags(self, square: Square) -> bool:
        return self.mode == "flag" and not self.game.at(square).isdigit()


class BoardScene(Scene):
    def __init__(self, services: Services, game: Game) -> None:
        super().__init__(services)
        self.board = LooseView(game, services, self.on_intent)

    @property
    def stacked(self) -> bool:
        """Whether the coach's words go under the board, and not beside it."""
        return self.services.portrait

    @property
    def coach_width(self) -> int:
        return layout.coach_width(self.services)

    @property
    def gap(self) -> int:
        return 8 if self.margin < 16 else 12

    def on_move(self, move: Move) -> None:
        """The player asks for a move, which may change nothing. After making it, call `show_step`."""

    def on_intent(self, intent: Gesture, square: Square) -> None:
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

    def mode_bar(
        self, modes: Sequence[Mode] = layout.MODES, enabled: Collection[str] | None = None
    ) -> Widget:
        return layout.mode_bar(self.services, self.board.mode, self.set_mode, modes, enabled)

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
        return layout.around_board(
            self.services,
            board or self.board,
            top,
            coach,
            tools,
            modes,
            actions=actions,
            coach_height=coach_height,
            stacked=self.stacked,
        )


def _sound_of(step: Step) -> Sound:
    if step.exploded:
        return "boom"
    if step.move.kind in ("flag", "cycle"):
        return "flag" if step.after[0] == FLAG else "unflag"
    return "flood" if len(step.indexes) > 8 else "reveal" if step.move.kind == "reveal" else "chord"
