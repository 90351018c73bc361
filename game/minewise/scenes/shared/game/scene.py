"""A whole game: the board, the status bar and five buttons."""

from collections.abc import Collection
from functools import partial
from typing import Literal

from minewise.base.i18n import tr
from minewise.coach.course.standing import features_shown
from minewise.engine.levels import LEVELS
from minewise.engine.moves import Move
from minewise.scenes.shared.board.layout import MODES, mode_bar, notice_place
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.boards import seconds_label
from minewise.scenes.shared.dialogs import Confirm
from minewise.scenes.shared.game import cards, commands, result, status
from minewise.scenes.shared.game.boards import NextBoard
from minewise.scenes.shared.game.cabinet import Cabinet, Plan, plan_for
from minewise.scenes.shared.game.cards import Remark
from minewise.scenes.shared.game.commands import Command, Commands
from minewise.scenes.shared.game.hints import Hints
from minewise.scenes.shared.game.loss import Loss
from minewise.scenes.shared.game.pace import PaceMeter
from minewise.scenes.shared.game.pencil import pencil_remark
from minewise.scenes.shared.game.stakes import Stakes
from minewise.scenes.shared.routes import HelpRoute, OptionsRoute
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.scenes.shared.services import Services
from minewise.session.aids import Pencil
from minewise.session.controller import Controller, Outcome
from minewise.session.interpreter import Peek
from minewise.session.session import Session
from minewise.ui.board import narration
from minewise.ui.inputs import Key
from minewise.ui.notes import Place
from minewise.ui.widgets import Column, Space, Text, Widget
from minewise.ui.widgets.base import Child

_HUGE_FLOOD = 2000  # In squares.


