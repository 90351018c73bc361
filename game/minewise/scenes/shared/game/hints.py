"""The Hint button: where to look, then the reason beat by beat, then the move."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.learner.model import learner_of
from minewise.engine.grid import Square
from minewise.engine.moves import Move
from minewise.scenes.shared.board.beat_card import BeatCard
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.board.reason import Action
from minewise.scenes.shared.game.cards import Remark, heading
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.session.aids import Telling
from minewise.session.controller import Hinted, Outcome
from minewise.skills import name_of
from minewise.solver.advice import Advice, advice_job, fair_advice_job


@dataclass(frozen=True, kw_only=True)
class HintBeats(Telling):
    """A hint's beats: where to look, and then the reason, or its gist if the player has mastered it."""

    advice: Advice

    @property
    def brief(self) -> bool:
        return self.beats[1:] != self.advice.beats

    def proves(self, move: Move, squares: Sequence[Square]) -> bool:
        own = self.advice.move
        offered = own is not None and (own.square, own.flagging) == (move.square, move.flagging)
        return offered or super().proves(move, squares)


class Hints:
    def __init__(self, services: Services, pane: BoardPane, start: Callable[[Job[None]], Task]) -> None:
        self._services, self._pane, self._start = services, pane, start
        self._task: Task | None = None
        self._unplayed: HintBeats | None = None  # The player may still make this hint's move themselves.

    @property
    def shown(self) -> HintBeats | None:
        aid = self._pane.controller.aid
        return aid if isinstance(aid, HintBeats) else None

    @property
    def thinking(self) -> bool:
        return bool(self._task and self._task.running)

    def press(self) -> None:
        pane, hint = self._pane, self.shown
        if start := pane.decorations.start:
            pane.point_to(start)
        elif pane.game.layout is None:
            self._services.notice(tr("Reveal any square: the first is always safe."))
        elif hint is None:
            self._ask(0)
        elif not hint.last:
            pane.turn_beat()
        else:
            self.drop()
            if move := hint.advice.move:
                pane.view.move_focus(move.square)
                pane.play(Hinted(*move))

    def moved(self, outcome: Outcome) -> None:
        """Close the hint after a step, and tell a player who made its move that they saw it."""
        hint, step = self._unplayed, outcome.step
        self.drop()
        if not (hint and step and outcome.kind == "moved" and hint.advice.kind != "guess"):
            return
        move, game = step.move, self._pane.game
        opened = [divmod(index, game.cols) for index in step.indexes]
        # A chord is judged by the squares beside it, and not by any that flooded open behind them.
        squares = (
            [at for at in opened if math.dist(at, move.square) < 2] if move.kind == "chord" else [move.square]
        )
        if hint.proves(move, squares) and not game.finished:
            self._services.notice(f"{tr('You saw it!')} {_name(hint.advice)}".strip())

    def reword(self) -> None:
        """Ask for the hint again, after a change of language."""
        if hint := self.shown:
            self._ask(hint.place)

    def drop(self) -> None:
        self._unplayed = None
        if self._task:
            self._task.cancel()
        if self.shown:
            self._pane.show(None)

    def remark(self, hint: HintBeats) -> Remark:
        advice, services, extra = hint.advice, self._services, None
        if hint.brief:
            in_full = replace(hint, beats=(advice.look, *advice.beats), place=1)
            extra = Action(tr("Step by step"), partial(self._pane.show, in_full), "hint:steps", "help")
        elif advice.pattern:
            learn = partial(services.routes.go, LessonRoute(pattern=advice.pattern))
            extra = Action(tr("Learn this pattern"), learn, "hint:lesson", "lessons")
        play = tr("OK") if not advice.move else tr("Try it") if advice.kind == "guess" else tr("Play it")
        card = BeatCard(
            services,
            hint,
            self._pane.turn_beat,
            heading(services.look, "hint", tr("Hint")),
            "accent",
            name=_name(advice),
            last=Action(play, self.press, "beat:next", "check"),
            extra=extra,
            close=Action(tr("Close"), self.drop, "hint:close", "close"),
        )
        return Remark((), needs_modes=True, beats=card)

    def _ask(self, place: int) -> None:
        if not self.thinking:
            self._pane.controller.use_help("hint")
            self._task = self._start(self._advice_job(place))

    def _advice_job(self, place: int) -> Job[None]:
        pane, game = self._pane, self._pane.game
        near = pane.controller.session.last_square or pane.view.square
        advise = fair_advice_job if pane.controller.session.fair else advice_job
        advice = yield from advise(game.position(), game.mines, near)
        beats, learner = advice.beats, learner_of(self._services.progress)
        if advice.gist and advice.pattern and len(beats) > 1 and learner.state(advice.pattern) == "mastered":
            beats = (advice.gist,)
        self._unplayed = HintBeats((advice.look, *beats), min(place, len(beats)), advice=advice)
        self._services.sound("hint")
        pane.show(self._unplayed)


def _name(advice: Advice) -> str:
    return name_of(advice.pattern) if advice.pattern else ""
