from dataclasses import replace

import pygame
import pytest

from coach.games import COIN_TOSS, ONE_TWO_ONE, careless, played, square
from minewise.coach.analysis.playback import Playback
from minewise.engine.game import Game
from minewise.engine.rng import Rng
from minewise.session.replay import Replay
from minewise.storage.formats import read_file

# A wrong flag at 0:01, a long pause, then the chord that trusts the flag.
LOSS = played(ONE_TWO_ONE, "flag a1", "flag d1", 20, "reveal e1", "chord a2")


@pytest.fixture
def watcher(player):
    player.go("review", replay=LOSS)
    return player


def number(player):
    return player.scene.playback.number


def test_a_loss_opens_on_its_verdict_and_the_reason_can_be_stepped_through(watcher):
    assert (
        "A mistake. This flag (a1, set at 0:01) was wrong, so the chord revealed this mine (b1)."
        in watcher.host.said[-1]
    )
    assert number(watcher) == 4
    assert {square("a1"), square("b1")} <= set(watcher.board.decorations.beat.squares)
    watcher.press("beat:next")
    assert "When you set this flag" in watcher.text()
    assert watcher.board.decorations.marks[0].squares == (square("a1"),)


def test_buttons_go_from_moment_to_moment_and_move_to_move(watcher):
    watcher.press("summary")
    watcher.press("moment:0")
    assert "You flagged this square (a1), which the numbers proved safe." in watcher.host.said[-1]
    assert "pattern" not in watcher.text()
    while not watcher.scene.teller.told.last:
        watcher.press("beat:next")
    assert "Learn this pattern" in watcher.text()
    watcher.press("beat:next")
    assert "You stopped to think here." in watcher.text()
    for _ in range(3):
        watcher.press("left")
    assert watcher.board.game.status == "ready"
    watcher.press("right")
    watcher.press("right")
    assert watcher.board.game.at(square("a1")) == "F" and "a1, flag" in watcher.host.said[-1]


def test_a_long_think_before_a_forced_guess_is_one_row(player):
    player.go("review", replay=played(COIN_TOSS, 20, "reveal b1"))
    assert player.find("moment:0").spoken() == "Forced guess, at 0:21" and not player.find("moment:1")


def test_it_plays_at_several_speeds_and_stops_at_the_end(watcher):
    watcher.press("play")
    watcher.wait(1.6)
    assert number(watcher) == 2
    watcher.press("play")
    watcher.wait(2)
    assert number(watcher) == 2
    for _ in range(3):
        watcher.press("speed")
    watcher.press("play")
    watcher.wait(1.7)
    assert watcher.board.game.status == "lost" and not watcher.scene.playback.playing


def test_the_odds_follow_the_position_and_ignore_flags(watcher):
    watcher.press("odds")
    assert watcher.board.decorations.odds[0] == [0, 1, 0, 1, None]
    watcher.press("left")
    assert watcher.board.decorations.odds[0] == [0, 1, 0, 1, 0]
    watcher.press("odds")
    assert watcher.board.decorations.odds is None


def test_try_from_here_opens_practice_and_returns(watcher, home):
    watcher.press("right")
    watcher.press("try")
    assert (watcher.route, watcher.board.game.position()[0]) == ("practice", "F..F1")
    watcher.play("reveal", *square("c1"))
    watcher.press("back")
    assert (watcher.route, watcher.board.game.at(square("c1"))) == ("review", ".")
    assert not (home / "records.jsonl").exists()


@pytest.mark.parametrize("device", ["mouse", "touch"])
def test_the_timeline_scrubs_and_its_markers_can_be_pressed(launch, device):
    player = launch(device=device)
    player.go("review", replay=LOSS)
    timeline, point = player.find("timeline"), player.finger if device == "touch" else player.mouse
    track, seen = timeline.track(), []
    for phase, x in (("down", track.centerx), ("move", 0), ("move", track.right), ("up", track.right)):
        point(phase, (x, track.centery))
        player.frame()
        seen.append(number(player))
    assert seen == [3, 0, 5, 5]
    (player.tap if device == "touch" else player.click)(timeline.marker_centre(timeline.stops[0]))
    assert number(player) == 1 and "You flagged this square" in player.text()


def test_keys_step_skip_and_play(launch):
    player = launch(device="keyboard")
    player.go("review", replay=LOSS)
    seen = []
    for key in ("home", "right", "y", "z", "j", "end", "left", "space"):
        player.keys(key)
        seen.append(number(player))
    assert seen == [0, 1, 2, 1, 3, 5, 4, 4] and player.scene.playback.playing
    player.keys("j", mod=pygame.KMOD_SHIFT)
    assert (number(player), player.scene.playback.playing) == (3, False)


def test_the_board_of_a_review_takes_no_moves(watcher):
    watcher.play("reveal", *square("c1"))
    assert watcher.board.game.at(square("c1")) == "."


def test_a_saved_replay_reads_back(launch, tmp_path):
    player = launch()
    player.go("review", replay=replace(LOSS, player="<b>Ana</b> {x}"))
    assert "Review: <b>Ana</b> {x}" in player.text()
    player.press("summary")
    player.press("save")
    assert read_file(tmp_path / "downloads" / "minewise-replay.rawvf").replay.moves == LOSS.moves


def test_a_replay_with_no_moves_opens_and_every_button_is_harmless(launch):
    player = launch()
    player.go("review", replay=Replay(("*.", ".."), ()))
    for key in ("play", "left", "right", "odds", "save", "timeline"):
        player.press(key)
    assert "Left unfinished" in player.text()


def test_any_run_of_jumps_shows_the_position_that_was_played():
    for seed in range(20):
        replay, rng = careless(seed, 6, 7, 7, care=30), Rng(seed)
        playback, game = Playback(replay), Game.from_layout(replay.layout)
        positions = [game.position(), *(game.position() for _, move in replay.moves if game.play(move))]
        for jump in range(30):
            if jump == 10:
                list(playback.prepare_job())
            playback.seek(playback.place_of(wanted := rng.below(len(positions))))
            assert playback.game.position() == positions[wanted]