class GameScene(Scene):
    def __init__(self, services: Services, session: Session, stakes: Stakes, *, fresh: bool = True) -> None:
        super().__init__(services)
        self.stakes = stakes
        self.controller = Controller(session, stakes)
        self.pane = BoardPane(services, self.controller, self.form, self.start, self.refresh, self._after)
        self.pane.view.may_turn = True
        self.hints = Hints(services, self.pane, self.start)
        self.loss = Loss(services, self.pane, self.start)
        self._seen = self._peeking = False
        self._learning: Literal["show", "ask", "hide"] = "show" if fresh else "ask"
        self._built_from: object = None
        self._taught: Collection[str] = ()
        self._language = services.settings.language
        self._pace: PaceMeter | None = None
        self._look_where_play_goes_on()

    @property
    def session(self) -> Session:
        return self.controller.session

    def title(self) -> str:
        name = self.stakes.name(self.session)
        return f"{tr('Practice')} · {name}" if self.stakes.practice else name

    # Being seen.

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
        """Switched on anywhere but over this very game, it spoils the game only if the player agrees."""
        wanted, session = self.services.settings.learning_mode, self.session
        agreed = (
            self._learning == "show" or self.stakes.practice or session.saw_mines or session.game.finished
        )
        self.controller.show_mines(wanted and agreed)
        if wanted and not agreed and self._learning == "ask":
            text = tr("Learning Mode is on. If it shows this game's mines, the game will not be recorded.")
            show = partial(self.controller.show_mines, True)
            self.open_dialog(Confirm(tr("Show the mines?"), text, tr("Show them"), show, danger=True))
        self._learning = "hide" if wanted and not agreed else "ask"

    def _follow_pace(self) -> None:
        self._pace = None
        if self.services.settings.live_pace and (best := self.stakes.best_replay(self.session)):
            self._pace = PaceMeter(self.session)
            self.start(self._pace.follow_job(best))

    def _watch(self) -> None:
        """Any dialog is a pause."""
        watched = self._seen and not self.dialog
        if not watched:
            self.pane.stop()
            self._stop_peeking()
        self.pane.controller.veiled = bool(self.dialog)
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

    # What a turn leads to.

    def _after(self, outcome: Outcome) -> None:
        if self.loss.covered:
            self.loss.answered(outcome)
            return
        if outcome.kind == "no-board" and outcome.move:
            text = tr("No board of this size and logic could be made without a guess. Play an ordinary one?")
            accept = partial(self._play_ordinary, outcome.move)
            self.open_dialog(Confirm(tr("No such board"), text, tr("Play it"), accept))
        if outcome.step:
            self.hints.drop()
            self.loss.drop()
            if self.session.game.finished:
                self._end()
        # A huge flood takes most of a frame, so the buttons catch up in the next.
        if not outcome.step or len(outcome.step.indexes) <= _HUGE_FLOOD:
            self._refresh_if_outdated()

    def _play_ordinary(self, move: Move) -> None:
        self.session.rechoose(no_guess=False, grade=None)
        self.pane.play(move)

    def _end(self) -> None:
        ending = self.stakes.ending(self.session)
        self.services.say(result.spoken(ending))
        if self.session.game.status == "won":
            self.services.celebrate(grand=ending.picture == "trophy")
        else:
            self.loss.look_into(self.controller)

    def _begin(self, session: Session) -> None:
        self.hints.drop()
        self.loss.drop()
        self.controller.watch(False)
        self.stakes.leave(self.session)
        self.controller = Controller(session, self.stakes)
        self.pane.begin(self.controller)
        self.pane.set_mode("reveal")
        self._learning = "show"
        self._follow_learning_mode()
        self._follow_pace()
        self._watch()
        self._look_where_play_goes_on()
        self.services.say(tr("A fresh board. {board}", board=narration.describe_board(session.game)))
        self.refresh(focus="board")

    def _look_where_play_goes_on(self) -> None:
        if square := self.session.last_square or self.session.start:
            self.pane.view.move_focus(square)

    # What the player can ask for.

    def _commands(self) -> Commands:
        services, pane, game, view = self.services, self.pane, self.session.game, self.pane.view
        boards, numbered = self._boards(), self.session.board is not None
        taught = self._taught
        odds = tr("Hide the odds") if self.controller.odds.wanted else tr("Odds")
        return {
            "back": Command(tr("Back"), services.routes.back),
            "pause": Command(tr("Pause"), self._open_pause),
            "undo": Command(tr("Undo"), self._undo, enabled=game.can_undo, shown="undo" in taught),
            "hint": Command(tr("Hint"), self._hint, enabled=game.status != "won", shown="hint" in taught),
            "more": Command(tr("More"), self._open_more),
            "new": Command(tr("New board"), boards.new, shown=numbered),
            "restart": Command(tr("Restart"), boards.restart, shown="restart" in taught),
            "odds": Command(odds, pane.toggle_odds, enabled=not game.finished, shown="odds" in taught),
            "pencil": Command(
                tr("What if"),
                self._toggle_pencil,
                enabled=game.status == "playing",
                shown="what-if" in taught,
            ),
            "redo": Command(tr("Redo"), pane.redo, enabled=game.can_redo, shown="undo" in taught),
            "number": Command(tr("Board number"), boards.ask_number, shown=numbered and "number" in taught),
            "share": Command(tr("Share"), self._open_share, "copy", shown="number" in taught),
            "fit": Command(tr("Whole board") if view.camera.scrolls else tr("Usual size"), view.fit),
            "turn": Command(tr("Turn the board"), view.turn, shown=view.can_turn),
            "options": Command(tr("Options"), self._open_options),
            "help": Command(tr("Help"), partial(services.routes.go, HelpRoute())),
            "sweep": Command("", pane.sweep),
            "timer": Command("", partial(status.switch_timer, services, self.session)),
        } | {
            f"level_{place}": Command("", partial(boards.new_at, level))
            for place, level in enumerate(LEVELS.values(), 1)
        }

    def _boards(self) -> NextBoard:
        return NextBoard(self.services, self.session, self.stakes, self.open_dialog, self._begin)

    def on_key(self, key: Key) -> bool:
        if command := self._commands().get(key.action):
            command.action()
        elif key.action == "peek" and (self.form.focus is self.pane.view or key.name != "space"):
            self._peeking = self.services.settings.allow_cheating
            if self._peeking:
                self.pane.play(Peek(self.pane.view.pointed_at))
        else:
            return self.pane.on_key(key)
        self._refresh_if_outdated()
        return True

    def on_key_up(self, key: Key) -> None:
        if self._peeking and key.name == self.services.settings.keys["peek"]:
            self._stop_peeking()

    def back(self) -> None:
        """Esc closes the innermost thing that is open."""
        if self.controller.dealing:
            self.pane.stop()
        elif self.hints.shown or self.hints.thinking:
            self.hints.drop()
            self.services.say(self.pane.view.spoken())
        elif isinstance(self.controller.aid, Pencil):
            self._toggle_pencil()
        elif self.loss.covered:
            self.loss.uncover()
        else:
            super().back()

    def _hint(self) -> None:
        (self.loss.go_on if self.session.game.finished else self.hints.press)()

    def _undo(self) -> None:
        self.loss.uncover()
        self.pane.undo()

    def _toggle_pencil(self) -> None:
        if isinstance(self.controller.aid, Pencil):
            self.pane.show(None)
            self.services.say(tr("The pencil marks are dropped."))
        elif self.session.game.status == "playing":
            self.hints.drop()
            self.pane.show(Pencil())
            self.read_out()

    def _stop_peeking(self) -> None:
        self._peeking = False
        self.controller.stop_peeking()

    def _open_options(self) -> None:
        if not self.services.settings.learning_mode:
            self._learning = "show"
        self.services.routes.go(OptionsRoute())

    def _open_pause(self) -> None:
        self.open_dialog(commands.pause_menu(self.services, self._commands()))

    def _open_more(self) -> None:
        self.open_dialog(commands.more_menu(self.services, self._commands(), self.title()))

    def _open_figures(self) -> None:
        from minewise.scenes.shared.game.figures import FiguresDialog

        if replay := self.session.replay():
            self.open_dialog(dialog := FiguresDialog(replay))
            self.start(dialog.zini_job(), lambda _: self.refresh())

    def _open_share(self) -> None:
        from minewise.scenes.shared.game.sharing import share_dialog

        self.open_dialog(share_dialog(self.services, self.controller, practice=self.stakes.practice))

    # Layout.

    def notice_place(self) -> Place:
        return notice_place(self.form, self.services)

    def _state(self) -> object:
        """What the widgets depend on. A move seldom changes it, and building them costs a full redraw."""
        session, game = self.session, self.session.game
        tips_for = game.status == "ready" and self.pane.view.played_with
        return game.status, game.can_undo, session.assisted, session.saw_mines, self.pane.waiting, tips_for

    def _refresh_if_outdated(self) -> None:
        if self._state() != self._built_from:
            self.refresh()

    def build(self) -> Widget:
        services, pane, look, settings = self.services, self.pane, self.services.look, self.services.settings
        self._built_from = self._state()
        plan = plan_for(services, self.session.game)
        remark = self._remark(plan)
        plate = status.plate(
            services, self.session, self.stakes, self._pace, numbered="number" in self._taught
        )
        between = plate if plan.plate_in_bar else (None, None)
        counts = "counter" in self._taught
        bar = status.status_bar(
            services, self.session, pane, self._boards().new, plan.bar, between, counts=counts
        )
        card, actions = cards.framed(remark, plan, look) if remark else (self._before_the_start(plan), None)
        crowded = bool(remark) and look.compact
        if not (plan.plate_in_bar or crowded):
            card = Column(status.plate_line(plate, plan), card)
        modes = None if crowded and remark and not remark.needs_modes else self._mode_bar()
        buttons = commands.buttons(
            services, self._commands(), worded=plan.row > 48 and look.text_scale < 1.25
        )
        return Cabinet(
            plan,
            bar,
            pane.view,
            cards.AtTop(card),
            actions or modes,
            buttons,
            left_handed=settings.left_handed,
        )

    def _mode_bar(self) -> Child:
        services, settings = self.services, self.services.settings
        modes = [mode for mode in MODES if mode == "reveal" or mode in self._taught]
        if settings.allow_cheating:
            modes.append("peek")
        if len(modes) > 1 and (settings.mode_bar or services.inputs.touched):
            return mode_bar(services, self.pane.mode, self.pane.set_mode, modes, fill=True)
        return None

    def _before_the_start(self, plan: Plan) -> Widget:
        if self.session.game.status != "ready":
            return Space()
        best = None if self.session.daily else self.stakes.time_to_beat(self.session)
        words = cards.how_to_play(self.services, self.pane.view.played_with, flags="flag" in self._taught)
        if best is not None:
            words = tr("Time to beat: {time}", time=seconds_label(best))
        return Text(words, size=self.services.look.size("button"), ink="muted", align="centre")

    def _remark(self, plan: Plan) -> Remark | None:
        look, aid = self.services.look, self.controller.aid
        if self.session.game.finished:
            session, ending = self.session, self.stakes.ending(self.session)
            return result.result_remark(
                self.services,
                session,
                ending,
                self.loss,
                self._boards(),
                self._taught,
                self._open_figures,
                onward,
            )
        if self.pane.waiting:
            words = Text(tr("Building a board that needs no guess…"), size=look.size("card"))
            return Remark([words], [cards.Action(tr("Cancel"), self.pane.stop, "deal:cancel", "close")])
        if hint := self.hints.shown:
            return self.hints.remark(hint)
        return pencil_remark(look, self.pane, aid) if isinstance(aid, Pencil) else None
