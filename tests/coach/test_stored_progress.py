import shutil
from datetime import date
from pathlib import Path

import pytest

from minewise.base.jobs import finish
from minewise.coach.learner import deck
from minewise.coach.learner.model import learner_of
from minewise.coach.modes import daily
from minewise.coach.modes.referee import PuzzleReferee
from minewise.coach.modes.rush import count_saved_runs, high_scores
from minewise.coach.modes.train import Round
from minewise.coach.next import next_step
from minewise.storage.disk import Disk
from minewise.storage.journal import Journal
from minewise.storage.ongoing import Ongoing
from minewise.storage.progress import GAME_SKILLS, Progress

FROZEN = Path(__file__).with_name("format-1")
WHEN, DAY = 1_800_000_000, date(2027, 1, 15)
ODD_VALUES = [
    None,
    -1,
    2**70,
    1.5,
    float("nan"),
    "",
    "x/y",
    "**/**",
    True,
    [],
    [[9, 9]],
    [0] * 6,
    {"1-1": [1]},
]


@pytest.fixture
def frozen(tmp_path, calendar):
    return Progress(Disk(shutil.copytree(FROZEN, tmp_path / "frozen")), calendar)


def test_the_first_format_is_still_read(frozen):
    (drill,) = deck.drills(frozen)
    assert (drill.source, drill.puzzle.skill, drill.answers) == ("mistake", "1-2-1", 1)
    assert (drill.puzzle.setup.position, drill.memory.due) == (
        (".....", "11211", "00000"),
        WHEN + 2 * 86_400,
    )
    tried = {
        name: (it.right, it.wrong) for name, it in learner_of(frozen).grasps.items() if it.right + it.wrong
    }
    assert tried == {"all-safe": (0, 1), "all-mines": (1, 0), "1-2-1": (1, 1)}
    assert [(at.points, at.solved, at.combo, at.at) for at in high_scores(frozen)] == [(100, 1, 1, WHEN)]
    assert daily.result(frozen, DAY) == (True, 83_440, False, 1)
    assert (
        deck.note_answer(frozen, drill, "1-2-1", True, 4000, drill.memory.due) > drill.memory.due + 2 * 86_400
    )


def test_no_odd_field_in_an_imported_event_breaks_anything(frozen):
    class Imported:
        def __init__(self, events):
            self.events = lambda kind: [event for event in events if event["kind"] == kind]
            self.add_all = lambda events: None

    events = frozen.everything()
    for event in events:
        for field in set(event) - {"id", "kind", "at"}:
            for value in ODD_VALUES:
                progress = Imported([other | {field: value} if other is event else other for other in events])
                for drill in deck.due(progress, WHEN + 10**6):
                    assert finish(PuzzleReferee(drill.posed()).solution_job())
                    assert deck.note_answer(progress, drill, "1-1", True, 1000, WHEN) > WHEN
                assert all(0 <= skill.accuracy <= 1 for skill in learner_of(progress).grasps.values())
                assert next_step(progress, WHEN).why
                assert len(high_scores(progress)) <= 1 and daily.streak(progress, DAY) <= 1


def test_two_devices_merge_without_loss_or_doubles(frozen, progress):
    assert [progress.merge(frozen.everything()) for _ in range(2)] == [5, 0]
    assert deck.drills(progress) == deck.drills(frozen)
    assert learner_of(progress).grasps == learner_of(frozen).grasps


def test_damage_at_the_end_of_a_long_history_is_set_aside(tmp_path, calendar):
    events = [{"id": f"{n:x}", "kind": GAME_SKILLS, "at": n, "figures": {}} for n in range(5000)]
    Progress(Disk(tmp_path), calendar).merge(events)
    path = tmp_path / "skills.jsonl"
    path.write_bytes(path.read_bytes()[:-9])
    disk = Disk(tmp_path)
    assert Progress(disk, calendar).events(GAME_SKILLS)[-1] == events[-2]
    assert "skills.jsonl: line 5001 is damaged" in disk.notices[0]


@pytest.mark.parametrize("from_digest", [True, False])
def test_trains_first_events_and_their_digest_are_still_read(tmp_path, calendar, monkeypatch, from_digest):
    disk = Disk(shutil.copytree(FROZEN.with_name("train-1"), tmp_path / "frozen"))
    read_whole = Journal.entries_job
    if from_digest:
        monkeypatch.setattr(Journal, "entries_job", None)
    else:
        (disk.home / "digest.json").unlink()
    progress = Progress(disk, calendar)
    grasp = learner_of(progress).grasps["1-1"]
    assert (grasp.state, grasp.right, grasp.wrong) == ("learning", 3, 1)
    assert [(card.lesson, card.answers) for card in deck.cards(progress)] == [("one-one", 1)]
    assert Round(progress, calendar, 0, "1-1+").best_ms == 31_500
    monkeypatch.setattr(Journal, "entries_job", read_whole)
    count_saved_runs(progress, Ongoing(disk))
    assert [score.points for score in high_scores(progress)] == [200, 100]
