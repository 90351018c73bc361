"""The window's place and density, and what each desktop platform needs of it."""

import errno
import os
import pathlib
import plistlib

import pygame
import pytest

import build_app
from minewise.scenes.shared.typing_dialogs import AskText
from minewise.ui import placement
from minewise.ui.host import Host
from minewise.ui.sound import sound_file
from playing import begin, lose, position, practise


def test_the_window_comes_back_as_it_was_left_even_after_a_kill(launch):
    game = launch(None)
    game.host.window.position = 40, 50
    game.resize((700, 520))
    game.send(pygame.WINDOWMOVED)
    game.wait(1)
    game.app.scenes.opened.clear()  # Nothing is saved on the way out.
    game.app.lock.release()
    game.host.close_window()
    window = launch(None).host.window
    assert (window.size, window.position) == ((700, 520), (40, 50))


def test_full_screen_comes_back_and_so_does_the_size_before_it(launch):
    game = launch(None)
    game.resize((700, 520))
    game.keys("f11")
    game = launch(None)
    assert game.host.window.size == pygame.display.get_desktop_sizes()[0]
    game.keys("f11")
    assert game.host.window.size == (700, 520)


@pytest.mark.parametrize(
    "change", [{"x": 9000}, {"y": -500}, {"screens": 1, "x": -900}, {"width": 30000}, {"height": -1}]
)
def test_a_window_never_comes_back_out_of_reach(launch, change):
    launch(None).close()
    game = launch()
    game.services.change(window={**game.services.settings.window, **change})
    window = launch(None).host.window
    screen = pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0])
    assert screen.contains(window.position, window.size) and window.size[1] >= 480


def test_a_dense_screen_gets_all_its_pixels_and_the_mouse_follows(launch, monkeypatch):
    class DenseWindow(pygame.Window):
        def __init__(self, *args, allow_high_dpi=False, **flags):
            super().__init__(*args, **flags)
            self.pixels = pygame.Surface([side * (1 + allow_high_dpi) for side in self.size])
            super().get_surface()

        def get_surface(self):
            return self.pixels

    monkeypatch.setattr(pygame, "Window", DenseWindow)
    game = practise(launch((800, 600)))
    assert (game.services.pixels, game.services.width, game.services.look.scale) == ((1600, 1200), 800, 2)
    x, y = game.pos_of(0, 2)
    game.click((x // 2, y // 2))
    assert position(game)[0] == "..1.."


@pytest.mark.parametrize("scale", [1, 1.25, 1.5])
@pytest.mark.parametrize("saved", [{}, {"width": 1900, "height": 1000}])
def test_the_window_fits_a_scaled_windows_screen(monkeypatch, scale, saved):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    monkeypatch.setattr(placement, "_pixels_per_point", lambda: scale)
    width, height = placement.Placement(saved).size()
    assert 1280 <= width * scale <= 1920 and 800 <= height * scale <= 1080


def test_the_screen_stays_awake_only_while_a_board_is_in_play(launch):
    def awake():
        return not pygame.display.get_allow_screensaver()

    game = launch()
    assert not awake()
    begin(game)
    assert awake()
    game.send(pygame.WINDOWMINIMIZED)
    assert not awake()
    game.send(pygame.WINDOWRESTORED)
    assert awake()
    game.press("more")
    assert not awake()
    game.keys("escape")
    lose(game)
    assert not awake()


def test_text_input_is_on_only_in_a_text_field(launch, monkeypatch):
    switched = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: switched.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: switched.append("off"))
    game = launch()
    assert switched == ["off"]
    game.scene.open_dialog(AskText("Name", "", print))
    game.type("Ana")
    assert switched == ["off", "on"]
    game.keys("escape")
    begin(game)
    assert switched == ["off", "on", "off"]


@pytest.mark.parametrize(("driver", "counted"), [("wayland", 0), ("x11", 60)])
def test_on_wayland_the_clock_stops_with_the_focus(launch, monkeypatch, driver, counted):
    game = begin(launch())
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    game.send(pygame.WINDOWFOCUSLOST)
    game.wait(60)
    game.send(pygame.WINDOWFOCUSGAINED)
    assert game.services.visible and game.scene.session.ms // 1000 == counted


def test_a_sound_device_that_appears_later_is_used(launch, monkeypatch):
    def no_device(**_):
        raise pygame.error("no device")

    def heard():
        Host.play(game.host, sound_file("win"), 1)
        return bool(pygame.mixer.get_init() and pygame.mixer.get_busy())

    game = launch()
    pygame.mixer.quit()
    with monkeypatch.context() as unplugged:
        unplugged.setattr(pygame.mixer, "init", no_device)
        assert not heard()
    assert not heard()
    game.send(pygame.AUDIODEVICEADDED, which=0, iscapture=0)
    assert heard()
    pygame.mixer.quit()


@pytest.mark.parametrize("fault", ["forbidden", "a file"])
def test_an_export_that_downloads_cannot_take_names_the_folder_and_the_cause(launch, monkeypatch, fault):
    def refusing(path, *rest, **named):
        if path.parent == folder:
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        return really_open(path, *rest, **named)

    game, really_open = launch(), pathlib.Path.open
    folder = game.host.download_folder()
    if fault == "a file":
        folder.write_text("")
    else:  # Permissions would not stop the root user, who runs CI.
        monkeypatch.setattr(pathlib.Path, "open", refusing)
    for key in ("options", "tab:data", "export"):
        game.press(key)
    cause = "it is not a folder" if fault == "a file" else "Permission denied"
    assert f"cannot write in {folder}: {cause}" in game.text()


def test_the_mac_app_says_why_it_talks_to_voiceover(tmp_path):
    (tmp_path / "Contents").mkdir()
    (info := tmp_path / "Contents" / "Info.plist").write_bytes(plistlib.dumps({"CFBundleName": "Minewise"}))
    build_app.allow_voiceover(tmp_path)
    written = plistlib.loads(info.read_bytes())
    assert "VoiceOver" in written["NSAppleEventsUsageDescription"] and written["CFBundleName"] == "Minewise"
