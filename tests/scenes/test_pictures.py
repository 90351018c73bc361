"""A count's beats, as they reach the screen."""

import pytest

from minewise.engine.game import Game
from minewise.engine.grid import Setup, layout_from

FLAGS = [(2, 0), (2, 1), (14, 28), (14, 29), (15, 28)]


def far_apart():
    """On Expert: the last mine is in a pair at one corner, so the square walled in at the other is safe."""
    layout = layout_from([row * 30 + col for row, col in [(0, 0), *FLAGS]], 16, 30)
    game = Game.from_layout(layout)
    game.reveal(8, 15)
    for square in FLAGS:
        game.flag(*square)
    for square in [(0, 1), (1, 1)]:
        game.reveal(*square)
    return Setup(tuple(layout), tuple(game.position()))


def second_press(launch, size, device):
    game = launch(size=size, device=device)
    game.go("practice", setup=far_apart())
    game.press("hint")
    game.press("hint")
    game.wait(0.6)
    return game


@pytest.mark.parametrize("size", [(768, 1024), (390, 664)])
def test_all_that_a_counting_hint_names_is_in_view(launch, size):
    game = second_press(launch, size, "touch")
    camera, beat = game.board.camera, game.board.decorations.beat
    assert "That is the last mine left." in game.text()
    assert set(beat.stage) >= {(0, 0), (1, 0), (15, 29)}
    assert all(camera.window.contains(camera.rect_of(square)) for square in beat.stage)


def test_only_the_numbers_that_do_not_matter_fade_and_speech_names_the_squares(launch):
    game = second_press(launch, (1280, 800), "mouse")
    camera, clue = game.board.camera, game.board.decorations.beat.clue

    def darkest(square):
        place = camera.rect_of(square).scale_by(0.4)
        return min(
            sum(game.host.surface().get_at((x, place.centery))[:3]) for x in range(place.x, place.right)
        )

    assert clue == (0, 1) and darkest(clue) + 150 < darkest((1, 1))
    game.press("hint")
    assert "ad16" in game.host.said[-1]
