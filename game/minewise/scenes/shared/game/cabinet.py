"""Places a game's parts as its plan says, and draws the case around them."""

import pygame

from minewise.scenes.shared.board.plan import BAND, BUTTONS, ONE_ROW, PLATE_IN_BAR, RIM, Plan
from minewise.ui.board.view import BoardView
from minewise.ui.sprites import rounded_box
from minewise.ui.theme import mix
from minewise.ui.widgets import Widget
from minewise.ui.widgets.base import Child

_WIDEST_CARD, _WIDEST_CORNER, _WORDED_BUTTONS = 344, 520, 368
_AMPLE_STRIP, _AMPLE_BAND, _LEAST_SIDE_HEIGHT = 136, 256, 560


class Cabinet(Widget):
    def __init__(
        self,
        plan: Plan,
        status: Widget,
        board: BoardView,
        card: Widget,
        modes: Child,
        buttons: Widget,
        scores: Child,
        *,
        left_handed: bool,
    ) -> None:
        """Without `modes`, the card may use their room. Only a plan with gutters takes `scores`."""
        self.children = [child for child in (status, board, card, modes, buttons, scores) if child]
        self._plan, self._left_handed = plan, left_handed
        self._status, self._board, self._card = status, board, card
        self._modes, self._buttons, self._scores = modes, buttons, scores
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
        return self.look.px(_WORDED_BUTTONS if self._plan.worded else BUTTONS)

    def _in_gutter(self, room: pygame.Rect, board: pygame.Rect) -> None:
        px = self.look.px
        row = px(self._plan.row)
        body = self._stack(room, board, px(min(self._plan.board[0], ONE_ROW + 64)), row)
        self._case = case = body.inflate(2 * px(RIM), 2 * px(RIM))
        foot = body.move_to(h=row, bottom=body.bottom)
        self._buttons.place(foot.move_to(w=self._buttons_width, centerx=body.centerx))
        width = min(room.right - case.right - px(8), px(self.look.grown(_WIDEST_CARD)))
        gap = min(room.right - case.right - width, px(16))
        card = pygame.Rect(case.right + gap, case.y, width, room.bottom - case.y)
        if self._scores:
            self._scores.place(card.move_to(right=case.x - gap, h=self._scores.height_for(width)))
        # The mode bar goes outside the case, so that its appearing at the first touch moves no button.
        if self._modes:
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
        spare = px(self._plan.board[1]) - board.h - px(self.look.grown(_AMPLE_BAND - BAND))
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
        width = max(board.w, px(PLATE_IN_BAR) if plan.plate_in_bar else 0)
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
        """Put a case around the body, if there is room for one all round."""
        case = body.inflate(self.look.px(RIM + 8), self.look.px(RIM + 8))
        self._case = case if self.rect.contains(case) else None

    def _stack(self, room: pygame.Rect, board: pygame.Rect, least_width: int, foot: int) -> pygame.Rect:
        """Centre the status bar and the board, with `foot` pixels beneath. Return the area of all three."""
        bar, gap = self.look.px(self._plan.bar), self.look.px(8)
        body = pygame.Rect(0, 0, max(board.w, least_width), bar + board.h + foot + 2 * gap)
        body.center = room.center
        self._status.place(body.move_to(h=bar))
        self._board.place(board.move_to(centerx=body.centerx, y=body.y + bar + gap))
        return body

    def _console(self, column: pygame.Rect, top: int) -> None:
        """Put the controls at the foot of a column, and the card between them and `top`."""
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
        """Put the buttons in a row, leaving the mode bar the end that is under the thumb."""
        px = self.look.px
        buttons = row.move_to(w=min(self._buttons_width, row.w // 2))
        modes = row.move_to(w=min(row.w - buttons.w - px(8), px(432)), right=row.right)
        if self._left_handed:
            modes.x, buttons.right = row.x, row.right
        if self._modes:
            self._modes.place(modes)
        self._buttons.place(buttons)
