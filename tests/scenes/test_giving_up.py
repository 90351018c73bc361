"""Every way to a new game asks before it gives up one that would cost something."""

import pytest

from coach.games import record
from minewise.app import App
from minewise.career.games import game_to_continue
from minewise.cli import main
from minewise.coach import outline
from minewise.scenes.shared.next_button import Offer
from minewise.storage.store import Store
from playing import begin, position, records


def press(*keys):
    return lambda game: [game.press(key) for key in keys]


def follow_next(replace):
    def follow(game):
        game.go("records")
        for stop in outline.PATH:
            game.services.progress.add("lesson", lesson=stop.id, stars=3)
        game.services.progress.add("game-skills", level="expert", logic="hard", outcome="won")
        game.services.progress.add("puzzle", pattern="1-1", right=True, ms=900)  # Train is not suggested.
        Offer(game.services, "ending" if replace else "menu").take()
        game.settle()

    return follow


WAYS = {
    "level": press("level:expert"),
    "key": lambda game: game.keys("3"),
    "custom": press("custom", "start"),
    "daily": press("daily", "today"),
    "next": follow_next(False),
    "next at an ending": follow_next(True),
}


@pytest.fixture
def on_a_streak(launch):
    game = launch(welcomed=True)
    begin(game, "6x6/8", 1).clear_board()
    return begin(game, "6x6/8", 2)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("answer", ["no", "yes"])
def test_a_streak_ends_only_when_the_player_says_so(on_a_streak, way, answer):
    game, saved = on_a_streak, on_a_streak.scene.session.id
    game.press("back")
    WAYS[way](game)
    assert "end your streak" in game.text() and len(records(game)) == 1
    game.press(answer)
    assert (game.route == "play") == (answer == "yes") and not game.scene.dialog
    assert (Store(game.home).saves.load().id == saved) == (answer == "no")
    assert [played.outcome for played in records(game)] == ["won", "left"][: 1 + (answer == "yes")]


def test_the_play_command_asks_too(on_a_streak, home, monkeypatch):
    before, asked = position(on_a_streak), []
    on_a_streak.close()

    def look_and_quit(app):
        app.frame()
        asked.append(app.scenes.top.dialog.text)
        app.close()

    monkeypatch.setattr(App, "run", look_and_quit)
    assert main(["play"]) == 0 and "end your streak" in asked[0]
    assert game_to_continue(Store(home)).game.position() == before and len(records(on_a_streak)) == 1


def test_a_streak_is_found_behind_any_number_of_other_games(on_a_streak):
    on_a_streak.app.store.records.add([record(number) for number in range(1000)])
    on_a_streak.press("back")
    on_a_streak.keys("3")
    assert "end your streak" in on_a_streak.text()
