"""The page around the game: screen, sound, speech, files and clipboard."""

import io
import zlib

import pygame
import pytest

import minewise
from minewise.storage.formats import read_file, read_text, share_code
from tablet import UPRIGHT

TRIES = 20  # A screenshot may catch an animation.
LAYOUT = ["...*", "....", ".*.."]
COUNT_SOUNDS = """window.sounds = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () { sounds.push(this); start.call(this); };"""
# A headless tab is never really hidden.
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  const value = hidden ? "hidden" : "visible";
  Object.defineProperty(document, "visibilityState", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
IPAD_THAT_BUZZES = """window.asked = [];
Object.defineProperties(navigator, { standalone: { value: false }, maxTouchPoints: { value: 5 } });
navigator.vibrate = () => asked.push("vibrate");
StorageManager.prototype.persist = async () => asked.push("persist");"""


@pytest.fixture
def playing(new_tab, address):
    def start(address=address, **options):
        tab = new_tab(device_scale_factor=1, **options)  # A quarter of the pixels, and no fades, are quicker.
        tab.open(address)
        tab.run("services.change(reduced_motion=True)")
        tab.start_board("beginner", 7)
        tab.tap(tab.point_of(4, 4))
        return tab

    return start


def pixels_match_the_games(tab):
    """The screenshot is the game's own drawing, pixel for pixel, so nothing was stretched or left stale."""
    tab.settle()
    shot = pygame.image.load(io.BytesIO(tab.page.screenshot()))
    drawn = tab.ask(
        "services.pixels, __import__('zlib').crc32(pygame.image.tobytes(services.host.surface(), 'RGB'))"
    )
    return drawn == [list(shot.size), zlib.crc32(pygame.image.tobytes(shot, "RGB"))]


@pytest.mark.parametrize("density", [1.5, 2])
def test_it_fills_the_screen_sharply_and_follows_rotation(new_tab, address, density):
    tab = new_tab(device_scale_factor=density)
    tab.open(address)
    tab.start_board("beginner", 7)
    tab.long_press(0, 0)
    assert any(pixels_match_the_games(tab) for _ in range(TRIES))
    tab.page.set_viewport_size({"width": UPRIGHT[0], "height": UPRIGHT[1]})
    tab.wait_until(f"services.pixels == ({768 * density}, {1024 * density})")
    assert any(pixels_match_the_games(tab) for _ in range(TRIES))
    tab.long_press(8, 8)
    assert tab.ask("game().at((0, 0)), game().at((8, 8))") == ["F", "F"]


def test_a_hidden_tab_stops_the_clock_and_a_touch_taken_away_reveals_nothing(playing):
    tab = playing()
    assert tab.ask("scene().session.ticking")
    # The same task reads the clock, so no animation frame has come to help.
    hide = f"() => {{ ({SET_HIDDEN})(true); return minewise.python.runPython('scene().session.ticking'); }}"
    assert tab.page.evaluate(hide) is False
    tab.page.evaluate(SET_HIDDEN, False)
    tab.wait_until("scene().session.ticking")

    opened = "sum(map(str.isdigit, ''.join(game().position()))), game().status"
    before, covered = tab.ask(opened), tab.ask("divmod(game().cells.index(b'.'), 9)")
    tab.touch("Start", tab.point_of(*covered))
    tab.touch("Cancel")
    tab.settle()
    assert tab.ask(opened) == before
    # SDL tries to cancel the cancelling, and Chromium remarks on it.
    tab.errors[:] = [error for error in tab.errors if "cancel a touchcancel" not in error]


def test_sound_plays_from_the_first_touch(new_tab, address):
    tab = new_tab(device_scale_factor=1)
    tab.page.add_init_script(COUNT_SOUNDS)
    tab.open(address)
    assert tab.page.evaluate("sounds.length") == 0
    tab.press("options")
    tab.page.wait_for_function("sounds[0]?.context.state === 'running' && sounds[0].buffer.duration > 0")


def test_a_screen_reader_can_play_in_the_systems_language(playing):
    tab = playing(locale="es-MX")
    assert tab.page.evaluate("document.documentElement.lang") == "es"
    region = tab.page.locator("[aria-live]")
    row, col = tab.ask("view().square")
    tab.page.get_by_role("button", name="Ir a la derecha").dispatch_event("click")
    tab.wait_until(f"view().square == ({row}, {col + 1})")
    tab.frames()
    assert region.locator("p").last.text_content() == tab.ask("view().spoken()")
    tab.page.keyboard.press("ArrowLeft")
    tab.wait_until(f"view().square == ({row}, {col})")
    for button in tab.page.locator("#keys button").all():
        button.dispatch_event("click")
        tab.settle()
    tab.run("services.notice('<img src=x>')")
    region.get_by_text("<img src=x>").wait_for(state="attached")


def test_files_are_downloaded_and_picked(playing, tmp_path):
    tab = playing()
    for key in ("more", "share"):
        tab.press(key)
    with tab.page.expect_download() as download:
        tab.press("share:mbf")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    layout = minewise.deal(9, 9, 10, 7, (4, 4))
    assert (path.name, list(read_file(path).layout)) == ("minewise-7.mbf", layout)

    tab.start_board("beginner", 8)  # Practice declines the board of the game under way.
    tab.tap(tab.point_of(4, 4))

    def pick(file):
        tab.run("app.scenes.go(routes.CustomRoute(practice=True))")
        with tab.page.expect_file_chooser() as chooser:
            tab.press("pick")
        chooser.value.set_files(file)

    pick(path)
    tab.wait_until(f"route() == 'practice' and list(game().layout) == {layout}")
    pick({"name": "game.rmv", "mimeType": "", "buffer": b"*rmv\0\1"})
    tab.wait_until("'game.rmv: RMV replays need the desktop game' in words()")


def test_the_clipboard_works_both_ways(playing):
    tab = playing(permissions=["clipboard-read", "clipboard-write"])
    for key in ("more", "share", "share:code"):
        tab.press(key)
    copied = tab.page.wait_for_function("navigator.clipboard.readText()").json_value()
    assert list(read_text(copied, "").layout) == tab.ask("game().layout")
    tab.page.evaluate("code => navigator.clipboard.writeText(code)", share_code(LAYOUT, None))
    tab.page.keyboard.press("Control+v")
    tab.wait_until(f"route() == 'practice' and list(game().layout) == {LAYOUT}")


def test_over_plain_http_it_still_saves_and_pastes(playing, address):
    tab = playing(address.replace("127.0.0.1", "tablet.test"))
    assert tab.page.evaluate("isSecureContext") is False
    tab.reload()
    assert tab.ask("control('continue') is not None")
    tab.page.on("dialog", lambda prompt: prompt.accept("5x4:4,1,m5dd54"))
    tab.press("practice")
    tab.press("paste")
    tab.wait_until("route() == 'practice' and game().layout[1] == '*.*..'")


def test_the_browsers_back_goes_back_one_screen_and_leaves_only_from_the_menu(playing):
    tab = playing()

    def back():
        tab.page.evaluate("new Promise((done) => { onpopstate = done; history.back(); })")
        tab.settle()
        return tab.ask("route(), scene().dialog is not None")

    for key in ("hint", "more", "options"):
        tab.press(key)
    assert back() == ["play", False]
    tab.press("more")
    assert [back(), back()] == [["play", False], ["menu", False]]
    # The game's own way back, and a reload, leave no entries behind for Back to step through.
    for leave in (lambda: tab.press("back"), tab.reload):
        tab.press("options")
        assert tab.page.evaluate("history.state.depth") == 1
        leave()
        tab.page.wait_for_function("history.state === null")
    tab.page.go_back()
    assert tab.page.url == "about:blank"


def test_on_an_ipad_the_week_is_told_once_and_a_flag_buzzes_where_it_can(new_tab, address):
    tab = new_tab(device_scale_factor=1)
    tab.page.add_init_script(IPAD_THAT_BUZZES)
    tab.open(address)
    assert tab.page.evaluate("[asked, document.querySelector('input[type=file]').hidden]") == [[], True]
    tab.start_board("beginner", 7)
    tab.long_press(0, 0)
    assert tab.page.evaluate("asked") == ["persist", "vibrate"]
    tab.press("back")
    tab.wait_until("'7 days' in words() and 'Home Screen' in words()")
    with tab.page.expect_download() as download:
        tab.press("export")
    assert download.value.suggested_filename.endswith(".minewise")
    tab.reload()
    tab.start_board("beginner", 8)
    tab.press("back")
    assert tab.ask("route(), scene().dialog is None") == ["menu", True]


def test_a_dragged_board_slides_as_a_picture_and_is_sharp_once_the_finger_stops(new_tab, address):
    tab = new_tab()
    tab.open(address)
    tab.run("services.change(zooms={'16x30': 44}, reduced_motion=True, long_press_ms=1000)")
    tab.start_board("expert", 1)
    tab.tap(tab.point_of(8, 15))
    # The board never comes to rest while no time passes for it.
    tab.run("drawn = []; scene().update = lambda seconds: None")
    tab.run("view().draw = lambda on, draw=view().draw: (drawn.append(on.get_clip()), draw(on))")
    tab.touch("Start", (500, 400))
    tab.frames()
    tab.touch("Move", (480, 390))
    tab.frames()
    tab.run("drawn.clear()")
    tab.touch("Move", (410, 370))
    tab.frames()
    assert tab.page.is_visible("#slide") and tab.ask("camera().window.collidelist(drawn)") == -1
    window = tab.ask("list(camera().window)")
    sliding = pygame.image.load(io.BytesIO(tab.page.screenshot())).subsurface(window)
    tab.run("del scene().update")
    tab.page.wait_for_selector("#slide", state="hidden")
    assert any(pixels_match_the_games(tab) for _ in range(TRIES))
    sharp = pygame.image.load(io.BytesIO(tab.page.screenshot())).subsurface(window)
    assert pygame.mask.from_threshold(sliding, 0, (40, 40, 40), sharp).count() > 0.95 * window[2] * window[3]
