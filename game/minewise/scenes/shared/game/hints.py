"""Three presses play any hint: look, see why, play. The proof stays behind "Why?"."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.game.cards import Action, Remark, heading
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.session.aids import Pager
from minewise.skills import PATTERNS
from minewise.solver.advice import Advice, advice_job
from minewise.ui.widgets import Text


@dataclass(frozen=True, kw_only=True)
class HintPages(Pager):
    """Where to look, the picture, and then the proof."""

    advice: Advice

    @property
    def seen_why(self) -> bool:
        return self.place > 0 if self.advice.picture else self.last


class Hints:
    def __init__(self, services: Services, pane: BoardPane, start: Callable[[Job[None]], Task]) -> None:
        self._services, self._pane, self._start = services, pane, start
        self._task: Task | None = None

    @property
    def shown(self) -> HintPages | None:
        aid = self._pane.controller.aid
        return aid if isinstance(aid, HintPages) else None

    @property
    def thinking(self) -> bool:
        return bool(self._task and self._task.running)

    def press(self) -> None:
        pane, hint = self._pane, self.shown
        if start := pane.decorations.start:
            pane.point_to(start)
        elif pane.game.layout is None:
            self._services.notice(tr("Open any square: the first is always safe."))
        elif hint is None:
            self._ask(0)
        elif not hint.seen_why:
            pane.turn_page()
        else:
            pane.show(None)
            if move := hint.advice.move:
                pane.view.move_focus(move.square)
                pane.play(move, past_pencil=True)

    def reword(self) -> None:
        """Ask for the hint again, after a change of language."""
        if hint := self.shown:
            self._ask(hint.place)

    def drop(self) -> None:
        if self._task:
            self._task.cancel()
        if self.shown:
            self._pane.show(None)

    def remark(self, hint: HintPages, *, steady: bool) -> Remark:
        """A `steady` card is as tall at every page."""
        advice, look = hint.advice, self._services.look
        # The pattern's name would give the reason away at the first press.
        pattern = advice.pattern if hint.place else None
        onward = tr("Show me")
        if hint.seen_why:
            onward = (
                tr("OK") if not advice.move else tr("Try it") if advice.kind == "guess" else tr("Play it")
            )
        steps = len(advice.pages) if advice.picture else 0
        step = max(hint.place - 1, 0) if steps else 0
        learn = partial(self._services.routes.go, LessonRoute(pattern=pattern))
        # All four are there from the first press, so that none moves at the second.
        actions = (
            Action(onward, self.press, "hint:next", "next"),
            Action(
                f"{step}/{steps} ›" if step else tr("Why?"), self._why, "hint:why", "right", enabled=steps > 0
            ),
            Action(
                tr("Learn this pattern"), learn, "hint:lesson", "lessons", minor=True, enabled=bool(pattern)
            ),
            Action(tr("Close"), self.drop, "hint:close", "close", minor=True),
        )
        words = Text(hint.page, size=look.size("card"), room_for=hint.pages if steady else ())
        title = tr(PATTERNS[pattern].title) if pattern else tr("Hint")
        return Remark([words], actions, heading(look, "hint", title), "accent")

    def _why(self) -> None:
        """The picture follows the proof's last step."""
        self._pane.turn_page(2 if self.shown and self.shown.last else 1)

    def _ask(self, place: int) -> None:
        if not self.thinking:
            self._pane.controller.use_help("hint")
            self._task = self._start(self._advice_job(place))

    def _advice_job(self, place: int) -> Job[None]:
        pane, game = self._pane, self._pane.game
        near = pane.controller.session.last_square or pane.view.square
        advice = yield from advice_job(game.position(), game.mines, near)
        pages = tuple(filter(None, (advice.look, advice.picture, *advice.pages)))
        self._services.sound("hint")
        pane.show(HintPages(pages, min(place, len(pages) - 1), advice=advice))
