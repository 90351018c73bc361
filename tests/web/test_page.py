"""The page around the game: screen, sound, speech, files and clipboard."""

import base64
import io
import zlib

import pygame
import pytest

import minewise
from minewise.storage.formats import read_file, read_text, share_code
from tablet import UPRIGHT
from xvfb import until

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

SLIDE_OPACITY = "getComputedStyle(document.getElementById('slide')).opacity"
WAKE_LOCKS = """window.locks = [];
WakeLock.prototype.request = async () => {
  locks.push({ released: false, async release() { this.released = true; } });
  return locks.at(-1);
};"""
# Each share takes the next of `refusals` as the name of its error, and succeeds when there is none.
HOME_SCREEN_APP = """window.shared = [], window.refusals = [];
Object.defineProperty(navigator, "standalone", { value: true });
navigator.canShare = ({ files }) => files.length === 1;
navigator.share = async ({ files: [file] }) => {
  if (refusals.length) throw new DOMException("", refusals.shift());
  shared.push([file.name, await file.text()]);
};"""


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
        tab.run("app.scenes.go(routes.EditorRoute())")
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
    tab.press("editor")
    tab.press("paste")
    tab.page.get_by_role("textbox", name="Paste a share code").fill("5x4:4,1,m5dd54")
    tab.page.get_by_role("button", name="OK").tap()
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
    assert tab.page.evaluate("asked") == [
        "vibrate"
    ]  # Firefox's question about storage would cover the board.
    tab.press("back")
    assert tab.page.evaluate("asked") == ["vibrate", "persist"]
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
    assert tab.page.evaluate(SLIDE_OPACITY) == "1" and tab.ask("camera().window.collidelist(drawn)") == -1
    window = tab.ask("list(camera().window)")
    sliding = pygame.image.load(io.BytesIO(tab.page.screenshot())).subsurface(window)
    tab.run("del scene().update")
    tab.page.wait_for_function(f"{SLIDE_OPACITY} === '0'")
    assert any(pixels_match_the_games(tab) for _ in range(TRIES))
    sharp = pygame.image.load(io.BytesIO(tab.page.screenshot())).subsurface(window)
    assert pygame.mask.from_threshold(sliding, 0, (40, 40, 40), sharp).count() > 0.95 * window[2] * window[3]


def test_no_frame_shows_tiles_of_the_board_over_the_menu(playing):
    tab = playing()
    tab.long_press(8, 8)
    tab.wait_until("not services.notices.waiting")
    assert tab.page.locator("#patches canvas").count() > 0
    flag, frames = tab.ask("list(camera().rect_of((8, 8)))"), []

    def keep(frame):
        frames.append(pygame.image.load(io.BytesIO(base64.b64decode(frame["data"]))))
        tab.devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    def parts(picture):
        """A square that has a patch over it, and a corner of the screen that has none."""
        return [pygame.image.tobytes(picture.subsurface(area), "RGB") for area in (flag, (0, 400, 200, 200))]

    board = parts(pygame.image.load(io.BytesIO(tab.page.screenshot())))
    tab.devtools.on("Page.screencastFrame", keep)
    tab.devtools.send("Page.startScreencast", {"format": "png"})
    tab.press("back")
    until(lambda: tab.frames() or (frames and parts(frames[-1])[0] != board[0]), "a frame of the menu")
    tab.devtools.send("Page.stopScreencast")
    assert all((square == board[0]) == (corner == board[1]) for square, corner in map(parts, frames))
    # The frames show the fault only now and then, so its cause is checked too.
    assert not tab.page.evaluate("canvas.getContext('2d').getContextAttributes().desynchronized")


def test_the_screen_stays_awake_only_while_a_board_is_in_play(new_tab, address):
    tab = new_tab(device_scale_factor=1)
    tab.page.add_init_script(WAKE_LOCKS)
    tab.open(address)

    def locks_held():
        tab.settle()
        return tab.page.evaluate("locks.filter((lock) => !lock.released).length")

    assert locks_held() == 0
    tab.start_board("beginner", 7)
    tab.tap(tab.point_of(4, 4))
    assert locks_held() == 1
    tab.page.evaluate("locks.at(-1).release()")  # A browser may take the lock back at any time.
    tab.long_press(8, 8)
    assert locks_held() == 1
    tab.press("back")
    assert locks_held() == 0


def test_a_home_screen_app_shares_a_file_and_says_saved_only_once_it_is(new_tab, address):
    tab = new_tab(device_scale_factor=1)
    tab.page.add_init_script(HOME_SCREEN_APP)
    tab.open(address)

    def save(name, *refusals):
        tab.page.evaluate("names => refusals.push(...names)", refusals)
        tab.run(f"services.notices.waiting.clear(); services.save_file({name!r}, b'contents')")

    save("cancelled.txt", "AbortError")
    tab.wait_until("'cancelled.txt was not saved' in words()")
    assert "Saved as" not in tab.ask("words()")
    save("<b>.txt", "NotAllowedError")  # The touch that asked for the file is too long ago.
    tab.page.get_by_text("<b>.txt is ready").wait_for()
    assert "Saved as" not in tab.ask("words()")
    tab.page.get_by_role("button", name="OK").tap()
    tab.wait_until("'Saved as <b>.txt' in words()")
    assert tab.page.evaluate("shared") == [["<b>.txt", "contents"]]
