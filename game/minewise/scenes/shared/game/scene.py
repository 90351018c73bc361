"""A whole game: the board, the status bar and five buttons."""

from collections.abc import Collection
from functools import partial

import pygame

from minewise.base.i18n import tr
from minewise.coach.learner.standing import features_shown
from minewise.engine.levels import LEVELS, Level
from minewise.engine.moves import Move
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.board.plan import Plan, plan_for
from minewise.scenes.shared.boards import leave_game, new_board
from minewise.scenes.shared.dialogs import Confirm, Message
from minewise.scenes.shared.game import commands, status
from minewise.scenes.shared.game.cards import Action, Remark, heading
from minewise.scenes.shared.game.commands import Command, Commands
from minewise.scenes.shared.game.hints import Hints
from minewise.scenes.shared.game.learning import LearningConsent
from minewise.scenes.shared.game.loss import Loss
from minewise.scenes.shared.game.next_board import NextBoard
from minewise.scenes.shared.game.pace import PaceMeter
from minewise.scenes.shared.game.result import ResultCard
from minewise.scenes.shared.game.screen import GameScreen
from minewise.scenes.shared.game.stakes import Stakes
from minewise.scenes.shared.routes import HelpRoute, OptionsRoute
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tips import tip
from minewise.session.aids import Pencil, Telling
from minewise.session.controller import Controller, Outcome
from minewise.session.interpreter import Peek
from minewise.session.session import Session
from minewise.ui.board import narration
from minewise.ui.board.camera import SMALLEST, Camera
from minewise.ui.inputs import Input, Key, Pointer
from minewise.ui.look import Look
from minewise.ui.notes import NoticePlace
from minewise.ui.theme import Ink
from minewise.ui.widgets import Text, Widget

_HUGE_FLOOD = 2000  # A move that opens more squares than this is a huge flood.
_FOLLOW_THROUGH = 0.6  # A fast player goes on tapping for this many seconds before seeing the ending.


