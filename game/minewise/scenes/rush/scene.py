"""Rush: as many positions as three minutes and three lives allow."""

from functools import partial
from math import ceil

import pygame

from minewise.base.i18n import tr, tr_n
from minewise.coach.learner.model import learner_of
from minewise.coach.modes.referee import Answer, PuzzleReferee
from minewise.coach.modes.rush import COMBO_A_STEP, Rush, count_saved_runs, high_scores, place_of
from minewise.coach.puzzles.puzzle import Puzzle
from minewise.scenes.rush.lights import LAST_MS, Layers, Marquee, Readout, RushEffects
from minewise.scenes.rush.lobby import lobby
from minewise.scenes.shared.board.reason import speech_card
from minewise.scenes.shared.dialogs import Confirm
from minewise.scenes.shared.puzzle_board import PuzzleBoard
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.session.aids import Telling
from minewise.session.session import fresh_number
from minewise.ui.board import bezel
from minewise.ui.inputs import Key
from minewise.ui.sound import COMBO_NOTES
from minewise.ui.status import Counter
from minewise.ui.widgets import Button, Card, Centred, Chip, Column, Figure, GridBox, Row, Text, Widget

# A right answer stays up this long, off the clock, so that a double click cannot land on the next board.
_SHOW_RIGHT_SECONDS = 0.4
_SHOW_RESULT_SECONDS = 0.8  # A move that was on its way as time ran out must not start another run.
_WARNINGS = (60, 30, 10)


