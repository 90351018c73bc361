"""Reading a board from a picture. The pictures are drawn here, apart from the shared ones."""

import json
import struct

import pygame
import pytest

import pictures
from fuzzing.picture_files import black_png
from minewise.base.errors import InputError
from minewise.base.jobs import finish
from minewise.cli import main
from minewise.screenshot.files import MAX_PICTURE_BYTES, check_limits, decode_picture, looks_like_picture
from minewise.screenshot.reading import Reading, Refusal, read_board_job
from minewise.ui.theme import skin_names
from playing import photograph
from shared_data import DATA, needs_shared, read_jsonl

ROWS = pictures.position(3)


@pytest.fixture(autouse=True)
def display():
    pygame.display.init()
    pygame.font.init()
    if not pygame.display.get_surface():
        pygame.display.set_mode((8, 8))


def read(picture, box=None):
    return finish(read_board_job(picture, box))


def through_jpeg(picture):
    return decode_picture(pictures.encoded(picture, "jpg"), "noisy.jpg")


def saved(folder, picture):
    pygame.image.save(picture, folder / "shot.png")
    return str(folder / "shot.png")


@pytest.mark.parametrize("size", [20, 33, 64])
@pytest.mark.parametrize("skin", skin_names())
def test_each_skin_is_read_with_wrong_flags_question_marks_and_an_8(skin, size):
    rows = pictures.position(size, sloppy=True)
    assert set("8?F") <= set("".join(rows))
    assert read(pictures.in_skin(rows, skin, size)).rows == pictures.as_read(rows)


@pytest.mark.parametrize(
    "spoil",
    [
        through_jpeg,
        lambda picture: pygame.transform.smoothscale_by(picture, 0.6),
        lambda picture: pygame.transform.smoothscale_by(picture, 2.5),
        lambda picture: pictures.on_desktop(picture, 1),
    ],
    ids=["jpeg", "shrunk", "enlarged", "on a desktop"],
)
@pytest.mark.parametrize("skin", skin_names())
def test_a_spoilt_picture_is_read(skin, spoil):
    assert read(spoil(pictures.in_skin(ROWS, skin, 30))).rows == tuple(ROWS)


def test_nine_in_ten_made_up_looks_are_read_exactly():
    boards = {seed: pictures.position(seed) for seed in range(500, 520)}
    readings = {seed: read(pictures.in_made_up_look(rows, seed, 28)) for seed, rows in boards.items()}
    assert sum(getattr(readings[seed], "rows", ()) == tuple(rows) for seed, rows in boards.items()) >= 18


def test_the_mines_of_a_lost_game_are_read_as_covered_and_doubted():
    rows = pictures.position(5, lost=True)
    reading = read(pictures.in_skin(rows, "classic", 28))
    mines = {(row, col) for row, line in enumerate(rows) for col, shown in enumerate(line) if shown == "*"}
    assert reading.rows == pictures.as_read(rows) and mines and mines <= set(reading.doubtful)


def test_only_a_number_that_cannot_fit_is_doubted():
    rows = ["01..1000", "01221000", "00000000", "11001110", ".1001.10", "11001110", "00000030", "00000000"]
    reading = read(pictures.in_skin(rows, "light", 30))
    assert reading.rows == tuple(rows) and reading.doubtful == ((6, 6),)


def test_a_rough_box_picks_one_of_two_boards_and_the_reading_says_where_it_is():
    wanted, other = (
        pictures.in_skin(ROWS, "calm", 24),
        pictures.in_skin(pictures.position(8, 16, 16), "light", 24),
    )
    both = pygame.Surface((other.width + wanted.width, other.height))
    both.fblits([(other, (0, 0)), (wanted, (other.width, 0))])
    board = read(wanted).box.move(other.width, 0)
    assert board.size == pytest.approx((12 * 24, 9 * 24), abs=2) and read(both).rows != tuple(ROWS)
    for box in (board.inflate(40, 30), board.inflate(-16, -12)):
        reading = read(both, box)
        assert reading.rows == tuple(ROWS) and tuple(reading.box) == pytest.approx(tuple(board), abs=2)


def test_a_picture_cut_to_the_board_is_read_at_any_depth():
    window = pictures.in_skin(ROWS, "classic", 24)
    board = window.subsurface(read(window).box)
    for picture in (board, board.convert(16), board.convert(24), board.convert_alpha()):
        assert read(picture).rows == tuple(ROWS)


def test_progress_only_rises_and_ends_at_one():
    shares = []
    finish(read_board_job(pictures.in_skin(ROWS, "light", 24), progress=shares.append))
    assert len(shares) > 5 and shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize("size", [(1, 1), (24, 24), (3000, 30), (30, 3000), (300, 300), (70_000, 60)])
def test_an_empty_picture_has_no_board(size):
    assert read(pygame.Surface(size)) == Refusal("No board was found in this picture.", box_may_help=True)


def test_text_tables_and_a_box_outside_the_picture_are_no_board():
    for seed in range(3):
        assert isinstance(read(pictures.on_desktop(pygame.Surface((1, 1)), seed)), Refusal)
    assert isinstance(read(pictures.in_skin(ROWS, "light", 24), pygame.Rect(900, 900, 50, 50)), Refusal)


