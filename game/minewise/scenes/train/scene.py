"""Train: the map of skills, and rounds of what is due and of fresh puzzles."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.learner.model import learner_of
from minewise.coach.modes import timed
from minewise.coach.modes.referee import Answer, PuzzleReferee
from minewise.coach.modes.train import FRONTIER, Round
from minewise.coach.puzzles.puzzle import Puzzle
from minewise.engine.levels import LEVELS, Level
from minewise.scenes.shared.next_button import Offer
from minewise.scenes.shared.puzzle_board import PuzzleBoard
from minewise.scenes.shared.routes import PausedRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.train import ending
from minewise.scenes.train.home import home
from minewise.scenes.train.table import TableState, table, task_beat
from minewise.session.aids import Telling
from minewise.session.session import fresh_number
from minewise.ui.inputs import Key
from minewise.ui.widgets import Widget

_SHOW_RIGHT_SECONDS = 0.4  # In timed practice, the next puzzle comes by itself after this long.


class TrainScene(Scene):
    def __init__(self, services: Services, start: bool = False, timed: str = "") -> None:
        super().__init__(services)
        self.puzzle_board = PuzzleBoard(self, self._answered)
        self.pane = self.puzzle_board.pane
        self.round: Round | None = None  # With no round, the map is on show.
        self.state: TableState | None = None  # With no state, the round is waiting for its puzzle or is over.
        self._coming: Puzzle | None = None
        self._straight_in = start or bool(timed)  # Going back then skips the map.
        self._hold: float | None = None
        self._offer: Offer | None = None  # Next is offered once the round is over.
        self.refresh(focus="start")
        if self._straight_in:
            self._begin(timed)

    def title(self) -> str:
        return tr("Train")

    def resume(self) -> None:
        if self.state:
            self.state.referee.watch(True)

    def pause(self) -> None:
        if self.state:
            self.state.referee.watch(False)

    def after_absence(self) -> None:
        if self.state and not self.state.result:
            self.services.routes.go(PausedRoute())

    def back(self) -> None:
        if self.round and not self._straight_in:
            self._show_map()
        else:
            super().back()

    def update(self, seconds: float) -> None:
        self.pane.update(seconds)
        if self._hold is not None:
            self._hold -= seconds
            if self._hold <= 0:
                self._go_on()

    def on_key(self, key: Key) -> bool:
        if not (state := self.state):
            return False
        if key.action == "hint":
            teller = self.puzzle_board.teller
            teller.turn(-1 if key.shift else 1) if teller.told else self._show_me()
        elif key.action == "new" and state.result:
            self._go_on()
        else:
            return self.pane.on_key(key)
        return True

    def build(self) -> Widget:
        services, heading = self.services, partial(self.header, tr("Train"))
        if not self.round:
            return self.page(heading(), home(services, self._begin, self.open_dialog), width=1000)
        if self._offer:
            again: Callable[[], None] = partial(self._begin, self.round.timed)
            parts = ending.parts(
                services, self.round, self._offer.button(self.refresh), again, self._show_map
            )
            return self.page(heading(), *parts, width=640)
        return table(
            services,
            self.puzzle_board,
            self.round,
            self.state,
            self.back_button(),
            self._show_me,
            self._go_on,
        )

    def _begin(self, timed: str) -> None:
        services = self.services
        self._stop()
        self.round = Round(services.progress, services.wall_clock, fresh_number(), timed, self._largest())
        self._prepare(self.round)

    def _show_map(self) -> None:
        self._stop()
        self.round, self._straight_in = None, False
        self.read_out()
        self.refresh(focus="start")

    def _stop(self) -> None:
        self.puzzle_board.clear()
        self.services.tasks.cancel(self)
        self.state = self._coming = self._hold = self._offer = None

    def _largest(self) -> Level:
        """The largest board to pose: Expert, turned to suit the window, if all of it can be seen."""
        services, expert = self.services, LEVELS["expert"]
        if services.portrait or services.width < 1200:
            return Level(expert.cols, expert.rows, expert.mines) if services.height >= 1360 else FRONTIER
        return expert

    def _prepare(self, round_: Round) -> None:
        def ready(puzzle: Puzzle) -> None:
            self._coming = puzzle
            if not self.state:
                self._pose(round_)

        self.start(round_.pose_job(), ready)

    def _pose(self, round_: Round) -> None:
        puzzle, self._coming = self._coming, None
        if not puzzle:
            self.puzzle_board.clear()
            return
        referee = PuzzleReferee(puzzle, self.services.clock, round_.before.patterns, spares=1)
        card = round_.card_of[puzzle]
        self.state = TableState(referee, card.source if card else "")
        self.puzzle_board.pose(referee)
        self._mark_goal(self.state)
        if referee.remaining:
            self.pane.view.move_focus(min(referee.remaining))
        self.services.say(task_beat(round_, referee).spoken)
        if len(round_.results) + 1 < round_.length and not round_.finds_level:
            self._prepare(round_)

    def _mark_goal(self, state: TableState) -> None:
        if self.round and state.referee.remaining:
            self.pane.show(Telling((task_beat(self.round, state.referee),)), say=False)

    def _answered(self, referee: PuzzleReferee, answer: Answer) -> None:
        if not (state := self.state):
            return
        state.slipped = answer == "slip" and referee.spared
        if referee.puzzle.habit:
            referee.watch(False)
            self.start(self._verdict_job(state))
        elif state.slipped:
            self.pane.show(None)
            self._mark_goal(state)
            self.services.sound("undo")
            self.services.say(tr("A slip of the hand. It does not count: try again."))
        elif answer != "right":
            self.services.sound("wrong")
            self._explained(state)
        elif referee.solved:
            self._settle(state, True)
        else:
            self._mark_goal(state)

    def _verdict_job(self, state: TableState) -> Job[None]:
        replay = state.referee.controller.session.replay()
        assert replay
        met, state.remark = yield from timed.verdict_job(state.referee.puzzle.habit, replay)
        self._settle(state, met)

    def _show_me(self) -> None:
        def job(state: TableState) -> Job[None]:
            reason = yield from state.referee.solution_job()
            if reason.beats:
                self.services.sound("hint")
                self.puzzle_board.teller.tell(reason)
                self._explained(state)

        if (state := self.state) and not (state.referee.solved or state.referee.puzzle.habit):
            self.pane.queue(job(state))

    def _explained(self, state: TableState) -> None:
        state.slipped = False
        self._settle(state, False)

    def _settle(self, state: TableState, right: bool) -> None:
        """Record a puzzle's first result. The player may go on to finish the board."""
        assert self.round
        referee = state.referee
        if not state.result:
            state.result = self.round.settle(referee.puzzle, right, referee.stopwatch.ms)
            if self.round.finds_level and not self.round.over:  # The next puzzle depends on this answer.
                self._prepare(self.round)
        referee.stopwatch.run(False)
        if referee.wants_guess:
            referee.controller.show_odds(True)
        if referee.solved:
            self.services.sound("right" if right else "wrong")
            self.services.say(f"{state.heading} {state.outlook}")
        if self.round.timed and state.result.right and not state.remark:
            self._hold = _SHOW_RIGHT_SECONDS
        self.refresh(focus="next" if referee.solved else "")

    def _go_on(self) -> None:
        if not (self.round and self.state):
            return
        self.state = self._hold = None
        if not self.round.over:
            self._pose(self.round)
            return
        self._offer = Offer(self.services, "ending")
        mastered = ending.newly_mastered(self.round, learner_of(self.services.progress))
        if mastered or self.round.stars == 3:
            self.services.celebrate(grand=bool(mastered) or self.round.beat_best)
        self.read_out()
        self.refresh(focus="next")
