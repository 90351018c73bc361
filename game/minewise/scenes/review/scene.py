"""The review: a replay to play, step and scrub, with what could have been known at each moment."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr
from minewise.coach.review.playback import Playback
from minewise.coach.review.timeline import Moment, Review, review_job
from minewise.engine.game import Step
from minewise.scenes.review import panel
from minewise.scenes.review.timeline import INKS, Timeline
from minewise.scenes.shared.board.layout import around_board, cramped
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.board.reason import pager_card, speech_card
from minewise.scenes.shared.routes import LessonRoute, PracticeRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.session.aids import Pager
from minewise.session.replay import Replay
from minewise.solver.explanation import Mark, Page
from minewise.storage.formats import write_rawvf
from minewise.ui.board import narration
from minewise.ui.inputs import Key
from minewise.ui.look import HEADING, SMALL
from minewise.ui.widgets import Button, Centred, Column, Grid, Row, Text, Widget

SPEEDS = (1, 2, 4, 8, 0.5)


class ReviewScene(Scene):
    def __init__(self, services: Services, replay: Replay) -> None:
        super().__init__(services)
        self.playback = Playback(replay)
        self.pane = BoardPane(services, self.playback.controller, self.form, self.start, self.refresh)
        self.pane.view.rulers = True
        self.review: Review | None = None
        self.moment: Moment | None = None  # The one on show, or while playing, the last one passed.
        self.playing = False
        self.speed: float = SPEEDS[0]
        self._untouched = True
        self._timeline = Timeline(self.playback, self._scrub, self._step, self._choose)
        self.start(self.playback.prepare_job(), self._prepared)
        self.refresh(focus="timeline")

    @property
    def _pager(self) -> Pager | None:
        aid = self.pane.controller.aid
        return aid if isinstance(aid, Pager) and aid.page.text else None

    def title(self) -> str:
        return tr("Review")

    def pause(self) -> None:
        self.playing = False

    def update(self, seconds: float) -> None:
        if self.playing:
            self._run(seconds)
        self.pane.update(seconds)

    def _run(self, seconds: float) -> None:
        if steps := self.playback.seek(self.playback.at + seconds * 1000 * self.speed):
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
            "hint": self.pane.turn_page if self._pager else partial(self._skip, 1),
            "odds": self.pane.toggle_odds,
            "timer": self._change_speed,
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
        player, short = self.playback.replay.player, cramped(self.services)
        title = tr("Review: {name}", name=player) if player and not short else tr("Review")
        save = Button(tr("Save the replay"), self._save, key="save", icon="save", shape="icon", style="quiet")
        tool, shown = partial(Button, shape="icon" if short else "beside"), self.pane.controller.odds.wanted
        odds = tool(tr("Odds"), self.pane.toggle_odds, key="odds", icon="odds", style="quiet", selected=shown)
        tools = odds, tool(tr("Try from here"), self._try, key="try", icon="practice")
        return around_board(
            self.services,
            self.pane.view,
            self.header(title, Row(*tools, save) if short else save),
            self._coach(),
            None if short else Grid(*tools, least=200),
            Column(self._timeline, self._transport()),
            coach_height=92 if short else 230,
        )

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
        services, review, moment = self.services, self.review, self.moment
        if review is None:
            return speech_card(services, None, tr("Looking through the game…"), edge=None)
        if moment is None:
            ending, words = panel.ending(self.playback.replay, review), panel.summary(review)
            heading = Text(ending, size=HEADING, bold=True)
            progress = Text(
                tr("3BV {done} of {whole}", done=review.bbbv_done, whole=review.bbbv), size=SMALL, ink="muted"
            )
            card = speech_card(
                services,
                heading,
                f"{ending}. {words}" if cramped(services) else words,
                progress,
                edge=None,
            )
        elif pager := self._pager:
            card = pager_card(services, pager, self.pane.turn_page, panel.heading(moment), INKS[moment.kind])
        else:
            card = speech_card(services, panel.heading(moment), moment.line, edge=INKS[moment.kind])
        if cramped(services):
            return card
        lesson = None
        if moment and moment.pattern:
            go = partial(services.routes.go, LessonRoute(pattern=moment.pattern))
            lesson = Button(tr("Take the lesson"), go, key="lesson", icon="lessons", style="quiet", size=15)
        return Column(card, lesson, *panel.moment_rows(review, moment, self._choose))

    def _prepared(self, _: None) -> None:
        if self._untouched:
            self.playback.seek(self.playback.length)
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

    def _follow(self, step: Step) -> None:
        spotlight = Pager((Page.plain("", Mark("look", (step.move.square,))),))
        self.pane.controller.aid = None if self.pane.game.finished else spotlight
        self.pane.view.animate(step)
        self.pane.view.bring_in([step.move.square])

    def _stop_at(self, at: float, moment: Moment | None = None) -> list[Step]:
        """Go to a place on the timeline, and show the moment that is there, if any."""
        before = self.playback.number, self.playing
        self.playing = self._untouched = False
        steps = self.playback.seek(at)
        self.pane.update(0)
        if moment or before != (self.playback.number, False):
            here = (found for found in self._timeline.moments if found.move == self.playback.number)
            self.moment = moment or next(here, None)
            self.pane.show(Pager(_pages(self.moment)) if self.moment else None)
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
        self.pane.view.move_focus(moment.square)

    def _beyond(self, way: int) -> Moment | None:
        """The next moment, or with a `way` of -1, the one before."""
        moments = self._timeline.moments
        if self.moment and self._pager:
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
            self.moment = None
            self.pane.show(None)
            if afresh:
                self.playback.seek(0)
        self.refresh()

    def _change_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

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
