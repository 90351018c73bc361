"""Passes a lesson's parts to the layout that every board with a coach shares."""

from collections.abc import Sequence

from minewise.scenes.shared.board.layout import around_board
from minewise.scenes.shared.board.layout import is_large as is_large
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.services import Services
from minewise.session.interpreter import Mode
from minewise.ui.widgets import Widget
from minewise.ui.widgets.base import Child


def arrange(
    services: Services,
    pane: BoardPane,
    top: Widget,
    coach: Widget,
    tools: Sequence[Widget],
    onward: Child,
    modes: Sequence[Mode],
    *,
    ended: bool,
    figure: bool,
) -> Widget:
    return around_board(
        services, pane, top, coach, tools=tools, onward=onward, modes=modes, ended=ended, figure=figure
    )
