"""The file dialog, text entry, tooltips and progress, by each device."""

import os
import subprocess
import sys

import pygame
import pytest

from minewise.scenes.shared.files import pick_file, pick_folder
from minewise.scenes.shared.typing_dialogs import AskText
from minewise.scenes.shared.waiting import run_with_progress
from minewise.ui.text import label
from playing import DEVICES, pixels, position

MARKUP = "a&amp;b.board" if sys.platform == "win32" else "<b>one.board"  # Windows allows no < in a name.


@pytest.fixture
def downloads(home):
    folder = home.parent / "downloads"
    (folder / "boards").mkdir(parents=True)
    (folder / "boards" / MARKUP).write_text("1.\n..\n")
    for name in (
        ".hidden.toml",
        "Lesson.TOML",
        os.fsdecode(b"odd\xff.txt") if sys.platform == "linux" else "odd",
    ):
        (folder / name).write_text("")
    for number in range(30):
        (folder / "boards" / f"{number:02}.txt").write_text("")
    return folder


def picking(game, suffixes=()):
    picked = []
    pick_file(game.scene, "Pick", picked.append, suffixes)
    game.frame()
    return picked


@pytest.mark.parametrize("device", DEVICES)
def test_a_file_deep_in_a_list_is_picked(launch, downloads, device):
    game = launch((768, 1024), device)
    picked = picking(game)
    game.pick(downloads / "boards" / MARKUP)
    assert picked == [downloads / "boards" / MARKUP] and not game.scene.dialog
    picking(game)
    assert game.scene.dialog.folder == downloads / "boards"


def test_the_list_keeps_to_its_suffixes_and_is_spoken(launch, downloads):
    game = launch(device="keyboard")
    picked = picking(game, [".toml"])
    assert [path.name for path in game.find("files").entries] == ["boards", "Lesson.TOML"]
    assert "boards, folder" in game.host.said[-1]
    game.keys("down", "delete")
    game.keys("escape")
    assert not picked and not game.scene.dialog and (downloads / "Lesson.TOML").exists()


def test_a_path_can_be_typed_and_a_wrong_one_is_named(launch, downloads):
    game = launch()
    picked = picking(game)
    with pytest.raises(OSError) as missing:
        os.listdir(downloads / "nowhere")
    game.type("nowhere")
    game.keys("return")
    assert f"nowhere cannot be opened ({missing.value.strerror})" in game.text()
    game.keys("a", mod=pygame.KMOD_LCTRL)
    game.send(pygame.DROPTEXT, text=f'"{downloads / "Lesson.TOML"}"\n')
    game.keys("return")
    assert picked == [downloads / "Lesson.TOML"]


def test_a_double_click_on_a_folder_picks_nothing_inside_it(launch, downloads):
    game = launch()
    picked = picking(game)
    pos = game.find("files").row_rect(0).center
    for phase in ("down", "up", "down", "up"):
        game.mouse(phase, pos)
        game.frame()
    assert game.scene.dialog.folder == downloads / "boards" and not picked


@pytest.mark.parametrize("device", DEVICES)
def test_another_drive_is_reached_and_saved_in(launch, downloads, tmp_path, device):
    (stick := tmp_path / "stick").mkdir()
    (stick / "old.txt").write_text("")
    game, picked = launch((360, 640), device), []
    game.host.drives = lambda: [stick, downloads]
    pick_folder(game.scene, "Save", picked.append)
    game.frame()
    game.press("drives")
    game.press("here")
    assert not picked
    game.press("drives")
    game.keys("up", "return")
    assert game.find("files").entries == []
    game.press("here")
    assert picked == [stick]


def test_backspace_goes_up_to_the_folder_just_left_and_edits_a_typed_path(launch, downloads):
    game = launch(device="keyboard")
    picking(game)
    game.keys("backspace")
    assert game.scene.dialog.folder == downloads.parent and game.host.said[-1] == "downloads, folder"
    game.type("downloadsw")
    game.keys("backspace", "return")
    assert game.scene.dialog.folder == downloads


@pytest.mark.parametrize("unseen", ["\u200b", "\u200d", "\u0301", "\ufe0f", "\u00ad", "\u3164"])
def test_a_character_without_width_can_begin_a_text_or_a_files_name(launch, downloads, unseen):
    (downloads / unseen).write_text("")
    game = launch()
    picking(game)
    answers = asking(game)
    game.type(f"{unseen}Ana")
    game.keys("home", "right", "end", "return")
    assert answers[0].endswith("Ana")


def test_a_board_is_opened_without_a_drop(launch, downloads):
    (downloads / "mine.board").write_text("mines: 1\n1.\n..\n")
    game = launch()
    game.go("custom", practice=True)
    for key in ("editor", "pick"):
        game.press(key)
    game.pick(downloads / "mine.board")
    assert game.route == "editor" and position(game) == ["1.", ".."]


