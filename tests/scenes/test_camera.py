"""How much of a board shows, how large, and which way up."""

import pygame
import pytest

from minewise.session.aids import Telling
from minewise.solver.explanation import Beat, Mark, Span
from minewise.storage.settings import parse_settings
from minewise.ui.board.camera import FOR_FINGER, Camera, Framing
from playing import begin, covered, pixels, practise

TABLETS = [(1024, 768), (768, 1024), (1180, 820), (820, 1180)]
PHONES = [(360, 640), (390, 664), (844, 340)]


@pytest.mark.parametrize(
    ("level", "size"), [*(("expert", size) for size in TABLETS), *(("beginner", size) for size in PHONES)]
)
def test_the_whole_board_shows_at_a_size_for_a_finger(launch, level, size):
    game = begin(launch(size, "touch"), level)
    camera = game.board.camera
    assert camera.size >= 30 and not camera.scrolls and game.host.surface().get_rect().contains(camera.board)
    assert camera.turned == (level == "expert" and size[0] < size[1])
    game.tap(game.pos_of(*(safe := covered(game, ".")[-1])))
    assert game.board.game.at(safe).isdigit()


@pytest.mark.parametrize(
    ("room", "size", "turned"),
    [((908, 488), 30, False), ((907, 488), 48, False), ((488, 908), 30, True), ((488, 907), 48, False)],
)
def test_it_fits_wherever_that_leaves_thirty_pixels_and_otherwise_scrolls(room, size, turned):
    camera = Camera(16, 30)
    camera.frame(Framing(pygame.Rect((0, 0), room), sizes=FOR_FINGER, turn="to fit"))
    assert (camera.size, camera.turned, camera.scrolls) == (size, turned, size == 48)


@pytest.mark.parametrize(("size", "least"), [((768, 1024), 30), ((820, 1180), 30), ((760, 900), 24)])
def test_a_mouse_in_an_upright_window_gets_squares_as_large_as_a_finger_would(launch, size, least):
    camera = begin(launch(size), "expert").board.camera
    assert camera.size >= least and not camera.scrolls


def test_squares_shrink_to_sixteen_pixels_in_full_screen_and_stay_so(launch):
    game = begin(launch((1920, 1080)), "expert")
    fitted, scale = game.board.camera.size, game.services.look.scale
    game.keys(*"-" * 12)
    game.wait(0.3)
    assert game.board.camera.size == 16 * scale < fitted and not game.board.camera.scrolls
    game = launch((1920, 1080))
    assert begin(game, "expert", 2).board.camera.size == 16 * scale
    game.press("more")
    game.press("fit")
    game.wait(0.3)
    assert game.board.camera.size == fitted and game.services.settings.zooms == {}


def test_the_square_size_option_holds_for_every_board_that_is_played(launch):
    game = launch(square_size=24)
    assert [begin(game, level).board.camera.size for level in ("beginner", "expert")] == [24, 24]


def pinch(game, before, after):
    x, y = game.board.camera.window.center
    for phase, reach in (("down", before), ("move", after), ("up", after)):
        game.finger(phase, (x - reach, y), 1)
        game.finger(phase, (x + reach, y), 2)
        game.frame()
    game.wait(0.3)


def test_the_players_own_zoom_and_turn_win_and_are_remembered(launch):
    game = begin(launch((768, 1024), "touch"), "expert")
    pinch(game, 60, 120)
    zoomed = game.board.camera.size
    game.press("more")
    game.press("turn")
    game = begin(launch((768, 1024), "touch"), "expert", 2)
    assert (game.board.camera.size, game.board.camera.turned) == (zoomed, False) and zoomed >= 60
    assert not begin(game, "intermediate").board.camera.scrolls
    begin(game, "expert", 3).press("more")
    game.press("turn")
    pinch(game, 150, 30)
    assert not game.board.camera.scrolls
    assert (game.services.settings.turn, game.services.settings.zooms) == ("auto", {})


@pytest.mark.parametrize(
    ("text", "theme", "turn"),
    [
        ('format = 1\ntheme = "dark"\nturn_board = true', "arcade", "always"),
        ('format = 1\ntheme = "light"\nturn_board = false', "light", "auto"),
        ('format = 2\ntheme = "Dark"\nturn = "never"', "arcade", "never"),
    ],
)
def test_earlier_options_for_the_theme_and_the_turn_carry_over(text, theme, turn):
    settings, fault = parse_settings(text, "settings.toml")
    assert (settings.theme, settings.turn, fault) == (theme, turn, None)


def flick(game, rest=0.0):
    x, y = game.board.camera.window.center
    game.finger("down", (x, y))
    for step in range(6):
        game.finger("move", (x - 15 * step, y - 10 * step))
        game.frame()
    game.wait(rest)
    game.finger("up", (x - 75, y - 50))
    game.frame()
    return game.board.camera.board


@pytest.mark.parametrize(
    ("rest", "calm", "glides"), [(0, False, True), (0.3, False, False), (0, True, False)]
)
def test_a_drag_has_momentum_unless_it_had_stopped_or_motion_is_reduced(launch, rest, calm, glides):
    game = begin(launch((768, 1024), "touch", reduced_motion=calm), "100x100/2000", opening=(50, 50))
    let_go = flick(game, rest)
    game.wait(2)
    stopped = game.board.camera.board
    assert (stopped.x < let_go.x - 150 and stopped.y < let_go.y - 100) if glides else stopped == let_go
    game.wait(0.5)
    assert game.board.camera.board == stopped and game.board.game.moves_made == 1


def test_a_tap_on_a_flying_board_only_catches_it(launch):
    game = begin(launch((768, 1024), "touch"), "100x100/2000", opening=None)
    flick(game)
    game.frame()
    game.tap(game.board.camera.window.center)
    caught = game.board.camera.board
    game.wait(1)
    assert game.board.camera.board == caught and game.board.game.moves_made == 0
    game.tap(game.board.camera.window.center)
    assert game.board.game.moves_made == 1


@pytest.mark.parametrize("size", [(390, 664), (768, 1024)])
def test_all_that_a_hint_names_is_in_view_and_the_zoom_comes_back(launch, size):
    game = begin(launch(size, "touch", zooms={"16x30": 60}), "expert")
    far_apart = (0, 0), (15, 29)
    game.scene.pane.show(Telling((Beat((Span("These two."),), (Mark("safe", far_apart),)),)))
    game.wait(0.3)
    camera = game.board.camera
    assert all(camera.window.contains(camera.rect_of(square)) for square in far_apart)
    game.scene.pane.show(None)
    game.wait(0.3)
    assert camera.size == 60 and game.services.settings.zooms == {"16x30": 60}


def test_finished_numbers_are_dimmed_by_option(launch):
    def looks(**options):
        game = practise(launch(**options), ("*..*", "....", "...."), ("F11.", "111.", "000."))
        game.wait(0.3)  # The menu fades out.
        return [pixels(game, game.board.camera.rect_of(square)) for square in ((0, 1), (0, 2))]

    plain, (finished, unfinished) = looks(dim_finished=False), looks(dim_finished=True)
    assert finished != plain[0] and unfinished == plain[1]


@pytest.mark.parametrize("size", TABLETS[:2])
def test_the_board_does_not_jump_when_a_pinch_ends(launch, size):
    game = begin(launch(size, "touch"), "expert")
    camera = game.board.camera
    middle = camera.square_at(camera.window.center)
    before = camera.rect_of(middle)
    pinch(game, 60, 150)
    assert camera.scrolls and camera.rect_of(middle).inflate(2, 2).collidepoint(before.center)
