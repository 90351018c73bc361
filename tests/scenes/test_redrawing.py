"""Only what changed is drawn, and the result is what drawing everything would give."""

from random import Random

import pytest

from minewise.painter import Painter
from playing import begin, covered


def drawn_by(game, act):
    areas = []
    game.host.present = areas.extend
    act()
    return areas


def test_a_tap_draws_only_its_square_and_a_button_only_its_bar(launch):
    game = begin(launch((1024, 768), "touch", reduced_motion=True), "expert")
    game.wait(0.2)
    board = game.board.game
    row, col = next((row, col) for row, col in covered(game, ".") if board.under[row * 30 + col] != ord("0"))
    square = game.board.camera.rect_of((row, col))
    areas = drawn_by(game, lambda: game.tap(square.center))
    assert areas and all(area == square for area in areas)
    areas = drawn_by(game, lambda: game.press("mode:flag"))
    assert areas and max(area.w * area.h for area in areas) < 1024 * 768 / 8


@pytest.mark.parametrize(
    ("size", "device", "route"),
    [((800, 500), "mouse", "play"), ((480, 800), "touch", "play"), ((640, 480), "mouse", "options")],
)
def test_drawing_in_parts_gives_the_same_picture_as_drawing_it_all(launch, size, device, route):
    game, random = launch(size, device, dim_finished=True), Random(1)
    begin(game, "12x20/30") if route == "play" else game.go(route)
    game.wait(0.3)
    scene, whole = game.scene, game.host.surface().copy()
    for _ in range(150):
        controls = [p.widget for p in scene.top_form.placed if p.widget.focusable and p.widget.key != "back"]
        area = (
            game.board.camera.window
            if route == "play" and random.random() < 0.8
            else random.choice(controls).rect
        )
        pos = random.randrange(area.left, area.right), random.randrange(area.top, area.bottom)
        if random.random() < 0.25:
            name = random.choice(["h", "o", "z", "z", "f", "tab", "left", "down", "=", "-"])
            game.key_event(name, True)
            game.key_event(name, False)
        elif device == "touch":
            game.finger(random.choice(["down", "up", "up", "move"]), pos)
        else:
            game.mouse(random.choice(["move", "down", "up", "up"]), pos, random.choice([1, 1, 3]))
        game.frame(random.choice([1, 1, 6]) / 60)
        if game.scene is not scene:
            game.app.scenes.back()
            game.wait(0.3)
        # A new painter has nothing to go by. The game's own goes on as if it had drawn nothing more.
        Painter(game.services).paint(game.scene, whole)
        assert whole.get_buffer().raw == game.host.surface().get_buffer().raw
