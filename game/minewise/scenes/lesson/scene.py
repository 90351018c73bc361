"""A lesson on the screen: opening its file, passing presses to the attempt, and showing what came of them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.lessons import stars
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.checker import check_job
from minewise.coach.lessons.goals import CONTROL_GOALS
from minewise.coach.lessons.model import Lesson
from minewise.coach.lessons.run import Run
from minewise.engine.grid import Setup
from minewise.engine.moves import Move
from minewise.scenes.lesson import bars, cards, words
from minewise.scenes.lesson.source import Source
from minewise.scenes.shared.board.layout import around_board, mode_bar, notice_place
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.routes import CourseRoute, LessonRoute, PlayRoute, PracticeRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.session.aids import Pager
from minewise.session.controller import Controller, Outcome
from minewise.session.session import Session
from minewise.solver.errors import NoBoard
from minewise.ui.inputs import Input, Key
from minewise.ui.notes import Place
from minewise.ui.widgets import Row, Sized, Widget

_CONSEQUENCE_SECONDS = 1.4
_LOOK_AT_FILE_SECONDS = 0.4


class LessonScene(Scene):
    def __init__(
        self,
        services: Services,
        lesson: str | Path | None = None,
        pattern: str | None = None,
        dropped: bool = False,
    ) -> None:
        """`lesson` is an id or a file. `pattern` is a link from a game, to which the lesson leads back."""
        super().__init__(services)
        self.source = Source(services, lesson, pattern)
        self.run: Run | None = None
        self.attempt: Attempt | None = None
        blank = Controller(Session(Setup(("*.",), ("..",)), services.clock))
        self.pane = BoardPane(services, blank, self.form, self.start, self.refresh, self._after)
        self._linked, self._dropped, self._fault = pattern is not None, dropped, ""
        self._setting_up: Task | None = None
        self._stars_noted = 0
        self._on_trial_for = self._since_look = 0.0
        self._shown: tuple[int, Pager | None] = -1, None  # The step and the reply.
        self._worded_for = services.device
        self._view: tuple[object, tuple[int, int], int] | None = None
        self._open()

    @property
    def completed(self) -> bool:
        return bool(self.run and self.attempt and self.attempt.finished and self.run.on_last_board)

    def title(self) -> str:
        return self.source.listing.title

    def notice_place(self) -> Place:
        return notice_place(self.form, self.services)

    def resume(self) -> None:
        if self.attempt and not self.attempt.finished:
            self.services.say(words.spoken_page(self.attempt, self.services))

    def update(self, seconds: float) -> None:
        self.pane.update(seconds)
        if self._worded_for != self.services.device:
            self.refresh()
        self._since_look += seconds
        if self._since_look >= _LOOK_AT_FILE_SECONDS:
            self._since_look = 0.0
            if self.source.reload():
                self._open()
        if self.attempt and not self.pane.busy:
            self._time_consequence(self.attempt, seconds)
            self._notice_view(self.attempt)

    # Presses.

    def on_key(self, key: Key) -> bool:
        if not self.attempt:
            return False
        if key.action in ("hint", "undo", "redo", "restart", "sweep"):
            self._use(key.action)
            return True
        if key.action == "status":
            self.resume()
        return self.pane.on_key(key)

    def handle(self, event: Input) -> None:
        """Where the board has nothing to ask, Enter goes on, so the focus never has to leave it."""
        on_board = not self.dialog and self.form.focus is self.pane.view
        if (
            on_board
            and isinstance(event, Key)
            and event.down
            and event.action == "enter"
            and self._awaits_next
        ):
            self._onward()[1]()
        else:
            super().handle(event)

    def _use(self, control: str) -> None:
        if control == "sweep" and self._can_sweep():
            self.pane.play(Move("sweep", *self.pane.view.square))
        elif self.attempt and not self.pane.controller.locked:
            self.pane.queue(self._use_job(self.attempt, control))

    def _use_job(self, attempt: Attempt, control: str) -> Job[None]:
        outcome = (yield from attempt.hint_job()) if control == "hint" else attempt.use(control)
        self.pane.present(outcome or Outcome("refused"))

    def _can_sweep(self) -> bool:
        """Open Remaining would make nonsense of a par."""
        plain = self.attempt is not None and not self.attempt.board.par
        return plain and self.services.settings.open_remaining and self.pane.game.can_sweep

    @property
    def _awaits_next(self) -> bool:
        return bool(self.attempt and (self.attempt.finished or self.attempt.step.goal == "next"))

    def _go_on(self) -> None:
        """To the next step, or from a finished board to the next one."""
        run, attempt = self.run, self.attempt
        if run and attempt and (attempt.finished or (attempt.on_closing_words and not run.on_last_board)):
            if not self.pane.controller.locked:
                self._set_up(self._board_job(run, run.index + 1))
        else:
            self._use("next")

    def _onward(self) -> tuple[str, Callable[[], object]]:
        routes = self.services.routes
        if not self.completed:
            return tr("Next"), self._go_on
        if self._linked:
            in_game = isinstance(routes.below(), PlayRoute | PracticeRoute)
            return tr("Back to the game") if in_game else tr("Back"), routes.back
        if following := self.source.following():
            return tr("Next lesson"), partial(routes.swap, LessonRoute(following.path))
        return tr("Course map"), self._to_map

    def _to_map(self) -> None:
        routes = self.services.routes
        routes.back() if isinstance(routes.below(), CourseRoute) else routes.swap(CourseRoute())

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
            self.source.add_to_folder()
        index = 0
        if self.run:
            index = self.run.board_to_resume(lesson)
            self.services.notice(tr("The lesson was reloaded."))
        yield from self._board_job(Run(lesson, self.services.clock), index)

    def _begin_again(self, run: Run) -> None:
        self._set_up(self._board_job(Run(run.lesson, self.services.clock), 0))

    def _board_job(self, run: Run, index: int) -> Job[None]:
        attempt, view = (yield from run.board_job(index)), self.pane.view
        self.run, self.attempt, self._fault, self._shown = run, attempt, "", (-1, None)
        self.pane.begin(attempt.controller)
        self.pane.set_mode("reveal")
        view.rulers = True
        view.may_turn = bars.is_large(attempt) and not any(at.say or at.hint for at in attempt.board.steps)
        if attempt.step.show and bars.is_large(attempt):
            view.move_focus(attempt.step.show[0])
        self.services.say(words.introduction(run, attempt))
        self._after(Outcome("refused"))
        self.refresh(focus=view.key if not attempt.finished else "")

    def _set_up(self, job: Job[None]) -> None:
        self._stop()
        self._setting_up = self.start(job, failed=self._refuse, expected=(InputError, NoBoard))

    def _refuse(self, fault: object) -> None:
        self._stop()
        self.attempt, self._fault = None, str(fault)
        self.read_out()

    def _stop(self) -> None:
        self.pane.stop()
        self.pane.controller.locked = True
        if self._setting_up:
            self._setting_up.cancel()

    # Showing what happened.

    def _after(self, outcome: Outcome) -> None:
        services, run, attempt = self.services, self.run, self.attempt
        if not (run and attempt):
            return
        if outcome.step:
            self._on_trial_for = 0.0
        reply = attempt.reply
        (step_before, reply_before), self._shown = self._shown, (attempt.step_index, reply)
        if new_step := step_before != attempt.step_index:
            self._begin_step(run, attempt, onward=0 <= step_before < attempt.step_index)
        new_reply = reply is not None and reply is not reply_before
        if new_reply and reply and reply.place == 0 and (sound := words.SOUNDS.get(reply.mood)):
            services.sound(sound)
        attempt.controller.show_odds(bool(reply and reply.odds))
        self.pane.show(Pager((words.page_in_view(attempt, services),)), say=False)
        if new_step or new_reply:
            ended = attempt.finished
            services.say(
                words.spoken_ending(run, attempt, services) if ended else words.spoken_page(attempt, services)
            )

    def _begin_step(self, run: Run, attempt: Attempt, *, onward: bool) -> None:
        services, self._view = self.services, None
        if self.completed:
            services.celebrate(grand=run.stars == stars.MAX_STARS)
            if run.stars > self._stars_noted:
                self._stars_noted = run.stars
                services.progress.add(stars.EVENT, lesson=self.source.listing.key, stars=run.stars)
        elif onward and not attempt.game.on_trial:
            services.sound("right")
        # A finger has one tool at a time, so it is handed the one that the step is about.
        if services.device == "touch" and not attempt.finished and attempt.step.goal not in CONTROL_GOALS:
            self.pane.set_mode(attempt.step.tool)

    def _time_consequence(self, attempt: Attempt, seconds: float) -> None:
        """A demonstration stays up for as long as the next step talks about it."""
        if attempt.game.on_trial and not attempt.finished and attempt.step.goal not in CONTROL_GOALS:
            self._on_trial_for += seconds
            if self._on_trial_for >= _CONSEQUENCE_SECONDS:
                attempt.take_back()
                self.services.say(tr("The move is taken back."))
                self.refresh()

    def _notice_view(self, attempt: Attempt) -> None:
        """Scrolling and zooming happen inside the board view, so they are seen from its camera."""
        goal, camera = attempt.step.goal, self.pane.view.camera
        if attempt.finished or goal not in ("scroll", "zoom"):
            return
        frame = camera.window, self.services.inputs.touched
        if self._view is None or self._view[0] != frame:
            self._view = frame, camera.board.topleft, camera.size
        moved = camera.board.topleft != self._view[1] or not camera.scrolls
        if camera.size != self._view[2] if goal == "zoom" else moved:
            self._use(goal)

    # Layout.

    def build(self) -> Widget:
        services, run, attempt, pane = self.services, self.run, self.attempt, self.pane
        self._worded_for = services.device
        if not (run and attempt):
            return cards.waiting_page(services, self._fault, bool(self.source.listing.path.suffix), self.back)
        top = bars.top(services, run, attempt, self.back_button(), pane.waiting, self._can_sweep, self._use)
        if self.completed:
            to_map = None if self._onward()[1] == self._to_map else self._to_map
            more = self._go_on if run.has_more else None
            tools = bars.after_lesson(services, more, partial(self._begin_again, run), to_map)
        else:
            tools = bars.tools(services, attempt, pane.view, self._use)
        action = bars.onward(services, *self._onward()) if self._awaits_next else bars.why(attempt, self._use)
        coach, modes = cards.coach(services, run, attempt), mode_bar(services, pane.mode, pane.set_mode)
        if not services.portrait:
            return around_board(services, pane.view, top, coach, tools, modes, actions=action)
        if self._awaits_next:  # No move is wanted, so the way on lies under the thumbs instead.
            modes = Sized(Row(action), height=48 if services.look.compact else 56)
        height = 168 if services.height >= 900 else 112 if services.height >= 600 else 84
        return around_board(services, pane.view, top, coach, tools, modes, coach_height=height)
