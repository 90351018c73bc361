"""A sitting's layout and keys."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minewise.base.i18n import tr, tr_n
from minewise.scenes.shared.board_scene import MODES
from minewise.scenes.shared.boards import level_label, logic_label, size_label
from minewise.scenes.shared.dialogs import Actions, Item
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.sitting import cards
from minewise.scenes.shared.sitting.controls import SittingControls
from minewise.ui.board import narration
from minewise.ui.board.camera import LEAST_FOR_FINGER
from minewise.ui.inputs import Key
from minewise.ui.look import BODY, SMALL
from minewise.ui.status import Counter, Face, Mood
from minewise.ui.widgets import Button, Centred, Column, Row, Space, Text, Widget
from minewise.ui.widgets.base import Child

_COACH_HEIGHT = 208
_BARS_HEIGHT = 352  # Of all but the board and the coach, in a large upright window.
_PATIENCE = 0.15  # Work that ends sooner needs no words, and no change of layout.


class Ending(NamedTuple):
    title: str
    picture: str
    note: str = ""


class _Paused(Actions):
    def on_key(self, scene: Scene, key: Key) -> bool:
        if key.action == "pause":
            scene.close_dialog()
        return key.action == "pause"


class SittingScene(SittingControls):
    _waited = 0.0
    _tips_for = ""

    def heading(self) -> str:
        board, game = self.sitting.board, self.sitting.game
        if board is None:
            return size_label(game)
        return " · ".join([level_label(board.level), *([logic_label(board.logic)] if board.no_guess else [])])

    def title(self) -> str:
        return self.heading()

    def chip(self) -> Child:
        return None

    def time_to_beat(self) -> int | None:
        return None

    def ending(self) -> Ending:
        won = self.sitting.game.status == "won"
        return Ending(tr("You won!"), f"faces/{self.mood()}") if won else Ending(tr("You lost"), "faces/dead")

    def ending_action(self) -> Child:
        return None

    def mood(self) -> Mood:
        status = self.sitting.game.status
        if status == "won":
            return "pirate" if self.sitting.saw_mines else "cool"
        return "dead" if status == "lost" else "clock" if self.dealing else "smile"

    def announce_ending(self) -> None:
        ending = self.ending()
        figures = ", ".join(
            f"{caption} {value}" for caption, value in cards.result_figures(self.sitting).items()
        )
        self.stage.say(f"{ending.title} {figures}. {ending.note}")

    def update(self, seconds: float) -> None:
        super().update(seconds)
        before, self._waited = (
            self._waited,
            self._waited + seconds if self.dealing or self.hints.thinking else 0.0,
        )
        if (before > _PATIENCE) != (self._waited > _PATIENCE):
            self.refresh()
            self.stage.say(tr("Building a board that needs no guess…") if self.dealing else "")
        if self._tips_for not in ("", self.stage.device) and not self.board.fingers.square:
            self.refresh()

    # Keys.

    def on_key(self, key: Key) -> bool:
        actions: dict[str, Callable[[], object]] = {
            "hint": self.hint,
            "odds": self.toggle_odds,
            "pencil": self.toggle_pencil,
            "undo": self.undo,
            "redo": self.redo,
            "pause": self.open_pause,
            "new": self.ask_new_board,
            "restart": self.ask_restart,
            "sweep": self.sweep,
            "timer": self.switch_timer,
        }
        if key.action in actions:
            actions[key.action]()
        elif key.action == "peek" and (self.form.focus is self.board or key.name != "space"):
            self.peeking = self.stage.settings.allow_cheating
            self.peek_at(self.board.pointed_at)
        else:
            return super().on_key(key)
        return True

    def on_key_up(self, key: Key) -> None:
        if self.peeking and key.name == self.stage.settings.keys["peek"]:
            self.stop_peeking()

    def back(self) -> None:
        """Esc closes the innermost thing that is open."""
        if self.dealing:
            self.stop_dealing()
        elif self.hints.advice or self.hints.thinking:
            self.hints.drop()
        elif self.pencil.active:
            self.toggle_pencil()
        else:
            super().back()

    def ask_new_board(self) -> None:
        self.ask_to_leave(self.new_board)

    def ask_restart(self) -> None:
        self.ask_to_leave(self.restart)

    def switch_timer(self) -> None:
        self.stage.change(show_clicks=not self.stage.settings.show_clicks)
        self.stage.say(self._timer_words())

    # Dialogs.

    def open_pause(self) -> None:
        go = self.stage.routes.go
        items = [
            Item("resume", tr("Resume"), self.close_dialog, "play", "primary"),
            Item("options", tr("Options"), partial(go, "options"), "options"),
            Item("help", tr("Help"), partial(go, "help"), "help"),
            Item("leave", tr("Leave"), self.stage.routes.back, "back"),
        ]
        self.open_dialog(_Paused(tr("Paused"), items))

    def open_more(self) -> None:
        stage, numbered = self.stage, self.sitting.board is not None
        turn = partial(stage.change, turn_board=not stage.settings.turn_board)
        whole = tr("Whole board") if self.board.camera.scrolls else tr("Usual size")
        items = [
            Item("more:new", tr("New board"), self.ask_new_board, "new") if numbered else None,
            Item("more:restart", tr("Restart"), self.ask_restart, "restart"),
            Item("more:number", tr("Board number"), self.ask_board_number, "number") if numbered else None,
            Item("share", tr("Share"), self._open_share, "copy"),
            Item("fit", whole, self.board.camera.show_all, "fit"),
            Item("turn", tr("Turn the board"), turn, "turn") if self.board.crosswise else None,
            Item("options", tr("Options"), partial(stage.routes.go, "options"), "options"),
            Item("help", tr("Help"), partial(stage.routes.go, "help"), "help"),
        ]
        self.open_dialog(Actions(self.heading(), items))

    def _open_share(self) -> None:
        from minewise.scenes.shared.sitting.sharing import share_dialog

        self.open_dialog(share_dialog(self, as_lesson=self.practice))

    # Layout.

    def build(self) -> Widget:
        stage, finished = self.stage, self.sitting.game.finished
        small, tall = self.margin < 16, stage.portrait and self._room_for_the_coach()
        self._tips_for = ""
        panel = self._panel()
        if panel is None and (tall or not (stage.portrait or small)):
            panel, self._tips_for = cards.resting_panel(self, self.time_to_beat()), stage.device
        words, actions = panel or (None, None)
        modes: Child = self.mode_bar((*MODES, "peek") if stage.settings.allow_cheating else MODES)
        if not stage.portrait:
            shown = modes if stage.inputs.touched or not small else None
            return self.around_board(
                self._status_bar(), Column(self._identity(), words), self._tools(), shown, actions=actions
            )
        if not tall and actions and not self.pencil.active and (finished or small):
            modes, actions = actions, None
        top = Column(self._status_bar(), self._identity(), gap=4 if small else 8)
        tools = None if self.hints.advice and stage.height < 560 else self._tools()
        return self.around_board(
            top, words, tools, modes, actions=actions, coach_height=_COACH_HEIGHT if tall else 0
        )

    def _room_for_the_coach(self) -> bool:
        """Whether a band can be kept free under the board at no cost to it. The board then never shifts."""
        stage, game = self.stage, self.sitting.game
        across, down = (game.rows, game.cols) if self.board.turned else (game.cols, game.rows)
        square = (
            LEAST_FOR_FINGER if stage.inputs.touched else min(LEAST_FOR_FINGER, (stage.width - 64) // across)
        )
        return (
            self.margin > 8
            and down * square <= stage.height - _BARS_HEIGHT - _COACH_HEIGHT * stage.look.text_scale
        )

    def _panel(self) -> cards.Panel | None:
        waiting = self._waited > _PATIENCE
        if self.sitting.game.finished:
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
        sitting, pages = self.sitting, len(self.verdict.pages) if self.verdict else 0
        size = cards.button_size(self)
        again = tr("New board") if sitting.board else tr("Restart")
        review = partial(self.stage.routes.go, "review", replay=sitting.replay())
        step = tr("Why: step {place} of {count}", place=self.verdict_page + 1, count=pages)
        if self.stage.portrait:
            step = f"{self.verdict_page + 1}/{pages}"
        why = Button(step, self.hint, key="verdict:next", icon="right", size=size) if pages > 1 else None
        onward = Row(
            why if self.stage.portrait else None,
            self.ending_action(),
            None if sitting.began_open else Button(tr("Review"), review, key="review", size=size, grow=1),
            Button(again, self.new_board, key="again", style="primary", size=size, grow=1),
        )
        return Column(None if self.stage.portrait else why, onward)

    def _status_bar(self) -> Widget:
        sitting, height = self.sitting, 48 if self.margin < 16 else 64
        game = sitting.game

        def mines() -> tuple[int, bool]:
            return 0 if game.status == "won" else game.mines_left, self.can_sweep

        def mines_words() -> str:
            offer = tr("Press to open the rest.") if self.can_sweep else ""
            return f"{narration.describe_counter(game)} {offer}"

        def timer() -> tuple[int, bool]:
            clicks = self.stage.settings.show_clicks
            return game.moves_made if clicks else sitting.ms // 1000, clicks

        digits = 3 if game.mines < 1000 else 4
        leave = Button(
            tr("Back"), self.stage.routes.back, key="back", icon="back", shape="icon", style="quiet"
        )
        pause = Button(tr("Pause"), self.open_pause, key="pause", icon="pause", shape="icon", style="quiet")
        dials = Row(
            Counter(mines, mines_words, key="counter", action=self.sweep, digits=digits, height=height),
            Face(self.mood, partial(tr, "New board"), action=self.new_board, height=height),
            Counter(timer, self._timer_words, key="timer", action=self.switch_timer, height=height),
            gap=4 if self.stage.width < 420 else 24 if self.margin > 8 else 12,
            align="centre",
            grow=1,
        )
        return Row(Centred(leave), dials, Centred(pause), gap=0)

    def _timer_words(self) -> str:
        if self.stage.settings.show_clicks:
            return tr_n("{n} move.", "{n} moves.", self.sitting.game.moves_made)
        return tr_n("{n} second.", "{n} seconds.", self.sitting.ms // 1000)

    def _identity(self) -> Widget:
        """The level, the board number, and whether the game is practice or assisted."""
        board, stage = self.sitting.board, self.stage
        if self.margin < 16:
            words = " · ".join([self.heading(), *([f"#{board.number}"] if board else [])])
            line = Text(words, size=round(SMALL / stage.look.text_scale**0.7), ink="muted", align="centre")
            return (
                Row(line, self.chip(), align="centre")
                if stage.portrait
                else Column(line, Row(self.chip(), align="centre"))
            )
        number = None
        if board:
            number = Button(f"#{board.number}", self.ask_board_number, key="number", style="quiet", size=15)
            number.tip = tr("Board number")
        name = Text(self.heading(), size=BODY + 2, bold=True, grow=1)
        if stage.portrait:
            return Row(name, self.chip(), number)
        chip = self.chip()
        return Column(Row(name, number and Centred(number)), chip and Row(chip, Space()))

    def _tools(self) -> Widget:
        stage, game = self.stage, self.sitting.game
        worded = self.margin > 8 and stage.look.text_scale < 1.5
        roomy = not stage.portrait or stage.width >= 600

        def tool(
            action: str, label: str, press: Callable[[], object], enabled: bool = True, on: bool | None = None
        ) -> Button:
            button = Button(
                label,
                press,
                key=action,
                icon=action,
                shape="above" if worded else "icon",
                style="plain" if action == "hint" else "quiet",
                enabled=enabled,
                selected=on,
                grow=1,
            )
            if action in stage.settings.keys and stage.device != "touch":
                button.tip = f"{label} ({stage.key_name(action)})"
            return button

        tools = [
            tool("undo", tr("Undo"), self.undo, game.can_undo),
            tool("redo", tr("Redo"), self.redo, game.can_redo),
            tool("hint", tr("Hint"), self.hint, not game.finished),
            tool("odds", tr("Odds"), self.toggle_odds, not game.finished, self.odds.wanted),
            tool("pencil", tr("What if"), self.toggle_pencil, game.status == "playing", self.pencil.active),
            tool("restart", tr("Restart"), self.ask_restart) if roomy else None,
            tool("new", tr("New"), self.ask_new_board, self.sitting.board is not None) if roomy else None,
            tool("more", tr("More"), self.open_more),
        ]
        return Row(*tools) if stage.portrait else Column(Row(*tools[:4]), Row(*tools[4:]))
