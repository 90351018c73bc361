"""Where a session's parts go, for its board and the window."""

from typing import NamedTuple

from minewise.scenes.shared.board_scene import BoardScene
from minewise.ui.board import bezel
from minewise.ui.board.camera import LEAST_FOR_FINGER

_COMFORTABLE = 24  # A square that a mouse hits with ease.
_WORTH_THE_WIDTH = 1.15
_BAND_LEAST, _BAND_MOST = 208, 232
_UPRIGHT_BARS = 352  # The height of all but the squares and the band, in a large upright window.


class Arrangement(NamedTuple):
    stacked: bool = False  # The coach's words go under the board, and not beside it.
    band: int = 0  # The height that is kept free for them there, so that the board never shifts.
    offer_turn: bool = False


def arrange(scene: BoardScene) -> Arrangement:
    services, board, small = scene.services, scene.board, scene.margin < 16
    across, down = (board.game.rows, board.game.cols) if board.turned else (board.game.cols, board.game.rows)
    width, height = (side - 2 * (scene.margin + bezel.WIDTH) for side in (services.width, services.height))
    wanted = LEAST_FOR_FINGER if services.inputs.touched else _COMFORTABLE
    if not services.portrait:
        height -= 112 if small else 148
        beside = min((width - scene.coach_width - scene.margin) / across, height / down)
        under = min(width / across, (height - 32) / down)
        return Arrangement(stacked=beside < wanted and under > beside * _WORTH_THE_WIDTH)
    square = LEAST_FOR_FINGER if services.inputs.touched else min(LEAST_FOR_FINGER, width // across)
    spare = int((services.height - _UPRIGHT_BARS - down * square) / services.look.text_scale)
    band = 0 if small or spare < _BAND_LEAST else min(spare, _BAND_MOST)
    return Arrangement(True, band, board.crosswise and width < board.game.cols * wanted)
