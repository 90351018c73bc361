"""The review: a replay to play, step and scrub, with what could have been known and where the time went."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.analysis.playback import Playback
from minewise.coach.analysis.study import Study, Tour, TourStop, study_job
from minewise.coach.learner.model import learner_of
from minewise.coach.learner.standing import features_shown
from minewise.coach.modes.second_look import without_blame
from minewise.engine.game import Step
from minewise.engine.levels import LEVELS, Level
from minewise.scenes.review import panel
from minewise.scenes.review.timeline import INKS, Timeline
from minewise.scenes.review.transport import transport
from minewise.scenes.shared.board.layout import around_board, cramped
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.board.reason import Action
from minewise.scenes.shared.board.teller import Teller
from minewise.scenes.shared.boards import new_board
from minewise.scenes.shared.game.figures import FiguresDialog
from minewise.scenes.shared.routes import PlayRoute, PracticeRoute, TrainRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.session.replay import Replay
from minewise.storage.formats import write_rawvf
from minewise.ui.board import narration
from minewise.ui.inputs import Key
from minewise.ui.look import SMALL
from minewise.ui.widgets import Button, Card, Column, GridBox, ProgressBar, Text, Widget


class ReviewScene(Scene):
    def __init__(
        self,
        services: Services,
        replay: Replay,
        best: Replay | None = None,
        again: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(services)
        self._best, self._again = best, again
        self.playback = Playback(replay)
        self.pane = BoardPane(self, self.playback.controller)
        self.pane.view.overview = True
        self.teller = Teller(services, self.pane, self._short_of_room)
        self.study: Study | None = None
        self.tour = Tour(())
        self.stop: TourStop | None = None  # This stop's reason is on show.
        self._untouched = True  # The player has yet to move through the replay.
        self._share = 0.0
        self._speed_taught = "efficiency" in features_shown(services.progress)
        self._timeline = Timeline(self.playback, self._stop_at, self._step, self._choose)
        self.start(self._study_job(), self._studied)
        self.refresh(focus="timeline")

    def title(self) -> str:
        return tr("Review")

    def pause(self) -> None:
        self.playback.playing = False

    def update(self, seconds: float) -> None:
        if self.playback.playing:
            self._run(seconds)
        self.pane.update(seconds)

    def on_key(self, key: Key) -> bool:
        actions: dict[str, Callable[[], object]] = {
            "pause": self._toggle_play,
            "undo": partial(self._step, -1),
            "redo": partial(self._step, 1),
            "new": self._new_board,
            "next_number": partial(self._skip, -1 if key.shift else 1),
            "hint": partial(self._go_on, -1 if key.shift else 1),
            "odds": self.pane.toggle_odds,
            "timer": self.playback.change_speed,
            "restart": self._try,
        }
        if self.form.focus is self._timeline and (key.action == "enter" or key.name == "space"):
            self._toggle_play()
        elif key.action in actions:
            actions[key.action]()
        else:
            return self.pane.on_key(key)
        self.refresh()
        return True

    def build(self) -> Widget:
        services, player = self.services, self.playback.replay.player
        title = tr("Review: {name}", name=player) if player and not services.look.compact else tr("Review")
        wanted = self.pane.controller.odds.wanted
        odds = Button(
            tr("Odds"),
            self.pane.toggle_odds,
            key="odds",
            icon="odds",
            style="quiet",
            selected=wanted,
            size=15,
        )
        top = self.header(title, odds)
        buttons = transport(services.look, self.playback, self._toggle_play, self._step, leads=not self.stop)
        deck = Column(self._timeline, buttons)
        band = 150 if cramped(services) else 300
        return around_board(services, self.pane, top, self._coach(), deck=deck, band=band)

    def _short_of_room(self) -> bool:
        services = self.services
        return not services.has_room(height=800 if services.portrait else 480)

    def _coach(self) -> Widget:
        if self.study is None:
            return Card(Text(tr("Looking through the game…")), ProgressBar(lambda: self._share))
        return self._card(self.stop) if self.stop and self.teller.told else self._summary(self.study)

    def _summary(self, study: Study) -> Widget:
        size, replay = self.services.look.size("heading") + 2, self.playback.replay
        line = f"{panel.against_best(replay, study.review, self._best)} {panel.summary(study.review)}".strip()
        button = partial(Button, style="quiet", size=15)
        buttons = [
            button(tr("Try from here"), self._try, key="try", icon="practice"),
            button(tr("Save as a file"), self._save, key="save", icon="save"),
        ]
        if self._speed_taught:
            buttons.insert(0, button(tr("Statistics"), self._open_figures, key="figures", icon="records"))
        if self._again or self._level:
            buttons.insert(0, button(tr("New board"), self._new_board, key="again", icon="new"))
        return Column(
            Text(panel.ending(replay, study.review), size=size, bold=True),
            Text(line, size=SMALL + 1) if line else None,
            panel.savings(study, self._visit) if self._speed_taught else None,
            panel.moments(study, self._visit),
            GridBox(*buttons, least=140),
        )

    def _card(self, stop: TourStop) -> Widget:
        close = Action(tr("Summary"), self._go_home, "summary", "close")
        onward = Action(tr("Done"), self._go_home, "beat:next", "check")
        if self._beyond(1):
            onward = Action(tr("Next moment"), partial(self._skip, 1), "beat:next", "next")
        practise = None
        if self.tour.habit:
            train = partial(self.services.routes.go, TrainRoute(timed=self.tour.habit))
            practise = Action(tr("Practise in Train"), train, "practise", "drills")
        return self.teller.card(panel.heading(stop), INKS[stop.kind], onward, close, offer=practise)

    def _study_job(self) -> Job[Study]:
        yield from self.playback.prepare_job()
        if self._untouched:
            self.playback.seek(self.playback.length)
        study = yield from study_job(self.playback.replay, self._note_progress)
        return replace(study, review=without_blame(study.review, learner_of(self.services.progress)))

    def _note_progress(self, done: int, total: int) -> None:
        self._share = 0.9 * done / total

    def _studied(self, study: Study) -> None:
        self.study, review = study, study.review
        self._take(study.moments)
        self.services.say(f"{panel.ending(self.playback.replay, review)}. {panel.summary(review)}".strip())
        if self._untouched and review.verdict and review.verdict.kind != "unjudged":
            self._choose(study.moments.stops[-1])
            self._untouched = True
        self.refresh()

    def _take(self, tour: Tour) -> None:
        self.tour, self._timeline.stops = tour, tour.stops

    def _visit(self, tour: Tour, stop: TourStop) -> None:
        self._take(tour)
        self._choose(stop)
        self.refresh(focus="timeline")

    def _go_home(self) -> None:
        if self.study:
            self._take(self.study.moments)
        self.stop = None
        self.pane.show(self.playback)
        self.refresh(focus="timeline")

    def _run(self, seconds: float) -> None:
        playback = self.playback
        if steps := playback.seek(playback.at + seconds * 1000 * playback.speed):
            self._follow(steps[-1])
        if playback.ended:
            self._toggle_play()

    def _follow(self, step: Step) -> None:
        self.pane.view.animate(step)
        self.pane.view.bring_in([step.move.square])

    def _stop_at(self, at: float, stop: TourStop | None = None) -> list[Step]:
        """Go to a place on the timeline, and show the stop that is there, if any."""
        playback = self.playback
        before = playback.number, playback.playing
        playback.playing = self._untouched = False
        steps = playback.seek(at)
        self.pane.update(0)
        if stop or before != (playback.number, False):
            self.stop = stop or next((here for here in self.tour.stops if here.move == playback.number), None)
            self.pane.stop()
            self.pane.show(playback)
            if self.stop:
                self.pane.queue(self._explain_job(self.stop))
        return steps

    def _explain_job(self, stop: TourStop) -> Job[None]:
        self.teller.tell((yield from stop.reason_job(self.pane.game)))

    def _step(self, moves: int) -> None:
        playback = self.playback
        steps = self._stop_at(playback.place_of(playback.number + moves))
        if len(steps) == 1 and not self.stop:
            self._follow(steps[0])
        if len(steps) == 1:
            self.services.say(narration.describe_step(playback.game, steps[0]))
        else:
            self.services.say(self._timeline.spoken())

    def _choose(self, stop: TourStop) -> None:
        start, end = map(self.playback.place_of, (stop.move, stop.move + 1))
        self._stop_at(start if stop.kind == "pause" else max(end - 1, start), stop)
        self.pane.view.square = stop.source.square

    def _beyond(self, way: int) -> TourStop | None:
        """The next stop, or with a `way` of -1, the one before."""
        stops = self.tour.stops
        if self.stop and self.stop.move == self.playback.number:
            place = stops.index(self.stop) + way
            return stops[place] if 0 <= place < len(stops) else None
        ahead = (stop for stop in stops if (stop.move >= self.playback.number) == (way > 0))
        return min(ahead, key=lambda stop: way * stop.move, default=None)

    def _skip(self, way: int) -> None:
        if stop := self._beyond(way):
            self._choose(stop)

    def _go_on(self, way: int) -> None:
        """Go to the next beat, or past the last to the next stop. A `way` of -1 goes back."""
        if not self.teller.turn(way):
            self._skip(way)

    def _toggle_play(self) -> None:
        playback = self.playback
        afresh = self._untouched or playback.ended
        playback.playing, self._untouched = not playback.playing, False
        if playback.playing:
            self.stop = None
            self.pane.stop()
            self.pane.show(playback)
            if afresh:
                playback.seek(0)
        self.refresh()

    def _open_figures(self) -> None:
        self.open_dialog(FiguresDialog(self.playback.replay))

    @property
    def _level(self) -> Level | None:
        """The standard level of the board, if it has one."""
        game = self.pane.game
        size = game.rows, game.cols, game.mines
        return next((one for one in LEVELS.values() if (one.rows, one.cols, one.mines) == size), None)

    def _new_board(self) -> None:
        """Go back to the game for a new board. A review with no game beneath it starts one at its level."""
        services = self.services
        if self._again:
            services.routes.back()
            self._again()
        elif self._level:
            services.routes.go(PlayRoute(new_board(self._level, services.settings)))

    def _try(self) -> None:
        self.services.routes.go(PracticeRoute(setup=self.playback.setup()))

    def _save(self) -> None:
        self.services.save_file("minewise-replay.rawvf", write_rawvf(self.playback.replay).encode())
