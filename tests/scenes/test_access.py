"""Speech, large text, Spanish and contrast."""

import re
import sys

import pygame
import pytest

import minewise
from layout_check import faults_in
from minewise.solver.explanation import Span
from minewise.ui.text import wrap
from minewise.ui.widgets import Button, Scroll, Text
from playing import begin, lose, practise, work_at


def heard(game, *keys):
    game.host.said.clear()
    game.keys(*keys)
    return " ".join(game.host.said)


def test_menus_and_switches_are_announced(launch):
    game = launch(device="keyboard")
    assert "Minewise" in game.host.said[0] and "Learn to play" in game.host.said[0]
    assert heard(game, "tab") == "I already play, Take a test, and skip what you know"
    game.press("options")
    assert "Options" in game.host.said[-1]
    game.press("marks")
    assert game.host.said[-1].startswith("Marks, on.")


def test_the_focus_its_neighbours_and_each_move_are_announced(launch):
    game = practise(launch())
    assert heard(game, "left") == "b2, covered"
    assert heard(game, "return") == "b2, empty. 9 squares revealed."
    assert heard(game, "j") == "c2, 2"
    assert heard(game, "v") == "Around c2, 2. covered: d1, d2, d3; 1: c1, c3; empty: b1, b2, b3."
    assert heard(game, "up", "right", "f").endswith("d1, flag. 1 mine left.")
    assert heard(game, "z") == "Undone. d1, covered."
    assert "3 rows and 5 columns" in heard(game, "b")
    ending = heard(game, "return")
    assert "A mine at d1." in ending and "You lost" in ending
    game.wait(1.5)
    assert game.host.said[-1].endswith("A mistake. The numbers proved that this square (d1) was a mine.")


def test_a_hint_is_announced(launch):
    game = begin(launch())
    game.keys("h")
    assert heard(game, "h") == game.scene.hints.shown.beat.spoken


def test_a_board_can_be_won_by_ear_alone(launch):
    """The player here knows only what is said, and reasons from that."""
    game = begin(launch(), "6x6/5", opening=None, no_guess=True)
    here, states = [3, 3], {"covered": ".", "flag": "F", "empty": "0"}

    def walk_to(row, col):
        keys = ["down"] * (row - here[0]) + ["up"] * (here[0] - row)
        game.keys(*keys, *["right"] * (col - here[1]), *["left"] * (here[1] - col))
        here[:] = row, col

    def listen():
        rows = [["."] * 6 for _ in range(6)]
        for square in ((1, 1), (1, 4), (4, 1), (4, 4)):
            walk_to(*square)
            name, own, groups = re.fullmatch(r"Around (\w+), (\w+)\. (.*)\.", heard(game, "v")).groups()
            for group in (f"{own}: {name}", *groups.split("; ")):
                state, names = group.split(": ")
                for letter, number in names.split(", "):
                    rows[int(number) - 1]["abcdef".index(letter)] = states.get(state, state)
        return ["".join(row) for row in rows]

    said = heard(game, "return")
    while "Best time!" not in said:
        step = minewise.hint(listen(), 5)
        walk_to(*step.square)
        said = heard(game, "return" if step.action == "reveal" else "f")
    assert game.board.game.status == "won"


def test_spanish_is_chosen_in_the_options_or_by_the_system(launch, monkeypatch):
    game = launch()
    for key in ("options", "tab:comfort", "language:es"):
        game.press(key)
    assert "Opciones" in game.text()
    monkeypatch.setenv("LANG", "es_MX.UTF-8")
    if sys.platform != "linux":  # Other systems keep the language in their own settings.
        monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: [{"language": "es", "country": "MX"}])
    assert "Jugar" in launch(language="auto").text()


