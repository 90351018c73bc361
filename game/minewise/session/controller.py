"""One board being played. Play, practice, lessons, Train and Rush differ only in keeper and referee."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from minewise.base.jobs import Job
from minewise.engine.game import Step
from minewise.engine.grid import Grid, Square
from minewise.engine.moves import Move
from minewise.session.aids import Aid, Pencil, Telling
from minewise.session.decorations import Decorations
from minewise.session.interpreter import Mode, Peek
from minewise.session.odds_overlay import OddsOverlay
from minewise.session.session import Help, Session
from minewise.solver.errors import NoBoard
from minewise.solver.explanation import Beat


@dataclass(frozen=True)
class Undo:
    """Take back the last move, or during What if the last pencil mark."""

    control = "undo"


@dataclass(frozen=True)
class Redo:
    """Make again the move that was last undone."""

    control = "redo"


@dataclass(frozen=True)
class Restart:
    """Go back to the starting position within the same session, leaving nothing to redo."""

    control = "restart"


@dataclass(frozen=True)
class Use:
    """A control that changes no square, such as a lesson's Next. Only a guide gives it a meaning."""

    control: str


class Hinted(Move):
    """A move that a hint plays. It is made for real even during What if."""


Turn = Move | Undo | Redo | Restart | Use


def turn_named(control: str) -> Turn:
    named: dict[str, Turn] = {"undo": Undo(), "redo": Redo(), "restart": Restart()}
    return named.get(control, Use(control))


class Ruling(NamedTuple):
    """A referee's answer to a move. A `tried` move shows what it does until the next turn takes it back."""

    fate: Literal["stands", "tried", "refused"] = "stands"
    beats: tuple[Beat, ...] = ()  # These beats explain the ruling.
    move: Move | None = None  # This move is made in place of the one asked for.
    all_mines: bool = False  # A tried loss shows every mine if this is set.
    deal: Job[list[str]] | None = None  # This job lays the mines in place of the session's deal.


class Referee(Protocol):
    def rule_job(self, move: Move) -> Job[Ruling]:
        """Decide what becomes of a move. Called before every move, even one that would change nothing."""

    def moved(self, step: Step) -> None:
        """Called after a move that stands."""


class Keeper(Protocol):
    def save(self, session: Session) -> None:
        """Store the session. Called after every turn, even one that changed nothing."""


class Outcome(NamedTuple):
    """What came of a turn."""

    kind: Literal[
        "moved",
        "tried",
        "refused",
        "idle",  # The move changed nothing.
        "undone",  # The step is None if there was nothing to undo.
        "redone",
        "restarted",
        "used",
        "supposed",  # A pencil mark was made, rubbed out or undone.
        "peeked",
        "off-start",  # The first reveal must be the marked square.
        "no-board",  # No no-guess board could be dealt.
    ]
    move: Move | None = None
    step: Step | None = None
    beats: tuple[Beat, ...] = ()


class Guidance(NamedTuple):
    """What a guide wants on the board."""

    telling: Telling
    odds: bool
    what_if: bool


class Guide(Protocol):
    """A lesson's part in the turns of a board, beyond ruling on moves."""

    def admit(self, turn: Turn) -> Turn | None:
        """Return the turn to take for the one that was asked for, or None if it is not on offer."""

    def follow_job(self, turn: Turn, outcome: Outcome, pencil: Pencil | None) -> Job[None]:
        """Called after every turn that was admitted."""

    def guidance_job(self) -> Job[Guidance]: ...


