"""The mode bar, and the layout of a board with a coach beside it."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

import pygame

from minewise.base.i18n import tr, translatable
from minewise.scenes.shared.services import Services
from minewise.session.interpreter import Mode
from minewise.ui.form import Form
from minewise.ui.notes import Place, room_in
from minewise.ui.widgets import Button, Column, Row, Scroll, Sized, Space, Widget
from minewise.ui.widgets.base import Child

MODES: tuple[Mode, ...] = ("reveal", "flag", "chord")
_MODE_LABELS = {
    "reveal": translatable("Reveal"),
    "flag": translatable("Flag"),
    "chord": translatable("Chord"),
    "peek": translatable("Peek"),
}
_COACH_WIDTH = 300


def coach_width(services: Services) -> int:
    return min(services.look.grown(_COACH_WIDTH), services.width * 2 // 5)


def cramped(services: Services) -> bool:
    """Whether words must share a short window's height with the board."""
    return services.portrait and services.height < 720 * services.look.text_scale


def notice_place(form: Form, services: Services) -> Place:
    """Clear of the status bar, and where the coach has a column, of the board too."""
    coach, board, face = form.find("coach"), form.find("board"), form.find("face")
    if coach and board and coach.rect.left >= board.rect.right:
        return Place(coach.rect, low=True)
    room = room_in(pygame.Rect((0, 0), services.pixels), services.look)
    return Place(room.clip(room.move(0, face.rect.bottom)) if face else room)


def mode_buttons(
    services: Services,
    chosen: Mode,
    choose: Callable[[Mode], object],
    modes: Sequence[Mode],
    enabled: Collection[str] | None = None,
    *,
    grow: bool = True,
) -> list[Button]:
    """Each one's key is `mode:<mode>`. They `grow` in a row, and a left hand has that mirrored."""
    return [
        Button(
            tr(_MODE_LABELS[mode]),
            partial(choose, mode),
            key=f"mode:{mode}",
            icon=mode,
            style="quiet",
            selected=mode == chosen,
            enabled=enabled is None or mode in enabled,
            size=services.look.size("bar"),
            grow=grow,
        )
        for mode in modes[:: -1 if grow and services.settings.left_handed else 1]
    ]


def mode_bar(
    services: Services,
    chosen: Mode,
    choose: Callable[[Mode], object],
    modes: Sequence[Mode] = MODES,
    enabled: Collection[str] | None = None,
) -> Widget:
    bar = Row(*mode_buttons(services, chosen, choose, modes, enabled), grow=1)
    if services.look.compact:
        return Row(bar)
    bar_of_width, left = Sized(bar, width=144 * len(modes), height=56), services.settings.left_handed
    return Row(bar_of_width, align="left" if left else "right" if services.inputs.touched else "centre")


def around_board(
    services: Services,
    board: Widget,
    top: Widget,
    coach: Child,
    tools: Child = None,
    modes: Child = None,
    *,
    actions: Child = None,
    coach_height: int = 0,
    stacked: bool = False,
) -> Widget:
    """`coach` scrolls, in a column beside the board, or in a band below it where upright or `stacked`.

    `actions`, such as Next, stay in view under it. A `coach_height` keeps the band that tall,
    so that the board stays put.
    """
    look = services.look
    if stacked or services.portrait:
        most = services.height * (22 if services.height < 600 else 28) // 100
        band: Child = coach and Scroll(coach, key="coach", most=most, grow=0)
        if coach_height:
            words = Scroll(coach, key="coach") if coach else Space()
            limit = min(round(coach_height * look.text_scale), most + 56)
            band, actions = Sized(Column(words, actions), height=limit), None
        return Sized(Column(top, board, band, actions, tools, modes, gap=look.gap), pad=look.margin)
    words = Scroll(Column(coach, Space(), gap=0), key="coach") if coach else Space()
    side = Sized(Column(words, actions, tools, gap=look.gap), width=coach_width(services))
    main = Column(top, board, modes, gap=look.gap, grow=1)
    return Sized(Row(main, side, gap=look.margin), pad=look.margin)
