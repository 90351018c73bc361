"""Rush: as many positions as three minutes and three lives allow."""

from functools import partial
from math import ceil

from minewise.base.i18n import tr, tr_n
from minewise.coach.review.words import pattern_title
from minewise.coach.training.exercise import Exercise
from minewise.coach.training.question import Question
from minewise.coach.training.rush import COMBO_A_STEP, LIVES, TOP_MULTIPLIER, Rush
from minewise.scenes.rush.lobby import lobby
from minewise.scenes.shared.board.layout import around_board, cramped, mode_bar
from minewise.scenes.shared.board.puzzle import PuzzleBoard
from minewise.scenes.shared.board.reason import pager_card
from minewise.scenes.shared.dialogs import Confirm
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.session.aids import Pager
from minewise.session.session import fresh_number
from minewise.session.stopwatch import Stopwatch
from minewise.ui.inputs import Key
from minewise.ui.look import HEADING, SMALL
from minewise.ui.status import Counter
from minewise.ui.widgets import (
    Button,
    Card,
    Centred,
    Column,
    Figure,
    Grid,
    Picture,
    Row,
    Space,
    Text,
    Widget,
)
from minewise.ui.widgets.buttons import Shape
from minewise.ui.widgets.rows import Meter

# A right answer stays up this long, off the clock, so that a double click cannot land on the next board.
_SHOW_RIGHT_SECONDS = 0.4
_SHOW_RESULT_SECONDS = 0.8  # A move that was on its way as time ran out must not start another run.
_WARNINGS = (60, 30, 10)


