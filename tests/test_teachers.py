"""A class's hand-ins, as they really arrive."""

import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

from autopilot import Autopilot
from minewise.career.hand_ins import read_report
from minewise.cli import main

SAMPLES = Path(__file__).parent / "samples"
LESSON = (SAMPLES / "format-2" / "data" / "lessons" / "corner.toml").read_text(encoding="utf-8")


def progress(capsys, *words):
    status = main(["progress", *map(str, words)])
    printed, complaint = capsys.readouterr()
    return status, printed.removeprefix("\ufeff"), complaint


def rows(capsys, *paths):
    status, printed, complaint = progress(capsys, *paths, "--csv")
    assert (status, complaint) == (0, "")
    return list(csv.DictReader(io.StringIO(printed)))


def save_report(game, name=None):
    before = set(game.host.download_folder().glob("*"))
    game.go("players")
    game.press("report")
    if name:
        game.type(name)
        game.keys("return")
    (path,) = set(game.host.download_folder().glob("*")) - before
    return path


@pytest.fixture
def pupil(tmp_path):
    """A pupil on a tablet of their own, who has finished some lessons."""
    tablets = []

    def start(*lessons, added=()):
        if tablets:
            tablets[-1].close()
        home = tmp_path / f"tablet-{len(tablets)}" / "home"
        (home / "lessons").mkdir(parents=True)
        for lesson in added:
            text = LESSON.replace('"corner"', f'"{lesson}"')
            (home / "lessons" / f"{lesson}.toml").write_text(text, encoding="utf-8")
        tablets.append(game := Autopilot(home))
        for lesson in lessons:
            game.services.progress.add("lesson", lesson=lesson, stars=3)
        return game

    yield start
    tablets[-1].close()


def test_a_report_asks_for_a_name_once(pupil):
    game = pupil("flags")
    assert (
        json.loads(save_report(game, "Ana").read_text())["name"]
        == "Ana"
        == game.services.players.current.name
    )
    assert json.loads(save_report(game).read_text())["name"] == "Ana"


def test_subfolders_zips_and_pasted_reports_are_all_read(pupil, tmp_path, capsys):
    text, folder = save_report(pupil("flags"), "Ana").read_text(), tmp_path / "class"
    (folder / "Ana" / "week 1").mkdir(parents=True)
    (folder / "Ana" / "week 1" / "report.json").write_text(text)
    (folder / "Ana" / "Thumbs.db").write_bytes(b"\0\1")
    (folder / "ben.md").write_text(
        f"Here it is:\n```json\n{text.replace('Ana', 'Ben')}```\n", encoding="utf-16"
    )
    with zipfile.ZipFile(inner := io.BytesIO(), "w") as zipped:
        zipped.writestr("report.json", text.replace("Ana", "Dan"))
    with zipfile.ZipFile(folder / "all.zip", "w") as zipped:
        zipped.writestr("Cy/report.json", text.replace("Ana", "Cy"))
        zipped.writestr("__MACOSX/Cy/._report.json", b"\0")
        zipped.writestr("Dan.zip", inner.getvalue())
    assert [row["name"] for row in rows(capsys, folder)] == ["Ana", "Ben", "Cy", "Dan"]

    (folder / "cut.zip").write_bytes((folder / "all.zip").read_bytes()[:200])
    (folder / "two.txt").write_text(text + text)
    status, printed, complaint = progress(capsys, folder)
    assert status == 1 and "Dan" in printed
    assert "cut.zip: this zip is damaged" in complaint and "two.txt: this holds more than one" in complaint


def test_of_one_pupils_reports_the_newest_is_shown_and_a_namesake_keeps_a_row(pupil, capsys):
    game = pupil("flags")
    first = save_report(game, "Ana")
    game.wait(3 * 86_400)
    game.services.progress.add("lesson", lesson="chords", stars=2)
    second = save_report(game)
    (row,) = rows(capsys, second, first)
    assert (row["stars"], row["file"]) == ("5", str(second)) and row["date"] in second.name
    assert json.loads(progress(capsys, first, second, "--json")[1])["players"][0]["date"] == row["date"]
    namesake = save_report(pupil("flags"), "Ana")
    assert [row["stars"] for row in rows(capsys, first, second, namesake)] == ["5", "3"]


def test_old_reports_are_dated_by_their_names_and_nameless_ones_are_not_merged(tmp_path, capsys):
    text = (SAMPLES / "format-2" / "report.json").read_text()
    for place, (day, name) in enumerate([(27, "Ana"), (26, "ana"), (26, "Player 1"), (27, "Player 1")]):
        document = json.loads(text) | {"name": name}
        (tmp_path / f"minewise-report-2026-12-{day}-{place}.json").write_text(json.dumps(document))
    found = [(row["name"], row["date"][-2:]) for row in rows(capsys, tmp_path)]
    assert found == [("Ana", "27"), ("Player 1", "26"), ("Player 1", "27")]


def test_every_added_lesson_has_a_column_in_natural_order_and_tests_are_no_lessons(
    pupil, capsys, monkeypatch
):
    weeks = [f"week-{number}" for number in (1, 2, 3, 4, 5, 6, 10)]
    game = pupil("own/week-2", "flags", "one-number-test", added=weeks)
    game.services.progress.add("game-skills", level="beginner", logic="ordinary", outcome="won")
    report = save_report(game, "Ana")
    monkeypatch.setenv("MINEWISE_HOME", str(game.home))
    for files in ([report], []):
        head, line = progress(capsys, *files)[1].splitlines()
        assert [word for word in head.split() if word.startswith("week")] == weeks
        assert line.split()[:12] == ["Ana", "2", "9", "1", "-", "***", *"-----", "Scout"]


def test_no_report_is_saved_from_a_newer_versions_progress(launch, home):
    home.mkdir()
    (home / "progress.jsonl").write_text('{"format": 99, "kind": "minewise-progress"}\n')
    game = launch()
    game.go("players")
    game.press("report")
    assert "No report was saved" in game.text() and "newer Minewise" in game.text()
    assert not list(game.host.download_folder().glob("*"))


def test_the_frozen_dated_report_is_still_read():
    report = read_report(SAMPLES / "dated-report.json", "")
    assert (report.date, report.rank, report.unfinished) == ("2026-12-31T09:30:00", "scout", ["week-2"])
