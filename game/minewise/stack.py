"""The scene stack. Scenes are imported when first opened, so the menu starts quickly."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from minewise.base.i18n import tr
from minewise.career.games import game_to_continue
from minewise.scenes.shared.boards import cost_of_leaving, leave_game
from minewise.scenes.shared.dialogs import Confirm
from minewise.scenes.shared.routes import (
    CustomRoute,
    DailyRoute,
    EditorRoute,
    LessonRoute,
    PlayRoute,
    PracticeRoute,
    Route,
)
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.session.stopwatch import Absence
from minewise.storage.store import Store

if TYPE_CHECKING:
    from minewise.scenes.shared.honours import Earned

_DEEPEST = 8


class Opened(NamedTuple):
    route: Route
    scene: Scene


class SceneStack:
    services: Services

    def __init__(self, store: Store) -> None:
        self.opened: list[Opened] = []
        self.quitting = False
        self.store = store
        self._absence = Absence(store.clock, store.wall_clock)
        self._resumed: Scene | None = None
        self._earned: Earned | None = None  # The player had earned this before the game or lesson on top.

    @property
    def top(self) -> Scene:
        return self.opened[-1].scene

    def go(self, route: Route) -> None:
        self._open(route, partial(self._push, route))

    def swap(self, route: Route) -> None:
        def replace_top() -> None:
            self._close_from(max(len(self.opened) - 1, 1))
            self._push(route)

        self._open(route, replace_top)

    def back(self) -> None:
        if len(self.opened) > 1:
            self._close_from(len(self.opened) - 1)
        elif self.services.host.can_quit:
            self.quit()

    def quit(self, *, confirm: bool = False) -> None:
        def leave() -> None:
            self.quitting = True

        self.store.catch_up()
        if self.store.trouble:
            from minewise.quitting import UnsavedDialog

            self.top.open_dialog(UnsavedDialog(self.store, leave))
        elif confirm:
            self.top.open_dialog(
                Confirm(tr("Quit Minewise?"), tr("Everything is saved."), tr("Quit"), self.quit)
            )
        else:
            leave()

    def close_others(self) -> None:
        self._close_from(1)

    def below(self) -> Route | None:
        return self.opened[-2].route if len(self.opened) > 1 else None

    def show_occasion(self) -> bool:
        """Celebrate what the top scene has just earned. Only a change counts, so nothing is shown twice."""
        from minewise.scenes.shared.honours import honours_between
        from minewise.scenes.shared.occasion import Occasion

        before, self._earned = self._earned, self._earned and self._earned_so_far()
        if honours := list(honours_between(before, self._earned)) if before and self._earned else []:
            in_game = isinstance(self.opened[-1].route, PlayRoute)
            self.top.open_dialog(Occasion(self.services, honours, new_board=in_game))
        return bool(honours)

    def settle(self) -> None:
        """Give the top scene its `resume` or `pause`, if it is owed one, and lay it out."""
        if not self.services.visible:
            self._pause()
        while self.services.visible and self._resumed is not self.top:
            self._resumed = scene = self.top
            self._earned = self._earned_so_far()
            scene.read_out()
            scene.resume()
        if self._absence.ended(self.services.visible):
            self.top.after_absence()
        self.top.lay_out()

    def close_all(self) -> None:
        self._close_from(0)

    def _earned_so_far(self) -> "Earned | None":
        """Return what the player has earned, or None if nothing can be earned in the top scene."""
        if not isinstance(self.opened[-1].route, PlayRoute | LessonRoute):
            return None
        from minewise.scenes.shared.honours import earned_so_far

        return earned_so_far(self.store.progress, self.store.records.best_times())

    def _open(self, route: Route, show: Callable[[], None]) -> None:
        """Open a route, asking first if it starts a recorded game that costs the player their saved one."""
        saved = game_to_continue(self.store) if isinstance(route, PlayRoute) else None
        if saved and isinstance(route, PlayRoute) and route.replaces(saved) and not self._is_won(route):
            leave_game(self.top.open_dialog, cost_of_leaving(saved, self.store.records), show)
        else:
            show()

    def _push(self, route: Route) -> None:
        self._pause()
        if isinstance(route, PlayRoute | PracticeRoute | CustomRoute | LessonRoute):
            self.services.change(welcomed=True)
        if isinstance(route, PlayRoute):  # There is one saved game, so there is one scene that plays it.
            self.close_others()
            if self._is_won(route):
                route = DailyRoute()
        if isinstance(route, EditorRoute):  # There is one draft, so there is one editor.
            for editor in [opened for opened in self.opened if isinstance(opened.route, EditorRoute)]:
                self.services.tasks.cancel(editor.scene)
                self.opened.remove(editor)
        scene = self._make(route)
        if len(self.opened) >= _DEEPEST:
            self.services.tasks.cancel(self.opened.pop(1).scene)
        self.opened.append(Opened(route, scene))

    def _is_won(self, route: PlayRoute) -> bool:
        from minewise.coach.modes import daily

        return bool(route.daily and daily.is_won(self.store.progress, route.daily))

    def _make(self, route: Route) -> Scene:
        kind = getattr(import_module(f"minewise.scenes.{route.name}"), f"{route.name.title()}Scene")
        scene: Scene = kind(self.services, *([self.store] if route.needs_store else []), **vars(route))
        return scene

    def _pause(self) -> None:
        scene, self._resumed = self._resumed, None
        if scene:
            self._earned = None
            scene.interrupt()
            scene.pause()

    def _close_from(self, depth: int) -> None:
        closing, self.opened = self.opened[depth:], self.opened[:depth]
        for _, scene in closing:
            self.services.tasks.cancel(scene)
            scene.close_dialog()
        self._pause()
