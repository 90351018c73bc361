"""The review: a replay to play, step and scrub, with what could have been known at each moment."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr
from minewise.coach.review.playback import Playback
from minewise.coach.review.timeline import Moment, Review, review_job
from minewise.engine.game import Step
from minewise.scenes.review import panel
from minewise.scenes.review.timeline import INKS, Timeline
from minewise.scenes.shared.board_scene import BoardScene
from minewise.scenes.shared.reason import Reason, cramped, speech_card
from minewise.scenes.shared.routes import LessonRoute, PracticeRoute
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.session.replay import Replay
from minewise.solver.advice import Overlay, overlay_job
from minewise.solver.explanation import Mark, Page
from minewise.storage.formats import write_rawvf
from minewise.ui.board import narration
from minewise.ui.inputs import Key
from minewise.ui.look import HEADING, SMALL
from minewise.ui.widgets import Button, Centred, Column, Grid, Row, Text, Widget
from minewise.ui.widgets.buttons import Shape

SPEEDS = (1, 2, 4, 8, 0.5)


class ReviewScene(BoardScene):
    def __init__(self, services: Services, replay: Replay) -> None:
        self.playback = Playback(replay)
        super().__init__(services, self.playback.game)
        self.board.rulers = True
        self.review: Review | None = None
        self.moment: Moment | None = None  # The one on show, or while playing, the last one passed.
        self.playing = False
        self.speed: float = SPEEDS[0]
        self._reason: Reason | None = None
        self._odds_wanted = False
        self._odds_task: Task | None = None
        self._untouched = True
        self._timeline = Timeline(self.playback, self._scrub, self._step, self._choose)
        self.start(self.playback.prepare_job(), self._prepared)
        self.refresh(focus="timeline")

    def title(self) -> str:
        return tr("Review")

    def pause(self) -> None:
        self.playing = False

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self.playing:
            return
        if steps := self._seek(self.playback.at + seconds * 1000 * self.speed):
            self._follow(steps[-1])
            passed = [moment for moment in self._timeline.moments if moment.move < self.playback.number]
            if passed and passed[-1] is not self.moment:
                self.moment = passed[-1]
                self.services.say(self.moment.line)
                self.refresh()
        if self.playback.ended:
            self._toggle_play()

    def on_key(self, key: Key) -> bool:
        actions: dict[str, Callable[[], object]] = {
            "pause": self._toggle_play,
            "undo": partial(self._step, -1),
            "redo": partial(self._step, 1),
            "new": partial(self._skip, -1 if key.shift else 1),
            "hint": self._reason.turn if self._reason else partial(self._skip, 1),
            "odds": self._toggle_odds,
            "timer": self._change_speed,
            "restart": self._try,
        }
        if self.form.focus is self._timeline and (key.action == "enter" or key.name == "space"):
            self._toggle_play()
        elif key.action in actions:
            actions[key.action]()
        else:
            return super().on_key(key)
        self.refresh()
        return True

    def build(self) -> Widget:
        player = self.playback.replay.player
        title = tr("Review: {name}", name=player) if player and not cramped(self) else tr("Review")
        save = Button(tr("Save the replay"), self._save, key="save", icon="save", shape="icon", style="quiet")
        transport = Column(self._timeline, self._transport())
        if cramped(self):
            top = self.header(title, Row(*self._tools("icon"), save))
            return self.around_board(top, self._coach(), modes=transport, coach_height=92)
        tools = Grid(*self._tools("beside"), least=200)
        return self.around_board(self.header(title, save), self._coach(), tools, transport, coach_height=230)

    def _tools(self, shape: Shape) -> list[Button]:
        odds = self._odds_wanted
        return [
            Button(
                tr("Odds"),
                self._toggle_odds,
                key="odds",
                icon="odds",
                shape=shape,
                style="quiet",
                selected=odds,
            ),
            Button(tr("Try from here"), self._try, key="try", icon="practice", shape=shape),
        ]

    def _transport(self) -> Widget:
        def button(label: str, icon: str, action: Callable[[], object], enabled: bool) -> Button:
            return Button(
                label, action, key=icon, icon=icon, shape="icon", style="quiet", enabled=enabled, grow=1
            )

        playback, playing = self.playback, self.playing
        label, icon = (tr("Pause"), "pause") if playing else (tr("Play the replay"), "play")
        speed = f"{self.speed:g}×".replace("0.5", "½")
        size = self.services.look.size("bar")
        row = Row(
            button(tr("Previous moment"), "first", partial(self._skip, -1), self._beyond(-1) is not None),
            button(tr("Step back"), "left", partial(self._step, -1), playing or playback.number > 0),
            Button(label, self._toggle_play, key="play", icon=icon, shape="icon", style="primary", grow=1),
            button(tr("Step forward"), "right", partial(self._step, 1), not playback.ended),
            button(tr("Next moment"), "last", partial(self._skip, 1), self._beyond(1) is not None),
            _Speed(speed, self._change_speed, key="speed", style="quiet", size=size, grow=1),
        )
        return Centred(row, width=520)

    def _coach(self) -> Widget:
        review, moment = self.review, self.moment
        if review is None:
            return speech_card(self, None, tr("Looking through the game…"), edge=None)
        if moment is None:
            ending, words = panel.ending(self.playback.replay, review), panel.summary(review)
            heading = Text(ending, size=HEADING, bold=True)
            progress = Text(
                tr("3BV {done} of {whole}", done=review.bbbv_done, whole=review.bbbv), size=SMALL, ink="muted"
            )
            card = speech_card(
                self, heading, f"{ending}. {words}" if cramped(self) else words, progress, edge=None
            )
        elif self._reason:
            card = self._reason.card(panel.heading(moment), edge=INKS[moment.kind])
        else:
            card = speech_card(self, panel.heading(moment), moment.line, edge=INKS[moment.kind])
        if cramped(self):
            return card
        lesson = None
        if moment and moment.pattern:
            go = partial(self.services.routes.go, LessonRoute(pattern=moment.pattern))
            lesson = Button(tr("Take the lesson"), go, key="lesson", icon="lessons", style="quiet", size=15)
        return Column(card, lesson, *panel.moment_rows(review, moment, self._choose))

    def _prepared(self, _: None) -> None:
        if self._untouched:
            self._seek(self.playback.length)
        self.start(review_job(self.playback.replay), self._reviewed)

    def _reviewed(self, review: Review) -> None:
        self.review, self._timeline.moments = review, review.moments
        self.services.say(panel.ending(self.playback.replay, review))
        if self._untouched and review.verdict and review.verdict.kind != "unjudged":
            self._choose(review.moments[-1])
            self._untouched = True
        else:
            self.services.say(panel.summary(review))
        self.refresh()

    def _seek(self, at: float) -> list[Step]:
        before = self.playback.number
        steps = self.playback.seek(at)
        if self.playback.number != before:
            self._work_out_odds()
        return steps

    def _follow(self, step: Step) -> None:
        self.board.animate(step)
        self.board.marks = () if self.board.game.finished else (Mark("look", (step.move.square,)),)
        self.board.bring_in([step.move.square])

    def _stop_at(self, at: float, moment: Moment | None = None) -> list[Step]:
        """Go to a place on the timeline, and show the moment that is there, if any."""
        before = self.playback.number, self.playing
        self.playing = self._untouched = False
        steps = self._seek(at)
        if moment or before != (self.playback.number, False):
            here = (found for found in self._timeline.moments if found.move == self.playback.number)
            self.moment, self._reason = moment or next(here, None), None
            self.show_page(None)
            if self.moment:
                self._reason = Reason(self, _pages(self.moment))
        return steps

    def _scrub(self, at: float) -> None:
        self._stop_at(at)

    def _step(self, moves: int) -> None:
        playback = self.playback
        steps = self._stop_at(playback.place_of(playback.number + moves))
        if len(steps) == 1 and not self.moment:
            self._follow(steps[0])
        if len(steps) == 1:
            self.services.say(narration.describe_step(playback.game, steps[0]))
        else:
            self.services.say(self._timeline.spoken())

    def _choose(self, moment: Moment) -> None:
        after = self.playback.place_of(moment.move + 1)
        self._stop_at(self.playback.place_of(moment.move) if moment.kind == "pause" else after - 1, moment)
        self.board.move_focus(moment.square)

    def _beyond(self, way: int) -> Moment | None:
        """The next moment, or with a `way` of -1, the one before."""
        moments = self._timeline.moments
        if self.moment and self._reason:
            place = moments.index(self.moment) + way
            return moments[place] if 0 <= place < len(moments) else None
        later = [moment for moment in moments if moment.move >= self.playback.number]
        found = later if way > 0 else moments[: len(moments) - len(later)][::-1]
        return found[0] if found else None

    def _skip(self, way: int) -> None:
        if moment := self._beyond(way):
            self._choose(moment)

    def _toggle_play(self) -> None:
        afresh = self._untouched or self.playback.ended
        self.playing, self._untouched = not self.playing, False
        if self.playing:
            self.moment = self._reason = None
            self.show_page(None)
            if afresh:
                self._seek(0)
        self.refresh()

    def _change_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def _toggle_odds(self) -> None:
        self._odds_wanted = not self._odds_wanted
        self._work_out_odds()

    def _work_out_odds(self) -> None:
        game, self.board.odds = self.board.game, None
        if self._odds_task:
            self._odds_task.cancel()
        if self._odds_wanted and not game.finished:
            self._odds_task = self.start(overlay_job(game.position(), game.mines), self._show_odds)

    def _show_odds(self, overlay: Overlay) -> None:
        self.board.odds = overlay.odds
        if not overlay.complete:
            self.services.notice(
                tr("This position is too tangled for exact odds. Only proved squares are shown.")
            )

    def _try(self) -> None:
        self.services.routes.go(PracticeRoute(setup=self.playback.setup()))

    def _save(self) -> None:
        self.services.save_file("minewise-replay.rawvf", write_rawvf(self.playback.replay).encode())


class _Speed(Button):
    def spoken(self) -> str:
        return tr("Speed: {speed}", speed=self.label)


def _pages(moment: Moment) -> tuple[Page, ...]:
    """The moment's line, then its reason."""
    if moment.pages and moment.pages[0].text == moment.line:
        return moment.pages
    wrong_flags = (mark for page in moment.pages[:1] for mark in page.marks if mark.role == "doubt")
    return (Page.plain(moment.line, Mark("look", (moment.square,)), *wrong_flags), *moment.pages)
