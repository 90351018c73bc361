"""A session's layout and keys."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minewise.base.i18n import tr
from minewise.scenes.shared.board.layout import MODES
from minewise.scenes.shared.boards import level_label, logic_label, size_label
from minewise.scenes.shared.routes import ReviewRoute
from minewise.scenes.shared.session import bars, cards, menus
from minewise.scenes.shared.session.arrangement import arrange
from minewise.scenes.shared.session.controls import SessionControls
from minewise.ui.form import as_sentences
from minewise.ui.inputs import Key
from minewise.ui.widgets import Button, Column, Row, Sized, Widget
from minewise.ui.widgets.base import Child

_PATIENCE = 0.15  # Work that ends sooner needs no words, and no change of layout.


class Ending(NamedTuple):
    title: str
    picture: str
    note: str = ""


class SessionScene(SessionControls):
    _waited = 0.0
    _tips_for = ""

    def heading(self) -> str:
        board, game = self.session.board, self.session.game
        if board is None:
            return size_label(game)
        if board.no_guess and not self.session.laid_in_view:
            unbroken = logic_label(board.logic).replace(" ", "\N{NO-BREAK SPACE}")
            return f"{level_label(board.level)} · {unbroken}"
        return level_label(board.level)

    def title(self) -> str:
        return self.heading()

    def chip(self) -> Child:
        return None

    def time_to_beat(self) -> int | None:
        return None

    def ending(self) -> Ending:
        won = self.session.game.status == "won"
        return (
            Ending(tr("You won!"), f"faces/{bars.mood(self)}")
            if won
            else Ending(tr("You lost"), "faces/dead")
        )

    def ending_action(self) -> Child:
        return None

    def announce_ending(self) -> None:
        ending = self.ending()
        figures = ", ".join(
            f"{caption} {value}" for caption, value in cards.result_figures(self.session).items()
        )
        self.services.say(as_sentences([ending.title, figures, ending.note]))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        before, self._waited = (
            self._waited,
            self._waited + seconds if self.dealing or self.hints.thinking else 0.0,
        )
        if (before > _PATIENCE) != (self._waited > _PATIENCE):
            self.refresh()
            self.services.say(tr("Building a board that needs no guess…") if self.dealing else "")
        if self._tips_for not in ("", self.board.played_with) and not self.board.fingers.square:
            self.refresh()

    # Keys.

    def on_key(self, key: Key) -> bool:
        actions: dict[str, Callable[[], object]] = {
            "hint": self.hint,
            "odds": self.toggle_odds,
            "pencil": self.toggle_pencil,
            "undo": self.undo,
            "redo": self.redo,
            "pause": partial(menus.open_pause, self),
            "new": self.ask_new_board,
            "restart": self.ask_restart,
            "sweep": self.sweep,
            "timer": partial(bars.switch_timer, self),
        }
        if key.action in actions:
            actions[key.action]()
        elif key.action == "peek" and (self.form.focus is self.board or key.name != "space"):
            self.peeking = self.services.settings.allow_cheating
            self.peek_at(self.board.pointed_at)
        else:
            return super().on_key(key)
        return True

    def on_key_up(self, key: Key) -> None:
        if self.peeking and key.name == self.services.settings.keys["peek"]:
            self.stop_peeking()

    def back(self) -> None:
        """Esc closes the innermost thing that is open."""
        if self.dealing:
            self.stop_dealing()
        elif self.hints.advice or self.hints.thinking:
            self.hints.drop()
            self.services.say(self.board.spoken())
        elif self.pencil.active:
            self.toggle_pencil()
        else:
            super().back()

    # Layout.

    def build(self) -> Widget:
        services = self.services
        self.arrangement = shape = arrange(self)
        self._tips_for = ""
        panel = self._panel()
        if panel is None and (shape.band or not shape.stacked):
            panel, self._tips_for = cards.resting_panel(self, self.time_to_beat()), self.board.played_with
        words, actions = panel or (None, None)
        status, identity = bars.status_bar(self), bars.identity(self, self.heading(), self.chip())
        modes = self.mode_bar((*MODES, "peek") if services.settings.allow_cheating else MODES)
        if not shape.stacked:
            shown = modes if services.inputs.touched or self.margin > 8 else None
            return self.around_board(
                status, Column(identity, words), bars.tools(self), shown, actions=actions
            )
        tight = self.session.game.finished or self.margin < 16 or not services.portrait
        if actions and tight and not (shape.band or self.pencil.active):
            modes, actions = actions, None
        top = Column(status, None if self._crowded else identity, gap=8 if shape.band else 4)
        return self.around_board(top, words, self._foot(modes), actions=actions, coach_height=shape.band)

    @property
    def _crowded(self) -> bool:
        """A hint or the pencil in a short window needs all the room that can be spared."""
        return bool(self.hints.advice or self.pencil.active) and self.services.height < 560

    def _foot(self, modes: Widget) -> Widget:
        """The tools with the mode bar: over it in an upright window, and beside it in a wide one."""
        services, width = self.services, self.services.width - 2 * self.margin
        if services.portrait:
            tools = None if self._crowded else bars.tools(self, width)
            return Column(tools, modes, gap=self.gap)
        room = min(width - bars.FEWEST_TOOLS * bars.TOOL_ROOM, width * 2 // 5)
        halves = Sized(bars.tools(self, width - room - self.margin), grow=1), Sized(modes, width=room)
        return Row(*halves[:: -1 if services.settings.left_handed else 1], gap=self.margin)

    def _panel(self) -> cards.Panel | None:
        waiting = self._waited > _PATIENCE
        if self.session.game.finished:
            ending = self.ending()
            return cards.Panel(
                cards.result_words(self, ending.title, ending.note, ending.picture), self._ending_actions()
            )
        if self.dealing and waiting:
            return cards.dealing_panel(self)
        if self.hints.advice or (self.hints.thinking and waiting):
            return cards.hint_panel(self)
        if self.pencil.active:
            return cards.pencil_panel(self)
        return cards.odds_limit_panel(self) if self.odds.wanted and not self.odds.complete else None

    def _ending_actions(self) -> Widget:
        session, size = self.session, cards.button_size(self)
        place, count = self.loss_verdict.place + 1, len(self.loss_verdict.pages)
        step = tr("Why: step {place} of {count}", place=place, count=count)
        step = f"{place}/{count}" if self.stacked else step
        why = Button(step, self.hint, key="verdict:next", icon="right", size=size) if count > 1 else None
        replay = session.replay()
        assert replay
        show = partial(self.services.routes.go, ReviewRoute(replay))
        review = Button(tr("Review"), show, key="review", size=size, grow=1)
        if why and self.stacked and self.margin < 16:
            review = Button(tr("Review"), show, key="review", icon="review", shape="icon")
        retry = session.board is None or (session.daily and session.game.status == "lost")
        label, again = (tr("Restart"), self.restart) if retry else (tr("New board"), self.new_board)
        onward = Row(
            why if self.stacked else None,
            self.ending_action(),
            None if session.began_open else review,
            Button(label, again, key="again", style="primary", size=size, grow=1),
        )
        return onward if self.stacked else Column(why, onward)