def every_screen(game):
    yield "menu"
    for route in ("custom", "help", "course", "records", "train", "rush", "lesson", "options"):
        game.go(route)
        yield route
        if route != "options":
            game.app.scenes.close_others()
    for tab in ("look", "comfort", "keys", "data"):
        game.press(f"tab:{tab}")
        yield tab
    work_at(begin(game, "expert"))
    yield "play"
    for keys in (("h",), ("h",), ("i",), ("i", "p"), ("p", "r")):
        game.keys(*keys)
        yield f"play after {keys}"
    game.keys("escape")
    game.press("more")
    yield "more"
    game.press("number")
    yield "keypad"
    game.keys("escape")
    lose(game)
    yield "lost"
    game.press("review")
    yield "review"


@pytest.mark.parametrize("size", [(1280, 800), (800, 1280), (480, 640), (360, 480), (640, 480)])
@pytest.mark.parametrize("text_size, language", [(100, "en"), (200, "es")])
def test_controls_are_large_enough_on_screen_and_apart(launch, size, text_size, language):
    game = launch(size, text_size=text_size, language=language, allow_cheating=True)
    window = pygame.Rect((0, 0), size)
    for screen in every_screen(game):
        form = game.scene.top_form
        controls = [placed for placed in form.placed if placed.widget.focusable]
        for widget, scroll, _ in controls:
            assert min(widget.rect.size) >= 47, (screen, widget.key)
            assert window.contains(scroll.rect if scroll else widget.rect), (screen, widget.key)
        for place, placed in enumerate(controls):
            overlapping = placed.visible().collidelistall([other.visible() for other in controls[:place]])
            assert not overlapping, (screen, placed.widget.key)
        for widget, _, _ in form.placed:
            if isinstance(widget, Text) and widget.shrinks:
                assert not [fault for fault in faults_in(form, window) if "does not fit" in fault], screen
            elif isinstance(widget, Text | Button):
                assert widget.height_for(widget.rect.w) <= widget.rect.h, (screen, widget.spoken())
            if isinstance(widget, Scroll) and widget.reach:
                assert widget.rect.h >= 40, (screen, widget.key)


def test_numbers_are_drawn_in_their_colours(launch):
    layout = ("*******.*.*", "*.*.*.*....", "****.*..*.*", "...........")
    layout += ("***........", "*.*........", "...........")
    game = practise(launch(reduced_motion=True), layout)
    game.clear_board()
    drawn = set()
    for row, line in enumerate(game.board.game.position()):
        for col in (col for col, cell in enumerate(line) if cell in "12345678"):
            square = game.host.surface().subsurface(game.board.camera.rect_of((row, col)))
            assert (
                pygame.mask.from_threshold(
                    square, game.services.look.theme.numbers[int(line[col]) - 1], (6, 6, 6)
                ).count()
                > 50
            )
            drawn.add(line[col])
    assert drawn == set("12345678")


def test_only_what_the_player_does_cuts_speech_short(launch, monkeypatch):
    game = begin(launch(device="keyboard"))
    monkeypatch.setattr(game.host, "hush", lambda: game.host.said.append("hush"))
    game.host.said.clear()
    game.keys("left")
    game.services.notice("Later news.")
    game.frame()
    assert game.host.said[0] == "hush" and game.host.said[2:] == ["Later news."]


def test_no_key_of_a_game_is_met_with_silence(launch):
    game = begin(launch(device="keyboard"))
    for key, heard in [
        ("y", "Redo: not available"),
        ("p", "Paused"),
        ("p", "e5"),
        ("h", "Look"),
        ("escape", "e5"),
    ]:
        game.host.said.clear()
        game.keys(key)
        assert heard in " ".join(game.host.said), key


def test_column_l_is_drawn_plain(launch):
    launch()
    (line,) = wrap((Span("So l1 and al6 are all safe."),), 17, False, 9999)
    assert line[0].text == "So l1 and al6 are all safe."


def test_f3_switches_speech_on_for_good_and_the_first_title_says_so(launch):
    game = launch()
    assert "F3" in game.host.window.title
    said = heard(game, "f3")
    assert said.startswith("Speech is on.") and "Learn to play" in said
    assert launch().services.settings.speech
