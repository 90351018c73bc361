"""Lessons under way that the release stored, as presses, go on from the same move.

Each line of presses-1.jsonl is what the release's code stored after seeded random presses at one board of
the course, with the step, position, stumbles, lives and kind of reply that the release then showed.
"""

import json
from pathlib import Path

from minewise.base.jobs import finish
from minewise.coach.lessons.catalogue import listing_of
from minewise.coach.lessons.context import LessonContext
from minewise.coach.lessons.notebook import Notebook
from minewise.coach.outline import taught_by

STATES = Path(__file__).parent / "presses-1.jsonl"


class Ongoing(dict):
    def put(self, key, value):
        self[key] = json.loads(json.dumps(value))

    def drop(self, key):
        self.pop(key, None)


class NoProgress:
    def add(self, kind, **data):
        pass


def resumed(lesson, ongoing):
    """Go on with a stored lesson, store it again, and return what the learner would see."""
    notebook, taught = Notebook(lesson, NoProgress(), ongoing), taught_by(lesson)
    run = finish(notebook.resume_job(listing_of(lesson).lesson, LessonContext(taught, taught)))
    notebook.follow(run)
    return {
        "step": run.attempt.steps.index,
        "slips": run.stumbles,
        "lives": run.lives,
        "position": "/".join(run.attempt.game.position()),
        "reply": run.attempt.reply and run.attempt.reply.mood,
    }


def test_each_state_goes_on_as_it_was_and_again_once_it_is_stored_in_the_new_version():
    differing = []
    for state in map(json.loads, STATES.read_text().splitlines()):
        lesson, stored = state.pop("lesson"), state.pop("stored")
        ongoing = Ongoing({f"lesson:{lesson}": stored})
        migrated = resumed(lesson, ongoing)
        assert (migrated["step"], migrated["lives"]) == (state["step"], state["lives"]), (lesson, stored)
        assert ongoing[f"lesson:{lesson}"]["v"] == 2 and resumed(lesson, ongoing) == migrated
        if migrated != state:
            differing.append(stored["presses"])
    # That version did not store which move a hint was about, and today's hint may pick another.
    assert len(differing) <= 3 and all("hint" in presses for presses in differing)
