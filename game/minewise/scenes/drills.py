"""Drills: the player's own slips, posed again when they are due."""

from functools import partial

from minewise.base.i18n import tr, tr_n
from minewise.base.jobs import finish
from minewise.coach.review.words import pattern_title, wait
from minewise.coach.training import deck
from minewise.coach.training.exercise import Exercise
from minewise.engine.grid import square_name
from minewise.scenes.shared.board.layout import around_board, cramped, mode_bar
from minewise.scenes.shared.board.puzzle import PuzzleBoard
from minewise.scenes.shared.board.reason import pager_card, speech_card
from minewise.scenes.shared.routes import LessonRoute, TrainRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.session.aids import Pager
from minewise.solver.explanation import Mark, Page
from minewise.ui.inputs import Key
from minewise.ui.look import HEADING
from minewise.ui.widgets import Button, Card, Centred, Column, Figure, Grid, Picture, Text, Widget
from minewise.ui.widgets.buttons import Shape
from minewise.ui.widgets.rows import Meter

_EXTRA_DRILLS = 10


class DrillsScene(Scene):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.puzzle = PuzzleBoard(services, self.form, self.start, self.refresh, self._answered)
        self.pane = self.puzzle.pane
        self._queue: list[deck.Card] = []  # The first is on the board.
        self._results: list[bool] = []
        self._returns_in: float | None = None  # Seconds, once the drill on the board has its result.
        self._harvesting = False

    def title(self) -> str:
        return tr("Drills")

    def resume(self) -> None:
        self.puzzle.stopwatch.run(True)
        if not self._queue:
            now = self.services.wall_clock()
            drills = deck.drills(self.services.progress)
            self._begin([drill for drill in drills if drill.question and drill.due_at(now) <= now])

    def pause(self) -> None:
        self.puzzle.stopwatch.run(False)

    def update(self, seconds: float) -> None:
        self.pane.update(seconds)
        # The last game may still be turning into drills.
        harvested, self._harvesting = (
            self._harvesting and not self.services.tasks.busy,
            self.services.tasks.busy,
        )
        if harvested:
            self.resume()

    def on_key(self, key: Key) -> bool:
        if not self.puzzle.exercise:
            return False
        if key.action == "hint":
            (self._show_me if self._returns_in is None else self.pane.turn_page)()
        elif key.action == "new" and self._returns_in is not None:
            self._next()
        else:
            return self.pane.on_key(key)
        return True

    def _answered(self, exercise: Exercise, right: bool) -> None:
        if not right:
            self._settle(False)
        elif exercise.solved:
            self._settle(True)
            self.services.sound("right")
            self.services.say(f"{self._praise()} {self._outlook(exercise)}")
            self.refresh(focus="next")
        else:
            self.pane.show(Pager((self._task(exercise),)))

    def build(self) -> Widget:
        if not (exercise := self.puzzle.exercise):
            return self._rest()
        done = len(self._results) - (self._returns_in is not None)
        number, total, short = done + 1, done + len(self._queue), cramped(self.services)
        shape: Shape = "icon" if short else "beside"
        if self._returns_in is None:
            action = Button(tr("Show me"), self._show_me, key="show", icon="hint", shape=shape, style="quiet")
        else:
            action = Button(tr("Next"), self._next, key="next", icon="next", shape=shape, style="primary")
        coach = Column(
            self._coach(exercise),
            None if short or (self.services.portrait and self._returns_in is not None) else self._tally(done),
        )
        if short:
            top = self.header(f"{number}/{total}", self.puzzle.mine_counter(), action)
            return around_board(
                self.services,
                self.pane.view,
                top,
                coach,
                modes=mode_bar(self.services, self.pane.mode, self.pane.set_mode),
                coach_height=84,
            )
        top = self.header(
            tr("Drill {number} of {total}", number=number, total=total), self.puzzle.mine_counter()
        )
        return around_board(
            self.services,
            self.pane.view,
            top,
            coach,
            modes=mode_bar(self.services, self.pane.mode, self.pane.set_mode),
            actions=action,
            coach_height=280,
        )

    def _coach(self, exercise: Exercise) -> Widget:
        pattern = exercise.question.pattern
        if isinstance(pager := self.pane.controller.aid, Pager) and len(pager.pages) > 1:
            heading = Text(pattern_title(pattern), size=HEADING, bold=True, ink="bad")
            return pager_card(self.services, pager, self.pane.turn_page, heading, "bad")
        if exercise.solved:
            heading = Text(self._praise(), size=HEADING, bold=True, ink="good")
            words = (
                f"{self._praise()} {self._outlook(exercise)}"
                if cramped(self.services)
                else self._outlook(exercise)
            )
            lesson = partial(self.services.routes.go, LessonRoute(pattern=pattern))
            link = Button(tr("Take the lesson"), lesson, key="lesson", icon="lessons", style="quiet", size=15)
            return speech_card(self.services, heading, words, link, edge="good")
        source = {
            "mistake": tr("From a mistake of yours"),
            "needless_guess": tr("You once guessed here"),
            "pause": tr("This once held you up"),
        }[self._queue[0].source]
        return speech_card(
            self.services, Text(source, bold=True, ink="accent"), self._task(exercise), edge=None
        )

    def _tally(self, done: int) -> Widget:
        total, right = done + len(self._queue), sum(self._results)
        figures = Grid(
            Figure(str(right), tr("Got right"), ink="good"),
            Figure(str(len(self._results) - right), tr("Missed"), ink="bad"),
            Figure(str(total - len(self._results)), tr("To go")),
            least=64,
        )
        return Card(Meter(len(self._results) / total, "accent"), figures, gap=12)

    def _task(self, exercise: Exercise) -> Page:
        squares = tuple(sorted(exercise.remaining))
        text = tr_n(
            "Open or flag the marked square: {squares}.",
            "Open or flag each marked square: {squares}.",
            len(squares),
            squares=", ".join(map(square_name, squares)),
        )
        given = tr("Every flag is right.") if "F" in "".join(exercise.question.setup.position) else ""
        return Page.plain(f"{text} {given}".strip(), Mark("look", squares))

    def _praise(self) -> str:
        return tr("Solved!") if self._results[-1] else tr("Now you have it.")

    def _outlook(self, exercise: Exercise) -> str:
        pattern, seconds = pattern_title(exercise.question.pattern), self._returns_in or 0
        if seconds >= deck.MASTERED_SECONDS:
            return tr("{pattern}. You have mastered this drill.", pattern=pattern)
        return tr("{pattern}. This drill comes back in {time}.", pattern=pattern, time=wait(seconds))

    def _begin(self, drills: list[deck.Card]) -> None:
        self._queue = drills
        if drills:
            self._results = []
            self._pose_first()

    def _pose_first(self) -> None:
        self._returns_in = None
        exercise = self.puzzle.pose(self._queue[0].posed())
        self.pane.view.move_focus(min(exercise.remaining, default=self.pane.view.square))
        self.pane.show(Pager((self._task(exercise),)), say=False)
        self.read_out()

    def _settle(self, right: bool) -> None:
        """Only the first result counts. The player may go on to finish the board."""
        if self._returns_in is None:
            now = self.services.wall_clock()
            question = self._queue[0].posed()
            ms = self.puzzle.stopwatch.ms // max(len(question.goal), 1)
            due = deck.note_answer(self.services.progress, self._queue[0], question.pattern, right, ms, now)
            self._returns_in = due - int(now)
            self._results.append(right)

    def _show_me(self) -> None:
        if self.puzzle.exercise and not self.puzzle.exercise.solved:
            self._settle(False)
            self.services.sound("hint")
            self.pane.show(Pager(finish(self.puzzle.exercise.solution_job())))

    def _next(self) -> None:
        del self._queue[0]
        if self._queue:
            self._pose_first()
            return
        self.puzzle.exercise = None
        if all(self._results):
            self.services.celebrate()
        self.read_out()
        self.refresh(focus="skills")

    def _rest(self) -> Widget:
        """Nothing is due."""
        services = self.services
        drills = deck.drills(services.progress)
        if not drills:
            words = tr("Play a few games. Your mistakes and slow spots turn into short puzzles here.")
        else:
            now = services.wall_clock()
            soonest = min(drill.due_at(now) for drill in drills)
            words = tr("The next drill is due in {time}.", time=wait(soonest - now))
        heading = (
            tr("All done!") if self._results else tr("Nothing is due") if drills else tr("No drills yet")
        )
        figures = Grid(
            Figure(f"{sum(self._results)}/{len(self._results)}", tr("Right first time"), ink="good", size=28)
            if self._results
            else None,
            Figure(str(len(drills)), tr("In your deck"), size=28) if drills else None,
            least=110,
        )
        extra = partial(self._begin, drills[:_EXTRA_DRILLS])
        buttons = Grid(
            Button(tr("Skills"), partial(services.routes.go, TrainRoute()), key="skills", icon="records"),
            Button(tr("Practise early"), extra, key="early", icon="drills", style="quiet")
            if drills
            else None,
            least=170,
        )
        card = Card(
            Picture(
                "faces/cool" if self._results else "faces/smile", 64 if self.services.look.compact else 96
            ),
            Text(heading, size=28, bold=True, align="centre"),
            Text(words, ink="muted", align="centre"),
            figures if drills or self._results else None,
            buttons,
            pad=self.margin + 8,
            gap=self.margin,
        )
        return self.page(self.header(tr("Drills")), Centred(card, width=480))
