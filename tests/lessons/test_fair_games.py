"""The guessing chapter starts with Fair games."""

import pytest

import minewise
from minewise.coach import outline
from minewise.coach.learner.model import learner_of
from minewise.coach.next import next_step


def test_the_riskiest_forced_guess_is_safe_and_a_hint_says_so(launch):
    pilot, guesses = launch(), 0
    pilot.go("lesson", lesson="fair-games")
    pilot.play("reveal", 3, 3)
    while not guesses:
        game = pilot.board.game
        odds = minewise.probabilities(game.position(), game.mines)
        risks = {
            (r, c): risk for r, row in enumerate(odds) for c, risk in enumerate(row) if risk not in (None, 1)
        }
        if guesses := int(min(risks.values()) > 0):
            pilot.keys("h")
            assert "any guess will do" in pilot.text()
        pilot.play("reveal", *(max if guesses else min)(risks, key=risks.get))
        if game.status == "won" and not guesses:
            pilot.keys("return")
            pilot.settle()
            pilot.play("reveal", 3, 3)
    assert game.status != "lost" and "No way to know" in pilot.text()


@pytest.mark.parametrize(
    ("last", "following"),
    [("expert-games", "fair-games"), ("must-guess", "fifty-fifty"), ("ordinary-expert", "efficiency")],
)
def test_a_player_who_had_passed_that_point_is_not_sent_back(launch, last, following):
    progress = launch().services.progress
    for stop in outline.up_to(last):
        if stop.id != "fair-games":
            progress.add("lesson", lesson=stop.id, stars=3)
    assert learner_of(progress).next_stop.id == following


@pytest.mark.parametrize(
    ("won", "offered"), [("hard", "fair"), ("fair", "ordinary"), ("ordinary", "ordinary")]
)
def test_next_puts_fair_expert_between_no_guess_and_classic(launch, won, offered):
    progress = launch().services.progress
    for stop in outline.PATH:
        progress.add("lesson", lesson=stop.id, stars=3)
    now = progress.everything()[-1]["at"]
    assert next_step(progress, now, best_times={("expert", won): 500_000}).rank.logic == offered