class RushScene(Scene):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.puzzle_board = PuzzleBoard(self, self._answered)
        self.pane = self.puzzle_board.pane
        self.rush: Rush | None = None  # This is None except during a run.
        self.overlay = RushEffects(
            self._readout, lambda: bezel.outside(self.pane.view.camera), self._score_place
        )
        self._ended: Rush | None = None
        self._coming: Puzzle | None = None
        self._asked: PuzzleReferee | None = None  # This puzzle is waiting for its answer.
        self._paused = False
        self._hold = 0.0
        self._seconds = self._best = 0
        count_saved_runs(services.progress, services.ongoing)
        self.refresh(focus="start")

    @property
    def reason(self) -> Telling | None:
        """The beats that tell why the last move was wrong."""
        return self.puzzle_board.teller.told

    def title(self) -> str:
        return tr("Rush")

    def pause(self) -> None:
        if self.rush:
            self._set_paused(True)

    def after_absence(self) -> None:
        self.pause()

    def back(self) -> None:
        if not self.rush:
            super().back()
        elif self.rush.over:
            self._end()
        else:
            self._set_paused(True)
            self.open_dialog(
                Confirm(tr("End this Rush?"), tr("Your score so far will count."), tr("End it"), self._end)
            )

    def update(self, seconds: float) -> None:
        self.pane.update(seconds)
        self.overlay.update(seconds)
        self._hold -= seconds
        if not self.rush or self._paused:
            return
        if self._asked and self._left_ms() == 0:
            self.services.sound("time-up")
            self._end()
            self._hold = _SHOW_RESULT_SECONDS
        elif not self._asked and not self.reason and self._hold <= 0:
            self._ask(self.rush)
        before, self._seconds = self._seconds, self._seconds_left()
        if before > self._seconds in _WARNINGS:
            self.services.say(self._time_in_words())
        if before > self._seconds > 0 and self._left_ms() <= LAST_MS:
            self.services.sound("tick")

    def on_key(self, key: Key) -> bool:
        if not self.rush:
            return False
        if key.action == "pause":
            self._set_paused(not self._paused)
        elif key.action == "hint" and self.reason:
            self.puzzle_board.teller.turn(-1 if key.shift else 1)
        elif key.action == "timer":
            self.services.say(f"{self._time_in_words()} {self._standing()}")
        else:
            return self.pane.on_key(key)
        return True

    def build(self) -> Widget:
        if not (rush := self.rush):
            return self.page(self.header(tr("Rush")), *lobby(self.services, self._ended, self._begin))
        look = self.services.look
        height = 44 if look.compact else 56
        timer = Counter(
            lambda: (self._seconds_left(), False), self._time_in_words, key="timer", height=height
        )
        score = Counter(
            lambda: (rush.points - self.overlay.in_flight, True),
            self._standing,
            key="score",
            digits=6,
            height=height,
        )
        toggle = partial(self._set_paused, not self._paused)
        pause = Button(
            tr("Pause"),
            toggle,
            key="pause",
            icon="pause",
            shape="icon",
            style="quiet",
            selected=self._paused or None,
        )
        bar = Row(
            Centred(self.back_button()), Row(score, timer, grow=1, align="centre"), Centred(pause), gap=4
        )
        marquee = Marquee(self._readout, lambda: tr("Combo: {n}", n=rush.combo))
        sideways = look.compact and not self.services.portrait
        top = bar if sideways else Column(bar, marquee, gap=look.gap)
        coach = Column(marquee if sideways and not self.reason else None, self._coach(rush))
        return Layers(
            self.puzzle_board.around(top, coach, self._action(), 104 if self.puzzle_board.short else 180),
            self.overlay,
        )

    def _action(self) -> Button | None:
        if self._paused:
            resume = partial(self._set_paused, False)
            return Button(tr("Resume"), resume, key="next", icon="play", style="primary")
        return None

    def _coach(self, rush: Rush) -> Widget:
        if self._paused:
            return speech_card(self.services, None, tr("Paused"), edge=None)
        if self.reason:
            return self.puzzle_board.reason_card(self._go_on, last=rush.over)
        facts = GridBox(
            Centred(Chip(tr("Level {n}", n=rush.level))),
            Centred(self.puzzle_board.mine_counter()),
            least=96,
            fill=True,
        )
        task = Text(
            tr("Make one move that the numbers prove."), size=self.services.look.size("card"), align="centre"
        )
        best = (
            Figure(str(self._best), tr("The score to beat"))
            if self._best and not self.puzzle_board.short
            else None
        )
        return Card(facts, task, best, pad=self.services.look.gap)

    def _begin(self) -> None:
        if self._hold > 0:
            return
        self.rush, self._paused = Rush(fresh_number(), learner_of(self.services.progress)), False
        self._best = max((score.points for score in high_scores(self.services.progress)), default=0)
        self.puzzle_board.clear()
        self._prepare(self.rush, 0)

    def _prepare(self, rush: Rush, number: int) -> None:
        self._coming = None
        self.start(rush.puzzle_job(number), lambda puzzle: setattr(self, "_coming", puzzle))

    def _ask(self, rush: Rush) -> None:
        if rush.over:
            self._end()
        elif self._coming:
            self._asked = PuzzleReferee(self._coming, self.services.clock, rush.learner.patterns)
            self.puzzle_board.pose(self._asked)
            self._prepare(rush, rush.answered + 1)

    def _answered(self, referee: PuzzleReferee, answer: Answer) -> None:
        if not (rush := self.rush):
            return
        referee.controller.lock(answer == "right")
        if not self._asked:  # After a miss the move can still be made, off the clock and for no points.
            self._try_again(answer)
            return
        multiplier = rush.multiplier
        earned = rush.answer(referee.puzzle.skill, answer, self._stop_clock())
        rush.save(self.services.ongoing)
        self.services.say(self._standing())
        if earned and (step := referee.game.last_step):
            self._hold = _SHOW_RIGHT_SECONDS
            # Each right move is a note higher, and each multiplier starts higher than the last.
            self.services.sound(COMBO_NOTES[multiplier - 1 + (rush.combo - 1) % COMBO_A_STEP])
            self.overlay.launch(earned, self.pane.view.camera.rect_of(step.move.square).center, multiplier)
        else:
            self.services.sound("wrong")
            self.refresh(focus="beat:next")

    def _try_again(self, answer: Answer) -> None:
        self.services.sound("right" if answer == "right" else "wrong")
        if answer == "right":
            self.services.notice(tr("You saw it!"))
            self._hold = _SHOW_RESULT_SECONDS

    def _stop_clock(self) -> int:
        """Stop timing the current puzzle, and return how long it took."""
        asked, self._asked = self._asked, None
        return asked.stopwatch.ms if asked else 0

    def _go_on(self) -> None:
        self.pane.show(None)
        self.pane.controller.lock()
        if self.rush and self.rush.over:
            self._end()

    def _set_paused(self, paused: bool) -> None:
        controller = self.pane.controller
        self._paused = paused
        controller.lock(paused or not (self._asked or self.reason))
        controller.veil(paused or not self.puzzle_board.referee)
        if self._asked:
            self._asked.watch(not paused)
        self.services.say(tr("Paused") if paused else "")
        self.refresh(focus="next" if paused else "beat:next" if self.reason else "board")

    def _end(self) -> None:
        if rush := self.rush:
            services = self.services
            self.puzzle_board.clear()
            services.tasks.cancel(self)
            rush.spend(self._stop_clock())
            count_saved_runs(services.progress, services.ongoing)
            self.rush, self._ended, self._hold, self.overlay.flights = None, rush, 0, []
            if place := place_of(rush, services.progress):
                services.celebrate(grand=place == 1)
            self.read_out()
            self.refresh(focus="start")

    def _left_ms(self) -> int:
        spent = self._asked.stopwatch.ms if self._asked else 0
        return max(self.rush.left_ms - spent, 0) if self.rush else 0

    def _seconds_left(self) -> int:
        return ceil(self._left_ms() / 1000)

    def _readout(self) -> Readout:
        rush = self.rush
        return Readout(rush.lives, rush.combo, rush.multiplier, self._left_ms()) if rush else Readout()

    def _score_place(self) -> pygame.Rect:
        return (self.form.find("score") or self.overlay).rect

    def _time_in_words(self) -> str:
        return tr_n("{n} second left.", "{n} seconds left.", self._seconds_left())

    def _standing(self) -> str:
        lives, points = (self.rush.lives, self.rush.points) if self.rush else (0, 0)
        return tr_n("{points} points, {n} life.", "{points} points, {n} lives.", lives, points=points)
