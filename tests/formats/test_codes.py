"""Share codes."""

import random

import pytest

import minewise
from formats.samples import LAYOUT, random_layout
from minewise.base.errors import InputError
from minewise.engine.deal import deal_ordinary
from minewise.engine.levels import LEVELS, MAX_NUMBER, NumberedBoard
from minewise.storage.formats import board_code, codes, read_file_or_code, read_text, share_code

CODE = "MW1-06115-E83ZA-1W4F"
NUMBERED_CODE = "MW1-H07HH-R0G8Z-2801Y-6NDRZ"
EXPERT = NumberedBoard(LEVELS["expert"], 123456)
SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


def board(text):
    found = read_text(text, "pasted")
    return found.layout, found.opening


def test_codes_that_people_already_hold_keep_their_meaning():
    assert (share_code(LAYOUT, (1, 0)), board_code(EXPERT, (8, 15))) == (CODE, NUMBERED_CODE)
    assert board(CODE) == (LAYOUT, (1, 0))
    assert board(NUMBERED_CODE) == (tuple(deal_ordinary(EXPERT, (8, 15))), (8, 15))


@pytest.mark.parametrize("seed", range(100))
def test_any_board_and_opening_read_back(seed):
    rng = random.Random(seed)
    layout = random_layout(rng)
    safe = [(r, c) for r, row in enumerate(layout) for c, square in enumerate(row) if square == "."]
    opening = rng.choice([None, safe[0], safe[-1]])
    assert board(share_code(layout, opening)) == (layout, opening)


@pytest.mark.parametrize("number", [0, 7, MAX_NUMBER])
@pytest.mark.parametrize(
    "choices",
    [{}, {"opening_move": False}, {"no_guess": True}, {"no_guess": True, "grade": "patterns"}],
    ids=str,
)
def test_a_numbered_board_deals_the_same_mines(number, choices):
    code = board_code(NumberedBoard(LEVELS["beginner"], number, **choices), (8, 2))
    assert board(code) == (tuple(minewise.deal(9, 9, 10, number, (8, 2), **choices)), (8, 2))


def test_any_expert_board_fits_in_a_short_message():
    assert len(share_code(deal_ordinary(EXPERT, (0, 0)), (0, 0))) < 120


@pytest.mark.parametrize(
    "typed",
    [
        CODE.lower(),
        CODE.replace("-", ""),
        CODE.replace("-", " "),
        CODE.replace("-", "–"),
        CODE.replace("-", "-\n", 2),
        CODE.replace("0", "O").replace("1", "l"),
        f"Try this one: {CODE}. Good luck!",
        f"Try *this* one: **{CODE}**",
        f"Expert, 99 mines\n“{CODE}”\nAna",
        f"99 mines\n{CODE}",
    ],
)
def test_a_code_survives_being_retyped_or_quoted(typed):
    assert board(typed) == (LAYOUT, (1, 0))


def slips(code):
    for at, right in enumerate(code):
        yield code[:at]
        yield code[:at] + code[at + 1 :]
        yield code[:at] + right + code[at:]
        yield code[:at] + code[at + 1 : at + 2] + right + code[at + 2 :]
        yield from (code[:at] + wrong + code[at + 1 :] for wrong in SYMBOLS + "U")


@pytest.mark.parametrize("code", [CODE, NUMBERED_CODE])
def test_every_single_slip_is_refused(code):
    plain = code.replace("-", "")
    for typed in set(slips(plain)) - {plain}:
        with pytest.raises(InputError):
            board(typed)


def test_a_slip_is_called_a_slip():
    with pytest.raises(InputError, match="this share code is mistyped or incomplete"):
        read_file_or_code(CODE[:-1])


def test_a_code_from_a_later_version_says_so(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(codes, "_PREFIX", "MW2")
        code = share_code(LAYOUT, None)
    with pytest.raises(InputError, match="newer version"):
        board(code)


def test_an_argument_is_a_file_a_code_or_a_game_id(tmp_path):
    (tmp_path / "mw1.txt").write_text(".*\n")
    assert read_file_or_code(str(tmp_path / "mw1.txt")).layout == (".*",)
    assert read_file_or_code(CODE).layout == LAYOUT
    assert read_file_or_code("5x4:4,1,m5dd54").opening == (1, 4)
    with pytest.raises(InputError, match="no such file"):
        read_file_or_code(str(tmp_path / "mw2.txt"))
