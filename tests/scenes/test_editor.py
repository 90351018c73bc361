"""Your own board: painting a position, being taught on it, and bringing it from a picture."""

import random
import shutil
from datetime import date
from pathlib import Path

import pygame
import pytest

import minewise
from minewise.base.jobs import finish
from minewise.cli import main
from minewise.coach.modes.daily import daily_board
from minewise.engine.grid import turned
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.screenshot.reading import Reading, Refusal
from minewise.session.draft import Draft
from minewise.session.session import Session
from minewise.storage import formats
from playing import DEVICES, begin, lose, photograph, position, stored_bytes

ONE_TWO_ONE = (".....", "11211", "00000")


def edit(game, rows=ONE_TWO_ONE, mines=2):
    game.go("editor", draft=Draft(tuple(rows), mines))
    return game


def paint(game, what, row, col):
    if game.device == "keyboard":
        game.focus_square((row, col))
        game.keys({".": "backspace", "F": "f"}.get(what, what))
    else:
        game.press(f"paint:{what}")
        (game.tap if game.device == "touch" else game.click)(game.pos_of(row, col))


def follow_hint(game):
    game.press("hint")
    while game.scene.pane.telling:
        game.press("beat:next")


def give_number(game, button, number):
    game.press(button)
    for digit in str(number):
        game.press(digit)
    game.press("ok")


def test_every_device_paints_and_undoes_and_the_draft_outlives_a_restart(launch):
    for col, device in enumerate(DEVICES):
        game = launch(device=device)
        game.press("editor")
        for row, what in enumerate("2F0"):
            paint(game, what, row, col)
        paint(game, ".", 0, col)
        assert position(game)[0][col] == "."
        game.press("undo")
    assert position(game)[:4] == ["222......", "FFF......", "000......", "........."]


@pytest.mark.parametrize("device", ["mouse", "finger"])
def test_a_fast_drag_paints_every_square_that_it_crosses_as_one_step(launch, device):
    game = edit(launch(), ["." * 9] * 3)
    game.press("paint:0")
    for phase, col in (("down", 1), ("move", 4), ("move", 7), ("up", 7)):
        getattr(game, device)(phase, game.pos_of(1, col))
    game.settle()
    assert position(game)[1] == ".0000000."
    game.press("undo")
    assert position(game)[1] == "." * 9


@pytest.mark.parametrize(
    "rows, mines, cause, marked",
    [
        (("FF", "1."), 2, "This 1 touches 2 flags, which is too many", {(1, 0)}),
        (("3.", "1."), 2, "This 3 touches only 2 covered squares", {(0, 0)}),
        (("10", "00"), 1, "This 1 touches no covered square", {(0, 0)}),
        (("1.", "2."), 2, "No mines can satisfy these numbers", {(0, 0), (1, 0)}),
        (ONE_TWO_ONE, 1, "at least 2 mines in all. You gave 1", set()),
        (ONE_TWO_ONE, 3, "room for only 2 mines. You gave 3", set()),
    ],
)
def test_a_clash_is_marked_with_its_cause_and_gets_no_odds(launch, rows, mines, cause, marked):
    game = edit(launch(), rows, mines)
    game.press("odds")
    shown = game.board.decorations
    assert cause in game.text() and shown.odds is None
    assert {square for mark in shown.marks for square in mark.squares} == marked
    follow_hint(game)
    assert game.scene.pane.asked is None


def test_the_counter_is_taken_as_the_total_less_the_flags(launch):
    game = edit(launch(), (".....", "11211"), None)
    give_number(game, "counter", 1)
    paint(game, "F", 0, 1)
    assert "2 mines in all, 1 of them flagged" in game.text()
    while position(game)[0].count("F") < 2:
        follow_hint(game)
        if game.scene.pane.asked:
            game.press(f"paint:{'2' if game.scene.pane.asked == (0, 2) else '1'}")
    assert "2 mines in all, 2 of them flagged" in game.text()


def test_the_size_changes_without_losing_squares_on_the_way(launch):
    game = edit(launch())
    for key in ("size", "cols:less", "cols:less", "cols:more", "cols:more", "rows:more", "mines:more", "no"):
        game.press(key)
    assert position(game) == [*ONE_TWO_ONE, "....."] and game.board.game.mines == 3


