"""What the coach says, as cards."""

from collections.abc import Callable
from typing import NamedTuple

from minewise.scenes.shared.board.layout import cramped
from minewise.scenes.shared.services import Services
from minewise.solver.explanation import Beat
from minewise.ui.look import SMALL
from minewise.ui.theme import Ink
from minewise.ui.widgets import Card, Text, Widget
from minewise.ui.widgets.base import Child


class Action(NamedTuple):
    """A button, for a card to draw in the shape that suits its room."""

    label: str
    press: Callable[[], object]
    key: str
    icon: str
    minor: bool = False  # A minor action is shown as its icon alone.
    enabled: bool = True


def speech_card(
    services: Services, heading: Child, words: str | Beat, *more: Child, edge: Ink | None
) -> Widget:
    """Build a card of the coach's words. Where room is short, the heading and the rest are left out."""
    if cramped(services):
        return Card(Text(words, size=SMALL + 1), pad=8, edge=edge)
    return Card(heading, Text(words), *more, edge=edge)
