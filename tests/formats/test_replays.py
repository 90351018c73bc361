"""Replays from other programs, and the RAWVF that we write."""

import os
import random
from dataclasses import replace
from importlib.util import find_spec
from itertools import pairwise
from math import dist

import pytest

from formats.samples import LAYOUT, random_replay, read_saved, refusal
from minewise import bbbv
from minewise.engine.moves import Move
from minewise.session.replay import Replay, TimedMove
from minewise.storage.formats import binary, read_file, read_text, write_rawvf
from minewise.storage.replays import dump_replay
from shared_data import DATA, needs_shared, read_jsonl

needs_library = pytest.mark.skipif(not find_spec("ms_toollib"), reason="ms_toollib has no wheel here")
SAMPLES = [
    pytest.param(facts, id=facts["file"], marks=[] if facts["file"].endswith("rawvf") else needs_library)
    for facts in read_jsonl("replays/expected.jsonl")
]
HEAD = "Width: 4\nHeight: 3\nMines: 2\nBoard:\n000*\n0000\n0*00\n"
RMV_START = b"*rmv\x00\x01\x00\x00"


def rawvf(events, header=""):
    """Events such as "lc:a1 lr:a1", a second apart."""
    lines = []
    for second, event in enumerate(events.split()):
        code, _, square = event.partition(":")
        place = f" ({(ord(square[0]) - ord('a')) * 16 + 3} {int(square[1:]) * 16 - 3})" if square else ""
        lines.append(f"{second}.00 {code}{place}\n")
    return header + HEAD + "".join(lines)


def moves_of(text):
    moves = read_text(text, "pasted").replay.moves
    return " ".join(f"{kind}:{'abcd'[col]}{row + 1}" for _, (kind, row, col) in moves)


@needs_shared
@pytest.mark.parametrize("facts", SAMPLES)
def test_real_replays_match_their_figures_and_read_back(facts):
    replay = read_file(DATA / "replays" / facts["file"]).replay
    game = replay.played()
    found = {"rows": game.rows, "cols": game.cols, "mines": game.mines, "bbbv": bbbv(replay.layout)}
    assert facts | found | {"won": game.status == "won", "time_ms": replay.time_ms} == facts
    assert game.finished
    back = read_text(write_rawvf(replay), "written").replay
    assert (back.layout, back.moves, back.hand.presses) == (replay.layout, replay.moves, replay.hand.presses)
    after, before = (sum(dist(a[1:], b[1:]) for a, b in pairwise(at.hand.track)) for at in (back, replay))
    assert after == pytest.approx(before, rel=0.005)
    kept = read_text(dump_replay(replay), "kept").replay
    assert kept.hand.presses == replay.hand.presses
    assert set(kept.hand.track) <= set(replay.hand.track)
    assert len(kept.hand.track) >= min(len(replay.hand.track), 1100)
    assert len(dump_replay(replay)) < 20_000


