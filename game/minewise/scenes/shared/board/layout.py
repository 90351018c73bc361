"""The mode bar, and the layout of a board with a coach beside it."""

from collections.abc import Collection, Sequence
from functools import partial

from minewise.base.i18n import tr, translatable
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.services import Services
from minewise.session.interpreter import Mode
from minewise.ui.widgets import Button, Centred, Column, Row, Scroll, Sized, Space, Widget
from minewise.ui.widgets.base import Child

MODES: tuple[Mode, ...] = ("reveal", "flag", "chord")
_MODE_LABELS = {
    "reveal": translatable("Reveal"),
    "flag": translatable("Flag"),
    "chord": translatable("Chord"),
    "peek": translatable("Peek"),
}
_COACH_WIDTH = 300
_STAGE_WIDTH, _STAGE_HEIGHT = 980, 680
_WIDEST_TABLET = 1200


def modes_among(taught: Collection[str]) -> list[Mode]:
    return [mode for mode in MODES if mode == "reveal" or mode in taught]


def coach_width(services: Services) -> int:
    return min(services.look.grown(_COACH_WIDTH), services.width * 2 // 5)


def cramped(services: Services) -> bool:
    """Whether words must share a short window's height with the board."""
    return services.portrait and not services.has_room(height=720)


def mode_buttons(
    services: Services, pane: BoardPane, modes: Sequence[Mode], *, stacked: bool = False
) -> Widget:
    """Each one's key is `mode:<mode>`. A left hand has a row of them mirrored."""
    buttons = (
        Button(
            tr(_MODE_LABELS[mode]),
            partial(pane.set_mode, mode),
            key=f"mode:{mode}",
            icon=mode,
            style="quiet",
            selected=mode == pane.mode,
            size=services.look.size("bar"),
            grow=not stacked,
        )
        for mode in modes[:: -1 if services.settings.left_handed and not stacked else 1]
    )
    return Column(*buttons) if stacked else Row(*buttons)


def mode_bar(services: Services, pane: BoardPane, modes: Sequence[Mode]) -> Widget:
    bar = mode_buttons(services, pane, modes)
    if services.look.compact:
        return bar
    bar_of_width, left = Sized(bar, width=144 * len(modes), height=56), services.settings.left_handed
    return Row(bar_of_width, align="left" if left else "right" if services.inputs.touched else "centre")


def on_stage(services: Services, page: Widget) -> Widget:
    """On a desk, a small board and its words keep together in the middle, not in the window's corners."""
    look = services.look
    if services.portrait or services.width <= _WIDEST_TABLET:
        return page
    return Centred(Sized(page, width=look.grown(_STAGE_WIDTH), height=look.grown(_STAGE_HEIGHT)))


def around_board(
    services: Services, board: Widget, top: Widget, coach: Child, *actions: Child, foot: Child, band: int = 0
) -> Widget:
    """`coach` scrolls over its `actions`: beside the board, or where upright, in a `band` of that height."""
    look = services.look
    if services.portrait:
        most = services.height * (22 if services.height < 600 else 28) // 100 + 56
        words = Column(Scroll(coach, key="coach") if coach else Space(), *actions)
        under = Sized(words, height=min(round(band * look.text_scale), most))
        return Sized(Column(top, board, under, foot, gap=look.gap), pad=look.margin)
    column = Scroll(Column(coach, Space(), gap=0), key="coach") if coach else Space()
    side = Sized(Column(column, *actions, gap=look.gap), width=coach_width(services))
    main = Column(top, board, foot, gap=look.gap, grow=1)
    return Sized(Row(main, side, gap=look.margin), pad=look.margin)
