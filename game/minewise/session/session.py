"""One session at a board: the game, its clock, and what help was used."""

import os
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Any, Literal, NamedTuple, get_args

from minewise.base.jobs import Job
from minewise.engine.deal import clear_of, deal_in_view, deal_ordinary
from minewise.engine.game import Game, Step
from minewise.engine.grid import Grid, Setup, Square, uncovered
from minewise.engine.levels import NumberedBoard
from minewise.engine.moves import Move
from minewise.session.interpreter import Mode
from minewise.session.recorder import HandRecorder
from minewise.session.replay import Replay, TimedMove, plain_moves
from minewise.session.stopwatch import Clock, Stopwatch
from minewise.solver.errors import TooHard

Help = Literal["undo", "hint", "odds", "restart", "known", "peek", "learning"]
HELPS: tuple[Help, ...] = get_args(Help)
_SHOWS_MINES = {"peek", "learning"}

# Random boards keep to seven digits, so that a number is easy to read out and type.
_RANDOM_NUMBERS = 9_999_999


def fresh_number() -> int:
    return int.from_bytes(os.urandom(8)) % _RANDOM_NUMBERS + 1


@lru_cache(maxsize=1)
def _under_covers(board: NumberedBoard, last_layout: tuple[str, ...] | None) -> bytes:
    """The mines that Learning Mode shows. They are cached because every frame asks for them."""
    return uncovered(last_layout or deal_in_view(board))


class Entry(NamedTuple):
    """One thing that happened. A session is rebuilt by playing its entries again."""

    ms: int
    what: Literal[
        "move",
        "undo",
        "redo",
        "restart",
        "turn",
        "mode",
        "help",
        "board",
        "counted",
        "clock",
        "hand",
        "pause",
        "tangled",
    ]
    detail: Any = None
    laid: tuple[str, ...] | None = None


