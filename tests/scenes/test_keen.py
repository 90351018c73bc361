"""A new board is one press, and the game that was left waits until the new one's first reveal."""

import pytest

from coach.games import record
from keen_player import KeenPlayer
from minewise.career.games import game_to_continue
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.storage.store import Store
from playing import DEVICES, begin, lose, position, records, work_at


def test_a_simulated_keen_player_loses_nothing_in_fifty_games(home):
    player = KeenPlayer(home, 1, "5x5/5")
    player.play(50)
    assert {outcome for _, outcome, _ in player.played} == {"won", "lost", "left"}
    assert {"n", "f2", "face", "space"} <= set(player.presses)


@pytest.mark.parametrize("device", DEVICES)
def test_the_left_game_is_recorded_only_at_the_next_first_reveal(launch, device):
    game = work_at(begin(launch(device=device)))
    left, before = game.scene.session, position(game)
    for _ in range(2):
        game.press("face")
    game.play("flag", 0, 0)
    game.wait(60)
    # This is what a kill would leave.
    assert game_to_continue(Store(game.home)).game.position() == before and not records(game)
    game.press("take-up")
    assert game.scene.session is left and left.ticking and left.ms < 40_000 and not left.assisted
    game.press("face")
    game.play("reveal", 4, 4)
    assert (records(game)[0].id, records(game)[0].outcome) == (left.id, "left")
    assert Store(game.home).saves.load().id == game.scene.session.id and not game.find("take-up")


def test_a_second_go_at_the_left_board_gives_it_up_first(launch):
    game = work_at(begin(launch(), number=7))
    game.keys("n")
    game.press("number")
    game.type("7")
    game.keys("return")
    game.press("yes")
    assert [played.outcome for played in records(game)] == ["left"] and not game.find("take-up")


def test_practice_can_take_its_left_game_up_too(launch):
    game = launch()
    game.go("practice", board=NumberedBoard(LEVELS["beginner"], 1))
    game.play("reveal", 4, 4)
    before = position(work_at(game))
    game.keys("f2")
    game.press("back")
    assert "will be lost" in game.text()
    game.keys("escape", "z")
    assert position(game) == before and not game.scene.session.assisted


def test_a_board_that_waits_for_its_first_reveal_cannot_be_practised(launch):
    game = begin(launch())
    game.keys("n")
    game.go("practice", board=game.scene.session.board)
    assert "Not this board" in game.text()


def test_space_deals_only_at_an_ending_and_not_while_it_is_held_for_a_peek(launch):
    game = begin(launch(allow_cheating=True))
    session = game.scene.session
    game.key_event("space", True)
    lose(game)
    game.key_event("space", True)
    game.key_event("space", False)
    game.frame()
    assert game.scene.session is session
    game.keys("space")
    assert game.scene.session is not session


@pytest.mark.parametrize("way", ["n", "f2", "space", "face"])
def test_one_press_goes_through_an_occasion_to_a_clean_board(launch, way):
    game = begin(launch())
    game.skips_occasions = False
    face = game.find("face").rect.center
    game.clear_board()
    assert game.scene.dialog
    game.click(face) if way == "face" else game.keys(way)
    assert game.board.game.status == "ready" and not game.scene.dialog
    game.play("reveal", 4, 4)
    game.wait(900)
    game.clear_board()
    assert game.services.confetti.pieces
    game.keys("n")
    assert not game.services.confetti.pieces


def test_a_review_from_the_records_starts_a_board_at_its_level(launch):
    game = begin(launch(), "intermediate")
    lose(game)
    replay = game.scene.session.replay()
    game.press("back")
    game.go("review", replay=replay)
    game.keys("n")
    assert (game.route, game.board.game.rows, game.board.game.status) == ("play", 16, "ready")


def test_f3_switches_speech_unless_the_player_had_bound_it(launch):
    game = begin(launch())
    game.keys("f2")
    assert not game.services.settings.speech
    game.keys("f3")
    assert game.services.settings.speech
    game.services.change(keys={**game.services.settings.keys, "pause": "f3"})
    game.keys("f3")
    assert game.services.settings.speech and "Paused" in game.text()


@pytest.mark.parametrize("size, roomy", [((1600, 900), True), ((1024, 768), True), ((390, 664), False)])
def test_the_scores_stand_beside_the_board_where_there_is_room(launch, size, roomy):
    game = launch(size)
    yesterday = int(game.services.wall_clock()) - 86_400
    game.app.store.records.add(
        [record(1)._replace(at=yesterday, level="beginner", outcome="won", time_ms=41_000)]
    )
    lose(begin(game))
    begin(game, number=2).wait(20)
    game.clear_board()
    game.keys("n")
    words = game.text().split("\n")
    shown = [
        "Best time",
        f"{records(game)[-1].time_ms // 10 / 100:.2f} s",
        "Won today",
        "1 of 2",
        "41 s",
        "Lost",
    ]
    assert all(part in words for part in shown) == roomy != ("Time to beat" in game.text())
