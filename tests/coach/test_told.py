"""Every beat that Train, Rush and the review show keeps to the limits of a beat, in each language."""

import pytest

import scripted_players
from beat_check.words import limit_faults
from coach.games import ONE_TWO_ONE, careless, played
from minewise.coach.learner.model import Learner
from minewise.engine.levels import LEVELS
from minewise.engine.rng import Rng
from playing import covered

LANGUAGES = ["en", "es"]


def read_through(player):
    """Press on through the reason on show. Each beat is checked as it stands on the board."""
    texts = []
    while True:
        told, game = player.scene.pane.controller.aid, player.board.game
        beat = player.board.decorations.beat
        assert not list(limit_faults(beat.text, game.at(beat.clue) if beat.clue else "")), beat.text
        assert all(mark.label[-1] in "%?" for mark in beat.marks if mark.role == "odds")
        assert beat.spoken in player.text() or beat.text in player.text()
        texts.append(beat.text)
        if told.last:
            return texts
        assert not player.find("lesson")
        player.keys("h")


def wrong_move(player, rng):
    gesture, under = (("reveal", "*"), ("flag", "."))[rng.below(2)]
    squares = covered(player, under)
    player.wait(3)
    player.play(gesture, *squares[rng.below(len(squares))])


def right_move(player):
    """Make the move that the last beat of the reason on show proves."""
    marks = player.scene.pane.controller.aid.beats[-1].marks
    mark = next(mark for mark in marks if mark.role in ("safe", "mine"))
    player.focus_square(mark.squares[0])
    player.keys("return" if mark.role == "safe" else "f")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_beat_of_a_review(launch, language):
    player, kinds = launch(language=language), set()
    player.stop_drawing()
    games = [careless(seed, 5, 6, 7) for seed in range(25)]
    for habit in ("1-2", "chords", "flags", "travel"):
        games.append(scripted_players.Player(LEVELS["intermediate"], 3, habit).play())
    for replay in games:
        player.go("review", replay=replay)
        scene = player.scene
        for tour in (scene.study.moments, *(tour for _, tour in scene.study.savings)):
            for stop in tour.stops[:8]:
                scene._visit(tour, stop)
                player.settle()
                assert not any("win" in text.split() for text in read_through(player))
                kinds.add(stop.kind)
        player.keys("escape")
    assert kinds == {"mistake", "needless_guess", "forced_guess", "pause", "hand"}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("skill", ["all-safe", "1-2", "chain", "guess"])
def test_every_beat_of_train(launch, language, skill):
    player, rng = launch(language=language, device="keyboard"), Rng(1)
    player.stop_drawing()
    player.go("train", timed=skill)
    for number in range(4):
        wrong_move(player, rng) if number else player.keys("h")
        if player.scene.puzzle_board.teller.told:  # A mine can be as good a guess as any.
            assert len(read_through(player)) > 1 or skill == "all-safe"
        player.press("next")


@pytest.mark.parametrize("language", LANGUAGES)
def test_in_rush_the_move_can_be_made_at_any_beat_for_no_points(launch, language):
    player, rng = launch(language=language, device="keyboard"), Rng(2)
    player.stop_drawing()
    player.go("rush")
    player.press("start")
    for lives in (2, 1):
        player.wait(1)
        player.settle()
        wrong_move(player, rng)
        read_through(player)
        player.keys("h", mod=1)
        right_move(player)
        assert (player.scene.rush.lives, player.scene.rush.points) == (lives, 0)
        assert not player.find("beat:next") and player.services.notices.waiting


def test_a_mastered_pattern_comes_in_one_beat_with_more_on_request(player, monkeypatch):
    monkeypatch.setattr(Learner, "state", lambda self, skill: "mastered")
    player.go("review", replay=played(ONE_TWO_ONE, 3, "reveal b1"))
    brief = player.scene.teller.told
    player.press("beat:next")
    player.press("steps")
    in_full = player.scene.teller.told
    assert len(brief.beats) == 2 < len(in_full.beats) and in_full.place == 1