class Session:
    def __init__(
        self,
        origin: NumberedBoard | Setup,
        clock: Clock,
        *,
        start: Square | None = None,
        daily: date | None = None,
        game_id: str | None = None,
    ) -> None:
        """`start` is a marked square that the first reveal must be."""
        self.origin, self.start, self.daily = origin, start, daily
        self.id = game_id or os.urandom(8).hex()
        if isinstance(origin, Setup):
            self.board: NumberedBoard | None = None
            self.game = Game.from_setup(origin)
        else:
            self.board = origin
            self.game = Game(origin.level.rows, origin.level.cols, origin.level.mines)
        self.helps: set[Help] = set()
        self.counted: str | None = None  # The records hold this outcome for the game.
        self.started = False
        self.mode: Mode = "reveal"
        self.log: list[Entry] = []
        self._clock = clock
        self._stopwatch = Stopwatch(clock)
        self._watched = False
        self.laid_in_view = False  # Learning Mode lays the mines, ignoring Opening Move and no-guess.
        # After a Restart or an undone first reveal, Learning Mode shows these mines again.
        self.last_layout: tuple[str, ...] | None = None
        self.paused = False  # The clock was stopped at some time in mid-game.
        self.tangled = False  # A move on a Fair board went past the solver's work limit.
        self.had_to_guess = False  # The latest move on a Fair board was a guess that had to be made.
        self.quick_flags = False  # Quick Flags has set a flag.
        self._move_times: list[int] = []
        self._recorder = HandRecorder(self.game)

    @property
    def ms(self) -> int:
        return self._stopwatch.ms

    @property
    def ticking(self) -> bool:
        return self._stopwatch.running

    @property
    def assisted(self) -> bool:
        return bool(self.helps)

    @property
    def saw_mines(self) -> bool:
        return not _SHOWS_MINES.isdisjoint(self.helps)

    @property
    def fair(self) -> bool:
        """Whether the Fair rule holds. Once it has stopped, the mines stay where they are."""
        return bool(self.board and self.board.fair) and not (self.tangled or self.saw_mines)

    @property
    def under_way(self) -> bool:
        return self.started and not self.game.finished

    @property
    def began_open(self) -> bool:
        """Whether squares were open from the start, so that the moves alone do not tell the whole game."""
        return isinstance(self.origin, Setup) and bool("".join(self.origin.position).strip("."))

    @property
    def last_square(self) -> Square | None:
        """Where the last move that stands was made."""
        step = self.game.last_step
        return step.move.square if step else None

    def watch(self, watched: bool) -> None:
        """Note whether the player can see the board, since the clock runs only while they can."""
        self._watched = watched
        if self.ticking and not watched:
            self.note_time()
        elif watched and self.under_way and not self.ticking and not self.paused:
            self._enter("pause")  # A killed game cannot note that it stopped, so this is noted on return.
        self._run_clock()

    def point(self, row: float, col: float) -> None:
        """Record the mouse pointer's place, in squares from the board's top left corner."""
        if self.ticking or not self.started:
            self._recorder.point(self.ms, row, col)

    def hidden(self) -> bytes:
        """What is under each cover, as far as that is decided."""
        if not self.game.under and self.laid_in_view and self.board:
            return _under_covers(self.board, self.last_layout)
        return self.game.under

    def deal_job(self, opening: Square) -> Job[list[str]]:
        assert self.board, "a set board has its mines already"
        if self.laid_in_view and self.last_layout:
            return clear_of(self.last_layout, opening, self.board.number)
        if self.laid_in_view:
            return deal_in_view(self.board, opening)
        if self.board.no_guess:
            from minewise.solver.noguess import no_guess_job  # The menu does not wait for the solver to load.

            return (yield from no_guess_job(self.board, opening))
        return deal_ordinary(self.board, opening)

    def fair_job(self, move: Move) -> Job[list[str] | None]:
        """Return the new mines, if the Fair rule moves them. Past the work limit the rule stops for good."""
        layout, self.had_to_guess = None, False
        if self.board and self.fair:
            from minewise.session.fair import fate_job

            try:
                layout, self.had_to_guess = yield from fate_job(self.game, move, self.board.number)
            except TooHard:
                self._enter("tangled")
        return layout

    def play(self, move: Move, layout: Grid | None = None) -> Step | None:
        # The time is taken first, so that the engine's work is never the player's.
        ms = self.ms
        if not self.game.finished:
            self._note_hand(ms)
        step = self._move(ms, move, layout)
        if not step and self.under_way:
            self._recorder.waste(ms, move)
            self._note_hand(ms)
        if step:
            self.log.append(Entry(ms, "move", move, step.laid))
            if self.game.finished:
                self._stopwatch = Stopwatch(self._clock, ms)
            self._run_clock()
        return step

    def undo(self) -> None:
        if self.game.can_undo:
            self.use_help("undo")
            self._enter("undo")

    def redo(self) -> None:
        if self.game.can_redo:
            self._enter("redo")

    def restart(self) -> None:
        self.use_help("restart")
        self._enter("restart")

    def use_help(self, kind: Help, last_layout: tuple[str, ...] | None = None) -> None:
        """Note that help was used. A Restart passes the `last_layout` of the game that it starts again."""
        if kind not in self.helps or (kind == "learning" and not self.hidden()):
            self._enter("help", kind, last_layout)

    def rechoose(self, **choices: Any) -> None:
        """Change how the mines will be dealt, while they are not yet laid."""
        if (
            self.board
            and self.game.layout is None
            and (board := replace(self.board, **choices)) != self.board
        ):
            self._enter("board", board)

    def set_mode(self, mode: Mode) -> None:
        self._enter("mode", mode)

    def note_turn(self, turn: object) -> None:
        """Log a turn as it was asked for. A lesson needs these, since a move that is refused counts too."""
        self._enter("turn", turn)

    def note_counted(self, outcome: str) -> None:
        self._enter("counted", outcome)

    def note_time(self) -> None:
        if self.under_way:
            self._note_hand(self.ms)
        self._enter("clock")

    def restore(self, entry: Entry) -> None:
        self._stopwatch = Stopwatch(self._clock, max(entry.ms, self.ms))
        self._apply(entry)

    def replay(self) -> Replay | None:
        game = self.game
        if game.layout is None:
            return None
        steps = list(zip(self._move_times, game.history, strict=False))
        moves = tuple(TimedMove(ms, move) for ms, step in steps for move in plain_moves(step, game.cols))
        hand = self._recorder.hand([TimedMove(ms, step.move) for ms, step in steps])
        opened = self.origin.position if isinstance(self.origin, Setup) and self.began_open else None
        return Replay(game.layout, moves, hand=hand, opened=opened, fair=self.fair)

    def _note_hand(self, ms: int) -> None:
        if chunk := self._recorder.take():
            self.log.append(Entry(ms, "hand", chunk))

    def _enter(self, what: Any, detail: object = None, laid: tuple[str, ...] | None = None) -> None:
        self._apply(Entry(self.ms, what, detail, laid))
        self._run_clock()

    def _apply(self, entry: Entry) -> None:
        was_fair = self.fair
        match entry.what:
            case "move":
                self._move(entry.ms, entry.detail, entry.laid)
            case "undo":
                self.game.undo()
            case "redo":
                self.game.redo()
            case "restart":
                self.game.rewind()
            case "mode":
                self.mode = entry.detail
            case "help":
                self.helps.add(entry.detail)
                self.last_layout = entry.laid or self.last_layout
                self.laid_in_view |= entry.detail == "learning" and self.game.layout is None
            case "board":
                self.board = entry.detail
            case "counted":
                self.counted = entry.detail
            case "hand":
                self._recorder.restore(entry.detail)
            case "pause":
                self.paused = True
            case "tangled":
                self.tangled = True
        if was_fair and not self.fair:
            self.game.fix_mines()
        self.log.append(entry)

    def _move(self, ms: int, move: Move, layout: Grid | None) -> Step | None:
        step = self.game.play(move, layout)
        if step:
            self._move_times[self.game.moves_made - 1 :] = [ms]
            self.started |= self.game.status != "ready"
            self.quick_flags |= move.kind == "quick"
            if step.laid and not (step.lifted or self.laid_in_view):
                self.last_layout = step.laid
        return step

    def _run_clock(self) -> None:
        self._stopwatch.run(self._watched and self.under_way)
