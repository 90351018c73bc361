import json

import pytest

import minewise
from minewise.cli import main
from minewise.solver import work

POSITION = [".....", ".....", "11211"]


@pytest.fixture
def analyze(tmp_path, capsys):
    def run(content, *options):
        path = tmp_path / "board.txt"
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(["analyze", str(path), *options]), *capsys.readouterr()

    return run


def as_file(position, mines):
    return f"mines: {mines}\n" + "\n".join(position) + "\n"


def test_json_has_the_odds_and_the_hint(analyze):
    status, out, err = analyze(as_file(POSITION, 3), "--json")
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "probabilities": [[0.2] * 5, [0.0, 1.0, 0.0, 1.0, 0.0], [None] * 5],
        "hint": {
            "action": "flag",
            "square": [1, 1],
            "clues": [[2, 2], [2, 3]],
            "pattern": "1-2-1",
            "text": minewise.hint(POSITION, 3).text,
        },
        "guess": None,
    }


def test_json_has_the_guess_where_there_is_no_hint(analyze):
    found = json.loads(analyze(as_file(["..", "11"], 1), "--json")[1])
    text = minewise.guess(["..", "11"], 1).text
    assert found["hint"] is None
    assert found["guess"] == {"square": [0, 0], "risk": 0.5, "win_chance": 0.5, "text": text}


def test_text_has_the_hint_its_reason_and_a_table(analyze):
    lines = analyze(as_file(POSITION, 3))[1].splitlines()
    assert lines[0] == "Hint: flag b2 (1-2-1)"
    assert lines[3] == "  So its other square (b2) is a mine."
    assert [line.split() for line in lines[-4:]] == [
        list("abcde"),
        ["1", *["20%"] * 5],
        ["2", "0%", "100%", "0%", "100%", "0%"],
        list("311211"),
    ]


def test_with_nothing_certain_the_hint_is_null_and_the_text_offers_a_guess(analyze):
    assert json.loads(analyze(as_file([".1", ".1"], 1), "--json")[1])["hint"] is None
    assert "(a1 and a2). It is a coin toss." in analyze(as_file([".1", ".1"], 1))[1]


def test_a_file_from_notepad_reads_the_same(analyze):
    typed = "My puzzle\r\nMines: 3\r\n\r\n" + "".join(f"  {' '.join(row)}\r\n" for row in POSITION)
    assert analyze(typed.encode("utf-16")) == analyze(as_file(POSITION, 3))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "board.txt"),
        ("", "empty"),
        ("*..\n...\n", "this is a layout"),
        (as_file(["F1F", "..."], 2), "The 1 at b1 already has two flags (a1 and c1)"),
        (as_file(["3.", "1."], 2), "No layout"),
        (as_file(["1..", "1.q"], 2), "line 3"),
    ],
)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(analyze, content, cause):
    status, out, err = analyze(content, "--json")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "board.txt" in err
    assert cause in err


def test_past_the_work_limit_it_says_so_and_gives_what_it_could_prove(analyze, monkeypatch):
    monkeypatch.setattr(work, "MEMORY_LIMIT", 200_000)
    position = ["." * 41, ".4" * 20 + "."] * 20 + ["." * 41, "." * 41, "0" + "." * 40]
    status, out, err = analyze(as_file(position, 640))
    assert (status, out) == (1, "")
    assert "work limit" in err
    assert "The blank square at a43" in err
