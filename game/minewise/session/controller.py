"""One board being played. Play, practice, lessons, training and Rush differ only in keeper and referee."""

from typing import Literal, NamedTuple, Protocol

from minewise.base.jobs import Job
from minewise.engine.game import Step
from minewise.engine.grid import Grid, Square
from minewise.engine.moves import Move
from minewise.session.aids import Aid, Pager, Pencil
from minewise.session.decorations import Decorations
from minewise.session.interpreter import Peek
from minewise.session.odds_overlay import OddsOverlay
from minewise.session.session import Help, Session
from minewise.solver.errors import NoBoard
from minewise.solver.explanation import Page


class Ruling(NamedTuple):
    """A move that is `tried` shows what it does, and is taken back at the next turn."""

    fate: Literal["stands", "tried", "refused"] = "stands"
    pages: tuple[Page, ...] = ()  # Why.
    move: Move | None = None  # In place of the one asked for.
    all_mines: bool = False  # Whether a tried loss shows every mine.
    layout: Grid | None = None  # For a first reveal, in place of the session's own deal.


class Referee(Protocol):
    def rule_job(self, move: Move) -> Job[Ruling]:
        """Before every move that is asked for, even one that would change nothing."""

    def moved(self, step: Step) -> None:
        """After a move that stands."""


class Keeper(Protocol):
    def save(self, session: Session) -> None:
        """It may have changed."""


class Outcome(NamedTuple):
    """What came of a turn."""

    kind: Literal[
        "moved",
        "tried",
        "refused",
        "idle",  # It changed nothing.
        "undone",  # With no step, there was nothing to undo.
        "redone",
        "supposed",  # The pencil took it.
        "peeked",
        "off-start",  # The first reveal must be the marked square.
        "no-board",  # No no-guess board could be dealt.
    ]
    move: Move | None = None
    step: Step | None = None
    pages: tuple[Page, ...] = ()


class Controller:
    def __init__(
        self, session: Session, keeper: Keeper | None = None, referee: Referee | None = None
    ) -> None:
        """With no keeper nothing is stored, and with no referee every move stands."""
        self.session, self.game = session, session.game
        self.aid: Aid | None = None
        self.odds = OddsOverlay()
        self.locked = False  # It is only looked at.
        self.veiled = False
        self.dealing = False
        self._keeper, self._referee = keeper, referee
        self._mines_shown = False
        self._peeked: tuple[Square, int] | None = None

    @property
    def decorations(self) -> Decorations:
        session, game = self.session, self.game
        plain = Decorations(
            odds=self.odds.odds,
            start=session.start if game.status == "ready" else None,
            under=session.hidden() if self._mines_shown and not game.finished else b"",
            peeked=self._peeked,
            veiled=self.veiled,
        )
        return self.aid.decorate(plain) if self.aid else plain

    def apply_job(self, asked: Move | Peek) -> Job[Outcome]:
        """Only a referee or a no-guess deal makes it yield."""
        if self.locked:
            return Outcome("refused")
        if isinstance(asked, Peek):
            return self._peek(asked.square)
        game, start = self.game, self.session.start
        game.take_back()
        if isinstance(self.aid, Pencil):
            return self._suppose(self.aid, asked)
        if start and game.status == "ready" and game.targets(asked) and asked.square != start:
            return Outcome("off-start", asked)
        ruling = (yield from self._referee.rule_job(asked)) if self._referee else Ruling()
        move = ruling.move or asked
        if ruling.fate == "refused":
            return self._noted(Outcome("refused", move, None, ruling.pages))
        try:
            layout = ruling.layout or (yield from self._layout_job(move))
        except NoBoard:
            return Outcome("no-board", move)
        if ruling.fate == "tried":
            step = game.try_move(move, layout, all_mines=ruling.all_mines)
            return self._noted(Outcome("tried", move, step, ruling.pages))
        step = self.session.play(move, layout)
        if step and self._referee:
            self._referee.moved(step)
        return self._noted(Outcome("moved" if step else "idle", move, step, ruling.pages))

    def undo(self) -> Outcome:
        step = self.game.last_step
        self.session.undo()
        return self._noted(Outcome("undone", step.move if step else None, step))

    def redo(self) -> Outcome:
        possible = self.game.can_redo
        self.session.redo()
        step = self.game.last_step if possible else None
        return self._noted(Outcome("redone", step.move if step else None, step))

    def save(self) -> None:
        if self._keeper:
            self._keeper.save(self.session)

    def watch(self, watched: bool) -> None:
        """The clock runs only while the player can see the board."""
        self.session.watch(watched)
        self.save()

    def use_help(self, kind: Help) -> None:
        self.session.use_help(kind)
        self.save()

    def note_time(self) -> None:
        """Each second that the timer shows is saved, so that a crash takes none of them back."""
        session = self.session
        if session.ticking and session.ms // 1000 > session.log[-1].ms // 1000:
            session.note_time()
            self.save()

    def show_odds(self, wanted: bool) -> None:
        self.odds.wanted = wanted
        self._note_help()
        self.save()

    def show_mines(self, wanted: bool) -> None:
        """Learning Mode."""
        self._mines_shown = wanted
        self._note_help()
        self.save()

    def stop_peeking(self) -> None:
        self._peeked = None

    def _layout_job(self, move: Move) -> Job[Grid | None]:
        if not self.game.needs_mines(move):
            return None
        self.dealing = True
        try:
            return (yield from self.session.deal_job(move.square))
        finally:
            self.dealing = False

    def _noted(self, outcome: Outcome) -> Outcome:
        """What was drawn on the old position would be wrong on a new one."""
        if outcome.step:
            self.aid = self._peeked = None
            self._note_help()
        if outcome.pages:
            self.aid = Pager(outcome.pages)
        return outcome

    def _note_help(self) -> None:
        session, game = self.session, self.game
        if self.odds.wanted and game.status == "playing":
            session.use_help("odds")
        # Learning Mode lays other mines, so a board that was dealt before shows none until it is dealt again.
        dealt_before = session.started or "restart" in session.helps
        if self._mines_shown and not game.finished and (game.layout or not dealt_before):
            session.use_help("learning")

    def _suppose(self, pencil: Pencil, move: Move) -> Outcome:
        if move.kind in ("chord", "sweep") or self.game.at(move.square) not in ".?F":
            return Outcome("idle", move)
        self.aid = pencil.marked(move, self.game)
        return Outcome("supposed", move)

    def _peek(self, square: Square) -> Outcome:
        """Before the mines are laid there is nothing to see."""
        game, hidden, before = self.game, self.session.hidden(), self._peeked
        seen = hidden and not game.finished and game.at(square) in ".?F"
        self._peeked = (square, hidden[square[0] * game.cols + square[1]]) if seen else None
        if self._peeked in (None, before):
            return Outcome("refused")
        self.session.use_help("peek")
        return Outcome("peeked")
