"""Writing RAWVF, with only the events that every other program reads."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from minewise.base.version import __version__
from minewise.engine.bbbv import bbbv
from minewise.engine.game import MINE, Game
from minewise.engine.grid import Square, around, mine_count
from minewise.engine.levels import LEVELS
from minewise.engine.moves import Kind, Move
from minewise.session.hand import PIXELS, MouseButton, Press, Spot
from minewise.session.replay import Replay
from minewise.storage.formats.imported import plain
from minewise.storage.formats.rawvf import FAIR_MODE, HAND_KEY

_CODES: dict[MouseButton, tuple[str, str]] = {
    "left": ("lc", "lr"),
    "right": ("rc", "rr"),
    "chord": ("mc", "mr"),
}
_KINDS: dict[MouseButton, Kind] = {"left": "reveal", "right": "flag", "chord": "chord"}


def write_rawvf(replay: Replay) -> str:
    layout, hand = replay.layout, replay.hand
    size = (len(layout), len(layout[0]), mine_count(layout))
    levels = (name for name, level in LEVELS.items() if (level.rows, level.cols, level.mines) == size)
    marks = any(move.kind == "cycle" for _, move in replay.moves)
    header = {
        "RawVF_Version": "Rev6",
        "Program": "Minewise",
        "Version": __version__,
        "Player": plain(replay.player),
        "Level": next(levels, "custom").title(),
        "Width": size[1],
        "Height": size[0],
        "Mines": size[2],
        "Marks": "On" if marks else "Off",
        "Time": f"{replay.time_ms / 1000:.3f}",
        "BBBV": bbbv(layout),
        "Mode": FAIR_MODE if replay.fair else "Classic",
        HAND_KEY: "None" if hand is None else "" if hand.track else "Clicks",
    }
    lines = [f"{key}: {value}" for key, value in header.items() if value != ""]
    lines += ["Board:", *(row.replace(".", "0") for row in layout), "Events:"]
    return "\n".join([*lines, *_opening(replay), *_events(replay, marks)]) + "\n"


def _opening(replay: Replay) -> Iterator[str]:
    if replay.opened:
        for row, cells in enumerate(replay.opened, 1):
            for col, cell in enumerate(cells, 1):
                if cell not in ".?":
                    yield f"{'flag' if cell == 'F' else 'number' + cell} {col} {row}"
        yield "0.000 start"


def _events(replay: Replay, marks: bool) -> Iterator[str]:
    track = deque(replay.hand.track if replay.hand else ())
    beside = Spot(0, len(replay.layout[0]) * PIXELS, len(replay.layout) * PIXELS)
    spot = beside
    for ms, button, square in _clicks(replay, marks):
        while track and (track[0].ms < ms or (track[0].ms == ms and square not in (None, spot.square))):
            spot = track.popleft()
            yield _line("mv", spot)
        place = spot if spot.square == square else _middle(square) if square else beside
        yield from (_line(code, place._replace(ms=ms)) for code in _CODES[button])


def _middle(square: Square) -> Spot:
    return Spot(0, square[1] * PIXELS + PIXELS // 2, square[0] * PIXELS + PIXELS // 2)


def _line(code: str, spot: Spot) -> str:
    row, col = spot.square
    return f"{spot.ms / 1000:.3f} {code} {col + 1} {row + 1} ({spot.x} {spot.y})"


def _clicks(replay: Replay, marks: bool) -> Iterator[tuple[int, MouseButton, Square | None]]:
    game, moves = replay.start(), (move for _, move in replay.moves)
    for press in replay.presses:
        made = list(islice(moves, press.moves))
        if len(made) == 1 and press.square == made[0].square:
            yield from ((press.ms, press.button, square) for square in _play(game, made[0], marks))
        elif made and all(move.kind == "flag" for move in made):  # Other programs have no Quick Flags.
            yield from ((press.ms, "right", square) for move in made for square in _play(game, move, marks))
        elif made or _is_idle(game, press):
            for move in made:
                game.play(move)
            yield press.ms, press.button, press.square


def _is_idle(game: Game, press: Press) -> bool:
    """Whether a click that did nothing here does nothing elsewhere too."""
    if press.square is None:
        return True
    shown = game.at(press.square)
    if press.button == "right":
        return shown.isdigit()
    if press.button == "chord" and shown == "0":
        return not any(game.at(other) in ".?" for other in around(press.square, game.rows, game.cols))
    return not game.targets(Move(_KINDS[press.button], *press.square))


def _play(game: Game, move: Move, marks: bool) -> Iterator[Square]:
    """Make a move, and give the squares that another program needs clicked for it."""
    if move.kind == "sweep":
        # Other programs have no Open Remaining, so it becomes reveals, with any mine last.
        for index in sorted(game.targets(move), key=lambda index: game.under[index] == MINE):
            if game.play(Move("reveal", *divmod(index, game.cols))):
                yield divmod(index, game.cols)
        return
    # Other programs cannot switch Marks in mid-game, so with it on a flag lifts via the question mark.
    if marks and move.kind == "flag" and game.at(move.square) != ".":
        yield move.square
    game.play(move)
    yield move.square
