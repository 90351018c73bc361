"""The ways to the scenes. `XRoute` opens `XScene` in `scenes/x`, with its fields as the arguments.

Each method that a dataclass makes slows the start, so these have only `__init__`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Protocol

from minewise.engine.grid import Grid, Setup, Square
from minewise.engine.levels import NumberedBoard
from minewise.session.replay import Replay
from minewise.session.session import Session

if TYPE_CHECKING:
    import pygame

    from minewise.session.draft import Draft


class Route:
    # Only a scene whose route sets this can reach the records or the save.
    needs_store: ClassVar[bool] = False

    @property
    def name(self) -> str:
        return type(self).__name__.removesuffix("Route").lower()


class Routes(Protocol):
    def go(self, route: Route) -> None:
        """Open a scene over this one. The player is asked before a saved game is given up at a cost."""

    def swap(self, route: Route) -> None:
        """Open a scene in place of this one."""

    def back(self) -> None:
        """Return to the scene beneath. From the menu, quit."""

    def quit(self, *, confirm: bool = False) -> None:
        """Close the game. The player is asked first if something is not saved, or with `confirm`."""

    def close_others(self) -> None:
        """Close every scene beneath the one that is being opened, except the menu."""

    def show_occasion(self) -> bool:
        """Show what the player has just earned in a game or a lesson. Return False if there is nothing."""

    def below(self) -> Route | None:
        """The route that `back` returns to."""


class MenuRoute(Route):
    needs_store = True


@dataclass(eq=False, repr=False)
class PlayRoute(Route):
    """Opens a `board`, whose mines may be `known`, or a day's board. With neither, the saved game goes on."""

    needs_store = True
    board: NumberedBoard | None = None
    known: bool = False
    daily: date | None = None

    def replaces(self, saved: Session) -> bool:
        return self.board is not None or self.daily not in (None, saved.daily)


@dataclass(eq=False, repr=False)
class PracticeRoute(Route):
    """Opens Practice on either a `board` or a `setup`."""

    board: NumberedBoard | None = None
    setup: Setup | None = None
    start: Square | None = None
    title: str = ""


@dataclass(eq=False, repr=False)
class EditorRoute(Route):
    """Opens the editor as it was left, on a `draft` and perhaps its `layout`, or on a `picture`."""

    draft: "Draft | None" = None
    layout: Grid | None = None
    picture: "pygame.Surface | None" = None


@dataclass(eq=False, repr=False)
class CustomRoute(Route):
    practice: bool = False


class CourseRoute(Route):
    pass


@dataclass(eq=False, repr=False)
class LessonRoute(Route):
    """Opens a `lesson` by id or file, or the lesson on a `pattern`, which then leads back to the game."""

    lesson: str | Path | None = None
    pattern: str | None = None
    dropped: bool = False  # The file is to be added to the device's own lessons.
    placing: bool = False  # In "I already play", one test leads to the next.


@dataclass(eq=False, repr=False)
class TrainRoute(Route):
    """Opens the map of skills, or with `start` a round. `timed` is a habit to practise against the clock."""

    start: bool = False
    timed: str = ""


class RushRoute(Route):
    pass


@dataclass(eq=False, repr=False)
class ReviewRoute(Route):
    """Opens a review. `best` is the game to compare pace with, and `again` deals a new board beneath."""

    replay: Replay
    best: Replay | None = None
    again: Callable[[], object] | None = None


class RecordsRoute(Route):
    needs_store = True


class OptionsRoute(Route):
    needs_store = True


class PausedRoute(Route):
    pass


class HelpRoute(Route):
    pass


@dataclass(eq=False, repr=False)
class OpeningRoute(Route):
    """Opens a dropped file, pasted text, or a `picture` that the host loads when called."""

    file: Path | None = None
    text: str = ""
    picture: "Callable[[], pygame.Surface] | None" = None


@dataclass(eq=False, repr=False)
class ImportingRoute(Route):
    """Opens the import of an export, or of a journal from a data folder."""

    needs_store = True
    file: Path


class PlayersRoute(Route):
    needs_store = True


class DailyRoute(Route):
    needs_store = True
