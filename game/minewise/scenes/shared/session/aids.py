"""Hints, odds, the pencil, peeking and the verdict. They draw on the board, and make no move themselves."""

from collections.abc import Callable

from minewise.base.i18n import tr
from minewise.coach.review.verdict import Verdict, verdict_job
from minewise.engine.game import Game
from minewise.engine.grid import Square, square_name
from minewise.engine.moves import Move
from minewise.scenes.shared.board_scene import BoardScene
from minewise.scenes.shared.tasks import Task
from minewise.session.replay import Replay
from minewise.session.session import Session
from minewise.solver.advice import Advice, Overlay, advice_job, overlay_job
from minewise.solver.explanation import Mark, Page
from minewise.solver.pencil import check_pencil
from minewise.ui.board.narration import describe_state


class Hints:
    """Where to look, then the reason a page at a time, then the move."""

    def __init__(self, scene: BoardScene) -> None:
        self.advice: Advice | None = None
        self.place = 0
        self._scene = scene
        self._task: Task | None = None

    @property
    def thinking(self) -> bool:
        return bool(self._task and self._task.running)

    @property
    def pages(self) -> tuple[Page, ...]:
        return (self.advice.look, *self.advice.pages) if self.advice else ()

    @property
    def on_last_page(self) -> bool:
        return self.place == len(self.pages) - 1

    def press(self, game: Game, near: Square) -> Move | None:
        """The move, once every page has been seen."""
        if self.advice is None and not self.thinking:
            self._task = self._scene.start(advice_job(game.position(), game.mines, near), self._found)
            self._scene.refresh()
        elif self.advice and self.on_last_page:
            move = self.advice.move
            self.drop()
            return move
        elif self.advice:
            self.turn_to(self.place + 1)
        return None

    def turn_to(self, place: int) -> None:
        self.place = place
        self._scene.show_page(self.pages[place])

    def drop(self) -> None:
        if self.advice or self.thinking:
            self._scene.show_page(None)
        if self._task:
            self._task.cancel()
        self.advice = self._task = None

    def _found(self, advice: Advice) -> None:
        self.advice = advice
        self._scene.services.sound("hint")
        self.turn_to(0)


class Odds:
    def __init__(self, scene: BoardScene) -> None:
        self.wanted = False
        self.complete = True
        self._scene = scene
        self._task: Task | None = None
        self._position = b""

    def follow(self, session: Session) -> None:
        game = session.game
        # Flags are ignored, so setting one needs no new sums.
        position = bytes(game.cells).replace(b"F", b".") if self.wanted and game.status == "playing" else b""
        if position:
            session.use_help("odds")
        if position != self._position:
            self._position, self._scene.board.odds = position, None
            if self._task:
                self._task.cancel()
            if position:
                self._task = self._scene.start(overlay_job(game.position(), game.mines), self._found)

    def _found(self, overlay: Overlay) -> None:
        self._scene.board.odds = overlay.odds
        if overlay.complete != self.complete:
            self.complete = overlay.complete
            self._scene.read_out()


class Pencil:
    """What if: supposed mines and safe squares. They open nothing, and are not help."""

    def __init__(self, scene: BoardScene) -> None:
        self.active = False
        self.supposed: dict[Square, bool] = {}
        self.broken: list[Square] = []
        self._scene = scene

    def suppose(self, square: Square, mine: bool) -> None:
        """The same mark a second time rubs it out."""
        if self._scene.board.game.at(square) not in ".?F":
            return
        if self.supposed.pop(square, None) != mine:
            self.supposed[square] = mine
        self._show()
        words = {True: tr("{square}: supposed a mine."), False: tr("{square}: supposed safe.")}
        said = words[mine] if square in self.supposed else tr("{square}: rubbed out.")
        self._scene.services.say(f"{said.format(square=square_name(square))} {self.finding()}")
        self._scene.services.sound("wrong" if self.broken else "click")

    def finding(self) -> str:
        if self.broken:
            return tr("That breaks {squares}.", squares=", ".join(map(square_name, self.broken[:6])))
        if satisfied := list(self._scene.board.satisfied)[:6]:
            return tr("That satisfies {squares}.", squares=", ".join(map(square_name, satisfied)))
        return ""

    def rub_out(self) -> None:
        self.supposed = {}
        self._show()

    def drop(self) -> None:
        if self.active:
            self.active = False
            self.rub_out()

    def _show(self) -> None:
        board = self._scene.board
        verdicts = check_pencil(board.game.position(), self.supposed)
        self.broken = [square for square, satisfied in verdicts.items() if not satisfied]
        board.satisfied = [square for square, satisfied in verdicts.items() if satisfied]
        marks = (
            Mark("if_mine", tuple(square for square, mine in self.supposed.items() if mine)),
            Mark("if_safe", tuple(square for square, mine in self.supposed.items() if not mine)),
            Mark("clash", tuple(self.broken)),
        )
        board.marks = marks if self.supposed else ()
        self._scene.refresh()


def peek(scene: BoardScene, session: Session, square: Square) -> None:
    """Show what is under a square. Before the mines are laid there is nothing to see."""
    game, hidden = session.game, session.hidden()
    seen = bool(hidden) and not game.finished and game.at(square) in ".?F"
    peeked = {square: hidden[square[0] * game.cols + square[1]]} if seen else {}
    if peeked and peeked != scene.board.peeked:
        session.use_help("peek")
        scene.services.say(tr("under it: {what}", what=describe_state(chr(peeked[square]))))
    scene.board.peeked = peeked


class LossVerdict:
    """The verdict on a loss, with its reason a page at a time."""

    def __init__(self, scene: BoardScene) -> None:
        self.verdict: Verdict | None = None
        self.place = 0
        self._scene = scene
        self._case: object = None  # So that a late verdict is not shown on another position.

    @property
    def pages(self) -> tuple[Page, ...]:
        return self.verdict.pages if self.verdict else ()

    def open(self, replay: Replay, judged: Callable[[Verdict], object] | None) -> None:
        """`judged` gets the verdict even if the scene is left first."""
        self._case = case = object()

        def found(verdict: Verdict | None) -> None:
            if verdict and judged:
                judged(verdict)
            if verdict and case is self._case:
                self.verdict = verdict
                self._scene.services.say(verdict.line)
                self.turn_to(0)

        self._scene.services.tasks.start(verdict_job(replay), found, owner=self)

    def turn_to(self, place: int) -> None:
        if self.pages:
            self.place = place % len(self.pages)
            self._scene.show_page(self.pages[self.place])
        self._scene.refresh()

    def drop(self) -> None:
        if self.verdict:
            self._scene.show_page(None)
        self.verdict = self._case = None
