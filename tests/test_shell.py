"""Commands in a shell that expands no wildcards and re-encodes what it redirects, as Windows's do."""

import json

import pytest
from wcwidth import wcswidth

from coach.games import record
from lesson_kit import WALL, lesson_text
from minewise.cli import main
from minewise.commands import shell
from minewise.storage.store import Store
from playing import begin

NAMES = ["Zoë", "李明", "👩‍🚀 Ana", "007"]


@pytest.fixture
def reports(tmp_path):
    (folder := tmp_path / "class [a]").mkdir()
    for number, name in enumerate(NAMES):
        report = {"kind": "minewise-report", "format": 1, "name": name, "stars": {}, "tests_passed": []}
        (folder / f"{number}.json").write_text(json.dumps(report | {"weakest": None, "next": "Go on."}))
    return folder


@pytest.mark.parametrize("form", [[], ["--csv"], ["--json"]])
@pytest.mark.parametrize("command", ["progress", "records"])
def test_the_output_file_holds_what_would_be_printed(launch, reports, tmp_path, capsys, command, form):
    game = begin(launch())
    game.clear_board()
    game.close()
    words = [command, *[str(reports)] * (command == "progress"), *form]
    assert main(words) == 0
    printed = capsys.readouterr().out.removeprefix("\ufeff")
    assert main([*words, "--output", str(tmp_path / "out")]) == 0
    assert (tmp_path / "out").read_text(encoding="utf-8-sig") == printed and len(printed) > 50
    assert capsys.readouterr().out.removeprefix("\ufeff") == ""


def test_output_loses_neither_a_report_nor_an_earlier_table(reports, capsys):
    report, table = reports / "0.json", reports / "table.csv"
    before = report.read_bytes()
    assert main(["progress", str(reports), "--output", str(report)]) == 1
    assert "would write over this report" in capsys.readouterr().err and report.read_bytes() == before
    for _ in range(2):
        assert main(["progress", str(reports), "--csv", "--output", str(table)]) == 0
    assert main(["progress", "mistyped", "--csv", "--output", str(table)]) == 1
    assert "李明" in table.read_text(encoding="utf-8")


def test_an_output_that_cannot_be_written_is_named(tmp_path, capsys):
    assert main(["records", "--output", str(output := tmp_path / "nowhere" / "out.csv")]) == 1
    assert f"{output}: this file cannot be written" in capsys.readouterr().err


def test_wildcards_are_expanded_where_the_shell_leaves_them(reports, monkeypatch, capsys):
    monkeypatch.setattr(shell, "_SHELL_EXPANDS_WILDCARDS", False)
    for name in "ba":
        (reports / f"{name}.toml").write_text(lesson_text(WALL, "reveal = 'c2'"))
    assert main(["check", str(reports / "*.toml")]) == 0
    first, second = capsys.readouterr().out.splitlines()
    assert "a.toml" in first and "b.toml" in second
    assert main(["progress", str(reports / "?.json"), "--json"]) == 0
    assert [player["name"] for player in json.loads(capsys.readouterr().out)["players"]] == NAMES
    assert main(["check", str(reports / "*.tom")]) == 1
    assert "*.tom" in capsys.readouterr().out


def test_the_tables_columns_line_up_under_wide_letters(reports, capsys):
    assert main(["progress", str(reports)]) == 0
    head, *rows = capsys.readouterr().out.splitlines()
    assert {wcswidth(row.removesuffix("Go on.")) for row in rows} == {head.index("Next")}
    assert any(row.startswith("007 ") for row in rows)


@pytest.mark.parametrize(("at", "years"), [(-(10**8), ("1969", "1970")), (2**35 - 1, ("2999",))])
def test_a_game_from_an_absurd_clock_has_a_date_that_windows_can_name(home, capsys, at, years):
    Store(home).records.add([record(1)._replace(at=at)])
    assert main(["records", "--json"]) == 0
    (game,) = json.loads(capsys.readouterr().out)["games"]
    assert game["date"].startswith(years)
    assert main(["records"]) == 0 and game["date"][:10] in capsys.readouterr().out