class GameScene(Scene):
    def __init__(self, services: Services, session: Session, stakes: Stakes, *, fresh: bool = True) -> None:
        super().__init__(services)
        if objection := fresh and stakes.objection(session):
            level = Level(session.game.rows, session.game.cols, session.game.mines)
            session = Session(new_board(level, services.settings), services.clock)
        self.stakes = stakes
        self.controller = Controller(session, stakes)
        self.pane = BoardPane(self, self.controller, self._after)
        self.pane.view.may_turn = True
        self.hints = Hints(services, self.pane, self.start)
        self.loss = Loss(services, self.pane, self.start)
        self._result = ResultCard(services, stakes, self.loss, self.open_dialog, self.refresh)
        self._seen = self._peeking = False
        self._learning = LearningConsent(self.controller, given=fresh and not session.daily)
        self._built_from: object = None
        self._taught: Collection[str] = ()
        self._language = services.settings.language
        self._pace: PaceMeter | None = None
        self._ended_at = 0.0
        self._mode_buttons: list[pygame.Rect] = []  # The mode buttons were here when the game ended.
        self._look_where_play_goes_on()
        if objection:
            self.open_dialog(Message(tr("Not this board, yet"), f"{objection} {tr('Here is another.')}"))

    @property
    def session(self) -> Session:
        return self.controller.session

    def title(self) -> str:
        name = self.stakes.name(self.session)
        return f"{tr('Practice')} · {name}" if self.stakes.practice else name

    def resume(self) -> None:
        session, settings = self.session, self.services.settings
        if not (session.started or session.start or "restart" in session.helps):
            session.rechoose(opening_move=settings.opening_move)
        if self.pane.mode == "peek" and not settings.allow_cheating:
            self.pane.set_mode("reveal")
        self._seen, self._taught = True, features_shown(self.services.progress)
        self._follow_pace()
        self._follow_learning_mode()
        self._watch()

    def pause(self) -> None:
        self._seen = False
        self._watch()

    def after_absence(self) -> None:
        if self.session.under_way and not self.dialog:
            self._open_pause()

    def interrupt(self) -> None:
        super().interrupt()
        self._stop_peeking()

    def open_dialog(self, dialog: Dialog) -> None:
        super().open_dialog(dialog)
        self._watch()

    def close_dialog(self) -> None:
        if self.dialog:
            super().close_dialog()
            self._watch()

    def _follow_learning_mode(self) -> None:
        self._learning.given |= self.stakes.practice
        if question := self._learning.apply(self.services.settings.learning_mode):
            self.open_dialog(question)

    def _follow_pace(self) -> None:
        self._pace = None
        if self.services.settings.live_pace and (best := self.stakes.best_replay(self.session)):
            self._pace = PaceMeter(self.session)
            self.start(self._pace.follow_job(best))

    def _watch(self) -> None:
        """Run the clock only while the board can be seen. Any dialog is a pause, unless the game is over."""
        watched = self._seen and not self.dialog
        if not watched:
            self.pane.stop()
            self._stop_peeking()
        self.pane.controller.veil(bool(self.dialog) and not self.session.game.finished)
        self.controller.watch(watched)

    def update(self, seconds: float) -> None:
        self.pane.update(seconds)
        self.controller.note_time()
        if self._language != self.services.settings.language:
            self._language = self.services.settings.language
            self.hints.reword()
            self.loss.reword()
        if self._peeking:
            self.pane.play(Peek(self.pane.view.pointed_at))
        self._refresh_if_outdated()

    def _after(self, outcome: Outcome) -> None:
        if self.loss.covered:
            self.loss.answered(outcome)
            return
        if outcome.kind == "no-board" and outcome.move:
            text = tr("No board of this size and logic could be made without a guess. Play a Classic one?")
            accept = partial(self._play_ordinary, outcome.move)
            self.open_dialog(Confirm(tr("No such board"), text, tr("Play it"), accept))
        if outcome.step:
            self.hints.moved(outcome)
            self.loss.drop()
            if self.session.game.finished:
                self._ended_at = self.services.clock()
                widgets = (placed.widget for placed in self.form.placed)
                self._mode_buttons = [widget.rect for widget in widgets if widget.key.startswith("mode:")]
                self._result.announce(self.session)
            if self.session.game.status == "lost" and not self.stakes.practice:
                tip(self.services, "review", "undo", "restart")
                self._taught = features_shown(self.services.progress)
            if outcome.step.laid and self.pane.view.camera.scrolls and not self.stakes.practice:
                tip(self.services, "zoom")
        # A huge flood takes most of a frame, so the buttons catch up in the next.
        if not outcome.step or len(outcome.step.indexes) <= _HUGE_FLOOD:
            self._refresh_if_outdated()

    def _play_ordinary(self, move: Move) -> None:
        self.session.rechoose(no_guess=False, grade=None)
        self.pane.play(move)

    def _begin(self, session: Session, *, fresh: bool = True) -> None:
        self.hints.drop()
        self.loss.drop()
        self.services.confetti.pieces.clear()
        self.controller.watch(False)
        self.controller, mode = Controller(session, self.stakes), self.pane.mode
        self.pane.begin(self.controller)
        self.pane.set_mode(mode)
        self._learning = LearningConsent(self.controller, given=fresh and not session.daily)
        self._follow_learning_mode()
        self._follow_pace()
        self._watch()
        self._look_where_play_goes_on()
        board = narration.describe_board(session.game)
        self.services.say(tr("A fresh board. {board}", board=board) if fresh else board)
        self.refresh(focus="board")

    def _take_up(self) -> None:
        if left := self.stakes.left_game(self.session):
            self._begin(left, fresh=False)

    def _look_where_play_goes_on(self) -> None:
        if square := self.session.last_square or self.session.start:
            self.pane.view.move_focus(square)

    def _commands(self) -> Commands:
        services, pane, game, view = self.services, self.pane, self.session.game, self.pane.view
        boards, numbered = self._boards(), self.session.board is not None
        taught, pencil = self._taught, self.controller.pencil
        left = self.stakes.left_game(self.session) is not None
        can_undo = pencil.last is not None if pencil else game.can_undo or left
        can_redo = game.can_redo and not pencil
        review = partial(self._result.review, self.session, boards.new)
        resizable = view.camera.scrolls or view.camera.own_size is not None
        reviewable = game.finished and "review" in taught
        odds = tr("Hide the odds") if self.controller.odds.wanted else tr("Show the odds")
        return {
            "back": Command(tr("Back"), self._leave, "home"),
            "pause": Command(tr("Pause"), self._open_pause, shown=not reviewable),
            "review": Command(tr("Review"), review, shown=reviewable),
            "undo": Command(tr("Undo"), self._undo, enabled=can_undo, shown="undo" in taught),
            "hint": Command(tr("Hint"), self.hints.press, enabled=not game.finished, shown="hint" in taught),
            "more": Command(tr("More"), self._open_more),
            "new": Command(tr("New board"), boards.new, shown=numbered),
            "take-up": Command(tr("Resume the game you left"), self._take_up, "undo", shown=left),
            "restart": Command(tr("Restart this board"), boards.restart, shown="restart" in taught),
            "odds": Command(odds, pane.toggle_odds, enabled=not game.finished, shown="odds" in taught),
            "pencil": Command(
                tr("What if: pencil marks"),
                self._toggle_pencil,
                enabled=game.status == "playing",
                shown="what-if" in taught,
            ),
            "redo": Command(tr("Redo"), pane.redo, enabled=can_redo, shown="undo" in taught),
            "number": Command(
                tr("Enter a board number"), boards.ask_number, shown=numbered and "number" in taught
            ),
            "figures": Command(
                tr("Statistics"),
                partial(self._result.open_figures, self.session),
                "records",
                shown=game.finished and "efficiency" in taught and not self.session.began_open,
            ),
            "share": Command(tr("Share this board"), self._open_share, "copy", shown="number" in taught),
            "fit": Command(_fit_label(view.camera, services.look), view.fit, shown=resizable),
            "turn": Command(tr("Turn the board"), view.turn, shown=view.can_turn),
            "options": Command(tr("Options"), self._open_options),
            "help": Command(tr("Help"), partial(services.routes.go, HelpRoute())),
            "sweep": Command(tr("Reveal the rest"), pane.sweep, enabled=not game.finished),
            "timer": Command("", partial(status.switch_timer, services, self.session)),
        } | {
            f"level_{place}": Command("", partial(boards.new_at, level))
            for place, level in enumerate(LEVELS.values(), 1)
        }

    def _boards(self) -> NextBoard:
        return NextBoard(self.services, self.session, self.stakes, self.open_dialog, self._begin)

    def handle(self, event: Input) -> None:
        """Drop a tap that was meant for the mode bar, where an ending has just put its own buttons."""
        unseen = self.services.clock() - self._ended_at < _FOLLOW_THROUGH and self.session.game.finished
        pressed = isinstance(event, Pointer) and event.phase == "down" and event.pos
        if not (unseen and pressed and any(mode.collidepoint(pressed) for mode in self._mode_buttons)):
            super().handle(event)

    def on_key(self, key: Key) -> bool:
        if key.action == "hint" and key.shift and isinstance(told := self.pane.controller.aid, Telling):
            self.pane.show(told.turned(-1) if told.place else told)
        elif key.action == "hint" and self.session.game.status == "lost":
            self.loss.go_on()
        elif command := self._commands().get(key.action):
            if command.enabled:
                command.action()
            else:
                self.services.say(tr("{command}: not available now.", command=command.label))
        elif key.name == "space" and self.session.game.finished:
            if not self._peeking:  # Space may have been held down since before the ending.
                self._boards().new()
        elif key.action == "peek" and (self.form.focus is self.pane.view or key.name != "space"):
            self._peeking = self.services.settings.allow_cheating
            if self._peeking:
                self.pane.play(Peek(self.pane.view.pointed_at))
        else:
            return self.pane.on_key(key)
        self._refresh_if_outdated()
        return True

    def on_key_up(self, key: Key) -> None:
        if self._peeking and key.action == "peek":
            self._stop_peeking()

    def back(self) -> None:
        """Close the innermost thing that is open, or leave the game if nothing is."""
        if self.controller.dealing:
            self.pane.stop()
        elif self.hints.shown or self.hints.thinking:
            self.hints.drop()
            self.services.say(self.pane.view.spoken())
        elif self.controller.pencil:
            self._toggle_pencil()
        elif self.loss.covered:
            self.loss.uncover()
        else:
            self._leave()

    def _leave(self) -> None:
        """Leave the scene. A game that counts stays saved, but leaving Practice gives its game up."""
        game = self.stakes.left_game(self.session) or self.session
        cost = self.stakes.cost_of_leaving(game) if self.stakes.practice else ""
        leave_game(self.open_dialog, cost, self.services.routes.back)

    def _undo(self) -> None:
        """Take back the last move or, on a board with no moves, go back to the game that was left for it."""
        self.loss.uncover()
        if self.session.game.can_undo or not self.stakes.left_game(self.session):
            self.pane.undo()
        else:
            self._take_up()

    def _toggle_pencil(self) -> None:
        self.hints.drop()
        if self.controller.pencil:
            self.pane.show(None)
            self.services.say(tr("The pencil marks are dropped."))
        elif self.session.game.status == "playing":
            self.pane.show(Pencil())
            self.read_out()

    def _stop_peeking(self) -> None:
        self._peeking = False
        self.controller.stop_peeking()

    def _open_options(self) -> None:
        self._learning.given |= not self.services.settings.learning_mode
        self.services.routes.go(OptionsRoute())

    def _open_pause(self) -> None:
        self.open_dialog(commands.pause_menu(self.services, self._commands()))

    def _open_more(self) -> None:
        self.open_dialog(commands.more_menu(self.services, self._commands(), self.title()))

    def _open_share(self) -> None:
        from minewise.scenes.shared.game.sharing import share_dialog

        self.open_dialog(share_dialog(self.services, self.controller, practice=self.stakes.practice))

    def notice_place(self) -> NoticePlace:
        """Put notices in the room kept for a card while that is free, so that they hide no square."""
        slot, taken = self.form.find("slot"), self.form.find("coach") or self.pane.controller.telling
        if slot and not taken and slot.rect.h >= self.services.look.px(64):
            return NoticePlace(slot.rect)
        return super().notice_place()

    def _state(self) -> object:
        """Return all that the widgets depend on, since rebuilding them costs a full redraw."""
        session, game = self.session, self.session.game
        tips_for = game.status == "ready" and self.pane.view.played_with
        return (
            game.status,
            game.can_undo,
            session.assisted,
            session.saw_mines,
            self.pane.waiting,
            self.hints.thinking,
            tips_for,
        )

    def _refresh_if_outdated(self) -> None:
        if self._state() != self._built_from:
            self.refresh()

    def build(self) -> Widget:
        self._built_from = self._state()
        plan = plan_for(self.services, self.session.game)
        screen = GameScreen(self.services, self.pane, self.session, self.stakes, self._taught, self._pace)
        return screen.build(plan, self._remark(plan), self._commands())

    def _remark(self, plan: Plan) -> Remark | None:
        look, pencil = self.services.look, self.controller.pencil
        if self.loss.covered:
            return self.loss.remark()
        if self.session.game.finished:
            return self._result.remark(self.session, self._boards(), self._taught, plan)
        if self.pane.waiting and self.controller.dealing:
            words = Text(tr("Building a board that needs no guess…"), size=look.size("card"))
            return Remark([words], [Action(tr("Cancel"), self.pane.stop, "deal:cancel", "close")])
        if hint := self.hints.shown:
            return self.hints.remark(hint)
        if self.hints.thinking or self.pane.waiting:
            return Remark([Text(tr("Thinking…"), size=look.size("card"), ink="muted")])
        return self._pencil_remark(pencil) if pencil else None

    def _pencil_remark(self, pencil: Pencil) -> Remark:
        look, finding = self.services.look, pencil.finding()
        how = tr("Flag a square to suppose a mine, or reveal it to suppose it safe. Nothing is revealed.")
        ink: Ink = "bad" if pencil.broken else "good" if finding else "text"
        actions = (
            Action(tr("Rub out"), partial(self.pane.show, Pencil()), "pencil:clear", "erase", minor=True),
            Action(tr("Done"), self._toggle_pencil, "pencil:done", "check", minor=True),
        )
        words = Text(finding or how, size=look.size("card"), ink=ink, room_for=[how])
        return Remark(
            [words], actions, heading(look, "pencil", tr("What if"), "info"), "info", needs_modes=True
        )


def _fit_label(camera: Camera, look: Look) -> str:
    """Say what `BoardView.fit` would do. A huge board still scrolls at the smallest squares."""
    smallest = look.px(SMALLEST)
    if not camera.scrolls or camera.size <= smallest:
        return tr("Usual zoom")
    fits = all(
        count * smallest <= room for count, room in zip(camera.counts, camera.window.size, strict=True)
    )
    return tr("Whole board") if fits else tr("Zoom out")
