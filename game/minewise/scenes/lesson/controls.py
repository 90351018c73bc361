"""What a learner's presses do. Judging can outlast a frame, so presses wait their turn."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.lessons import stars
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.checker import check_job
from minewise.coach.lessons.goals import CONTROL_GOALS
from minewise.coach.lessons.model import Lesson
from minewise.coach.lessons.replies import Reply
from minewise.coach.lessons.run import Run
from minewise.engine.game import Game, Step
from minewise.engine.moves import Move
from minewise.scenes.lesson import words
from minewise.scenes.lesson.source import Source
from minewise.scenes.shared.board_scene import BoardScene
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task

_CONSEQUENCE_SECONDS = 1.4
_LOOK_AT_FILE_SECONDS = 0.4
_PATIENCE = 0.15  # Work that ends sooner needs no change of face.
_MOST_WAITING = 16
_FITS_ANYWHERE = 12  # Squares a side.

Press = Callable[[Attempt], Job[Step | None]]


class _Shown(NamedTuple):
    step: int = -1
    reply: Reply | None = None
    page: int = 0


class LessonControls(BoardScene):
    def __init__(self, services: Services, source: Source, dropped: bool) -> None:
        super().__init__(services, Game(5, 5, 1))
        self.source = source
        self.run: Run | None = None
        self.attempt: Attempt | None = None
        self.fault = ""
        self._dropped = dropped
        self._task: Task | None = None
        self._presses: deque[Press] | None = None  # None while a board is being set up.
        self._stars_noted = 0
        self._busy_for = self._on_trial_for = self._since_look = 0.0
        self._shown = _Shown()
        self._view: tuple[object, tuple[int, int], int] | None = None
        self._open()

    @property
    def waiting(self) -> bool:
        return self._busy_for > _PATIENCE

    @property
    def large(self) -> bool:
        return max(self.board.game.rows, self.board.game.cols) > _FITS_ANYWHERE

    @property
    def completed(self) -> bool:
        return bool(self.run and self.attempt and self.attempt.finished and self.run.on_last_board)

    @property
    def awaits_next(self) -> bool:
        return bool(self.attempt and (self.attempt.finished or self.attempt.step.goal == "next"))

    @property
    def can_sweep(self) -> bool:
        """Open Remaining would make nonsense of a par."""
        plain = self.attempt is not None and not self.attempt.board.par
        return plain and self.services.settings.open_remaining and self.board.game.can_sweep

    # Presses.

    def on_move(self, move: Move) -> None:
        self._press(lambda attempt: attempt.play_job(move))

    def sweep(self) -> None:
        if self.can_sweep:
            self.on_move(Move("sweep", *self.board.square))

    def hint(self) -> None:
        self._press(Attempt.hint_job)

    def use(self, control: str) -> None:
        if control in ("undo", "redo", "restart"):
            self.services.sound("undo")
        self._press(partial(_use_job, control))

    def go_on(self) -> None:
        """To the next step, or from a finished board to the next one."""
        run, attempt = self.run, self.attempt
        if run and attempt and (attempt.finished or (attempt.on_closing_words and not run.on_last_board)):
            self.go_to(run.index + 1)
        else:
            self.use("next")

    def go_to(self, index: int) -> None:
        if self.run and self._presses is not None:
            self._set_up(self._board_job(self.run, index))

    def begin_again(self) -> None:
        if self.run:
            self._set_up(self._board_job(Run(self.run.lesson), 0))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        busy, was_waiting = bool(self._task and self._task.running), self.waiting
        self._busy_for = self._busy_for + seconds if busy else 0.0
        if self.waiting != was_waiting:
            self.refresh()
        self._since_look += seconds
        if self._since_look >= _LOOK_AT_FILE_SECONDS:
            self._since_look = 0.0
            if self.source.reload():
                self._open()
        if self.attempt and not busy:
            self._time_consequence(self.attempt, seconds)
            self._notice_view(self.attempt)

    # Setting up.

    def _open(self) -> None:
        if lesson := self.source.listing.lesson:
            self._set_up(self._open_job(lesson))
        else:
            self._refuse(self.source.listing.fault)

    def _open_job(self, lesson: Lesson) -> Job[None]:
        if not self.source.trusted:
            yield from check_job(lesson, str(self.source.listing.path))
        if self._dropped:
            self._add_to_folder()
        index = 0
        if self.run:
            index = self.run.board_to_resume(lesson)
            self.services.notice(tr("The lesson was reloaded."))
        yield from self._board_job(Run(lesson), index)

    def _add_to_folder(self) -> None:
        try:
            if self.source.add_to_folder():
                self.services.notice(tr("Added to your lessons."))
            self.services.host.stored()
        except OSError as error:
            self.services.notice(tr("It could not be added to your lessons ({cause}).", cause=error.strerror))

    def _board_job(self, run: Run, index: int) -> Job[None]:
        attempt = yield from run.board_job(index)
        self.run, self.attempt, self.fault = run, attempt, ""
        self._presses, self._shown = deque(), _Shown()
        self.close_dialog()
        self.board.set_game(attempt.game)
        self.board.rulers, self.board.mode = True, "reveal"
        self.board.may_turn = self.large and not any(step.say or step.hint for step in attempt.board.steps)
        if attempt.step.show and self.large:
            self.board.move_focus(attempt.step.show[0])
        self.services.say(words.introduction(run, attempt))
        self._show(attempt, None)
        self.refresh(focus=self.board.key if not attempt.finished else "")

    def _set_up(self, job: Job[None]) -> None:
        self._stop()
        self._task = self.start(job, failed=lambda error: self._refuse(str(error)), expected=(InputError,))

    def _refuse(self, fault: str) -> None:
        self._stop()
        self.attempt, self.fault = None, fault
        self.read_out()

    def _stop(self) -> None:
        self._presses = None
        if self._task:
            self._task.cancel()

    # Judging, and showing the result.

    def _press(self, press: Press) -> None:
        if self.attempt and self._presses is not None and len(self._presses) < _MOST_WAITING:
            self._presses.append(press)
            if not (self._task and self._task.running):
                self._task = self.start(self._presses_job(self.attempt, self._presses))

    def _presses_job(self, attempt: Attempt, presses: deque[Press]) -> Job[None]:
        while presses:
            self._show(attempt, (yield from presses.popleft()(attempt)))

    def _show(self, attempt: Attempt, change: Step | None) -> None:
        services, reply = self.services, attempt.reply
        if change:
            self.show_step(change)
            self._on_trial_for = 0.0
        before, self._shown = self._shown, _Shown(attempt.step_index, reply, attempt.page_index)
        new_step = before.step != attempt.step_index
        new_reply = reply is not None and (reply is not before.reply or attempt.page_index != before.page)
        if new_step:
            self._begin_step(attempt, onward=0 <= before.step < attempt.step_index)
        if reply and new_reply:
            if attempt.page_index == 0 and (sound := words.SOUNDS.get(reply.mood)):
                services.sound(sound)
            self.form.attention.scrolled.pop("coach", None)
        page = words.page_in_view(attempt, services)
        self.board.odds = words.odds_in_view(attempt)
        if new_step or new_reply:
            self.show_page(page, say=False)
            services.say(self._spoken(attempt))
        else:
            self.board.marks = page.marks
            self.refresh()

    def _spoken(self, attempt: Attempt) -> str:
        if self.run and attempt.finished:
            return words.spoken_ending(self.run, attempt, self.services)
        return words.spoken_page(attempt, self.services)

    def _begin_step(self, attempt: Attempt, *, onward: bool) -> None:
        services, run = self.services, self.run
        self._view = None
        self.form.attention.scrolled.pop("coach", None)
        if run and self.completed:
            services.celebrate(grand=run.stars == stars.MAX_STARS)
            if run.stars > self._stars_noted:
                self._stars_noted = run.stars
                services.progress.add(stars.EVENT, lesson=self.source.listing.key, stars=run.stars)
        elif onward and not attempt.on_trial:
            services.sound("right")
        # A finger has one tool at a time, so it is handed the one that the step is about.
        if services.device == "touch" and not attempt.finished and attempt.step.goal not in CONTROL_GOALS:
            self.board.mode = attempt.step.tool

    def _time_consequence(self, attempt: Attempt, seconds: float) -> None:
        """A demonstration stays up for as long as the next step talks about it."""
        if attempt.on_trial and not attempt.finished and attempt.step.goal not in CONTROL_GOALS:
            self._on_trial_for += seconds
            if self._on_trial_for >= _CONSEQUENCE_SECONDS:
                attempt.take_back()
                self.services.say(tr("The move is taken back."))
                self._show(attempt, None)

    def _notice_view(self, attempt: Attempt) -> None:
        """Scrolling and zooming happen inside the board view, so they are seen from its camera."""
        goal, camera = attempt.step.goal, self.board.camera
        if attempt.finished or goal not in ("scroll", "zoom"):
            return
        frame = camera.window, self.services.inputs.touched
        if self._view is None or self._view[0] != frame:
            self._view = frame, camera.board.topleft, camera.size
        moved = camera.board.topleft != self._view[1] or not camera.scrolls
        if camera.size != self._view[2] if goal == "zoom" else moved:
            self.use(goal)


def _use_job(control: str, attempt: Attempt) -> Job[None]:
    yield from ()
    attempt.use(control)
