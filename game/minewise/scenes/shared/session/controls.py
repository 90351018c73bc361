"""What the player can do in a session. `screen.py` lays it out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from minewise.base.i18n import tr
from minewise.base.jobs import finish
from minewise.coach.review.verdict import Verdict
from minewise.engine.grid import Grid, Square, square_name
from minewise.engine.levels import MAX_NUMBER
from minewise.engine.moves import Move
from minewise.scenes.shared.board_scene import BoardScene
from minewise.scenes.shared.boards import cost_of_leaving, leave_game
from minewise.scenes.shared.dialogs import AskNumber, Confirm
from minewise.scenes.shared.scene import Dialog
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.session.aids import Hints, LossVerdict, Odds, Pencil, peek
from minewise.scenes.shared.session.arrangement import Arrangement
from minewise.scenes.shared.tasks import Task
from minewise.session.interpreter import Gesture, Mode
from minewise.session.session import Session, fresh_number
from minewise.solver.errors import NoBoard
from minewise.ui.board import narration

_HUGE_FLOOD = 2000  # In squares.


class SessionControls(BoardScene):
    practice = False
    arrangement = Arrangement()

    def __init__(self, services: Services, session: Session) -> None:
        super().__init__(services, session.game)
        self.session = session
        self.board.may_turn = True
        self.hints, self.odds, self.pencil = Hints(self), Odds(self), Pencil(self)
        self.loss_verdict = LossVerdict(self)
        self.peeking = False
        self._dealing: Task | None = None
        self._watched = False
        self._shape: object = None
        self._frame_is_full = False
        self._look_where_play_goes_on()

    @property
    def stacked(self) -> bool:
        return self.arrangement.stacked

    # Where play and practice differ.

    def save(self) -> None:
        """The session may have changed."""

    def count_ending(self) -> Callable[[Verdict], object] | None:
        """The game has just ended. What is returned gets the verdict, even if the scene is left first."""
        if self.session.game.status == "won":
            self.services.celebrate()
        return None

    def abandon(self) -> None:
        """The session is about to give way to another."""

    # Being seen.

    def resume(self) -> None:
        self._watched = True
        session, settings = self.session, self.services.settings
        if not (session.started or session.start or "restart" in session.helps):
            session.rechoose(opening_move=settings.opening_move)
        if self.board.mode == "peek" and not settings.allow_cheating:
            self.set_mode("reveal")
        self.sync()

    def pause(self) -> None:
        self._watched = False
        self.stop_dealing()
        self.session.watch(False)
        self.save()

    def interrupt(self) -> None:
        super().interrupt()
        self.stop_peeking()

    def open_dialog(self, dialog: Dialog) -> None:
        """Any dialog is a pause."""
        super().open_dialog(dialog)
        self.stop_dealing()
        self.stop_peeking()
        self.sync()

    def close_dialog(self) -> None:
        if self.dialog:
            super().close_dialog()
            self.sync()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._frame_is_full:
            self._frame_is_full = False
            self.sync()
        if self.peeking:
            self.peek_at(self.board.pointed_at)

    def sync(self) -> None:
        """Bring the board, the clock and the save into line with the session."""
        session, game, board = self.session, self.session.game, self.board
        learning = self.services.settings.learning_mode and not game.finished
        if learning and self._watched:
            session.use_help("learning")
        board.under = session.hidden() if learning and self._watched else b""
        board.start = session.start if game.status == "ready" else None
        board.veiled, board.overview = self.dialog is not None, game.finished
        session.watch(self._watched and not board.veiled)
        self.odds.follow(session)
        self.save()
        shape = game.status, game.can_undo, game.can_redo, session.assisted, session.saw_mines, self.dealing
        if shape != self._shape and not self._frame_is_full:
            self._shape = shape
            self.refresh()

    # Moves.

    @property
    def dealing(self) -> bool:
        return bool(self._dealing and self._dealing.running)

    def on_intent(self, intent: Gesture, square: Square) -> None:
        kind = self.board.mode if intent == "press" else intent
        if kind == "peek" or (intent == "reveal" and self.board.mode == "peek"):
            self.peek_at(square)
        elif not self.pencil.active:
            super().on_intent(intent, square)
        elif kind != "chord":
            self.pencil.suppose(square, mine=kind == "flag")

    def on_move(self, move: Move) -> None:
        session, game = self.session, self.session.game
        if self.dealing:
            return
        if session.start and game.status == "ready" and game.targets(move) and move.square != session.start:
            self._point_to_start(session.start)
        elif not game.needs_mines(move):
            self._play(move)
        elif session.board and session.board.no_guess:
            job = session.deal_job(move.square)
            self._dealing = self.start(
                job, partial(self._play, move), partial(self._no_board, move), (NoBoard,)
            )
            self.sync()
        else:
            self._play(move, finish(session.deal_job(move.square)))

    def stop_dealing(self) -> None:
        if self._dealing and self.dealing:
            self._dealing.cancel()
            self.sync()

    def sweep(self) -> None:
        if self.can_sweep and not self.pencil.active:
            self.on_move(Move("sweep", *self.board.square))
        else:
            self.services.say(narration.describe_counter(self.session.game))

    @property
    def can_sweep(self) -> bool:
        return self.services.settings.open_remaining and self.session.game.can_sweep

    def undo(self) -> None:
        game = self.session.game
        if game.can_undo and not self.dealing:
            self.session.undo()
            self._stepped(game.steps[game.moves_made].move.square, tr("Undone."))
        else:
            self.services.say(tr("Nothing to undo."))

    def redo(self) -> None:
        game = self.session.game
        if game.can_redo and not self.dealing:
            self.session.redo()
            self._stepped(game.steps[game.moves_made - 1].move.square, tr("Redone."))
        else:
            self.services.say(tr("Nothing to redo."))

    def _look_where_play_goes_on(self) -> None:
        if square := self.session.last_square or self.session.start:
            self.board.move_focus(square)

    def _point_to_start(self, start: Square) -> None:
        self.services.notice(tr("Start on the marked square, {square}.", square=square_name(start)))
        self.board.move_focus(start)

    def _stepped(self, square: Square, said: str) -> None:
        self.services.sound("undo")
        self.services.say(f"{said} {narration.describe_square(self.session.game, square)}.")
        self._moved()
        self.board.bring_in([square])

    def _play(self, move: Move, layout: Grid | None = None) -> None:
        if step := self.session.play(move, layout):
            # A huge flood takes most of a frame, so the buttons catch up in the next.
            self._frame_is_full = len(step.indexes) > _HUGE_FLOOD and not self.session.game.finished
            self.show_step(step)
            self._moved()
        else:
            self.services.say(narration.describe_square(self.session.game, move.square))

    def _no_board(self, move: Move, error: Exception) -> None:
        def play_ordinary() -> None:
            self.session.rechoose(no_guess=False, grade=None)
            self.on_move(move)

        text = tr("No board of this size and logic could be made without a guess. Play an ordinary one?")
        self.open_dialog(Confirm(tr("No such board"), text, tr("Play it"), play_ordinary))

    def _moved(self) -> None:
        self._drop_aids()
        self.sync()
        if self.session.game.finished:
            judged = self.count_ending()
            self.announce_ending()
            if self.session.game.status == "lost" and (replay := self.session.replay()):
                self.loss_verdict.open(replay, judged)

    def announce_ending(self) -> None:
        """Say how the game ended."""

    # Aids.

    def hint(self) -> None:
        game = self.session.game
        if game.finished:
            self.loss_verdict.turn_to(self.loss_verdict.place + 1)
        elif self.board.start:
            self._point_to_start(self.board.start)
        elif game.layout is None:
            self.services.notice(tr("Open any square: the first is always safe."))
        else:
            self.pencil.drop()
            self.session.use_help("hint")
            if move := self.hints.press(game, self.session.last_square or self.board.square):
                self.board.move_focus(move.square)
                self.on_move(move)
            self.sync()

    def toggle_odds(self) -> None:
        self.odds.wanted = not self.odds.wanted
        self.services.say(tr("The odds are shown.") if self.odds.wanted else tr("The odds are hidden."))
        self.sync()
        self.refresh()

    def toggle_pencil(self) -> None:
        if self.pencil.active:
            self.pencil.drop()
            self.services.say(tr("The pencil marks are dropped."))
        elif self.session.game.status == "playing":
            self.hints.drop()
            self.pencil.active = True
            self.read_out()

    def peek_at(self, square: Square) -> None:
        if self.services.settings.allow_cheating:
            peek(self, self.session, square)
            self.sync()

    def stop_peeking(self) -> None:
        self.peeking, self.board.peeked = False, {}

    def set_mode(self, mode: Mode) -> None:
        self.stop_peeking()
        super().set_mode(mode)

    def _drop_aids(self) -> None:
        self.hints.drop()
        self.pencil.drop()
        self.loss_verdict.drop()
        self.board.peeked = {}

    # Other boards.

    def restart(self) -> None:
        old = self.session
        again = Session(old.board or old.origin, self.services.clock, start=old.start, daily=old.daily)
        if old.started or old.assisted:
            again.use_help("restart")
        self.begin(again)

    def new_board(self, number: int | None = None) -> None:
        """With a `number`, its mines may be known."""
        old = self.session.board
        if old is None:
            self.restart()
            return
        board = replace(old, number=fresh_number() if number is None else number)
        session = Session(
            replace(board, opening_move=self.services.settings.opening_move), self.services.clock
        )
        if number is not None:
            session.use_help("known")
        self.begin(session)

    def ask_new_board(self) -> None:
        self._ask_to_leave(self.new_board)

    def ask_restart(self) -> None:
        self._ask_to_leave(self.restart)

    def ask_board_number(self) -> None:
        def chosen(number: int) -> None:
            self._ask_to_leave(partial(self.new_board, number))

        if board := self.session.board:
            note = tr("A typed number counts as assisted.")
            self.open_dialog(AskNumber(tr("Board number"), board.number, 0, MAX_NUMBER, chosen, note))

    def _ask_to_leave(self, action: Callable[[], object]) -> None:
        leave_game(self, cost_of_leaving(self.session, counts=not self.practice), action)

    def begin(self, session: Session) -> None:
        self.stop_dealing()
        self._drop_aids()
        self.odds.wanted = False
        self.sync()
        self.session.watch(False)
        self.abandon()
        self.session = session
        self.board.set_game(session.game)
        self.set_mode("reveal")
        self._look_where_play_goes_on()
        self.sync()
        self.services.say(tr("A fresh board. {board}", board=narration.describe_board(session.game)))
        self.refresh(focus=self.board.key)