class Controller:
    """The one way to change a board, through `turn_job`. Other code reads its fields but never sets them."""

    def __init__(
        self,
        session: Session,
        keeper: Keeper | None = None,
        referee: Referee | None = None,
        guide: Guide | None = None,
    ) -> None:
        """With no keeper nothing is stored, and with no referee every move stands."""
        self.session, self.game = session, session.game
        self.aid: Aid | None = None  # This aid is drawn on the board now.
        self.pencil: Pencil | None = None  # The marks of What if are kept while another aid covers them.
        self.odds = OddsOverlay()
        self.locked = False
        self.veiled = False
        self.dealing = False
        self._keeper, self._referee, self._guide = keeper, referee, guide
        self._guide_telling: Telling | None = None
        self._mines_shown = False
        self._peeked: tuple[Square, int] | None = None

    def turn_job(self, turn: Turn | Peek) -> Job[Outcome]:
        """Take a turn and save it. The job yields only while the solver thinks or a board is dealt."""
        if self.locked:
            return Outcome("refused")
        if isinstance(turn, Peek):
            outcome = self._peek(turn.square)
        else:
            outcome = yield from (
                self._guided_job(self._guide, turn) if self._guide else self._take_job(turn)
            )
        self.save()
        return outcome

    def show_guidance_job(self) -> Job[None]:
        """Draw what the guide wants drawn. Call it once before the first turn; each turn then calls it."""
        if self._guide:
            self._guide_telling, self.odds.wanted, what_if = yield from self._guide.guidance_job()
            self.aid = self.pencil = (self.pencil or Pencil()) if what_if else None
            self._note_help()

    @property
    def telling(self) -> Telling | None:
        """The beats that are drawn now, whether an aid or the guide tells them."""
        shown = self.aid or self._guide_telling
        return shown if isinstance(shown, Telling) else None

    @property
    def free(self) -> bool:
        """Whether this is plain play, with no lesson, puzzle or pencil to answer to."""
        return not (self._referee or self._guide or self.pencil)

    @property
    def decorations(self) -> Decorations:
        session, game = self.session, self.game
        plain = Decorations(
            beat=self._guide_telling.beat if self._guide_telling else None,
            odds=self.odds.odds,
            start=session.start if game.status == "ready" else None,
            under=session.hidden() if self._mines_shown and not game.finished else b"",
            peeked=self._peeked,
            veiled=self.veiled,
        )
        return self.aid.decorate(plain) if self.aid else plain

    def save(self) -> None:
        if self._keeper:
            self._keeper.save(self.session)

    def watch(self, watched: bool) -> None:
        """Note whether the player can see the board, since the clock runs only while they can."""
        self.session.watch(watched)
        self.save()

    def lock(self, locked: bool = True) -> None:
        """Lock or unlock the board. A locked board can be looked at, but refuses every turn."""
        self.locked = locked

    def veil(self, veiled: bool = True) -> None:
        """Hide or show the squares, so that a pause gives no thinking time."""
        self.veiled = veiled

    def show(self, aid: Aid | None) -> None:
        """Draw an aid. None closes the one on top, which brings back any pencil marks that it covered."""
        if isinstance(aid, Pencil) or (aid is None and self.aid is self.pencil):
            self.pencil = aid
        self.aid = aid or self.pencil

    def set_mode(self, mode: Mode) -> None:
        self.stop_peeking()
        if mode != self.session.mode:
            self.session.set_mode(mode)
            self.save()

    def use_help(self, kind: Help) -> None:
        self.session.use_help(kind)
        self.save()

    def note_time(self) -> None:
        """Save each second that the timer shows, so that a crash takes none of them back."""
        session = self.session
        if session.ticking and session.ms // 1000 > session.log[-1].ms // 1000:
            session.note_time()
            self.save()

    def show_odds(self, wanted: bool) -> None:
        self.odds.wanted = wanted
        self._note_help()
        self.save()

    def show_mines(self, wanted: bool) -> None:
        """Switch Learning Mode, which shows the mines through their covers."""
        self._mines_shown = wanted
        self._note_help()
        self.save()

    def stop_peeking(self) -> None:
        self._peeked = None

    def _guided_job(self, guide: Guide, asked: Turn) -> Job[Outcome]:
        if (turn := guide.admit(asked)) is None:
            return Outcome("refused")
        outcome = yield from self._take_job(turn)
        self.session.note_turn(turn)
        yield from guide.follow_job(turn, outcome, self.pencil)
        yield from self.show_guidance_job()
        return outcome

    def _take_job(self, turn: Turn) -> Job[Outcome]:
        self.game.take_back()
        if isinstance(turn, Use):
            return Outcome("used")
        if self.pencil and not isinstance(turn, Restart | Hinted):
            return self._suppose(self.pencil, turn)
        outcome = (yield from self._move_job(turn)) if isinstance(turn, Move) else self._retrace(turn)
        return self._update_aids(outcome)

    def _move_job(self, asked: Move) -> Job[Outcome]:
        game, start = self.game, self.session.start
        if start and game.status == "ready" and game.targets(asked) and asked.square != start:
            return Outcome("off-start", asked)
        ruling = (yield from self._referee.rule_job(asked)) if self._referee else Ruling()
        move = Move(*(ruling.move or asked))
        if ruling.fate == "refused":
            return Outcome("refused", move, None, ruling.beats)
        try:
            layout = yield from self._layout_job(move, ruling.deal)
        except NoBoard:
            return Outcome("no-board", move)
        if ruling.fate == "tried":
            step = game.try_move(move, layout, all_mines=ruling.all_mines)
            return Outcome("tried", move, step, ruling.beats)
        step = self.session.play(move, layout)
        if step and self._referee:
            self._referee.moved(step)
        return Outcome("moved" if step else "idle", move, step, ruling.beats)

    def _retrace(self, turn: Undo | Redo | Restart) -> Outcome:
        game = self.game
        match turn:
            case Undo():
                step = game.last_step
                self.session.undo()
                return Outcome("undone", step.move if step else None, step)
            case Redo():
                possible = game.can_redo
                self.session.redo()
                step = game.last_step if possible else None
                return Outcome("redone", step.move if step else None, step)
            case Restart():
                self.session.restart()
                return Outcome("restarted")

    def _layout_job(self, move: Move, deal: Job[list[str]] | None) -> Job[Grid | None]:
        """Return the layout to play the move on, if the move lays the mines or the Fair rule moves them."""
        moved = yield from self.session.fair_job(move)
        if not self.game.needs_mines(move):
            return moved
        self.dealing = True
        try:
            return (yield from deal or self.session.deal_job(move.square))
        finally:
            self.dealing = False

    def _update_aids(self, outcome: Outcome) -> Outcome:
        """Drop what was drawn for the old position, since it would be wrong on the new one."""
        if outcome.step or outcome.kind == "restarted":
            goes_on = self.game.status == "playing"
            self.aid = self.pencil = self.pencil.fitted_to(self.game) if self.pencil and goes_on else None
            self._peeked = None
            self._note_help()
        if outcome.beats:
            self.aid = Telling(outcome.beats)
        return outcome

    def _note_help(self) -> None:
        session, game = self.session, self.game
        if self.odds.wanted and game.status == "playing":
            session.use_help("odds")
        if self._mines_shown and not game.finished:
            session.use_help("learning")

    def _suppose(self, pencil: Pencil, turn: Move | Undo | Redo) -> Outcome:
        if not isinstance(turn, Move):
            if isinstance(turn, Redo) or pencil.last is None:
                return Outcome("undone" if isinstance(turn, Undo) else "redone")
            move, before = pencil.last
            self.show(before)
            return Outcome("supposed", move)
        if turn.kind in ("chord", "sweep") or self.game.at(turn.square) not in ".?F":
            return Outcome("idle", turn)
        self.show(pencil.marked(turn, self.game))
        return Outcome("supposed", turn)

    def _peek(self, square: Square) -> Outcome:
        """Look under one cover. Before the mines are laid there is nothing to see."""
        game, hidden, before = self.game, self.session.hidden(), self._peeked
        seen = hidden and not game.finished and game.at(square) in ".?F"
        self._peeked = (square, hidden[square[0] * game.cols + square[1]]) if seen else None
        if self._peeked in (None, before):
            return Outcome("refused")
        self.session.use_help("peek")
        return Outcome("peeked")
