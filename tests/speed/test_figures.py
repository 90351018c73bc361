"""The community's figures, against ms_toollib's."""

import json
import random
from importlib.util import find_spec

import pytest

from minewise.base.jobs import finish
from minewise.cli import main
from minewise.engine.grid import layout_from, uncovered
from minewise.engine.moves import Move
from minewise.engine.zini import zini_job
from minewise.session.figures import figures_of
from minewise.session.replay import Replay, TimedMove
from minewise.storage.formats import read_file, read_text
from minewise.storage.replays import dump_replay
from shared_data import DATA, needs_shared, read_jsonl

needs_library = pytest.mark.skipif(not find_spec("ms_toollib"), reason="ms_toollib has no wheel here")
LAYOUT = ("...*", "....", ".*..")
OLD = Replay(LAYOUT, (TimedMove(0, Move("reveal", 0, 0)), TimedMove(2000, Move("reveal", 2, 1))))


def numbers(layout):
    under, cols = uncovered(layout).decode(), len(layout[0])
    return [[-1 if c == "*" else int(c) for c in under[at : at + cols]] for at in range(0, len(under), cols)]


@needs_shared
@needs_library
@pytest.mark.parametrize("facts", read_jsonl("replays/statistics.jsonl"), ids=lambda facts: facts["file"])
def test_real_replays_have_the_communitys_figures(facts):
    replay = read_file(DATA / "replays" / facts["file"]).replay
    figures = figures_of(replay)
    found = {key: getattr(figures, key) for key in facts.keys() - {"file", "zini"}}
    found |= {"efficiency": round(figures.efficiency, 4), "zini": finish(zini_job(replay.layout))}
    assert facts | found == facts


@needs_library
def test_zini_is_the_librarys_on_random_boards():
    import ms_toollib

    rng = random.Random(1)
    for rows, cols, mines in [(16, 30, 99), (9, 9, 10), (16, 16, 40), (5, 7, 12), (2, 9, 1)] * 4:
        layout = layout_from(rng.sample(range(rows * cols), mines), rows, cols)
        assert finish(zini_job(layout)) == ms_toollib.cal_zini(numbers(layout))


@needs_library
@pytest.mark.parametrize("seed", range(40))
def test_clicks_are_counted_as_the_library_counts_them(seed):
    import ms_toollib

    rng, side = random.Random(seed), 7
    layout = layout_from(rng.sample(range(side * side), 9), side, side)
    safe = [(r, c) for r in range(side) for c in range(side) if layout[r][c] == "."]
    mines = [(r, c) for r in range(side) for c in range(side) if layout[r][c] == "*"]
    board, down, lines = ms_toollib.MinesweeperBoard(numbers(layout)), set(), []
    # Two buttons at random, on and off the board, and then a mine.
    script = [("l", safe[0])] * 2
    for button in rng.choices("lr", k=60):
        script.append((button, rng.choice(safe[:20] + [(side, side)] * 3)))
    script += [(b, (side, side)) for b in "lr" if sum(b == button for button, _ in script) % 2]
    script += [("l", mines[0])] * 2
    for button, (row, col) in script:
        code = button + ("r" if button in down else "c")
        down ^= {button}
        board.step(code, (row, col))
        lines.append(f"{len(lines)} {code} ({col * 16} {row * 16})\n")
    rows = "\n".join(layout).replace(".", "0")
    text = f"Width: {side}\nHeight: {side}\nMines: 9\nBoard:\n{rows}\n{''.join(lines)}"
    figures = figures_of(read_text(text, "made").replay)
    assert (figures.left, figures.right, figures.chords) == (board.left, board.right, board.double)


def test_a_loss_has_an_estimated_time():
    figures = figures_of(OLD)
    assert (figures.bbbv, figures.bbbv_done, figures.estimated_ms, figures.no_flag) == (3, 1, 6000, True)


def test_what_a_replay_never_held_is_unknown_and_not_zero(tmp_path, capsys):
    figures = figures_of(OLD)
    assert (figures.clicks, figures.wasted, figures.efficiency) == (None,) * 3
    (tmp_path / "old.json").write_text(dump_replay(OLD))
    assert main(["review", str(tmp_path / "old.json"), "--json"]) == 0
    unknown = dict.fromkeys(["left", "right", "chords", "efficiency"])
    assert json.loads(capsys.readouterr().out)["statistics"] == unknown | {
        "openings": 2,
        "islands": 1,
        "zini": 3,
    }