@needs_shared
@pytest.mark.parametrize("facts", SAMPLES)
def test_a_cut_replay_is_refused_and_leaves_nothing_behind(tmp_path, monkeypatch, facts):
    monkeypatch.chdir(tmp_path)
    data = (DATA / "replays" / facts["file"]).read_bytes()
    for size in (60, len(data) // 2):
        assert "cut short" in refusal(tmp_path, facts["file"], data[:size])
    assert os.listdir(tmp_path) == [facts["file"]]


@needs_shared
@pytest.mark.parametrize("facts", SAMPLES)
def test_a_mislabelled_replay_is_told_its_right_ending(tmp_path, facts):
    data = (DATA / "replays" / facts["file"]).read_bytes()
    right = "." + facts["file"].partition(".")[2]
    for wrong in {".avf", ".rmv", ".evf", ".mvf", ".rawvf", ".mbf", ".mine"} - {right}:
        assert f"should end in {right}, not {wrong}" in refusal(tmp_path, f"game{wrong}", data)


@needs_library
@pytest.mark.parametrize("kind", ["avf", "rmv", "evf", "mvf"])
def test_noise_that_aborts_the_library_does_not_abort_us(tmp_path, kind):
    assert kind.upper() in refusal(tmp_path, f"game.{kind}", random.Random(1).randbytes(300))


def test_without_the_library_the_message_names_it(tmp_path, monkeypatch):
    (tmp_path / "ms_toollib.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "need the ms_toollib package" in refusal(tmp_path, "game.rmv", RMV_START)


def test_a_library_that_hangs_is_stopped(tmp_path, monkeypatch):
    (tmp_path / "ms_toollib.py").write_text("import time\ntime.sleep(600)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(binary, "TIMEOUT_SECONDS", 0)
    assert "could not be read within" in refusal(tmp_path, "game.rmv", RMV_START)


OPEN = "lc:c2 lr:c2 rc:d1 rr:d1 rc:b3 rr:b3 "
OPENED = "reveal:c2 flag:d1 flag:b3"


@pytest.mark.parametrize(
    ("events", "moves"),
    [
        ("lc:a1 lr:c2", "reveal:c2"),
        ("lc:a1 lr:z9 lc:c2 lr:c2", "reveal:c2"),
        (OPEN + "lc:c2 lr:c2", OPENED),
        (OPEN + "lc:c2 rc:c2 lr:c2 rr:c2", OPENED + " chord:c2"),
        (OPEN + "mc:c2 mr:c2", OPENED + " chord:c2"),
        (OPEN + "sc:c2 lr:c2", OPENED + " chord:c2"),
        (OPEN + "lc:a3 rc:a3 rr:a3 lr:a3", OPENED),
        ("lc:c2 lr:c2 rc:d1 rr:d1 rc:b3 lc:c2 lr:c2 rr:c2", OPENED + " chord:c2"),
        ("rc:b1 rr:b1 lc:a1 lr:a1 rc:b1 rr:b1 mc:a1 mr:a1", "flag:b1 reveal:a1 flag:b1 reveal:b1"),
        ("mt rc:d1 rr:d1 rc:d1 rr:d1", "cycle:d1 cycle:d1"),
        ("lc:d1 lr:d1 lc:a1 lr:a1", "reveal:d1"),
    ],
    ids=[
        "reveal on release",
        "slide off the board",
        "left click on a number",
        "both buttons",
        "middle button",
        "shift click",
        "a spent left button",
        "the 1.5 click",
        "chord on a zero",
        "marks",
        "nothing after the end",
    ],
)
def test_mouse_events_become_moves(events, moves):
    assert moves_of(rawvf(events)) == moves


def test_time_runs_from_the_first_reveal():
    replay = read_text(rawvf("rc:d1 rr:d1 lc:c2 lr:c2 lc:b3 lr:b3"), "pasted").replay
    assert [ms for ms, _ in replay.moves] == [0, 0, 2000]


def test_square_size_negative_times_and_keys_in_any_case():
    text = f"SQUARESIZE : 30\n{HEAD.lower()}-0.5 lc 9 9 (-4 40)\nnumber1 1 1\n0,25 lr 9 9 (65 40)\n"
    assert moves_of(text) == "reveal:c2"


def test_a_players_name_cannot_steer_a_terminal():
    text = rawvf("lc:c2 lr:c2", "Player: <b>Ana\x1b[2J\u202e {x}\n")
    assert read_text(text, "pasted").replay.player == "<b>Ana [2J {x}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rawvf("lc:c2 lr:c2", "Mode: Cheat\n"), "cheat mode"),
        (rawvf("lc:c2 lr:c2", "Level: Marathon\n"), "marathons"),
        (rawvf("lc:c2 lr:c2", "Time: 30.0\n"), "cut short"),
        (rawvf("lc:c2 lr:c2 lc:a1")[:-4], "cut short"),
        (rawvf("lc:c2 lr:c2 mv:b2"), "cut short"),
        (rawvf("lc:c2 lr:c2").replace("Mines: 2", "Mines: 3"), "states 3 mines, but the board has 2"),
        (rawvf("lc:c2 lr:c2").replace("Height: 3\n", ""), "“Height:”"),
        (rawvf("lc:c2 lr:c2", "SquareSize: 0\n"), "“SquareSize:”"),
        (HEAD[:-3], "row 3 of the board"),
        (HEAD + "0 lc (1 1)\n" * 100_001, "limit of 100000 button events"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_rawvf(tmp_path, text, cause):
    assert cause in refusal(tmp_path, "game.rawvf", text)


@pytest.mark.parametrize("seed", range(60))
def test_our_games_read_back_the_same(tmp_path, seed):
    replay = random_replay(random.Random(seed))
    assert read_saved(tmp_path, "game.json", dump_replay(replay)).replay == replay
    named = replace(replay, player="Zoë: 双")
    written = write_rawvf(named)
    back = read_saved(tmp_path, "game.rawvf", written).replay
    assert (back.player, back.time_ms, back.hand) == (named.player, named.time_ms, None)
    assert back.played().position() == replay.played().position()
    assert " mt" not in written, "other programs reject the line that switches Marks"


@pytest.mark.parametrize("marking", ["flag", "cycle"])
@pytest.mark.parametrize("seed", range(10))
def test_with_marks_never_switched_the_moves_read_back_the_same(seed, marking):
    replay = random_replay(random.Random(seed), ("reveal", "reveal", marking, "chord"))
    assert read_text(write_rawvf(replay), "written").replay == replay


@pytest.mark.parametrize(("flag", "status"), [((2, 1), "won"), ((2, 0), "lost")])
def test_open_remaining_is_written_as_reveals(flag, status):
    moves = [Move("reveal", 0, 0), Move("flag", 0, 3), Move("flag", *flag), Move("sweep", 0, 0)]
    replay = Replay(LAYOUT, tuple(TimedMove(n * 100, move) for n, move in enumerate(moves)))
    back = read_text(write_rawvf(replay), "written").replay
    assert (back.played().status, back.time_ms) == (status, 300)
    assert back.played().position() == replay.played().position()


def test_with_super_click_a_left_click_on_a_number_chords():
    assert moves_of(rawvf(OPEN + "lc:c2 lr:c2", "SuperClick: On\n")) == OPENED + " chord:c2"
    assert moves_of(rawvf(OPEN + "lc:c2 lr:c2", "SuperClick: Off\n")) == OPENED


GIVEN_UP = rawvf("lc:c2 lr:c2 defeat")
LOST = rawvf("lc:c2 lr:c2 lc:d1 lr:d1")
WON = rawvf("lc:a1 lr:a1 lc:a3 lr:a3 lc:d2 lr:d2 lc:d3 lr:d3", "Player: Second\n")


@pytest.mark.parametrize("between", ["", "\n", "Description: again\n", "Description:\nany words\n"])
@pytest.mark.parametrize(
    ("games", "taken", "note"),
    [
        ((GIVEN_UP, WON), 1, "This is game 2, the first that was won."),
        ((WON, LOST, WON), 0, "holds 3 games. This is game 1"),
        ((GIVEN_UP, LOST), 1, "none was won. This is game 2."),
        ((GIVEN_UP, WON[:50]), 0, "Left out: game 2, from line"),
    ],
    ids=["given up, won", "three", "none won", "second cut"],
)
def test_of_several_games_one_is_taken_whole_and_named(games, taken, note, between):
    found = read_text(between.join(games), "pasted")
    assert found.replay == read_text(games[taken], "pasted").replay
    assert note in " ".join(found.notes)


BEGUN_OPEN = (
    HEAD + "Events:\n-0.001\nnumber2 3 2\nflag 4 1\n0.000 start\n1.5 lc (3 3)\n1.5 lr (3 3)\nnumber0 1 1\n"
)


def test_board_events_before_the_start_open_squares():
    found = read_text(BEGUN_OPEN, "pasted")
    assert found.replay.start().position() == ["...F", "..2.", "...."]
    assert found.replay.time_ms == 1500
    assert "already open" in found.notes[0]
    assert read_text(write_rawvf(found.replay), "written").replay == found.replay


@pytest.mark.parametrize("event", ["number1 3 2", "number0 4 1", "number2 9 2"])
def test_a_board_event_that_does_not_fit_is_refused_with_its_line(tmp_path, event):
    assert "line 10 does not fit" in refusal(tmp_path, "a.rawvf", BEGUN_OPEN.replace("number2 3 2", event))


@needs_shared
@pytest.mark.parametrize(("name", "ms"), [("left-chord", 2500), ("two-games", 2000), ("begun-open", 3000)])
def test_other_programs_dialects_are_won_in_their_time(name, ms):
    replay = read_file(DATA / "inputs" / f"{name}.rawvf").replay
    assert (replay.played().status, replay.time_ms) == ("won", ms)


@pytest.mark.parametrize("hand", ['"AAAA"', "7", '"eJyLjo7ViY6NBQAIOAJVAA"', '"eJyLjo7ViY6NBQAIOAJV"'])
def test_a_damaged_hand_is_refused(tmp_path, hand):
    text = dump_replay(random_replay(random.Random(1))).replace("}", f',"hand":{hand}}}')
    assert "record of the clicks is damaged" in refusal(tmp_path, "game.json", text)


def shared_replay(name):
    return bytearray((DATA / "replays" / name).read_bytes())


def as_evf_4(tmp_path, mode=0):
    """The library can write the newest version of the shared EVF 3 replay."""
    import ms_toollib

    data = shared_replay("expert.evf")
    data[9] = mode
    (tmp_path / "three.evf").write_bytes(data)
    video = ms_toollib.EvfVideo(str(tmp_path / "three.evf"))
    video.parse()
    video.analyse()
    video.generate_evf_v4_raw_data()
    return bytes(video.raw_data)


def evf_set(*games):
    return b"\0\0\0" + b"".join(b"game\0" + len(game).to_bytes(4) + game for game in games)


@needs_shared
@needs_library
def test_a_binary_replay_in_cheat_mode_is_refused(tmp_path):
    cheated = as_evf_4(tmp_path, mode=2)
    for name, data in (("a.evf", cheated), ("a.evfs", evf_set(cheated))):
        assert "cheat mode" in refusal(tmp_path, name, data)


@needs_shared
@needs_library
def test_evf_4_and_sets_of_it_are_known_by_their_content(tmp_path):
    honest, cheated = as_evf_4(tmp_path), as_evf_4(tmp_path, mode=2)
    moves = read_file(DATA / "replays" / "expert.evf").replay.moves
    assert read_saved(tmp_path, "game.bin", honest).replay.moves == moves
    assert "should end in .evf," in refusal(tmp_path, "game.avf", honest)
    for name in ("set.evfs", "set.bin"):
        found = read_saved(tmp_path, name, evf_set(cheated, honest))
        assert found.replay.moves == moves and "2 games. This is game 2" in found.notes[0]
    assert "cut short" in refusal(tmp_path, "cut.evfs", evf_set(honest)[:900])


@needs_shared
@needs_library
def test_a_shift_click_in_an_avf_is_a_chord(tmp_path):
    """Shift changes nothing about a click that chords anyway, but the first click then reveals nothing."""
    data = shared_replay("expert.avf")
    plain = read_saved(tmp_path, "plain.avf", data).replay
    first = data.index(b"\3\0\1", data.index(b"]", data.index(b"[2|")))
    right, changed = False, 0
    for start in range(first, len(data) - 400, 8):
        right = {9: True, 17: False, 145: False}.get(data[start], right)
        if right and data[start] == 3:
            data[start], changed = 11, changed + 1
    assert changed and read_saved(tmp_path, "shift.avf", data).replay.moves == plain.moves
    data[first] = 11
    assert read_saved(tmp_path, "first.avf", data).replay.moves[0] != plain.moves[0]


@pytest.mark.parametrize(
    "kind, words", [("report", "minewise progress FILE"), ("ongoing", "export the player")]
)
def test_another_of_our_files_is_told_what_it_is(tmp_path, kind, words):
    assert words in refusal(tmp_path, "a.json", f'{{\n "format": 1,\n "kind": "minewise-{kind}"}}')
