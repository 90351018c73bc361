"""Choosing where a board goes on any screen, with room kept free so that no card ever moves the board."""

from math import prod
from typing import Literal, NamedTuple, get_args

from minewise.engine.game import Game
from minewise.scenes.shared.services import Services
from minewise.ui.board.camera import BORDER, FOR_FINGER, FOR_MOUSE, THIN_BORDER
from minewise.ui.look import CONTROL

# A card goes in the gutter beside a centred board, in a strip along the foot, in a band between the board
# and the buttons, or in a side column. In a corner, the status bar has to join it there.
# A game prefers them in this order.
Shape = Literal["gutter", "strip", "band", "side", "corner"]

BAND, NARROW_SIDE, RIM = 104, 216, 12
BUTTONS = 312  # A game's five buttons need this width.
ONE_ROW = 608  # The buttons and the mode bar need this width to share a row.
PLATE_IN_BAR = 520  # A status bar this wide has room for the board's name.
_GUTTER = 264
_AMPLE_SQUARE = 48  # Larger squares are no reason to give up a preferred shape.
_WORTH_CHANGING = 1.25


class Plan(NamedTuple):
    """A shape and its measures, in design pixels."""

    shape: Shape
    margin: int
    bar: int  # The status bar is this tall.
    row: int  # A row of buttons is this tall.
    panel: int  # The strip, band or column that holds the card is this deep.
    board: tuple[int, int]  # The board can have at most this much room.
    square: float
    one_row: bool
    worded: bool  # The buttons have room for their names.
    upright_side: bool  # The side column is narrow, so its controls are stacked.
    tall: bool  # The card has height to spare.

    @property
    def wide_card(self) -> bool:
        """Whether the card lies along the board's foot, with its buttons beside its words."""
        return self.shape == "strip" or (self.shape == "band" and self.one_row)

    @property
    def squeezed(self) -> bool:
        """Whether the card has room for only a few lines and one row of buttons, as on an upright phone."""
        return self.shape == "band" and not self.one_row

    @property
    def plate_in_bar(self) -> bool:
        over_board = self.shape != "corner" and not self.upright_side
        return over_board and self.board[0] >= PLATE_IN_BAR and (self.tall or self.shape != "side")


def plan_for(services: Services, game: Game, panels: dict[Shape, int] | None = None) -> Plan:
    """Return the first shape that leaves good squares. It depends on nothing that changes during a game.

    A screen with a coach gives `panels`: the shapes that it prefers, and how deep a panel it needs in each.
    """
    asked = panels or dict.fromkeys(get_args(Shape), 0)
    plans = [plan for shape, panel in asked.items() if (plan := _plan(services, game, shape, panel))]
    # Only a board that needs it, or a phone on its side, takes the status bar from over the board.
    usual = [plan for plan in plans if plan.shape != "corner"]
    tiers = [(plans, THIN_BORDER)]
    if not panels:  # A game keeps its full frame if it can, and otherwise tries a strip with tighter bars.
        tight = _plan(services, game, "strip", 0, tight=True)
        tiers = [(usual, BORDER), ([tight, *plans] if tight else plans, THIN_BORDER)]
    # A tiny window is scaled down, but a finger is not.
    finger = FOR_FINGER.least_fitted * max(1, services.host.density / services.look.scale)
    for choice, border in tiers:
        if fitting := [plan for plan in choice if _square(services, game, plan.board, border) >= finger]:
            enough = min(max(plan.square for plan in fitting), _AMPLE_SQUARE) / _WORTH_CHANGING
            return next(plan for plan in fitting if plan.square >= enough)
    choice, least = plans if services.look.compact else usual, FOR_MOUSE.least_fitted
    return max(choice, key=lambda plan: (plan.square >= least and plan.square, prod(plan.board)))


def _plan(services: Services, game: Game, shape: Shape, panel: int, *, tight: bool = False) -> Plan | None:
    """Measure one shape. A game passes no `panel`, and gets None if its controls would not fit."""
    look, coached = services.look, bool(panel)
    least_margin = 4 if tight else 8  # With a margin of 4, Expert fits in a small tablet's browser.
    tight |= look.compact or (shape in ("side", "corner") and not coached)
    margin, bar = (least_margin, CONTROL) if tight else (16, 64)
    width, height = services.width - 2 * margin, services.height - 2 * margin
    worded = not tight and look.text_scale < 1.25 and width >= {"strip": 1100, "band": 720}.get(shape, 0)
    row = CONTROL if tight else 64 if worded else 56
    one_row = shape == "band" and width >= look.grown(ONE_ROW)
    match shape:
        case "gutter":
            panel = look.grown(_GUTTER)
            room = width - 2 * (panel + RIM + 8), height - bar - row - 2 * (8 + RIM)
            possible = room[0] >= ONE_ROW and not look.compact
        case "strip":
            panel = panel or look.grown(row + 8 + CONTROL)
            room = width, height - bar - panel - 16
            possible = width >= BUTTONS + look.grown(592) and not look.compact
        case "band":
            card = look.grown(BAND if services.portrait else BAND - 24)
            panel = panel or card + (row + 8) * (1 if one_row else 2)
            room = width, height - bar - panel - 16
            possible = services.portrait or (look.compact and one_row and height > 400)
        case _:
            panel = panel or (NARROW_SIDE if services.portrait else min(look.grown(320), width // 2))
            room = width - panel - 8, height - (bar + 8) * (shape == "side")
            possible = services.width >= 600 or services.width > services.height
    tall = shape in ("gutter", "side", "corner") and not look.compact
    square, stacked = _square(services, game, room, BORDER), tall and services.portrait
    plan = Plan(shape, margin, bar, row, panel, room, square, one_row, worded, stacked, tall)
    return plan if possible or coached else None


def _square(services: Services, game: Game, room: tuple[int, int], border: int) -> float:
    """Return the size of square at which the board fits, turned if that helps."""
    across, down = (length - 2 * border for length in room)
    square = min(across / game.cols, down / game.rows)
    if services.portrait == (game.cols > game.rows):
        return max(square, min(across / game.rows, down / game.cols))
    return square
