"""A draft on the ordinary board view: painting it, its undo, and what the solver says of it."""

from collections.abc import Callable
from dataclasses import replace
from math import dist

import pygame

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.engine.grid import Square
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.session.aids import Telling
from minewise.session.decorations import Decorations
from minewise.session.draft import Draft, DraftGame
from minewise.session.interpreter import Gesture
from minewise.solver.advice import Advice, advice_job, overlay_job
from minewise.solver.clashes import first_clash_job
from minewise.solver.explanation import Beat, Mark
from minewise.solver.odds import Odds
from minewise.ui.board import narration
from minewise.ui.board.view import BoardView
from minewise.ui.inputs import DRAG, LEFT, Point, Pointer

_KEY = "own-board"


class _PaintedView(BoardView):
    """A board view on which a drag paints each square it crosses, unless a finger drags a scrolling board."""

    def __init__(self, services: Services, pane: "DraftPane") -> None:
        self._pane = pane
        self._stroke_at: Point | None = None
        self._stroking = False
        super().__init__(DraftGame(pane.draft), services, pane)

    def cancel(self) -> None:
        super().cancel()
        self._stroke_at = None

    def on_pointer(self, pointer: Pointer) -> None:
        camera, start = self.camera, self._stroke_at
        if pointer.phase != "move":
            paints = pointer.button == LEFT and (pointer.finger is None or not camera.scrolls)
            begins = pointer.phase == "down" and not pointer.crowded and camera.square_at(pointer.pos)
            self._stroke_at = pointer.pos if paints and begins and not self._pane.telling else None
            self._stroking = False
        elif start and (
            self._stroking or dist(start, pointer.pos) >= max(self.look.px(DRAG), camera.size / 2)
        ):
            super().cancel()
            steps = 1 + int(3 * dist(start, pointer.pos) / camera.size)
            places = (pygame.Vector2(start).lerp(pointer.pos, step / steps) for step in range(steps + 1))
            squares = [at for x, y in places if (at := camera.square_at((round(x), round(y))))]
            self._pane.paint(squares, self._pane.brush, joined=self._stroking)
            self._stroke_at, self._stroking = pointer.pos, True
            return
        super().on_pointer(pointer)


