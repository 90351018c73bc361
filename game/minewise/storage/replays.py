"""Our own replay file: JSON with the mines, the timed moves and the hand."""

import base64
import json
import zlib
from collections.abc import Sequence
from itertools import pairwise

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.engine.game import Game
from minewise.engine.grid import index_of, whole_number
from minewise.engine.moves import Move
from minewise.session.hand import BUTTONS, Hand, Press, Spot, differences, spots_from
from minewise.session.replay import Replay, TimedMove
from minewise.storage.codec import MALFORMED
from minewise.storage.versions import Format

FORMAT = Format("minewise-replay")  # `hand` and `fair` are optional keys, which earlier releases pass over.
MAX_REPLAY_BYTES = 4 * 1024 * 1024
MAX_MOVES = 100_000
MAX_MS = 2**40
MOST_SPOTS = 2200  # This many spots take about 8 KB, and a longer track is thinned.
_MAX_HAND_BYTES = 3 * 1024 * 1024


def dump_replay(replay: Replay) -> str:
    moves = [[ms, *move] for ms, move in replay.moves]
    document = {**FORMAT.header, "layout": replay.layout, "moves": moves}
    if replay.fair:
        document["fair"] = True
    if replay.hand:
        document["hand"] = _pack(replay.hand)
    return json.dumps(document, separators=(",", ":")) + "\n"


def parse_replay(text: str | bytes, name: object) -> Replay:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(tr("{file}: line {line} is damaged", file=name, line=error.lineno)) from None
    except MALFORMED:
        document = None
    if (
        not isinstance(document, dict)
        or document.get("kind") != FORMAT.kind
        or not isinstance(document.get("moves"), list)
    ):
        raise InputError(tr("{file}: this is not a Minewise replay", file=name))
    FORMAT.check(document.get("format"), name)
    if len(document["moves"]) > MAX_MOVES:
        raise InputError(tr("{file}: more than the limit of {limit} moves", file=name, limit=MAX_MOVES))
    try:
        game = Game.from_layout(document.get("layout", []))
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None
    moves: list[TimedMove] = []
    try:
        for ms, *parts in document["moves"]:
            timed = TimedMove(whole_number(ms, "time", moves[-1].ms if moves else 0, MAX_MS), Move(*parts))
            if timed.move.kind == "quick" or not game.play(timed.move):
                raise ValueError
            moves.append(timed)
    except MALFORMED:
        raise InputError(
            tr("{file}: move {number} cannot be played", file=name, number=len(moves) + 1)
        ) from None
    try:
        hand = _unpack(document["hand"], game, moves) if "hand" in document else None
    except (*MALFORMED, zlib.error):
        raise InputError(tr("{file}: its record of the clicks is damaged", file=name)) from None
    return Replay(tuple(document["layout"]), tuple(moves), hand=hand, fair=document.get("fair") is True)


def _pack(hand: Hand) -> str:
    times = pairwise([0, *(press.ms for press in hand.presses)])
    presses = [
        [ms - last, BUTTONS.index(press.button), press.moves, *(press.square or ())]
        for (last, ms), press in zip(times, hand.presses, strict=True)
    ]
    text = json.dumps([presses, differences(_thinned(hand.track))], separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()


def _unpack(packed: str, game: Game, moves: Sequence[TimedMove]) -> Hand:
    inflater = zlib.decompressobj()
    rows, track = json.loads(inflater.decompress(base64.b64decode(packed, validate=True), _MAX_HAND_BYTES))
    presses, ms = [], 0
    for gap, button, made, *place in rows:
        ms += whole_number(gap, "time", 0, MAX_MS)
        square = divmod(index_of(place, game.rows, game.cols), game.cols) if place or made else None
        button = BUTTONS[whole_number(button, "button", 0, len(BUTTONS) - 1)]
        presses.append(Press(ms, button, square, whole_number(made, "moves", 0, 8)))
    times = [press.ms for press in presses for _ in range(press.moves)]
    if not inflater.eof or times != [move.ms for move in moves] or (presses and not presses[-1].moves):
        raise ValueError
    return Hand(tuple(presses), tuple(spots_from(track, game.rows, game.cols)))


def _thinned(track: Sequence[Spot]) -> Sequence[Spot]:
    """Drop the smallest movements first, so that the path keeps its shape and nearly all its length."""
    least = 2
    while len(track) > MOST_SPOTS:
        kept = [track[0]]
        for spot in track:
            if abs(spot.x - kept[-1].x) + abs(spot.y - kept[-1].y) >= least:
                kept.append(spot)
        track, least = kept, least + least // 2
    return track
