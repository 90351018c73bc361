"""Big moments: each is shown once, and never stands in a player's way."""

import pytest

from coach.games import record
from lesson_kit import finish_lesson
from minewise.base.jobs import finish
from minewise.coach.outline import CHAPTERS, PATH
from minewise.engine.moves import Move
from minewise.scenes.shared import honours
from minewise.scenes.shared.occasion import FOLLOW_THROUGH, Occasion
from playing import DEVICES, begin, covered, pixels, records


@pytest.fixture
def start(launch):
    def start(*args, **options):
        game = launch(*args, **options)
        game.skips_occasions = False
        return game

    return start


def win(game, seconds=700, level="beginner", **choices):
    """Only the winning move goes through the player's device, since an Expert board has hundreds."""
    begin(game, level, **choices).wait(seconds)
    board = game.board.game
    last = next(at for at in covered(game, ".") if "*" in board.layout[at[0]][max(at[1] - 1, 0) : at[1] + 2])
    for square in covered(game, "."):
        if square != last and board.at(square) == ".":
            game.scene.pane.play(Move("reveal", *square))
    if not board.finished:
        game.play("reveal", *last)
    game.settle()
    assert board.status == "won"
    return game


def titles(game):
    dialog = game.scene.dialog
    return [honour.title for honour in dialog.honours] if isinstance(dialog, Occasion) else []


def test_a_first_win_its_rank_and_its_medal_are_one_spoken_occasion_with_one_sound(start):
    game = win(start(), 15)
    assert titles(game) == ["Your first solo Beginner win!", "New rank: Scout", "Silver medal at Beginner"]
    assert "You can read the numbers" in " ".join(game.host.said)
    assert "first-win" in game.host.sounds and not {"win", "best"} & set(game.host.sounds)


def test_each_occasion_comes_once_even_if_the_window_closes_on_it(start):
    assert titles(win(start(), 70))
    game = start()
    game.settle()
    assert not game.scene.dialog
    assert titles(win(game, 65)) == [] and "best" in game.host.sounds
    assert titles(win(game, 30)) == ["Bronze medal at Beginner"] and "medal" in game.host.sounds
    assert "Silver is for under 20." in game.text()
    game.keys("escape", "z", "y")
    assert game.board.game.status == "won" and titles(game) == []
    assert titles(win(game, 25)) == []


def test_wins_from_before_an_upgrade_or_from_another_device_bring_no_flood(start):
    game = start()
    finish(game.app.store.records.merge_job([record(1), record(2, level="intermediate", logic="easy")]))
    assert titles(win(game)) == []
    assert titles(win(game, level="intermediate")) == ["New rank: Detective"] and "rank" in game.host.sounds


def test_a_win_with_help_or_in_practice_is_no_occasion(start):
    game = begin(start())
    game.keys("h")
    game.clear_board()
    assert game.board.game.status == "won" and titles(game) == []
    game.go("practice", board=game.scene.session.board)
    game.play("reveal", 4, 4)
    game.clear_board()
    assert game.board.game.status == "won" and titles(game) == []


def test_the_first_expert_win_is_a_triumph(start):
    game = win(start(), level="expert")
    assert (
        titles(game) == ["Your first solo Expert win!", "New rank: Legend"] and "triumph" in game.host.sounds
    )


def test_a_chapter_ends_with_an_occasion_the_first_time(start):
    game, last = start(), [stop.id for stop in PATH if stop.chapter == 1][-1]
    for expected in (["Chapter 1 done: One number"], []):
        game.go("lesson", lesson=last)
        finish_lesson(game)
        assert titles(game) == expected
        game.keys("escape", "escape")
    assert game.host.sounds.count("chapter") == 1 and len(honours._AFTER_CHAPTER) == len(CHAPTERS)


@pytest.mark.parametrize("device", DEVICES)
def test_any_press_ends_it_and_does_nothing_else_but_not_the_follow_through(start, device):
    game = win(start(device=device))
    press = {"keyboard": lambda _: game.keys("z"), "mouse": game.click, "touch": game.tap}[device]
    press((300, 500))
    assert titles(game)
    game.wait(FOLLOW_THROUGH)
    press((300, 500))
    assert titles(game) == [] and game.board.game.status == "won" and "Best time!" in game.text()


def test_a_second_space_from_one_who_won_with_it_deals_no_board(start):
    game = win(start(device="keyboard"))
    game.keys("space")
    assert titles(game)


@pytest.mark.parametrize("way", ["n", "face"])
def test_one_press_deals_a_new_board_through_it(start, way):
    game = win(start())
    game.click(game.scene.form.find("face").rect.center) if way == "face" else game.keys(way)
    assert not game.scene.dialog and game.board.game.status == "ready"
    assert [entry.outcome for entry in records(game)] == ["won"]


@pytest.mark.parametrize("reduced", [True, False])
def test_nothing_moves_under_reduced_motion_and_otherwise_it_comes_to_rest(start, reduced):
    game = win(start((480, 640), reduced_motion=reduced))
    screen = game.host.surface().get_rect()
    first = pixels(game, screen)
    game.wait(2)
    game.wait(0.5)
    assert (pixels(game, screen) == first) == reduced
    frames = game.host.frames_shown
    game.wait(1)
    assert game.host.frames_shown == frames


@pytest.mark.parametrize("size", [(360, 480), (667, 325), (768, 1024)])
def test_the_longest_occasion_fits_in_spanish_at_the_largest_text(start, size):
    game = win(start(size, text_size=200, language="es", reduced_motion=True), 50, "intermediate")
    screen = game.host.surface().get_rect()
    assert len(titles(game)) == 3
    assert all(screen.contains(placed.widget.rect) for placed in game.scene.dialog_form.placed)
