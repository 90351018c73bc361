import random

import pytest

from minewise.coach import outline
from minewise.coach.learner.model import learner_of
from simulated_arrivals import arrive
from simulated_learner import start


@pytest.fixture(autouse=True)
def same_boards(monkeypatch):
    monkeypatch.setattr("os.urandom", random.Random(1).randbytes)


def credited(learner, test):
    learner.pilot.services.progress.add("test", lesson=test, passed=True)
    learner.learn(outline.taught_by(test))
    learner.pilot.wait(30)


def test_pressing_only_next_leads_from_nothing_to_a_recorded_win(home):
    learner = start(home, 1)
    learner.live(4)
    assert learner.steps == {"lesson": 3, "play": 1} and not learner.untaught
    assert [game.outcome for game in learner.pilot.app.store.records.games()] == ["won"]
    learner.pilot.close()


def test_an_idea_lost_on_holiday_is_noticed_and_taught_again(home):
    learner = start(home, 1)
    credited(learner, "two-numbers-test")
    learner.sleep(30)
    assert "1-1" in learner.forgotten
    while "1-1" not in learner.knows and learner.steps.total() < 10:
        learner.live(learner.steps.total() + 1)
    assert "1-1" in learner.knows and not learner.untaught
    learner.pilot.close()


def test_after_the_course_next_leads_to_a_win_of_no_guess_expert(home):
    learner = start(home, 1)
    learner.slip = 0
    for stop in outline.PATH:
        learner.pilot.services.progress.add("lesson", lesson=stop.id, stars=3)
    credited(learner, "speed-test")
    learner.pilot.services.progress.add("game-skills", level="expert", logic="easy", outcome="won")
    learner.pilot.go("course")
    learner.live(1)
    assert learner.won_on == {"no-guess": 0} and not learner.untaught
    assert learner_of(learner.pilot.services.progress).grasps["reduction"].right > 0
    learner.pilot.close()


@pytest.mark.parametrize(
    ("skill", "way"),
    [("reduction", "placement"), ("scanning", "placement"), ("1-2", "games"), ("overlap", "games")],
)
def test_next_finds_the_idea_that_a_learner_lacks_within_two_presses(home, skill, way):
    outcome = arrive(home, skill, way, seed=0)
    assert outcome.found and not outcome.mastered, outcome
