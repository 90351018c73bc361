"""A lesson's layout and keys."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from minewise.base.i18n import tr
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.run import Run
from minewise.engine.grid import Square
from minewise.scenes.lesson import cards, words
from minewise.scenes.lesson.controls import LessonControls
from minewise.scenes.lesson.source import Source
from minewise.scenes.shared.dialogs import Confirm
from minewise.scenes.shared.routes import CourseRoute, LessonRoute, PlayRoute, PracticeRoute
from minewise.scenes.shared.services import Services
from minewise.session.interpreter import Gesture
from minewise.ui.board import narration
from minewise.ui.board.view import ZOOM_STEP
from minewise.ui.inputs import Key
from minewise.ui.status import Counter, Face, Mood
from minewise.ui.widgets import Button, Centred, Column, Row, Sized, Text, Widget
from minewise.ui.widgets.base import Child

_VIEW_TOOLS = ("zoom_out", "zoom_in", "turn")
_MOVES_WORTH_ASKING = 40  # Before so much work is dropped.


class LessonScene(LessonControls):
    def __init__(
        self,
        services: Services,
        lesson: str | Path | None = None,
        pattern: str | None = None,
        dropped: bool = False,
    ) -> None:
        self._linked = pattern is not None
        self._worded_for = services.device
        super().__init__(services, Source(services, lesson, pattern), dropped)

    def title(self) -> str:
        return self.source.listing.title

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._worded_for != self.services.device:
            self.refresh()

    def resume(self) -> None:
        if self.attempt and self.run and not self.attempt.finished:
            self.services.say(words.spoken_page(self.attempt, self.services))

    # Keys.

    def on_key(self, key: Key) -> bool:
        if not self.attempt:
            return False
        actions: dict[str, Callable[[], object]] = {
            "hint": self.hint,
            "undo": partial(self.use, "undo"),
            "redo": partial(self.use, "redo"),
            "restart": self._restart,
            "sweep": self.sweep,
        }
        if key.action in actions:
            actions[key.action]()
            return True
        if key.action == "status" and not self.attempt.finished:
            self.services.say(words.spoken_page(self.attempt, self.services))
        return super().on_key(key)

    def on_intent(self, intent: Gesture, square: Square) -> None:
        """Where the board has nothing to ask, Enter goes on, so the focus never has to leave it."""
        if intent == "reveal" and self.awaits_next:
            self._onward()[1]()
        else:
            super().on_intent(intent, square)

    def back(self) -> None:
        self._ask_first(tr("Leave this board?"), tr("Leave it"), self.services.routes.back)

    def _restart(self) -> None:
        self._ask_first(tr("Start this board again?"), tr("Restart"), partial(self.use, "restart"))

    def _ask_first(self, question: str, answer: str, action: Callable[[], object]) -> None:
        if self.attempt and not self.attempt.finished and self.attempt.moves_made >= _MOVES_WORTH_ASKING:
            self.open_dialog(
                Confirm(question, tr("Your moves on it will be lost."), answer, action, danger=True)
            )
        else:
            action()

    # Ways on.

    def _onward(self) -> tuple[str, Callable[[], object]]:
        routes = self.services.routes
        if not self.completed:
            return tr("Next"), self.go_on
        if self._linked:
            in_game = isinstance(routes.below(), PlayRoute | PracticeRoute)
            return tr("Back to the game") if in_game else tr("Back"), routes.back
        if following := self.source.following():
            return tr("Next lesson"), partial(routes.swap, LessonRoute(following.path))
        return tr("Course map"), self._to_map

    def _to_map(self) -> None:
        routes = self.services.routes
        routes.back() if isinstance(routes.below(), CourseRoute) else routes.swap(CourseRoute())

    # Layout.

    def build(self) -> Widget:
        services, run, attempt = self.services, self.run, self.attempt
        self._worded_for = services.device
        if self.fault:
            advice = Text(tr("Save the file again, and it reloads here."), ink="muted", align="centre")
            lines = Text(self.fault), advice if self.source.listing.path.suffix else None
            return cards.notice_page(self, "dead", tr("This lesson cannot be opened"), *lines)
        if not (run and attempt):
            return cards.notice_page(self, "clock", tr("Setting up the lesson…"))
        top, coach = self._top(run, attempt), cards.coach(self, run, attempt)
        tools = self._after_lesson(run) if self.completed else self._tools(attempt)
        action, modes = self._action(attempt), self.mode_bar()
        if not services.portrait:
            return self.around_board(top, coach, tools, modes, actions=action)
        if self.awaits_next:  # No move is wanted, so the way on lies under the thumbs instead.
            modes = Sized(Row(action), height=48 if self.services.look.compact else 56)
        height = 168 if services.height >= 900 else 112 if services.height >= 600 else 84
        return self.around_board(top, coach, tools, modes, coach_height=height)

    def _top(self, run: Run, attempt: Attempt) -> Widget:
        services, game, small = self.services, attempt.game, self.services.look.compact
        height = 48 if small else 56
        pips, tally = cards.pips(run, attempt), words.tally(attempt)
        caption = " · ".join(filter(None, ["" if small and pips else words.place(run), tally]))
        crowded = small and tally and not services.portrait
        name = Column(
            Text(self.title(), size=services.look.size("heading"), bold=True),
            Row(
                None if crowded else pips,
                Text(caption or " ", size=services.look.size("caption"), ink="muted", grow=1),
            ),
            gap=0,
            grow=1,
        )

        def mines() -> tuple[int, bool]:
            return 0 if game.status == "won" else game.mines_left, self.can_sweep

        digits = max(2 if small else 3, len(str(game.mines)))
        says = partial(narration.describe_counter, game)
        counter = Counter(mines, says, key="counter", action=self.sweep, digits=digits, height=height)
        face = Face(self._mood, str, height=height) if services.width >= 460 else None
        return Row(Centred(self.back_button()), name, counter, face, gap=8 if small else 12)

    def _mood(self) -> Mood:
        if self.waiting or not self.attempt:
            return "clock"
        return "dead" if self.board.game.status == "lost" else "cool" if self.attempt.finished else "smile"

    def _action(self, attempt: Attempt) -> Child:
        if self.awaits_next:
            label, action = self._onward()
            size = self.services.look.size("bar")
            return Button(
                label,
                action,
                key="next",
                icon="next",
                style="primary",
                size=size,
                grow=int(self.services.portrait),
            )
        if attempt.more_to_read or (attempt.reply and attempt.reply.move):
            return Button(self._hint_label(attempt), self.hint, key="more", icon="right")
        return None

    def _hint_label(self, attempt: Attempt) -> str:
        if attempt.more_to_read:
            return tr("Why?") if attempt.page_index == 0 else tr("Go on")
        return tr("Play it") if attempt.reply and attempt.reply.move else tr("Hint")

    def _tool(
        self, key: str, label: str, action: Callable[[], object], *, icon: str = "", enabled: bool = True
    ) -> Button:
        services = self.services
        worded = services.look.text_scale < 1.5 and services.height >= 600 and key not in _VIEW_TOOLS
        asked = self.attempt and not self.attempt.finished and self.attempt.step.goal == key
        button = Button(
            label,
            action,
            key=key,
            icon=icon or key,
            shape="above" if worded else "icon",
            style="primary" if asked else "plain" if key == "hint" else "quiet",
            enabled=enabled or bool(asked),
            grow=1,
        )
        if key in services.settings.keys and services.device != "touch":
            button.tip = f"{label} ({services.key_name(key)})"
        return button

    def _tools(self, attempt: Attempt) -> Widget:
        game, portrait = attempt.game, self.services.portrait
        # Upright there is no room for a second button, so Hint also turns the pages.
        label = self._hint_label(attempt) if portrait else tr("Hint")
        icon = "right" if portrait and attempt.more_to_read else ""
        tools = [
            self._tool("undo", tr("Undo"), partial(self.use, "undo"), enabled=game.can_undo),
            self._tool("redo", tr("Redo"), partial(self.use, "redo"), enabled=game.can_redo),
            self._tool("hint", label, self.hint, icon=icon, enabled=not attempt.finished),
            self._tool("restart", tr("Restart"), self._restart),
        ]
        if not self.large and all(step.goal != "zoom" for step in attempt.board.steps):
            return Row(*tools)
        zooms = [
            self._tool("zoom_out", tr("Zoom out"), partial(self.board.zoom, ZOOM_STEP**-2), icon="minus"),
            self._tool("zoom_in", tr("Zoom in"), partial(self.board.zoom, ZOOM_STEP**2), icon="plus"),
        ]
        if self.board.may_turn and portrait and game.cols > game.rows and self.services.width >= 460:
            turn = partial(self.services.change, turn_board=not self.services.settings.turn_board)
            zooms.append(self._tool("turn", tr("Turn the board"), turn))
        return Row(*tools, *zooms) if portrait else Column(Row(*zooms), Row(*tools))

    def _after_lesson(self, run: Run) -> Widget:
        size, grow = self.services.look.size("button"), int(self.services.portrait)

        def button(key: str, label: str, action: Callable[[], object], icon: str) -> Button:
            return Button(label, action, key=key, icon=icon, style="quiet", size=size, grow=grow)

        more = button("extra", tr("More like this"), self.go_on, "new") if run.has_more else None
        again = button("again", tr("Take it again"), self.begin_again, "restart")
        to_map = button("map", tr("Course map"), self._to_map, "lessons")
        buttons = more, again, None if self._onward()[1] == self._to_map else to_map
        return Row(*buttons) if self.services.portrait else Column(*buttons)
