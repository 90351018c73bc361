"""The review: a replay to play, step and scrub, with what could have been known and where the time went."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.analysis.playback import Playback
from minewise.coach.analysis.speed import words
from minewise.coach.analysis.speed.findings import REDUCED
from minewise.coach.analysis.study import Study, Tour, TourStop, study_job
from minewise.coach.learner import habits
from minewise.coach.learner.model import learner_of
from minewise.coach.learner.standing import features_shown
from minewise.coach.modes.second_look import without_blame
from minewise.engine.game import Step
from minewise.engine.levels import LEVELS
from minewise.scenes.review import panel
from minewise.scenes.review.split import split_bar
from minewise.scenes.review.survival import survival_card
from minewise.scenes.review.timeline import INKS, Timeline
from minewise.scenes.review.transport import transport
from minewise.scenes.shared.board.beat_card import BeatCard
from minewise.scenes.shared.board.layout import around_board, cramped
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.board.reason import speech_card
from minewise.scenes.shared.boards import new_board
from minewise.scenes.shared.game.figures import FiguresDialog
from minewise.scenes.shared.routes import LessonRoute, PlayRoute, PracticeRoute, TrainRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.session.aids import Telling
from minewise.session.replay import Replay
from minewise.storage.formats import write_rawvf
from minewise.ui.board import narration
from minewise.ui.inputs import Key
from minewise.ui.look import SMALL
from minewise.ui.widgets import Button, Card, Column, GridBox, ProgressBar, Row, Text, Widget
from minewise.ui.widgets.base import Child


class ReviewScene(Scene):
    def __init__(
        self,
        services: Services,
        replay: Replay,
        best: Replay | None = None,
        again: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(services)
        self._again = again
        self.playback = Playback(replay)
        self.pane = BoardPane(services, self.playback.controller, self.form, self.start, self.refresh)
        self.pane.view.rulers = self.pane.view.overview = True
        self.study: Study | None = None
        self.tour = Tour("", ())
        self.stop: TourStop | None = None  # The one on show, or while playing, the last one passed.
        self._untouched = True
        self._share = 0.0
        self._speed_taught = "efficiency" in features_shown(services.progress)
        self._trends = {
            trend.habit.removesuffix(REDUCED): trend for trend in habits.trends(services.progress)
        }
        self._timeline = Timeline(self.playback, self._stop_at, self._step, self._choose)
        self._timeline.tall = self._speed_taught
        self.start(self._study_job(best), self._studied)
        self.refresh(focus="timeline")

    @property
    def _telling(self) -> Telling | None:
        aid = self.pane.controller.aid
        return aid if isinstance(aid, Telling) else None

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
            "hint": self.pane.turn_beat if self._telling else partial(self._skip, 1),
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

    def _new_board(self) -> None:
        """Go back to the game for a new board. A review with no game beneath it starts one at its level."""
        services, game = self.services, self.pane.game
        if self._again:
            services.routes.back()
            self._again()
        for level in () if self._again else LEVELS.values():
            if (level.rows, level.cols, level.mines) == (game.rows, game.cols, game.mines):
                services.routes.go(PlayRoute(new_board(level, services.settings)))

    def build(self) -> Widget:
        services, player = self.services, self.playback.replay.player
        title = tr("Review: {name}", name=player) if player and not services.look.compact else tr("Review")
        tool = partial(Button, shape="icon", style="quiet")
        tools = Row(
            tool(
                tr("Odds"),
                self.pane.toggle_odds,
                key="odds",
                icon="odds",
                selected=self.pane.controller.odds.wanted,
            ),
            tool(
                tr("Try from here"),
                self._try,
                key="try",
                icon="practice",
                shape="icon" if services.look.compact else "beside",
                size=15,
            ),
            tool(tr("Save the replay"), self._save, key="save", icon="save"),
        )
        buttons = transport(
            services.look, self.playback, self._toggle_play, self._step, self._skip, self._beyond
        )
        return around_board(
            services,
            self.pane,
            self.header(title, tools),
            self._coach(),
            deck=Column(self._timeline, buttons),
            band=200 if cramped(services) else 340,
        )

    def _coach(self) -> Widget:
        study, stop = self.study, self.stop
        if study is None:
            return Card(Text(tr("Looking through the game…")), ProgressBar(lambda: self._share))
        if stop and not self._untouched:
            return self._stop_beat(stop)
        size = self.services.look.size("heading") + 2
        ending = Text(panel.ending(self.playback.replay, study.review), size=size, bold=True)
        summary = Text(panel.summary(study.review), size=SMALL + 1)
        risks = survival_card(study.review.gambles, len(self.playback.replay.moves))
        if not self._speed_taught:
            top = self._card(stop) if stop else Card(ending, summary)
            rows = panel.stop_rows(study, [], self._visit)
            return Column(top, self._lesson(stop), rows, risks)
        more = Button(
            tr("Figures"), self._open_figures, key="figures", icon="records", style="quiet", size=15
        )
        return Column(
            self._card(stop) if stop else ending,
            self._lesson(stop),
            panel.savings(study, self._trends, self._visit, self._practise),
            Card(split_bar(study.speed.split), more, pad=12),
            None if stop else summary,
            panel.stop_rows(study, study.others, self._visit),
            risks,
        )

    def _stop_beat(self, stop: TourStop) -> Widget:
        habit = self.tour.habit
        home = Button(tr("Summary"), self._go_home, key="summary", icon="up", style="quiet", size=15)
        onward = self._lesson(stop)
        if habit:
            onward = Button(
                tr("Practise"), partial(self._practise, habit), key="practise", icon="drills", size=15
            )
        trend = self._trends.get(habit.removesuffix(REDUCED))
        lately = Text(trend.line, size=SMALL, ink="muted") if trend else None
        if self.services.portrait or habit:
            return Column(GridBox(home, onward, least=100), self._card(stop), lately)
        return Column(home, self._card(stop), onward)

    def _card(self, stop: TourStop) -> Widget:
        heading = panel.heading(stop, self.tour)
        if telling := self._telling:
            return BeatCard(self.services, telling, self.pane.turn_beat, heading, INKS[stop.kind]).build()
        return speech_card(self.services, heading, stop.line, edge=INKS[stop.kind])

    def _lesson(self, stop: TourStop | None) -> Child:
        if not (stop and stop.pattern):
            return None
        go = partial(self.services.routes.go, LessonRoute(pattern=stop.pattern))
        return Button(tr("Take the lesson"), go, key="lesson", icon="lessons", style="quiet", size=15)

    def _study_job(self, best: Replay | None) -> Job[Study]:
        yield from self.playback.prepare_job()
        if self._untouched:
            self.playback.seek(self.playback.length)
        study = yield from study_job(self.playback.replay, best, self._note_progress)
        return replace(study, review=without_blame(study.review, learner_of(self.services.progress)))

    def _note_progress(self, done: int, total: int) -> None:
        self._share = 0.9 * done / total

    def _studied(self, study: Study) -> None:
        self.study, review = study, study.review
        self._take(study.moments)
        self.services.say(panel.ending(self.playback.replay, review))
        if self._untouched and review.verdict and review.verdict.kind != "unjudged":
            self._choose(study.moments.stops[-1])
            self._untouched = True
        else:
            self.services.say(panel.summary(review))
        if self._speed_taught:
            self._timeline.pace, self._timeline.best = study.pace, study.best_pace
            self.services.say(" ".join(words.saving_line(saving) for saving, _ in study.savings))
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
            passed = [stop for stop in self.tour.stops if stop.move < playback.number]
            if passed and passed[-1] is not self.stop:
                self.stop = passed[-1]
                self.services.say(self.stop.line)
                self.refresh()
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
        self.pane.show(Telling((yield from stop.beats_job(self.pane.game))))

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
        self.pane.view.square = stop.square

    def _beyond(self, way: int) -> TourStop | None:
        """The next stop, or with a `way` of -1, the one before."""
        stops = self.tour.stops
        if self.stop and self.stop.move == self.playback.number:
            place = stops.index(self.stop) + way
            return stops[place] if 0 <= place < len(stops) else None
        later = [stop for stop in stops if stop.move >= self.playback.number]
        found = later if way > 0 else stops[: len(stops) - len(later)][::-1]
        return found[0] if found else None

    def _skip(self, way: int) -> None:
        if stop := self._beyond(way):
            self._choose(stop)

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
        self.open_dialog(dialog := FiguresDialog(self.playback.replay))
        self.start(dialog.zini_job(), lambda _: self.refresh())

    def _practise(self, habit: str) -> None:
        self.services.routes.go(TrainRoute(timed=habit))

    def _try(self) -> None:
        self.services.routes.go(PracticeRoute(setup=self.playback.setup()))

    def _save(self) -> None:
        self.services.save_file("minewise-replay.rawvf", write_rawvf(self.playback.replay).encode())
