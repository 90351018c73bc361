"""Where a lesson's parts go. The board keeps its place whatever the coach has to say."""

from collections.abc import Sequence

from minewise.engine.game import Game
from minewise.scenes.shared.board.layout import around_board, coach_width, mode_bar, mode_buttons, on_stage
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.services import Services
from minewise.session.interpreter import Mode
from minewise.ui.widgets import Column, GridBox, Row, Scroll, Sized, Space, Widget
from minewise.ui.widgets.base import Child

_FITS_ANYWHERE = 12  # Squares a side.
_SQUARE, _FRAME = 30, 8  # The least that a finger needs.
_NARROWEST_COLUMN = 216
_LOW_BAND, _FIGURE = 140, 130


def is_large(game: Game) -> bool:
    return max(game.rows, game.cols) > _FITS_ANYWHERE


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
    """With a way `onward` no move is wanted, so it takes the mode bar's place under the thumbs."""
    look, view, game = services.look, pane.view, pane.game
    width, height = services.width - 2 * look.margin, services.height - 2 * look.margin
    short, long = sorted(_SQUARE * side + _FRAME for side in (game.rows, game.cols))
    words = Scroll(Column(coach, Space(), gap=0), key="coach")
    bar = mode_bar(services, pane, modes) if len(modes) > 1 and not ended else None
    row = Row(*tools) if tools else None
    thumbs = 48 if look.compact else 56
    grid = GridBox(*tools, least=200 if ended else 64) if tools else None

    def page(*rows: Child) -> Widget:
        return Sized(Column(*rows, gap=look.gap), pad=look.margin)

    if services.portrait:
        panel = look.grown(312 if height >= 860 else 196 if height < 600 else 224 if view.may_turn else 248)
        if figure:  # The coach's card holds a drawing too.
            panel += max(0, min(_FIGURE, height - panel - 96 - _SQUARE * game.rows))
        beside = width - short - look.gap
        if view.may_turn and long > height - panel - 80 and beside >= _NARROWEST_COLUMN:
            stacked = bar and mode_buttons(services, pane, modes, stacked=True)
            column = Sized(Column(words, grid, onward or stacked, gap=look.gap), width=min(beside, 300))
            return page(top, Row(view, column, gap=look.gap, grow=1))
        return page(
            top, view, Sized(Column(words, row, onward or bar or Space(thumbs), gap=look.gap), height=panel)
        )
    crowded = game.cols * _SQUARE + _FRAME > width - coach_width(services) - look.margin
    if crowded and not look.compact and game.cols > game.rows:
        filled = bar and mode_buttons(services, pane, modes)
        controls = Sized(Column(Space(), row, onward or filled, gap=8), width=width * 9 // 20)
        return page(top, view, Sized(Row(words, controls, gap=look.gap), height=look.grown(_LOW_BAND)))
    if look.compact:  # The board needs all of a phone's height.
        return around_board(services, view, top, coach, row, onward or bar, foot=None)
    foot = Sized(bar or Space(), height=thumbs) if len(modes) != 1 else None
    beside_coach = around_board(services, view, top, coach, onward, grid, foot=foot)
    return beside_coach if is_large(game) else on_stage(services, beside_coach)