@pytest.mark.parametrize(
    "rows",
    [
        ["".join("*" if shown.isdigit() and shown != "0" else shown for shown in row) for row in ROWS],
        ["".join(str((row * 3 + col * 5) % 9) for col in range(9)) for row in range(9)],
    ],
    ids=["pictures for digits", "a sudoku"],
)
def test_a_grid_without_a_position_is_refused(rows):
    assert "no digits that can be read" in read(pictures.in_skin(rows, "light", 30)).reason


@pytest.mark.parametrize("kind", ["png", "jpg", "bmp"])
def test_a_cut_file_is_refused_wherever_it_is_cut(kind):
    data = pictures.encoded(pictures.in_skin(ROWS, "light", 20), kind)
    assert looks_like_picture(data[:16]) and isinstance(read(decode_picture(data, "a")), Reading)
    for length in (12, 20, 100, len(data) // 2, len(data) * 9 // 10):
        with pytest.raises(InputError, match=r"^a: this picture is cut short or damaged$"):
            decode_picture(data[:length], "a")


@pytest.mark.parametrize(
    "header",
    [
        lambda w, h: black_png(1, 1)[:16] + struct.pack(">II", w, h) + b"IEND",
        lambda w, h: b"\xff\xd8\xff\xe0\0\4ab\xff\xff\xc2\0\x11\x08" + struct.pack(">HH", h, w) + b"\xff\xd9",
        lambda w, h: b"GIF89a" + struct.pack("<HH", w, h) + b"\0;",
        lambda w, h: b"BM" + bytes(12) + struct.pack("<Iii", 40, w, -h),
        lambda w, h: b"RIFF....WEBPVP8 " + bytes(10) + struct.pack("<HH", w, h),
        lambda w, h: b"RIFF....WEBPVP8L....." + struct.pack("<I", w - 1 | h - 1 << 14),
        lambda w, h: b"RIFF....WEBPVP8X........" + (w - 1 | h - 1 << 24).to_bytes(6, "little"),
    ],
)
def test_the_pixels_are_counted_from_the_header_alone(header):
    check_limits(header(8000, 5000), "a")
    with pytest.raises(InputError, match="a: larger than the limit of 40 megapixels"):
        decode_picture(header(8000, 5001), "a")


def test_what_read_prints_is_taken_by_analyze(tmp_path, capsys):
    rows = pictures.position(2, 9, 9)  # It has more mines than a Beginner board.
    shot = saved(tmp_path, pictures.in_skin(rows, "arcade", 24))
    assert main(["read", shot, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"position": rows, "doubtful": []}
    assert main(["read", shot]) == 0
    printed = capsys.readouterr()
    assert printed.out.splitlines()[1:] == rows and "is a guess" in printed.err
    (tmp_path / "position.txt").write_text(printed.out, encoding="utf-8")
    assert main(["analyze", str(tmp_path / "position.txt")]) == 0


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: black_png(200, 200), "No board was found"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(40), "not a PNG, JPEG, GIF, BMP or WebP picture"),
        (lambda: black_png(1, 1) + bytes(MAX_PICTURE_BYTES), "larger than the limit"),
    ],
)
def test_read_refuses_in_one_line_with_status_1(tmp_path, capsys, make, cause):
    (tmp_path / "shot.png").write_bytes(make())
    assert main(["read", str(tmp_path / "shot.png"), "--json"]) == 1
    printed = capsys.readouterr()
    assert (
        not printed.out
        and printed.err.count("\n") == 1
        and "shot.png: " in printed.err
        and cause in printed.err
    )


@needs_shared
def test_other_programs_pictures_are_read_exactly_or_refused_or_doubted():
    exact = 0
    for label in read_jsonl("screenshots/labels.jsonl"):
        reading = read(decode_picture((DATA / "screenshots" / label["file"]).read_bytes(), label["file"]))
        if isinstance(reading, Reading):
            exact += list(reading.rows) == label["rows"]
            for row, lines in enumerate(zip(reading.rows, label["rows"], strict=True)):
                for col, (ours, theirs) in enumerate(zip(*lines, strict=True)):
                    assert ours == theirs or (row, col) in reading.doubtful, label["file"]
    assert exact >= 15


@pytest.mark.parametrize("size", [(1280, 800), (1024, 768), (390, 844)])
def test_the_frame_round_a_board_does_not_stretch_its_grid(launch, tmp_path, size):
    own = photograph(launch(size), tmp_path / "shot.png")
    reading = read(pygame.image.load(tmp_path / "shot.png"))
    assert list(reading.rows) == own and abs(reading.box.w - reading.box.h) <= 2


def test_blanks_are_judged_again_once_the_flags_beside_them_are_known():
    rows = (
        "................ ................ ................ ........2112.... .....1..2112.... "
        ".....223F21F2... ..333F22F2112... 23F12F3211112... 2F3112F1001F2... 2F20011100112... "
        "1110000000012... 011211011101F... 01F2F101F1012... 0112111222112... 1101222F11F23... "
        "F101FF211112F..."
    )
    reading = read(pictures.in_skin(rows.split(), "classic", 35))
    assert (list(reading.rows), reading.doubtful) == (rows.split(), ())
