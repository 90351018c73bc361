"""A lesson on the screen: opening its file, passing presses to the attempt, and showing what came of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.events import MAX_STARS
from minewise.coach.learner.standing import standing_of
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.checker import check_job
from minewise.coach.lessons.goals import CONTROL_GOALS
from minewise.coach.lessons.model import Lesson
from minewise.coach.lessons.notebook import Notebook
from minewise.coach.lessons.run import Place, Run
from minewise.engine.grid import Setup
from minewise.scenes.lesson import bars, cards, words
from minewise.scenes.lesson.exits import Exits
from minewise.scenes.lesson.layout import arrange, is_large
from minewise.scenes.lesson.source import Source
from minewise.scenes.shared.board.layout import modes_among
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.dialogs import Confirm
from minewise.scenes.shared.files import pick_file
from minewise.scenes.shared.routes import ReviewRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.session.aids import Pager, Pencil
from minewise.session.controller import Controller, Outcome
from minewise.session.session import Session, fresh_number
from minewise.solver.errors import NoBoard
from minewise.ui.inputs import Input, Key
from minewise.ui.widgets import Widget
from minewise.ui.widgets.base import Child

_CONSEQUENCE_SECONDS = 1.4
_LOOK_AT_FILE_SECONDS = 0.4
_MOVES_WORTH_ASKING = 40  # Before so much work is dropped.
_KEYS = ("hint", "undo", "redo", "restart", "sweep", "odds", "pencil", "new")


class LessonScene(Scene):
    def __init__(
        self,
        services: Services,
        lesson: str | Path | None = None,
        pattern: str | None = None,
        dropped: bool = False,
        placing: bool = False,
    ) -> None:
        super().__init__(services)
        self.source = Source(services, lesson, pattern, placing)
        self.run: Run | None = None
        blank = Controller(Session(Setup(("*.",), ("..",)), services.clock))
        self.pane = BoardPane(services, blank, self.form, self.start, self.refresh, self._show_state)
        self._exits = Exits(services, self.source, linked=pattern is not None, placing=placing)
        self._notebook = Notebook(self.source.listing.key, services.progress, services.ongoing)
        self._features = standing_of(services.progress).features_in(self.source.listing.key)
        self._dropped, self._fault = dropped, ""
        self._setting_up: Task | None = None
        self._resumed: tuple[Run, int] | None = None  # Until the next press, starting over is offered.
        self._shown = words.Shown()
        self._odds_asked = self._last_miss_read = False
        self._on_trial_for = self._since_look = 0.0
        self._worded_for = services.device
        self._first_view: tuple[object, tuple[int, int], int] | None = None
        self._open()

    @property
    def attempt(self) -> Attempt | None:
        return self.run.attempt if self.run and not self._fault else None

    @property
    def ended(self) -> bool:
        """The lesson's ending is up. A failed test first explains its last miss."""
        return bool(self.run and (self.run.completed or (self.run.failed and self._last_miss_read)))

    def title(self) -> str:
        return self.source.listing.title

    def resume(self) -> None:
        self.pane.controller.watch(True)
        if self.run and not self.run.attempt.over:
            self.services.say(words.spoken_page(self.run, self._wording()))

    def pause(self) -> None:
        self.pane.controller.watch(False)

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
        if key.action in _KEYS:
            self._use(key.action)
            return True
        if key.action == "status":
            self.resume()
        return self.pane.on_key(key)

    def handle(self, event: Input) -> None:
        """Where the board has nothing to ask, Enter goes on, so the focus never has to leave it."""
        enter = isinstance(event, Key) and event.down and event.action == "enter"
        if enter and not self.dialog and self.form.focus is self.pane.view and self.form.find("next"):
            self.form.move_focus("next", quietly=True)
            super().handle(event)
            self.form.move_focus(self.pane.view.key, quietly=True)
        else:
            super().handle(event)

    def _use(self, control: str) -> None:
        """Every button and key of a board comes here, by the name of its control."""
        run, pane = self.run, self.pane
        if not run or pane.controller.locked:
            return
        attempt = run.attempt
        match control:
            case "sweep" if self._can_sweep():
                pane.sweep()
            case "pencil" if not attempt.over:
                self._toggle_pencil()
            case "odds" if attempt.offers("odds"):
                self._odds_asked = not self._odds_asked
                pane.queue(self._press_job(attempt, control))
            case "review" if replay := attempt.controller.session.replay():
                pane.queue(self._press_job(attempt, control))
                self.services.routes.go(ReviewRoute(replay))
            case "new" if attempt.failure == "lost":
                self._go_to(run.following())
            case "again":
                self._go_to(Place(fresh_number()))
            case "restart" if attempt.offers(control) and attempt.game.moves_made >= _MOVES_WORTH_ASKING:
                restart = partial(pane.queue, self._press_job(attempt, control))
                self._ask_first(tr("Start this board again?"), tr("Restart"), restart)
            case "start-over":
                self._ask_first(tr("Start this lesson again?"), tr("Start over"), partial(self._use, "again"))
            case "next" | "extra":
                self._go_on(run)
            case "hint" | "why" | "undo" | "redo" | "restart" | "back" | "scroll" | "zoom":
                pane.queue(self._press_job(attempt, control))

    def _ask_first(self, question: str, answer: str, action: Callable[[], object]) -> None:
        self.open_dialog(Confirm(question, tr("Your moves on it will be lost."), answer, action, danger=True))

    def _press_job(self, attempt: Attempt, control: str) -> Job[None]:
        if control != "back" and isinstance(attempt.controller.aid, Pencil):
            self._toggle_pencil()
        outcome = yield from attempt.press_job(control)
        attempt.controller.save()
        self.pane.present(outcome or Outcome("refused"))

    def _go_on(self, run: Run) -> None:
        attempt = run.attempt
        closing_words = attempt.steps.on_closing_words and not (attempt.board.par or run.on_last_board)
        if run.failed and not self._last_miss_read:
            self._last_miss_read = True
            self._show_state()
        elif attempt.failure == "lost":
            self._set_up(self._begin_job(run.look_again_job()))
        elif attempt.over:
            self._go_to(run.following())
        elif closing_words:
            self._go_to(replace(run.following(), index=run.place.index + 1))
        else:
            self.pane.queue(self._press_job(attempt, "next"))

    def _toggle_pencil(self) -> None:
        pane, on = self.pane, not isinstance(self.pane.controller.aid, Pencil)
        pane.show(Pencil() if on else None)
        pane.set_mode("flag" if on and self.services.device == "touch" else "reveal")
        self.services.say(words.pencil_help(self._wording()) if on else tr("What if is off."))
        self._show_state()

    def _can_sweep(self) -> bool:
        """Open Remaining would make nonsense of a par."""
        return self.attempt is not None and not self.attempt.board.par and self.pane.can_sweep

    # Setting up.

    def _open(self) -> None:
        if lesson := self.source.listing.lesson:
            self._set_up(self._open_job(lesson))
        else:
            self._refuse(self.source.listing.fault)

    def _open_job(self, lesson: Lesson) -> Job[None]:
        services = self.services
        if not self.source.trusted:
            remarks = yield from check_job(lesson, self.source.listing.path.name)
            if remarks and (self._dropped or self.run):  # For whoever is writing or adding it.
                services.notice(f"{self.source.listing.path.name}: {remarks[0]}.")
        if self._dropped:
            yield from self.source.add_job()
        self._notebook = Notebook(self.source.listing.key, services.progress, services.ongoing)
        terms = self.source.terms(self._notebook)
        if self.run:
            services.notice(tr("The lesson was reloaded."))
        elif run := (yield from self._notebook.resume_job(lesson, terms)):
            self._resumed = run, len(run.attempt.presses)
            self._begin(run)
            return
        place = self.run.place_after_edit(lesson) if self.run else Place(fresh_number())
        self._begin((yield from Run.start_job(lesson, terms, place)))

    def _go_to(self, place: Place) -> None:
        if run := self.run:
            self._set_up(self._begin_job(Run.start_job(run.lesson, run.terms, place)))

    def _begin_job(self, starting: Job[Run]) -> Job[None]:
        self._begin((yield from starting))

    def _begin(self, run: Run) -> None:
        attempt, view = run.attempt, self.pane.view
        self.run, self._fault, self._shown = run, "", words.Shown(studied=attempt.game.finished)
        self._odds_asked = self._last_miss_read = False
        self._notebook.follow(run)
        self.pane.begin(attempt.controller)
        self.pane.set_mode("reveal")
        attempt.controller.watch(self.services.visible)
        drawn = not (attempt.whole_game or attempt.board.topic or run.looking_again)
        # An author's words may name squares, or say "the top row".
        view.rulers = drawn and any(step.say or step.hint for step in attempt.board.steps)
        view.may_turn = is_large(attempt.game) and not view.rulers
        if attempt.step.show and is_large(attempt.game):
            view.move_focus(attempt.step.show[0])
        self.services.say(words.introduction(run, view.square, self._wording()))
        self._show_state()
        if not view.decorations.marks and (last := attempt.controller.session.last_square):
            view.move_focus(last)
        self.refresh(focus=view.key)

    def _set_up(self, job: Job[None]) -> None:
        self._stop()
        self._setting_up = self.start(job, failed=self._refuse, expected=(InputError, NoBoard))

    def _refuse(self, fault: object) -> None:
        self._stop()
        self._fault = str(fault)
        self.read_out()

    def _stop(self) -> None:
        self.pane.stop()
        self.pane.controller.locked = True
        if self._setting_up:
            self._setting_up.cancel()

    # Showing what happened.

    def _show_state(self, outcome: Outcome | None = None) -> None:
        services, run, before = self.services, self.run, self._shown
        if not run:
            return
        attempt, reply, pencil = run.attempt, run.attempt.reply, run.attempt.controller.aid
        if isinstance(pencil, Pencil):
            if attempt.step.goal == "suppose" and all(map(pencil.supposed.get, attempt.step.squares)):
                self.pane.queue(self._press_job(attempt, "suppose"))
            self.pane.show(
                words.PencilOver(
                    pencil.supposed, pencil.satisfied, pencil.broken, pencil.last, attempt.instruction
                )
            )
            return
        if outcome and outcome.step:
            self._on_trial_for = 0.0
        studied = attempt.real and attempt.game.finished
        now = self._shown = words.Shown(attempt.steps.index, reply, attempt.failure, self.ended, studied)
        if studied and not before.studied:
            services.tasks.start(self._notebook.study_job(attempt))
        if now.step != before.step:
            self._begin_step(run, onward=0 <= before.step < now.step)
        if (
            reply
            and reply is not before.reply
            and reply.place == 0
            and (sound := words.SOUNDS.get(reply.mood))
        ):
            services.sound(sound)
        step_odds = attempt.step.odds and not attempt.over
        attempt.controller.show_odds(self._odds_asked or step_odds or bool(reply and reply.odds))
        page = words.page_in_view(run, self._wording())
        just_resumed = self._resumed == (run, len(attempt.presses) - 1)
        if now != before or page.marks or attempt.board.par or attempt.step.squares or just_resumed:
            self.pane.show(Pager((page,)), say=False)
        if now != before:
            services.say(words.spoken_state(run, self.ended, self._wording()))

    def _begin_step(self, run: Run, *, onward: bool) -> None:
        services, attempt, self._first_view = self.services, run.attempt, None
        if run.completed:
            services.celebrate(grand=run.stars == MAX_STARS)
        elif onward and attempt.whole_game and attempt.finished:
            services.celebrate()
        elif onward and attempt.game.status != "lost":
            services.sound("right")
        if attempt.over:
            return
        if attempt.step.picture:
            self.pane.queue(self._picture_job(attempt))
        # A finger has one tool at a time, so it is handed the one that the step is about.
        if services.device == "touch" and attempt.step.goal not in CONTROL_GOALS:
            by_par = attempt.board.par and attempt.step.goal == "chord"
            self.pane.set_mode("reveal" if by_par else attempt.step.tool)

    def _picture_job(self, attempt: Attempt) -> Job[None]:
        yield from attempt.picture_job()
        self._show_state()

    def _time_consequence(self, attempt: Attempt, seconds: float) -> None:
        """A demonstration stays up for as long as the next step talks about it."""
        if attempt.game.on_trial and not attempt.steps.finished and attempt.step.goal not in CONTROL_GOALS:
            self._on_trial_for += seconds
            if self._on_trial_for >= _CONSEQUENCE_SECONDS:
                self._use("back")
                self.services.say(tr("The move is taken back."))

    def _notice_view(self, attempt: Attempt) -> None:
        """Scrolling and zooming happen inside the board view, so they are seen from its camera."""
        goal, camera = attempt.step.goal, self.pane.view.camera
        if attempt.over or goal not in ("scroll", "zoom"):
            return
        frame = camera.window, self.services.inputs.touched
        if self._first_view is None or self._first_view[0] != frame:
            self._first_view = frame, camera.board.topleft, camera.size
        moved = camera.board.topleft != self._first_view[1] or not camera.scrolls
        if camera.size != self._first_view[2] if goal == "zoom" else moved:
            self._use(goal)

    # Layout.

    def _wording(self) -> words.Wording:
        return words.Wording(self.services, self.pane.mode, self._features)

    def build(self) -> Widget:
        services, run, pane, wording = self.services, self.run, self.pane, self._wording()
        self._worded_for = services.device
        if self._fault or not run:
            pick = partial(pick_file, self, tr("Add a lesson"), self._exits.open_file, (".toml", ".txt"))
            return cards.waiting_page(services, self._fault, pick if self.source.is_file else None, self.back)
        top = bars.top(run, wording, self.back_button(), pane, self._can_sweep, self._use)
        if self.ended:
            coach, tools = cards.ending(services, run), self._exits.others(run, self._features, self._use)
            onward: Child = self._exits.onward(run, self.refresh)
        else:
            coach = cards.coach(run, wording, partial(self._use, "why"))
            tools = [*bars.tools(run, wording, pane, self._odds_asked, self._use), *self._exits.way_back()]
            if self._resumed == (run, len(run.attempt.presses)):
                coach = cards.with_start_over(services, coach, partial(self._use, "start-over"))
            onward = bars.onward(run, services, self._use)
        figure = any(step.layouts for step in run.attempt.board.steps)
        return arrange(
            services,
            pane,
            top,
            coach,
            tools,
            onward,
            modes_among(self._features),
            ended=self.ended,
            figure=figure,
        )