def test_a_safe_square_gets_only_the_number_that_the_player_saw(launch):
    game = edit(launch(), ("1....", "1....", "....."), 3)
    game.press("hint")
    while not game.find("hint:lesson"):
        game.press("beat:next")
    game.press("hint:lesson")
    assert game.route == "lesson"
    game.app.scenes.back()
    game.settle()
    game.press("beat:next")
    row, col = game.scene.pane.asked
    assert row == 2 and position(game) == ["1....", "1....", "....."] and "your own game" in game.text()
    game.press("paint:0")
    assert position(game)[row][col] == "0" and game.scene.pane.brush == "1"
    game.press("odds")
    assert game.board.decorations.odds == minewise.probabilities(position(game), 3)


def test_playing_it_out_says_so_and_touches_neither_the_draft_nor_the_save(launch, home):
    game = edit(begin(launch()), ("F....", *ONE_TWO_ONE[1:]))
    before = stored_bytes(home)
    game.press("play")
    assert "will not be those of your own game" in game.text()
    game.press("yes")
    assert game.route == "practice" and game.board.game.layout[0] == ".*.*."
    game.play("reveal", 0, 2)
    game.app.scenes.back()
    assert position(game)[0] == "F...." and stored_bytes(home) == before


@pytest.mark.parametrize(
    "rows, mines", [(ONE_TWO_ONE, 2), (("..", "11"), 1), (("0.", ".."), 0), (("1F",), 1)]
)
def test_what_is_shared_reads_back_and_the_lesson_passes_the_checker(launch, rows, mines):
    game = edit(launch(), rows, mines)
    for kind in ("copy", "position", "mine", "lesson"):
        for key in ("more", "share", f"share:{kind}"):
            game.press(key)
    lesson, *files = sorted(game.host.download_folder().iterdir())
    found = [*map(formats.read_file, files), formats.read_text(game.host.clipboard, "")]
    assert [(each.position, each.mines) for each in found] == [(rows, mines)] * 3
    assert main(["check", str(lesson)]) == 0


def test_the_frozen_draft_opens_whole_and_a_damaged_one_opens_blank(launch, home):
    shutil.copytree(Path(__file__).parents[1] / "samples/draft-1", home, dirs_exist_ok=True)
    game = launch()
    game.press("editor")
    assert game.scene.pane.draft == Draft((".F...", "11211"), 1, True, ((1, 2),))
    sound = game.scene.pane.draft.stored()
    for key in ("rows", "figure", "doubtful"):
        for junk in ("x", -1, [[9, 9]], ["a"], {"a": 1}):
            assert Draft.from_stored(sound | {key: junk}) == Draft()


def withheld(game, rows, mines):
    edit(game, rows, mines)
    game.keys("h", "o")
    pane = game.scene.pane
    assert pane.withheld == ("your game under way" in game.text()) == (pane.telling is None)
    assert not (pane.withheld and (pane.clash or game.board.decorations.odds))
    return pane.withheld


def opened(board, start):
    game = minewise.Game.from_layout(finish(Session(board, float).deal_job(start)))
    game.reveal(*start)
    for _ in range(25):
        if hint := minewise.hint(game.position(), game.mines):
            getattr(game, hint.action)(*hint.square)
    return game.position()


def test_a_copy_of_the_game_under_way_gets_no_help_until_that_has_ended(launch):
    game = begin(launch(), "intermediate", 3, (8, 8))
    game.stop_drawing()
    own = position(game)
    half = [row[:9] for row in own]
    changed = [*own[:8], own[8][:8] + "5" + own[8][9:], *own[9:]]
    padded = ["." * 20, *(f"..{row}.." for row in own)]
    for copy in (*(turned(own, way) for way in (0, 3, 5)), half, turned(half, 6), changed, padded):
        assert withheld(game, copy, 40)
    assert not withheld(game, ONE_TWO_ONE, 2)
    game.go("play")
    lose(game)
    assert not withheld(game, own, 40)


def test_todays_daily_gets_no_help_but_other_boards_do(launch):
    game = begin(launch(), "intermediate", 3, (8, 8))
    daily = opened(*daily_board(date.fromtimestamp(game.services.wall_clock())))
    assert withheld(game, turned(daily, 5), 40) and withheld(game, daily[2:-2], 30)
    rng = random.Random(1)
    for level in [*LEVELS.values()] * 8:
        other = opened(NumberedBoard(level, rng.randrange(10**6)), (4, 4))
        assert not finish(game.services.is_copy_job(other))


