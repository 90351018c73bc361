"""Where a game's parts go. Room for a card is always kept free, so none ever moves the board."""

from math import prod
from typing import Literal, NamedTuple, get_args

import pygame

from minewise.engine.game import Game
from minewise.scenes.shared.services import Services
from minewise.ui.board.camera import BORDER, THIN_BORDER
from minewise.ui.board.view import BoardView
from minewise.ui.look import CONTROL
from minewise.ui.sprites import rounded_box
from minewise.ui.theme import mix
from minewise.ui.widgets import Widget
from minewise.ui.widgets.base import Child

# A card goes in the gutter beside a centred board, in a strip along the foot, in a band between the board
# and the buttons, or in a side column. In a corner, the status bar has to join it there.
# The handsomest comes first.
CabinetShape = Literal["gutter", "strip", "band", "side", "corner"]

_AMPLE_SQUARE = 48  # Larger ones are no reason for a less handsome shape.
_FINGER_SQUARE, _MOUSE_SQUARE = 30, 16
_WORTH_CHANGING = 1.25
_GUTTER, _WIDEST_CARD, _SIDE, _AMPLE_STRIP, _BAND, _AMPLE_BAND = 264, 344, 216, 136, 104, 256
_BUTTONS, _WORDED_BUTTONS = 312, 368  # The width of five.
_PLATE_IN_BAR = _WIDEST_CORNER = 520
_LEAST_SIDE_HEIGHT = 560
_ONE_ROW = 608  # The buttons beside the mode bar.
_RIM = 12


class Plan(NamedTuple):
    """In design pixels."""

    shape: CabinetShape
    margin: int
    bar: int  # The height of the status bar,
    row: int  # and of a row of buttons.
    board: tuple[int, int]  # The most room that the board can have.
    square: float
    one_row: bool
    worded: bool  # The buttons have room for their names.
    upright_side: bool  # A narrow side column, where the controls are stacked.
    tall: bool  # The card has height to spare.

    @property
    def wide_card(self) -> bool:
        """It lies along the board's foot, with its buttons beside its words."""
        return self.shape == "strip" or (self.shape == "band" and self.one_row)

    @property
    def squeezed(self) -> bool:
        """An upright phone: the card has room for a few lines and one row of buttons."""
        return self.shape == "band" and not self.one_row

    @property
    def plate_in_bar(self) -> bool:
        over_board = self.shape != "corner" and not self.upright_side
        return over_board and self.board[0] >= _PLATE_IN_BAR and (self.tall or self.shape != "side")


def plan_for(services: Services, game: Game) -> Plan:
    """The handsomest shape that leaves good squares. It depends on nothing that changes during a game."""
    plans = [plan for shape in get_args(CabinetShape) if (plan := _plan(services, game, shape))]
    # Only a board that needs it, or a phone on its side, takes the status bar from over the board.
    usual = [plan for plan in plans if plan.shape != "corner"]
    finger = _FINGER_SQUARE * max(
        1, services.host.density / services.look.scale
    )  # A tiny window is scaled down.
    squeezed = [plan for plan in (_plan(services, game, "strip", tight=True), *plans) if plan]
    for choice, border in ((usual, BORDER), (squeezed, THIN_BORDER)):
        if fitting := [plan for plan in choice if _square(services, game, plan.board, border) >= finger]:
            enough = min(max(plan.square for plan in fitting), _AMPLE_SQUARE) / _WORTH_CHANGING
            return next(plan for plan in fitting if plan.square >= enough)
    choice = plans if services.look.compact else usual
    return max(choice, key=lambda plan: (plan.square >= _MOUSE_SQUARE and plan.square, prod(plan.board)))


