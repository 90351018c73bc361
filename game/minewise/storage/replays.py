"""Our own replay file: JSON with the mines and the timed moves."""

import json

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.engine.game import Game
from minewise.engine.grid import whole_number
from minewise.engine.moves import Move
from minewise.session.replay import Replay, TimedMove
from minewise.storage.disk import check_format
from minewise.storage.journal import MALFORMED

FORMAT = 1
KIND = "minewise-replay"
MAX_REPLAY_BYTES = 4 * 1024 * 1024
MAX_MOVES = 100_000
MAX_MS = 2**40


def dump_replay(replay: Replay) -> str:
    moves = [[ms, *move] for ms, move in replay.moves]
    return (
        json.dumps(
            {"format": FORMAT, "kind": KIND, "layout": replay.layout, "moves": moves}, separators=(",", ":")
        )
        + "\n"
    )


def parse_replay(text: str, name: object) -> Replay:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(tr("{file}: line {line} is damaged", file=name, line=error.lineno)) from None
    except MALFORMED:
        document = None
    if (
        not isinstance(document, dict)
        or document.get("kind") != KIND
        or not isinstance(document.get("moves"), list)
    ):
        raise InputError(tr("{file}: this is not a Minewise replay", file=name))
    check_format(document.get("format"), FORMAT, name)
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
            if not game.play(timed.move):
                raise ValueError
            moves.append(timed)
    except MALFORMED:
        raise InputError(
            tr("{file}: move {number} cannot be played", file=name, number=len(moves) + 1)
        ) from None
    return Replay(tuple(document["layout"]), tuple(moves))
