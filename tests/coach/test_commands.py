import csv
import io
import json
import os
from argparse import Namespace
from pathlib import Path

import pytest

from coach.games import ONE_TWO_ONE, played, record
from minewise.base.errors import InputError
from minewise.career.standings import by_category, standing
from minewise.cli import main
from minewise.commands import review
from minewise.storage.disk import Disk
from minewise.storage.records import Records
from minewise.storage.replays import dump_replay
from shared_data import DATA, needs_shared, read_jsonl


def reviewed(capsys, path, as_json=False):
    assert review.run(Namespace(file=str(path), json=as_json)) == 0
    return capsys.readouterr().out


def listed(capsys, games, form=""):
    if games:
        Records(Disk(Path(os.environ["MINEWISE_HOME"]))).add(games)
    assert main(["records", *[f"--{form}"] * bool(form)]) == 0
    return capsys.readouterr().out


@pytest.fixture
def fatal_chord(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(dump_replay(played(ONE_TWO_ONE, "flag a1", "flag d1", "chord a2")))
    return path


def test_review_as_json(capsys, fatal_chord):
    found = json.loads(reviewed(capsys, fatal_chord, as_json=True))
    figures = [found[key] for key in ("rows", "cols", "mines", "bbbv", "won", "time_ms")]
    assert figures == [3, 5, 2, 4, False, 3000]
    assert [(mistake["move"], mistake["square"]) for mistake in found["mistakes"]] == [
        (1, [0, 0]),
        (3, [1, 0]),
    ]
    assert found["verdict"]["wrong_flag"] == {"move": 1, "time_ms": 1000, "square": [0, 0]}


def test_review_as_text(capsys, fatal_chord):
    lines = reviewed(capsys, fatal_chord).splitlines()
    assert lines[0] == "Lost in 3.000 s. Board 3x5/2, 3BV 1 of 4, moves 4."
    assert (
        lines[1] == "A mistake. This flag (a1, set at 0:01) was wrong, so the chord revealed this mine (b1)."
    )
    assert lines[3].split(maxsplit=2)[:2] == ["0:01", "Mistake"]
    assert lines[3].endswith("You flagged this square (a1), which the numbers proved safe.")


def test_a_board_without_moves_cannot_be_reviewed(capsys, tmp_path):
    (path := tmp_path / "board.txt").write_text("*..\n...\n")
    with pytest.raises(InputError, match=r"board\.txt: .*no moves"):
        reviewed(capsys, path)


@needs_shared
@pytest.mark.parametrize("real", read_jsonl("replays/expected.jsonl"), ids=lambda real: real["file"])
def test_other_programs_replays_are_reviewed(capsys, real):
    if not real["file"].endswith(".rawvf"):
        pytest.importorskip("ms_toollib")
    found = json.loads(reviewed(capsys, DATA / "replays" / real["file"], as_json=True))
    keys = "rows", "cols", "mines", "bbbv", "won", "time_ms"
    assert [found[key] for key in keys] == [real[key] for key in keys]


def test_no_records_is_no_error_and_writes_nothing(capsys):
    assert listed(capsys, []) == "No games yet.\n"
    assert json.loads(listed(capsys, [], "json"))["games"] == []
    assert listed(capsys, [], "csv").count("\n") == 1
    assert not os.path.exists(os.environ["MINEWISE_HOME"])


def test_records_as_json_and_text(capsys):
    games = [
        record(1),
        record(2, assisted=True, time_ms=5),
        record(3, "lost", level="5x7/3", verdict="bad_luck"),
    ]
    found = json.loads(listed(capsys, games, "json"))["games"]
    assert [(game["level"], game["won"], game["assisted"], game["time_ms"]) for game in found] == [
        ("beginner", True, False, 20_000),
        ("beginner", True, True, 5),
        ("5x7/3", False, False, 20_000),
    ]
    text = listed(capsys, [])
    assert "Played 2, won 2 (100%), 1 of them assisted" in text and "0 by mistake, 1 by bad luck" in text
    assert "20.000 s" in text and "0.005 s" not in text


def test_no_csv_cell_can_become_a_formula_or_lose_digits(capsys):
    words = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", '",=1', "a\n=1"]
    games = [record(n, "lost", verdict=word) for n, word in enumerate(words)]
    games += [record(10, number=-5), record(11, number=2**64 - 1), record(12, time_ms=0)]
    header, *rows = csv.reader(io.StringIO(listed(capsys, games, "csv")))
    assert len(rows) == len(games) and {len(row) for row in rows} == {len(header)}
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t\r\n"))]
    assert rows[-2][header.index("board")] == "#18446744073709551615"


def test_standings_keep_assisted_wins_apart_and_count_streaks():
    games = [
        record(1, time_ms=30_000),
        record(2, time_ms=1_000, assisted=True),
        record(3, time_ms=25_000),
        record(4, "left"),
        record(5, "lost", time_ms=10, verdict="poor_guess"),
        record(6, "lost", verdict="bad_luck"),
        record(7, time_ms=40_000),
        record(8, assisted=True, rescued=True),
    ]
    found = standing(games)
    assert (found.wins, found.assisted_wins, found.win_rate) == (5, 2, 5 / 8)
    assert (found.streak, found.best_streak, found.mistakes, found.bad_luck) == (1, 3, 1, 1)
    assert [game.time_ms for game in found.best_times] == [25_000, 30_000, 40_000]


def test_levels_logics_and_custom_sizes_are_kept_apart():
    categories = [
        ("beginner", "ordinary"),
        ("beginner", "hard"),
        ("expert", "no-guess"),
        ("2x2/1", "ordinary"),
    ]
    games = [record(n, level=level, logic=logic) for n, (level, logic) in enumerate(reversed(categories))]
    assert list(by_category(games)) == categories
