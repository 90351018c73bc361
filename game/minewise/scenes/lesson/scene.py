"""The lesson scene, which opens the file, passes presses to the controller, and shows the attempt."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.events import MAX_STARS
from minewise.coach.learner.standing import standing_of
from minewise.coach.lessons.attempt import Attempt, Failure
from minewise.coach.lessons.checker import check_job
from minewise.coach.lessons.model import Lesson
from minewise.coach.lessons.notebook import Notebook
from minewise.coach.lessons.replies import Reply, ReplyMood
from minewise.coach.lessons.run import Place, Run
from minewise.engine.grid import Setup
from minewise.scenes.lesson import bars, cards, words
from minewise.scenes.lesson.exits import Exits
from minewise.scenes.lesson.source import Source
from minewise.scenes.shared.board.layout import around_board, is_large, modes_among
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.dialogs import Confirm
from minewise.scenes.shared.files import pick_file
from minewise.scenes.shared.routes import PausedRoute, ReviewRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.session.controller import Controller, Outcome, Restart, Use, turn_named
from minewise.session.session import Session, fresh_number
from minewise.solver.errors import NoBoard
from minewise.ui.inputs import Input, Key
from minewise.ui.sound import Sound
from minewise.ui.widgets import Widget
from minewise.ui.widgets.base import Child

_TRIED_MOVE_SECONDS = 1.4
_LOOK_AT_FILE_SECONDS = 0.4
_MOVES_WORTH_ASKING = 40  # Restart asks before it drops this many moves.
_KEYS = ("hint", "undo", "redo", "restart", "sweep", "odds", "pencil", "new")
_SOUNDS: dict[ReplyMood, Sound] = {"hint": "hint", "mistake": "wrong", "guess": "wrong"}


class _Told(NamedTuple):
    """What the learner was last told, so that only a change is sounded and spoken."""

    step: int = -1
    beat: int = 0
    reply: Reply | None = None
    failure: Failure | None = None
    ended: bool = False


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
        self.pane = BoardPane(self, blank, self._after_turn)
        self._exits = Exits(services, self.source, linked=pattern is not None)
        self._notebook = self._new_notebook()
        self._features = standing_of(services.progress).features_in(self.source.listing.key)
        self._dropped, self._fault = dropped, ""
        self._setting_up: Task | None = None
        self._just_resumed = False  # Starting over is offered until the next turn.
        self._told = _Told()
        self._built_from: object = None
        self._switched_to = ""  # The step has switched the learner to this mode.
        self._on_trial_for = self._since_look = 0.0
        self._worded_for = services.device
        self._first_view: tuple[object, tuple[int, int], int] | None = None
        self._open()

    @property
    def attempt(self) -> Attempt | None:
        return self.run.attempt if self.run and not self._fault else None

    @property
    def ended(self) -> bool:
        return bool(self.run and self.run.ended)

    def title(self) -> str:
        return self.source.listing.title

    def resume(self) -> None:
        self.pane.controller.watch(True)
        if self.run and not self.run.attempt.over:
            self.services.say(words.spoken_beat(self.run, self._wording()))

    def pause(self) -> None:
        self.pane.controller.watch(False)

    def after_absence(self) -> None:
        if (attempt := self.attempt) and (attempt.whole_game or attempt.context.test) and not attempt.over:
            self.services.routes.go(PausedRoute())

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
            self._time_tried_move(self.attempt, seconds)
            self._notice_view(self.attempt)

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
        """Let Enter go on while there is more to read, unless the cursor is on a square to play."""
        enter = isinstance(event, Key) and event.down and event.action == "enter"
        attempt, view = self.attempt, self.pane.view
        plays = attempt and attempt.mid_step and view.square in attempt.goal.squares
        button = "beat:next" if attempt and attempt.reply and attempt.asks_for("next") else "next"
        if enter and not (self.dialog or plays) and self.form.focus is view and self.form.find(button):
            self.form.move_focus(button, quietly=True)
            super().handle(event)
            self.form.move_focus(view.key, quietly=True)
        else:
            super().handle(event)

    def _use(self, control: str) -> None:
        """Use a control by its name. Every button and key of a board comes through here."""
        run, pane = self.run, self.pane
        if not run or pane.controller.locked or not (run.attempt.offers(control) or control == "hint"):
            return
        match control:
            case "next" if run.attempt.mid_step and not run.attempt.reply:
                pane.play(Use("more"))
            case "next" if run.next_leaves_board:
                self._set_up(run.next_job())
            case "new":
                if run.attempt.failure == "lost":
                    self._set_up(Run.start_job(run.lesson, run.context, run.following()))
            case "again":
                self._set_up(Run.start_job(run.lesson, run.context, Place(fresh_number())))
            case "start-over":
                self._ask_first(tr("Start this lesson again?"), tr("Start over"), self._start_over)
            case "restart" if pane.game.moves_made >= _MOVES_WORTH_ASKING:
                self._ask_first(tr("Start this board again?"), tr("Restart"), partial(pane.play, Restart()))
            case "sweep":
                pane.sweep()
            case _:
                pane.play(turn_named(control))
        if control == "pencil" and not run.attempt.over:
            if on := run.attempt.what_if:
                self._hand_tool(run.attempt)
            self.services.say(words.pencil_help(self._wording()) if on else tr("What if is off."))
        elif control == "review" and (replay := run.attempt.session.replay()):
            self.services.routes.go(ReviewRoute(replay))

    def _ask_first(self, question: str, answer: str, action: Callable[[], object]) -> None:
        self.open_dialog(Confirm(question, tr("Your moves on it will be lost."), answer, action, danger=True))

    def _start_over(self) -> None:
        self._notebook.give_up()
        self._use("again")

    def _can_sweep(self) -> bool:
        return self.attempt is not None and self.attempt.offers("sweep") and self.pane.can_sweep

    def _open(self) -> None:
        if lesson := self.source.listing.lesson:
            self._set_up(self._open_job(lesson))
        else:
            self._refuse(self.source.listing.fault)

    def _open_job(self, lesson: Lesson) -> Job[Run]:
        services = self.services
        if not self.source.trusted:
            remarks = yield from check_job(lesson, self.source.listing.path.name)
            if remarks and (self._dropped or self.run):  # Remarks are for whoever writes or adds the lesson.
                services.notice(f"{self.source.listing.path.name}: {remarks[0]}.")
        if self._dropped:
            yield from self.source.add_job()
        self._notebook = self._new_notebook()
        context = self.source.context(self._notebook)
        if self.run:
            services.notice(tr("The lesson was reloaded."))
            return (yield from Run.start_job(lesson, context, self.run.place_after_edit(lesson)))
        resumed = yield from self._notebook.resume_job(lesson, context)
        self._just_resumed = resumed is not None
        return resumed or (yield from Run.start_job(lesson, context, Place(fresh_number())))

    def _new_notebook(self) -> Notebook:
        services, source = self.services, self.source
        return Notebook(
            source.listing.key,
            services.progress,
            services.ongoing,
            services.tasks.start,
            placing=source.placing,
        )

    def _set_up(self, job: Job[Run]) -> None:
        self._stop()
        self._setting_up = self.start(job, self._begin, failed=self._refuse, expected=(InputError, NoBoard))

    def _begin(self, run: Run) -> None:
        attempt, pane, view = run.attempt, self.pane, self.pane.view
        mode = pane.mode if self.run else attempt.session.mode  # The mode stays from board to board.
        self.run, self._fault, self._told = run, "", _Told()
        self._notebook.follow(run)
        pane.begin(run.controller)
        pane.set_mode(mode)
        run.controller.watch(self.services.visible)
        view.rulers = run.has_words and not self.source.listing.shipped  # A teacher's words may name squares.
        view.may_turn = is_large(attempt.game) and not run.has_words
        if attempt.step.show and is_large(attempt.game):
            view.move_focus(attempt.step.show[0])
        self.services.say(words.introduction(run, view.square, self._wording()))
        self._show(run)
        if not view.decorations.marks and (last := attempt.session.last_square):
            view.move_focus(last)
        self.refresh(focus=view.key)

    def _refuse(self, fault: object) -> None:
        self._stop()
        self._fault = str(fault)
        self.read_out()

    def _stop(self) -> None:
        self.pane.stop()
        self.pane.controller.lock()
        self._just_resumed = False
        if self._setting_up:
            self._setting_up.cancel()

    def _after_turn(self, outcome: Outcome) -> None:
        self._just_resumed = False
        if outcome.step:
            self._on_trial_for = 0.0
        if self.run:
            self._show(self.run)
            if self.run.attempt.saw_it:
                self.services.notice(tr("You saw it!"))

    def _show(self, run: Run) -> None:
        """Sound, say and draw whatever has changed since the last turn."""
        services, attempt, before = self.services, run.attempt, self._told
        game, reply, pencil = attempt.game, attempt.reply, run.controller.pencil
        now = self._told = _Told(attempt.steps.index, attempt.steps.beat, reply, attempt.failure, run.ended)
        if now.step != before.step:
            self._begin_step(run, onward=0 <= before.step < now.step)
        if reply and not (before.reply and reply.beats is before.reply.beats) and reply.mood in _SOUNDS:
            services.sound(_SOUNDS[reply.mood])
        if now != before:
            services.say(words.spoken_state(run, self._wording()))
        # Most moves of a whole game change no widget, and building them all would slow each one.
        buttons = game.can_undo, game.can_redo, game.status, attempt.odds_asked, self._just_resumed
        beat = attempt.telling.beat
        state = now, beat, words.tally(attempt), pencil, buttons
        if state != self._built_from:
            self._built_from = state
            self.pane.look_at(beat)
            self.refresh()

    def _begin_step(self, run: Run, *, onward: bool) -> None:
        services, attempt = self.services, run.attempt
        self._first_view, self._switched_to = None, ""
        if run.completed:
            services.celebrate(grand=run.stars == MAX_STARS)
        elif onward and attempt.whole_game and attempt.finished:
            services.celebrate()
        elif onward and attempt.game.status != "lost":
            services.sound("right")
        self._hand_tool(attempt)

    def _hand_tool(self, attempt: Attempt) -> None:
        """Switch a touch player to the step's tool, since a finger has only one tool at a time."""
        if self.services.device == "touch" and (tool := attempt.tool_to_hand) and tool != self.pane.mode:
            self._switched_to = tool
            self.pane.set_mode(tool)

    def _time_tried_move(self, attempt: Attempt, seconds: float) -> None:
        if attempt.trial_expires:
            self._on_trial_for += seconds
            if self._on_trial_for >= _TRIED_MOVE_SECONDS:
                self._use("back")
                self.services.say(tr("The move is taken back."))

    def _notice_view(self, attempt: Attempt) -> None:
        """Watch the camera for scrolling and zooming, since the board view handles those by itself."""
        camera = self.pane.view.camera
        frame = camera.window, self.services.inputs.touched
        if self._first_view is None or self._first_view[0] != frame:
            self._first_view = frame, camera.board.topleft, camera.size
        if attempt.asks_for("zoom") and camera.size != self._first_view[2]:
            self._use("zoom")
        elif attempt.asks_for("scroll") and (
            camera.board.topleft != self._first_view[1] or not camera.scrolls
        ):
            self._use("scroll")

    def _wording(self) -> words.Wording:
        return words.Wording(
            self.services, self.pane.mode, self._features, self.pane.mode == self._switched_to
        )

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
            coach = cards.coach(run, wording, self._use)
            tools = [*bars.tools(run, wording, pane, self._use), *self._exits.way_back()]
            if self._just_resumed:
                coach = cards.with_start_over(services, coach, partial(self._use, "start-over"))
            onward = bars.onward(run, services, self._use)
        figure = any(step.layouts for step in run.attempt.board.steps)
        modes = modes_among(self._features)
        return around_board(
            services,
            pane,
            top,
            coach,
            tools=tools,
            onward=onward,
            modes=modes,
            ended=self.ended,
            figure=figure,
        )