class RushScene(Scene):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.puzzle = PuzzleBoard(services, self.form, self.start, self.refresh, self._answered)
        self.pane = self.puzzle.pane
        self.rush: Rush | None = None  # While one is under way.
        self._last: tuple[Rush, int | None] | None = None  # The one just ended, and its place.
        self._coming: Question | None = None
        self._asking = False  # The board waits for its answer.
        self._paused = False
        self._hold = 0.0
        self._earned = 0
        self._seconds = 0
        self.refresh(focus="start")

    @property
    def reason(self) -> Pager | None:
        """Why the last move was wrong."""
        return aid if isinstance(aid := self.pane.controller.aid, Pager) else None

    def title(self) -> str:
        return tr("Rush")

    def pause(self) -> None:
        if self.rush:
            self._set_paused(True)

    def back(self) -> None:
        if not self.rush:
            super().back()
            return
        self._set_paused(True)
        self.open_dialog(
            Confirm(tr("End this Rush?"), tr("Your score so far will count."), tr("End it"), self._end)
        )

    def update(self, seconds: float) -> None:
        self.pane.update(seconds)
        self._hold -= seconds
        if not self.rush or self._paused:
            return
        if self._out_of_time():
            self._end()
            self._hold = _SHOW_RESULT_SECONDS
        elif not self._asking and not self.reason and self._hold <= 0 and self._coming:
            self._ask(self.rush, self._coming)
        before, self._seconds = self._seconds, self._seconds_left()
        if before > self._seconds in _WARNINGS:
            self.services.say(self._time_in_words())

    def on_key(self, key: Key) -> bool:
        if not self.rush:
            return False
        if key.action == "pause":
            self._set_paused(not self._paused)
        elif key.action == "hint" and self.reason:
            self.pane.turn_page()
        elif key.action == "timer":
            self.services.say(f"{self._time_in_words()} {self._standing(self.rush)}")
        else:
            return self.pane.on_key(key)
        return True

    def build(self) -> Widget:
        if not (rush := self.rush):
            return lobby(self, self._last, self._begin)
        height = 48 if self.services.look.compact else 56
        timer = Counter(
            lambda: (self._seconds_left(), False), self._time_in_words, key="timer", height=height
        )
        score = Counter(
            lambda: (rush.points, True), lambda: self._standing(rush), key="score", digits=6, height=height
        )
        short, action = cramped(self.services), self._action()
        ends = Centred(self.back_button()), Centred(action) if short else Space(48)
        top = Row(ends[0], Row(timer, score, grow=1, align="centre", gap=4), ends[1], gap=4)
        actions, band = (None, 84) if short else (action, 280)
        return around_board(
            self.services,
            self.pane.view,
            top,
            self._coach(rush),
            modes=mode_bar(self.services, self.pane.mode, self.pane.set_mode),
            actions=actions,
            coach_height=band,
        )

    def _action(self) -> Button:
        shape: Shape = "icon" if cramped(self.services) else "beside"
        toggle = partial(self._set_paused, not self._paused)
        if self._paused:
            return Button(tr("Resume"), toggle, key="next", icon="play", shape=shape, style="primary")
        if self.reason:
            return Button(tr("Next"), self._go_on, key="next", icon="next", shape=shape, style="primary")
        return Button(tr("Pause"), toggle, key="pause", icon="pause", shape=shape, style="quiet")

    def _coach(self, rush: Rush) -> Widget:
        hearts = Row(
            *(Picture("heart" if life < rush.lives else "heart-empty", 28) for life in range(LIVES)), gap=4
        )
        multiplier = Text(f"×{rush.multiplier}", size=HEADING, bold=True, ink="accent")
        status = Row(hearts, Space(), self.puzzle.mine_counter(), Space(), multiplier, gap=4)
        if self.reason and self.puzzle.exercise and not self._paused:
            heading = Text(pattern_title(self.puzzle.exercise.question.pattern), bold=True, ink="bad")
            card = pager_card(self.services, self.reason, self.pane.turn_page, heading, "bad")
            return Column(None if cramped(self.services) else status, card)
        task = tr("Make one move that the numbers prove.")
        if cramped(self.services):
            return Column(status, Text(task, size=SMALL + 1, align="centre"), gap=4)
        toward = 1 if rush.multiplier == TOP_MULTIPLIER else rush.combo % COMBO_A_STEP / COMBO_A_STEP
        figures = Grid(
            Figure(str(rush.level), tr("Level")),
            Figure(str(rush.combo), tr("Combo")),
            Figure(f"+{self._earned}", tr("Last move"), ink="good" if self._earned else "muted"),
            least=64,
        )
        return Card(status, Meter(toward, "accent"), figures, Text(task, align="centre"), gap=12)

    def _begin(self) -> None:
        if self._hold > 0:
            return
        self.rush, self._paused, self._earned = Rush(fresh_number()), False, 0
        self.pane.controller.aid, self.pane.controller.veiled = None, True
        self._prepare(self.rush, 0)

    def _prepare(self, rush: Rush, number: int) -> None:
        self._coming = None
        self.start(rush.question_job(number), lambda question: setattr(self, "_coming", question))

    def _ask(self, rush: Rush, question: Question) -> None:
        self._asking = True
        self.puzzle.pose(question)
        self._prepare(rush, rush.answered + 1)

    def _answered(self, exercise: Exercise, right: bool) -> None:
        assert self.rush
        self._earned = self.rush.answer(exercise.question.pattern, right, self._stop_clock())
        self.services.say(self._standing(self.rush))
        exercise.controller.locked = True
        if right:
            self._hold = _SHOW_RIGHT_SECONDS
            self.services.sound("right")
        else:
            self.refresh(focus="next")

    def _stop_clock(self) -> int:
        """How long the current question has taken."""
        ms, self.puzzle.stopwatch, self._asking = (
            self.puzzle.stopwatch.ms,
            Stopwatch(self.services.clock),
            False,
        )
        return ms

    def _go_on(self) -> None:
        self.pane.show(None)
        if self.rush and self.rush.over:
            self._end()

    def _set_paused(self, paused: bool) -> None:
        controller = self.pane.controller
        self._paused, controller.veiled, controller.locked = paused, paused, paused or not self._asking
        self.puzzle.stopwatch.run(self._asking and not paused)
        self.services.say(tr("Paused") if paused else "")
        self.refresh(focus="next" if paused or self.reason else "board")

    def _end(self) -> None:
        if rush := self.rush:
            self.services.tasks.cancel(self)
            self._hold = 0
            rush.spend(self._stop_clock())
            self.rush, self._last = None, (rush, place := rush.note(self.services.progress))
            if place:
                self.services.celebrate(grand=place == 1)
            self.read_out()
            self.refresh(focus="start")

    def _seconds_left(self) -> int:
        return max(ceil((self.rush.left_ms - self.puzzle.stopwatch.ms) / 1000), 0) if self.rush else 0

    def _out_of_time(self) -> bool:
        return self._seconds_left() == 0

    def _time_in_words(self) -> str:
        return tr_n("{n} second left.", "{n} seconds left.", self._seconds_left())

    def _standing(self, rush: Rush) -> str:
        return tr_n(
            "{points} points, {n} life.", "{points} points, {n} lives.", rush.lives, points=rush.points
        )
