"""Positions as other programs and people spell them: read right, and never another way in silence."""

import json
import random
from urllib.parse import quote

import pytest

import brute_force
import minewise
from formats.samples import LAYOUT
from minewise.cli import main
from minewise.storage.formats import read_text, share_code, write_position
from shared_data import DATA, needs_shared

GAME_ID = "5x4:4,1,m5dd54"


def played_position(rng):
    rows, cols = rng.randint(3, 12), rng.randint(3, 12)
    mines = max(rows * cols // 5, 2)
    layout = minewise.deal(rows, cols, mines, rng.randrange(10**6), (0, 0), opening_move=False)
    game = minewise.Game.from_layout(layout)
    for square in rng.sample(brute_force.squares(layout, ".*"), rng.randint(3, 6)):
        (game.flag if layout[square[0]][square[1]] == "*" else game.reveal)(*square)
    return tuple(game.position()), mines


def spelt(position, rng):
    symbols = {".": rng.choice([".", "#", "-", "x", "H", "U", "_", "■", "10", "-1"])}
    gap = rng.choice([" ", ", ", "\t"] if len(symbols["."]) > 1 else ["", " ", ",", " | "])
    if symbols["."] in "#HU■" and rng.random() < 0.3:
        symbols["0"] = rng.choice(".-")
    lines = [gap.join(symbols.get(shown, shown) for shown in row) for row in position]
    first, label = rng.randint(0, 1), rng.choice(["", "", "{} ", "{} | ", "{}: ", "{:2}  "])
    lines = [label.format(number) + line for number, line in enumerate(lines, first)]
    if (ruler := rng.choice(["", "", "letters", "numbers"])) and (gap or len(position[0]) < 10):
        names = "abcdefghijkl" if ruler == "letters" else map(str, range(first, 13))
        lines.insert(0, "   " + gap.join(list(names)[: len(position[0])]))
    return "\n".join([rng.choice(["", "Puzzle of the week"]), *lines, rng.choice(["", "Any ideas?"])])


def test_any_spelling_is_read_right_or_says_which_reading_it_took():
    rng, right = random.Random(1), 0
    for _ in range(600):
        position, mines = played_position(rng)
        text = f"mines: {mines}\n{spelt(position, rng)}"
        found = read_text(text, "pasted")
        assert found.position == position or found.notes, text
        right += found.position == position
    assert right > 585


def test_our_own_positions_always_come_back():
    for seed in range(500):
        position, mines = brute_force.random_position(seed)
        if "".join(position).strip(".*"):
            assert read_text(write_position(position, mines), "pasted").position == tuple(position)


@pytest.mark.parametrize(
    ("text", "position", "taken"),
    [
        ("mines: 2\n.1??\n.2??\n.1??", ("01..", "02..", "01.."), "'.' as an open zero"),
        ("mines: 1\n1 x .\n1 1 .", ("1F.", "11."), "'X' as a flag"),
        ("mines: 1\n1 * *\n1 * *", ("1..", "1.."), "'*' as a covered square"),
        ("mines: 2\n1 -1 -1\n1 -1 -1", ("1..", "1.."), "'-1' as a covered square"),
        ("mines: 2\n1 . . .\n2 . . .\n3 . 1 .", ("...", "...", ".1."), "the first column as row numbers"),
        ("mines: 3\n1 . .\n2 . .\n. . .", ("1..", "2..", "..."), ""),
        ("3x2x1\n1HH\n1HH\nHHH", ("1..", "1.."), "line 4"),
        ("3x2x1\n1HH\n1HH2", ("1..", "1.."), "Line 3"),
    ],
)
def test_a_choice_between_readings_is_told(text, position, taken):
    found = read_text(text, "pasted")
    assert found.position == position
    assert taken in " ".join(found.notes) if taken else not found.notes


@pytest.mark.parametrize("board", [GAME_ID, share_code(LAYOUT, (0, 0))])
@pytest.mark.parametrize(
    "sentence",
    [
        "At 10:30 I got stuck on {}. Any ideas?",
        "Try `{}`, it has 3 mines",
        "My MW1 board ({}), from today",
        "> {}\n\nSent from my tablet",
        "99 mines\n**{}**",
        "https://example.org/mines.html#{quoted}",
        "see https://example.org/?board=my%20{quoted}&size=2",
    ],
)
def test_an_id_or_code_is_found_among_words(board, sentence):
    assert read_text(sentence.format(board, quoted=quote(board, safe="")), "a") == read_text(board, "a")


@pytest.mark.parametrize("board", [GAME_ID, share_code(LAYOUT, (0, 0))])
def test_a_wrapped_board_ends_before_the_signature_and_a_second_is_mentioned(board):
    assert read_text(f"{board[:-3]}\n> {board[-3:]}\nDad", "a") == read_text(board, "a")
    other = "5x4:4,1,u05000" if board == GAME_ID else share_code(LAYOUT, None)
    found = read_text(f"{board} or {other}", "a")
    assert (found.layout, len(found.notes)) == (read_text(board, "a").layout, 1)


@needs_shared
@pytest.mark.parametrize(
    ("name", "odds", "hint"),
    [
        ("letter-u.board", {(0, 0): 1 / 5, (1, 1): 1, (1, 3): 1}, None),
        ("array.txt", {(0, 1): 1 / 2, (1, 2): 1 / 2}, None),
        ("row-numbers.txt", {(2, 0): 1 / 3, (2, 3): 1 / 8}, None),
        ("hash.txt", {(0, 3): 4 / 9, (1, 3): 5 / 9}, None),
        ("dot-is-zero.txt", {(0, 2): 1, (2, 2): 1}, None),
        ("column-letters.mine", {}, [1, 2]),
        ("id-in-a-sentence.txt", {}, [0, 1]),
        ("wrapped-code.txt", {}, [1, 5]),
    ],
)
def test_the_shared_files(name, odds, hint, capsys):
    assert main(["analyze", str(DATA / "inputs" / name), "--json"]) == 0
    out, err = capsys.readouterr()
    found = json.loads(out)
    assert {(row, col): found["probabilities"][row][col] for row, col in odds} == pytest.approx(odds)
    assert hint in (None, found["hint"] and found["hint"]["square"])
    assert ("'.' as an open zero" in err) if name == "dot-is-zero.txt" else not err
