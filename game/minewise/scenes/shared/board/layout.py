"""The mode bar, and the layout of a board with a coach beside it."""

from collections.abc import Collection, Sequence
from functools import partial

from minewise.base.i18n import tr, translatable
from minewise.engine.game import Game
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.board.plan import NARROW_SIDE, Shape, plan_for
from minewise.scenes.shared.services import Services
from minewise.session.interpreter import Mode
from minewise.ui.board.camera import FOR_FINGER
from minewise.ui.widgets import Button, Centred, Column, GridBox, Row, Scroll, Sized, Space, Widget
from minewise.ui.widgets.base import Child

MODES: tuple[Mode, ...] = ("reveal", "flag", "chord")
_MODE_LABELS = {
    "reveal": translatable("Reveal"),
    "flag": translatable("Flag"),
    "chord": translatable("Chord"),
    "peek": translatable("Peek"),
}
_FITS_ANYWHERE = 12  # A board with at most this many squares a side fits any window.
_COACH_WIDTH, _STRIP, _FIGURE = 300, 140, 130
_STAGE_WIDTH, _STAGE_HEIGHT = 980, 680
_WIDEST_TABLET = 1200


def modes_among(taught: Collection[str]) -> list[Mode]:
    return [mode for mode in MODES if mode == "reveal" or mode in taught]


def is_large(game: Game) -> bool:
    return max(game.rows, game.cols) > _FITS_ANYWHERE


def cramped(services: Services) -> bool:
    """Whether words must share a short window's height with the board."""
    return services.portrait and not services.has_room(height=720)


def mode_buttons(
    services: Services, pane: BoardPane, modes: Sequence[Mode], *, stacked: bool = False, narrow: bool = False
) -> Widget:
    """Build the mode bar, which is mirrored for a left hand. Each button's key is `mode:<mode>`."""
    buttons = (
        Button(
            tr(_MODE_LABELS[mode]),
            partial(pane.set_mode, mode),
            key=f"mode:{mode}",
            icon=mode,
            shape="above" if narrow and not stacked else "beside",
            style="quiet",
            selected=mode == pane.mode,
            size=services.look.size("bar"),
            grow=not stacked,
        )
        for mode in modes[:: -1 if services.settings.left_handed and not stacked else 1]
    )
    return Column(*buttons) if stacked else Row(*buttons)


def around_board(
    services: Services,
    pane: BoardPane,
    top: Widget,
    coach: Child,
    *,
    tools: Sequence[Widget] = (),
    onward: Child = None,
    modes: Sequence[Mode] = (),
    deck: Child = None,
    band: int = 0,
    ended: bool = False,
    figure: bool = False,
) -> Widget:
    """Lay out a board and a panel, in which the coach's words scroll above the `tools` and the mode bar.

    With a way `onward` no move is wanted, so it takes the mode bar's place. A `deck` stays under the board.
    A screen that gives `band`, the height of its words when upright, keeps one shape for every board.
    """
    look, view, gap = services.look, pane.view, services.look.gap
    thumbs = 0 if deck else 48 if look.compact else 56
    plan = plan_for(services, pane.game, _panels(services, pane, band, thumbs and thumbs + gap, figure))
    bar: Child = None
    if len(modes) > 1 and not ended:
        bar = mode_buttons(services, pane, modes, stacked=plan.upright_side, narrow=plan.tall)
        if plan.shape == "band" and not look.compact:
            under_thumb = Sized(bar, width=144 * len(modes))
            bar = Row(under_thumb, align="left" if services.settings.left_handed else "right")
    foot = Sized(onward or bar or Space(), least_height=thumbs) if thumbs else None
    kit = GridBox(*tools, least=200 if ended else 64) if plan.tall else Row(*tools)
    words, controls = Scroll(Column(coach, Space(), gap=0), key="coach"), (kit if tools else None, foot)

    def beside(main: Widget, side: Widget) -> Widget:
        return Row(*(main, side)[:: -1 if services.settings.left_handed else 1], gap=gap, grow=1)

    depth = {"height" if plan.shape == "band" else "width": plan.panel}
    panel = Sized(Column(words, *controls, gap=gap), **depth)
    if plan.shape == "band":
        page: Widget = Column(top, view, panel, deck, gap=gap)
    elif plan.shape == "strip":
        strip = beside(words, Sized(Column(Space(), *controls), width=plan.board[0] * 9 // 20))
        page = Column(top, view, Sized(strip, height=plan.panel), gap=gap)
    elif services.portrait:
        page = Column(top, beside(view, panel), gap=gap)
    else:
        page = beside(Column(top, view, deck, gap=gap, grow=1), panel)
    page = Sized(page, pad=look.margin)
    if band or is_large(pane.game) or services.portrait or services.width <= _WIDEST_TABLET:
        return page
    # On a desk, a small board and its words keep together in the middle, not in the window's corners.
    return Centred(Sized(page, width=look.grown(_STAGE_WIDTH), height=look.grown(_STAGE_HEIGHT)))


def _panels(services: Services, pane: BoardPane, band: int, foot: int, figure: bool) -> dict[Shape, int]:
    """List the shapes that suit a coach in this window, each with the depth that its panel needs."""
    look, height, game = services.look, services.height, pane.game
    if not services.portrait:
        side: dict[Shape, int] = {"side": min(look.grown(_COACH_WIDTH), services.width * 2 // 5)}
        wide = is_large(game) and game.cols > game.rows and not (band or look.compact)
        return side | {"strip": look.grown(_STRIP)} if wide else side
    if band:
        most = height * (22 if height < 600 else 28) // 100 + 56
        return {"band": foot + min(round(band * look.text_scale), most)}
    usual = 224 if pane.view.may_turn else 248 if height < 760 else 288
    band = look.grown(312 if height >= 892 else 196 if height < 616 else usual)
    if figure:  # The coach's card holds a drawing too, which gets the height that the board can spare.
        band += max(0, min(_FIGURE, height - band - 112 - FOR_FINGER.least_fitted * game.rows))
    narrow = pane.view.may_turn and not look.compact
    return {"band": band, "side": NARROW_SIDE + 16} if narrow else {"band": band}