def test_a_browsers_pick_is_answered_once_and_a_later_drop_is_a_drop(launch, downloads):
    game = launch()
    game.host.has_file_picker = True
    picked = picking(game)
    game.send(pygame.DROPFILE, file="first")
    picking(game)
    game.keys("tab")
    game.send(pygame.DROPFILE, file="second")
    assert [path.name for path in picked] == ["first"] and game.route == "opening"


def asking(game, value="", **choices):
    answers = []
    game.scene.open_dialog(AskText("Name", value, answers.append, **choices))
    game.frame()
    return answers


def test_any_text_can_be_typed_and_edited(launch):
    game = launch(device="keyboard")
    answers = asking(game, "old", most=16)
    game.type("<b>Zoë & 李 wasd")
    game.keys("left", "backspace", "home", "delete", "end")
    game.send(pygame.DROPTEXT, text="\x00\n\ud800123456")
    game.keys("return")
    assert answers == ["b>Zoë & 李 wad123"]


@pytest.mark.parametrize("size", [(360, 640), (844, 340)])
def test_a_name_is_entered_by_finger_alone(launch, size):
    game = launch(size, "touch")
    game.tap((1, 1))
    answers = asking(game, "old")
    for key in ["i", "n", "others", "é", "others", "s", "s", "backspace", "space", "shift", "d", "e", "ok"]:
        game.press(key)
    assert answers == ["Inés de"]


@pytest.mark.parametrize("names", [("李明", "王芳"), ("さくら", "はると"), ("민준", "서연"), ("Юля", "Аня")])
def test_names_in_other_scripts_are_drawn_and_not_as_boxes(launch, names):
    game, fields = launch(), set()
    for name in names:
        asking(game)
        game.type(name)
        fields.add(pixels(game, game.find("text").rect))
    assert len(fields) == len({pygame.image.tobytes(label(name, 17, "white"), "RGBA") for name in names}) == 2


def test_a_click_puts_the_cursor_between_letters(launch):
    game = launch()
    answers = asking(game, "mine")
    for phase in ("down", "up"):
        game.mouse(phase, game.find("text").rect.move(-8, 0).midright)
        game.frame()
    game.type("s")
    game.keys("return")
    assert answers == ["mines"]


def test_a_refused_text_says_why_and_is_kept(launch):
    game = launch()
    answers = asking(game, fault=lambda text: "Taken." if text == "Ana" else "")
    for typed, why in (("  ", "Type something first."), ("Ana", "Taken.")):
        game.type(typed)
        game.press("ok")
        assert why in game.text() and not answers
    game.type("ïs")
    game.press("ok")
    assert answers == ["Anaïs"]


def test_a_finger_holds_a_button_to_see_its_tip_and_slides_off_to_press_nothing(launch):
    game = launch((360, 640), "touch")
    game.go("options")
    game.finger("down", game.find("help").rect.center)
    game.frame(0)
    assert game.scene.form.tip() is None
    game.wait(0.6)
    assert game.scene.form.tip().tip == "Help"
    game.finger("up", (180, 2))
    game.frame()
    assert game.scene.form.tip() is None and game.route == "options"


def test_a_tooltip_is_drawn_as_plain_text(launch):
    def drawn(tip):
        game.find("back").tip = tip
        game.frame()
        return pixels(game, pygame.Rect(0, 64, 1280, 60))

    game = launch(reduced_motion=True, device="keyboard")
    game.go("help")
    assert len({drawn(""), drawn("Back"), drawn("<i></i>Back"), drawn("<b")}) == 4


def test_a_long_job_shows_its_progress_and_outlives_its_scene(launch):
    def job():
        while share[0] < 1:
            yield
        return "done"

    game, share, results = launch(), [0.25], []
    game.go("help")
    run_with_progress(game.scene, "Working", job(), results.append, share=lambda: share[0])
    game.frame(0.2)
    before, share[0] = pixels(game, game.host.surface().get_rect()), 0.5
    game.frame(0.2)
    assert "50%" in game.text() and pixels(game, game.host.surface().get_rect()) != before
    for _ in range(2):
        game.key_event("escape", True)
        game.frame()
    share[0] = 1
    game.settle()
    assert game.route == "menu" and results == ["done"]


def test_the_menu_is_drawn_without_pygame_gui_or_the_coach(home):
    script = (
        "import pathlib, sys; from minewise.app import App;"
        "app = App(pathlib.Path(sys.argv[1])); app.frame();"
        "sys.exit(app.last_error or bool({'pygame_gui', 'minewise.coach'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", script, home], check=False).returncode == 0