def test_analyze_says_what_it_took(tmp_path, capsys):
    (path := tmp_path / "p.txt").write_text("mines: 2\n.F...\n11211\n")
    for more in ([], ["--json"]):
        assert main(["analyze", str(path), *more]) == 0
        assert "2 mines in all, 1 of them flagged" in capsys.readouterr()[len(more)]


def drop(game, path):
    game.send(pygame.DROPFILE, file=str(path))
    for _ in range(2):
        game.settle()


@pytest.mark.parametrize(
    "damage, cause",
    [
        (lambda data: data[:60], "cut short"),
        (lambda data: data[:16] + (7000).to_bytes(4) * 2 + data[24:], "40 megapixels"),
        (lambda data: b"\0\0\0\x18ftypheic" + data, "not a PNG"),
        (lambda data: data, "No board"),
    ],
)
def test_a_bad_picture_gets_one_line_and_the_work_stays(launch, tmp_path, damage, cause):
    game, path = edit(launch()), tmp_path / "shot.png"
    pygame.image.save(pygame.Surface((200, 200)), path)
    path.write_bytes(damage(path.read_bytes()))
    drop(game, path)
    assert cause in game.text()
    game.keys("escape")
    assert game.route == "editor" and tuple(position(game)) == ONE_TWO_ONE
    game.keys("escape")
    assert game.route == "menu"


def test_a_screenshot_is_read_mended_and_taught_on_and_is_not_kept(launch, home, tmp_path):
    game, path = launch((768, 1024), "touch"), tmp_path / "shot.png"
    own = photograph(game, path)
    for key in ("editor", "pick"):
        game.press(key)
    game.pick(path)
    game.settle()
    assert position(game) == own and "Your picture" in game.text()
    if game.find("confirm"):
        game.press("confirm")
    give_number(game, "total", 10)
    game.press("hint")
    assert game.scene.pane.advice.kind == "certain"
    assert max(map(len, stored_bytes(home).values())) < 5000


@pytest.mark.parametrize("device", ["touch", "keyboard"])
def test_where_no_board_is_found_the_box_that_the_player_sets_is_read(launch, monkeypatch, device):
    boxes = []

    def reader(picture, box, progress):
        boxes.append(box)
        yield
        return Reading(ONE_TWO_ONE, ((1, 1), (1, 2)), box) if box else Refusal("No board.", True)

    monkeypatch.setattr("minewise.scenes.editor.scene.read_board_job", reader)
    game = launch(device=device)
    game.go("editor", picture=pygame.Surface((1000, 500), depth=8))
    if device == "touch":
        shown = game.find("box").shown
        game.drag(shown.center, (shown.left - 9, shown.top - 9))
        game.press("read")
    else:
        game.keys(*["left"] * 6, *["up"] * 6)
        game.keys(*["left"] * 15, *["up"] * 7, mod=pygame.KMOD_LSHIFT)
        game.keys("return")
    assert list(boxes[1]) == pytest.approx([0, 0, 500, 255], abs=6)
    paint(game, "2", 1, 2)
    assert {mark.squares for mark in game.board.decorations.marks} == {((1, 1),)}
    game.press("hint")
    assert "Check the framed squares first" in game.text() and not game.scene.dialog
    game.press("confirm")
    assert not game.board.decorations.marks and game.find("counter")


def test_a_wild_hand_breaks_nothing_and_the_draft_is_always_stored(launch):
    game, rng = edit(launch((390, 664))), random.Random(4)
    keys = [*"0112345678fhhhhozzy", "up", "left", "down", "right", "return", "backspace", "tab"]
    for _ in range(300):
        if game.route != "editor":
            game.go("editor")
        start, end = ((rng.randrange(390), rng.randrange(664)) for _ in range(2))
        if rng.random() < 0.5:
            game.key_event(name := rng.choice(keys), True)
            game.key_event(name, False)
        else:
            for phase, pos in (
                ("down", start),
                ("move", stop := rng.choice((start, start, end))),
                ("up", stop),
            ):
                game.finger(phase, pos)
        game.frame(rng.choice((0, 0.2)))
        if game.route == "editor":
            assert Draft.from_stored(game.services.ongoing.get("own-board")) == game.scene.pane.draft
            assert tuple(position(game)) == game.scene.pane.draft.rows