class DraftPane:
    def __init__(
        self, services: Services, start: Callable[[Job[None]], Task], refresh: Callable[[], object]
    ) -> None:
        self._services, self._start, self._refresh = services, start, refresh
        self.draft = Draft.from_stored(services.ongoing.get(_KEY))
        self.past: list[Draft] = []
        self.future: list[Draft] = []
        self.brush = "1"
        self.withheld = False  # The draft is a copy of a game that counts, so the solver says nothing.
        self.clash: Beat | None = None
        self.advice: Advice | None = None
        self.telling: Telling | None = None
        self.asked: Square | None = None  # A hint has sent the player to open this square in their own game.
        self.odds_wanted = False
        self._odds: Odds | None = None
        self._task: Task | None = None
        self._wanted: Callable[[], Job[None]] | None = None  # This job runs once the draft is checked.
        self._joinable = False  # The stroke under way has changed a square, so it already has an undo step.
        self.view = _PaintedView(services, self)
        self.study()

    @property
    def framed(self) -> tuple[Square, ...]:
        """The squares that the player is being asked about."""
        return (self.asked,) if self.asked else self.draft.doubtful

    # The board view calls the methods below.

    @property
    def decorations(self) -> Decorations:
        clash = self.clash.marks if self.clash else ()
        marks = (*clash, Mark("look", self.framed), Mark("doubt", self.draft.doubtful))
        beat = self.telling.beat if self.telling else Beat.plain("").with_marks(*marks)
        return Decorations(beat=beat if beat.marks else None, odds=self._odds)

    def click(self, gesture: Gesture, square: Square) -> None:
        """Paint a square. While a hint is being told, a click takes the hint's move or closes it instead."""
        if self.telling:
            move = self.advice and self.advice.move
            self.take_hint() if move and move.square == square else self.close_hint()
        elif gesture in ("flag", "hold"):
            self.paint([square], "." if self.view.game.at(square) == "F" else "F")
        elif square == self.asked:
            self._services.notice(asking_words(square))
        elif gesture != "chord":
            self.paint([square], self.brush)

    click_close_up = click

    def preview(self, gesture: Gesture, square: Square) -> list[Square]:
        return []

    def press_flags(self, square: Square) -> bool:
        return False

    def point(self, row: float, col: float) -> None:
        """Ignore the pointer, since the editor makes no replay."""

    # The methods below change the draft.

    def paint(self, squares: list[Square], paint: str, *, joined: bool = False) -> None:
        """Paint squares. A `joined` change is undone together with the change before it."""
        draft = self.draft
        for square in squares:
            draft, self.view.square = draft.painted(square, paint), square
        if draft != self.draft:
            self.change(draft, joined=joined and self._joinable)
            self._services.sound("flag" if paint == "F" else "click")
            self._services.say(narration.describe_square(self.view.game, self.view.square))
        elif not joined:
            self._joinable = False

    def choose(self, paint: str) -> None:
        """Take up a paint or, if a hint has asked what a square shows, paint that square with it."""
        if square := self.asked:
            self.close_hint()
            self.paint([square], paint)
        else:
            self.brush = paint

    def change(self, draft: Draft, *, joined: bool = False) -> None:
        if draft != self.draft:
            self.past += [] if joined else [self.draft]
            self.future, self._joinable = [], True
            self._show(draft)

    def undo(self) -> None:
        self._retrace(self.past, self.future, tr("Undone."), tr("Nothing to undo."))

    def redo(self) -> None:
        self._retrace(self.future, self.past, tr("Redone."), tr("Nothing to redo."))

    def _retrace(self, source: list[Draft], target: list[Draft], done: str, nothing: str) -> None:
        self._services.say(done if source else nothing)
        if source:
            target.append(self.draft)
            self._show(source.pop())

    def _show(self, draft: Draft) -> None:
        game, self.draft = self.view.game, draft
        if isinstance(game, DraftGame) and (game.rows, game.cols) == draft.size:
            game.show(draft)
        else:
            self.view.set_game(DraftGame(draft))
            self.clash = None
        self._store()
        self.close_hint()
        self.study()

    def _store(self) -> None:
        self._services.ongoing.put(_KEY, None if self.draft == Draft() else self.draft.stored())

    # The methods below consult the solver.

    def study(self, then: Callable[[], Job[None]] | None = None) -> None:
        """Check the draft anew, and `then` run a job unless help on this draft is withheld."""
        if self._task:
            self._task.cancel()
        self._wanted = then or self._wanted
        self._odds, self._task = None, self._start(self._study_job())

    def _study_job(self) -> Job[None]:
        draft, before = self.draft, (self.withheld, self.clash)
        self.withheld = yield from self._services.is_copy_job(draft.rows)
        near = self.view.square
        self.clash = None if self.withheld else (yield from first_clash_job(draft.rows, draft.total, near))
        if (self.withheld, self.clash) != before:
            self._services.say(self.clash.spoken if self.clash else "")
            self._refresh()
        if draft.is_counter and (self._wanted or self.odds_wanted) and not self.clash:
            # Asking for help ends the copying of the board, so a new flag no longer adds to the total.
            self.draft = replace(draft, figure=draft.total, is_counter=False)
            self._store()
        if self._wanted and not self.withheld:
            yield from self._wanted()
        self._wanted = None
        if self.odds_wanted and draft.total is not None and not (self.withheld or self.clash):
            known = yield from overlay_job(draft.rows, draft.total)
            self._odds = known.odds
            if not known.complete:
                self._services.notice(
                    tr("This position is too tangled for exact odds. Only proved squares are shown.")
                )

    def toggle_odds(self) -> None:
        self.odds_wanted = not self.odds_wanted
        self._services.say(tr("The odds are shown.") if self.odds_wanted else tr("The odds are hidden."))
        self.study()

    def hint(self) -> None:
        if not self.telling:
            self.close_hint()
            self.study(self._hint_job)
        elif self.telling.last:
            self.take_hint()
        else:
            self.turn_beat(1)

    def _hint_job(self) -> Job[None]:
        self.advice = advice = yield from advice_job(self.draft.rows, self.draft.total or 0, self.view.square)
        self._services.sound("hint")
        self.telling = Telling((advice.look, *advice.beats))
        self.turn_beat(0)

    def turn_beat(self, by: int) -> None:
        if self.telling:
            self.telling = self.telling.turned(by)
            self.view.show_beat(self.telling.beat)
            self._services.say(self.telling.beat.spoken)
            self._refresh()

    def take_hint(self) -> None:
        """Set or lift the hint's flag. For a square to open, only the player can say what number it shows."""
        move = self.advice and self.advice.move
        self.close_hint()
        if move:
            self.view.move_focus(move.square)
            if move.flagging:
                self.click("flag", move.square)
            else:
                self.asked = move.square
                self._services.say(asking_words(move.square))

    def close_hint(self) -> None:
        self.advice = self.telling = self.asked = self._wanted = None
        self._refresh()


def asking_words(square: Square) -> str:
    return tr(
        "In your own game, reveal row {row}, column {col}. Then press below what it shows.",
        row=square[0] + 1,
        col=square[1] + 1,
    )
