"""The window's place and density."""

import pygame
import pytest

from playing import position, practise


def test_the_window_comes_back_as_it_was_left_even_after_a_kill(launch):
    game = launch(None)
    game.host.window.position = 40, 50
    game.resize((700, 520))
    game.send(pygame.WINDOWMOVED)
    game.wait(1)
    game.app.scenes.opened.clear()  # Nothing is saved on the way out.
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