def _plan(services: Services, game: Game, shape: CabinetShape, *, tight: bool = False) -> Plan | None:
    look = services.look
    tight |= look.compact or shape in ("side", "corner")
    margin, bar = (8, CONTROL) if tight else (16, 64)
    width, height = services.width - 2 * margin, services.height - 2 * margin
    worded = not tight and look.text_scale < 1.25 and width >= {"strip": 1100, "band": 720}.get(shape, 0)
    row = CONTROL if tight else 64 if worded else 56
    one_row = shape == "band" and width >= look.grown(_ONE_ROW)
    match shape:
        case "gutter":
            room = width - 2 * (look.grown(_GUTTER) + _RIM + 8), height - bar - row - 2 * (8 + _RIM)
            possible = room[0] >= _ONE_ROW and not look.compact
        case "strip":
            room = width, height - bar - look.grown(row + 8 + CONTROL) - 16
            possible = width >= _BUTTONS + look.grown(592) and not look.compact
        case "band":
            band = look.grown(_BAND if services.portrait else _BAND - 24)
            room = width, height - bar - band - (row + 8) * (1 if one_row else 2) - 16
            possible = services.portrait or (look.compact and one_row and height > 400)
        case _:
            side = _SIDE if services.portrait else min(look.grown(320), width // 2)
            room = width - side - 8, height - (bar + 8) * (shape == "side")
            possible = services.width >= 600 or services.width > services.height
    square = _square(services, game, room, BORDER)
    tall = shape in ("gutter", "side", "corner") and not look.compact
    upright_side = tall and services.portrait
    return (
        Plan(shape, margin, bar, row, room, square, one_row, worded, upright_side, tall) if possible else None
    )


def _square(services: Services, game: Game, room: tuple[int, int], border: int) -> float:
    """The size at which the board fits, turned if that helps."""
    across, down = (length - 2 * border for length in room)
    square = min(across / game.cols, down / game.rows)
    if services.portrait == (game.cols > game.rows):
        return max(square, min(across / game.rows, down / game.cols))
    return square


class Cabinet(Widget):
    def __init__(
        self,
        plan: Plan,
        status: Widget,
        board: BoardView,
        card: Widget,
        modes: Child,
        buttons: Widget,
        *,
        left_handed: bool,
    ) -> None:
        """Without `modes`, the card may use their room."""
        self.children = [child for child in (status, board, card, modes, buttons) if child]
        self._plan, self._left_handed = plan, left_handed
        self._status, self._board, self._card, self._modes, self._buttons = (
            status,
            board,
            card,
            modes,
            buttons,
        )
        self._case: pygame.Rect | None = None

    def place(self, rect: pygame.Rect) -> None:
        plan, px = self._plan, self.look.px
        self.rect, room = rect, rect.inflate(-2 * px(plan.margin), -2 * px(plan.margin))
        board = pygame.Rect((0, 0), self._board.wanted_size(*(max(px(side), 1) for side in plan.board)))
        ways = {"gutter": self._in_gutter, "strip": self._in_strip, "band": self._in_band}
        ways.get(plan.shape, self._at_side)(room, board)

    def appearance(self) -> object:
        return self._case and self._case.copy()

    def draw(self, surface: pygame.Surface) -> None:
        if self._case:
            theme, px = self.look.theme, self.look.px
            rounded_box(surface, mix(theme.panel, theme.background, 0.4), self._case, px(24))
            rounded_box(surface, theme.edge, self._case, px(24), px(2))

    @property
    def _buttons_width(self) -> int:
        return self.look.px(_WORDED_BUTTONS if self._plan.worded else _BUTTONS)

    def _in_gutter(self, room: pygame.Rect, board: pygame.Rect) -> None:
        px = self.look.px
        row = px(self._plan.row)
        body = self._stack(room, board, px(min(self._plan.board[0], _ONE_ROW + 64)), row)
        self._case = case = body.inflate(2 * px(_RIM), 2 * px(_RIM))
        foot = body.move_to(h=row, bottom=body.bottom)
        self._buttons.place(foot.move_to(w=self._buttons_width, centerx=body.centerx))
        width = min(room.right - case.right - px(8), px(self.look.grown(_WIDEST_CARD)))
        gap = min(room.right - case.right - width, px(16))
        card = pygame.Rect(case.right + gap, case.y, width, room.bottom - case.y)
        if self._modes:  # Outside the case, so that the first finger moves no button.
            self._modes.place(foot.move_to(x=case.x - gap - width if self._left_handed else card.x, w=width))
        self._card.place(card.move_to(h=foot.y - px(8) - card.y) if self._modes else card)

    def _in_strip(self, room: pygame.Rect, board: pygame.Rect) -> None:
        px = self.look.px
        height = min(room.h - board.h - px(self._plan.bar + 16), px(self.look.grown(_AMPLE_STRIP)))
        body = self._stack(room, board, min(room.w, px(self.look.grown(1024))), height)
        self._encase(body)
        card = pygame.Rect(body.x, body.bottom - height, body.w - self._buttons_width - px(16), height)
        controls = card.move_to(w=self._buttons_width, right=body.right)
        if self._left_handed:
            controls.x, card.right = body.x, body.right
        self._card.place(card)
        self._buttons.place(row := controls.move_to(h=px(self._plan.row), bottom=controls.bottom))
        if self._modes:
            self._modes.place(controls.move_to(h=height - row.h - px(8)))

    def _in_band(self, room: pygame.Rect, board: pygame.Rect) -> None:
        px = self.look.px
        spare = px(self._plan.board[1]) - board.h - px(self.look.grown(_AMPLE_BAND - _BAND))
        width = max(board.w, min(room.w, px(self.look.grown(2 * _WORDED_BUTTONS))))
        column = room.move_to(w=width, centerx=room.centerx)
        self._status.place(column.move_to(h=px(self._plan.bar)).move(0, max(spare, 0) // 2))
        self._board.place(board.move_to(centerx=room.centerx, y=self._status.rect.bottom + px(8)))
        self._console(column, self._board.rect.bottom + px(8))
        if not self.look.compact:
            self._encase(self._status.rect.union(self._buttons.rect))

    def _at_side(self, room: pygame.Rect, board: pygame.Rect) -> None:
        plan, px, gap = self._plan, self.look.px, self.look.px(8)
        cornered, bar = plan.shape == "corner", px(plan.bar)
        width = max(board.w, px(_PLATE_IN_BAR) if plan.plate_in_bar else 0)
        widest = px(self.look.grown(_WIDEST_CORNER if cornered else _WIDEST_CARD))
        height = max(board.h + (bar + gap) * (not cornered), px(self.look.grown(_LEAST_SIDE_HEIGHT)))
        whole = room.move_to(w=min(room.w, width + gap + widest), h=min(room.h, height), center=room.center)
        main, side = whole.move_to(w=width), whole.move_to(w=whole.w - width - gap, right=whole.right)
        if self._left_handed:
            side.x, main.right = whole.x, whole.right
        self._status.place((side if cornered else main if plan.plate_in_bar else whole).move_to(h=bar))
        top = whole.y + bar + gap
        self._board.place(
            board.move_to(centerx=main.centerx, centery=(whole.bottom + (whole.y if cornered else top)) // 2)
        )
        self._console(side, whole.y if plan.plate_in_bar else top)
        self._encase(whole)

    def _encase(self, body: pygame.Rect) -> None:
        """Where there is room all round."""
        case = body.inflate(self.look.px(_RIM + 8), self.look.px(_RIM + 8))
        self._case = case if self.rect.contains(case) else None

    def _stack(self, room: pygame.Rect, board: pygame.Rect, least_width: int, foot: int) -> pygame.Rect:
        """The status bar over the board, in the middle of the room with `foot` beneath them."""
        bar, gap = self.look.px(self._plan.bar), self.look.px(8)
        body = pygame.Rect(0, 0, max(board.w, least_width), bar + board.h + foot + 2 * gap)
        body.center = room.center
        self._status.place(body.move_to(h=bar))
        self._board.place(board.move_to(centerx=body.centerx, y=body.y + bar + gap))
        return body

    def _console(self, column: pygame.Rect, top: int) -> None:
        """The controls at the foot of a column, and the card between them and `top`."""
        px = self.look.px
        height = max(px(self._plan.row), 0 if self._plan.one_row else self._buttons.height_for(column.w))
        foot = column.move_to(h=height, bottom=column.bottom)
        if self._plan.one_row:
            self._controls(foot)
        else:
            self._buttons.place(foot)
            if self._modes:
                height = max(px(self._plan.row), self._modes.height_for(column.w))
                self._modes.place(foot := column.move_to(h=height, bottom=foot.y - px(8)))
        self._card.place(column.move_to(y=top, h=max(foot.y - px(8) - top, 0)))

    def _controls(self, row: pygame.Rect) -> None:
        """The buttons, with room for the mode bar beside them and under the thumb."""
        px = self.look.px
        buttons = row.move_to(w=min(self._buttons_width, row.w // 2))
        modes = row.move_to(w=min(row.w - buttons.w - px(8), px(432)), right=row.right)
        if self._left_handed:
            modes.x, buttons.right = row.x, row.right
        if self._modes:
            self._modes.place(modes)
        self._buttons.place(buttons)
