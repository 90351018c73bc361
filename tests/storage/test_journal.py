"""Versions of a journal, and the store of work in progress that is built on one."""

import pytest

from minewise.engine.rng import Rng
from minewise.storage.codec import Codec
from minewise.storage.disk import Disk
from minewise.storage.journal import Journal
from minewise.storage.ongoing import Ongoing
from minewise.storage.versions import Format

UPGRADES = (lambda seconds: [seconds], lambda entry: {"ms": 1000 * entry[0]})
FIRST = Codec(Format("times"), int, int)
SECOND = Codec(Format("times", UPGRADES[:1]), lambda seconds: [seconds], lambda entry: entry[0])
THIRD = Codec(Format("times", UPGRADES), lambda seconds: {"ms": 1000 * seconds}, lambda e: e["ms"] // 1000)


def journal(home, codec):
    return Journal(Disk(home), "times.jsonl", codec)


@pytest.mark.parametrize("old", [FIRST, SECOND])
def test_an_old_journal_is_read_as_it_is_and_upgraded_whole_before_it_grows(home, old):
    journal(home, old).add(range(100))
    new = journal(home, THIRD)
    new.check()
    assert new.latest(60)[-1] == 99 and len(new.latest(60)) < 5 and new.entries() == [*range(100)]
    assert new.path.read_bytes() == old.encode(range(100))
    assert journal(home, THIRD).add([100])
    assert new.path.read_bytes() == THIRD.encode(range(101))


def test_an_older_version_never_writes_to_an_upgraded_journal(home):
    journal(home, THIRD).add([1, 2])
    old = journal(home, FIRST)
    assert not old.add([3]) and not old.replace([]) and "newer" in str(old.fault)
    assert old.path.read_bytes() == THIRD.encode([1, 2])


@pytest.mark.parametrize("header", [b"junk", b'{"format": 3, "kind": "times"}'])
def test_old_lines_outlive_damage_to_their_header(header):
    entries, damage = THIRD.decode(header + b"\n" + FIRST.lines([1, 2]), "f")
    assert entries == [1, 2] and damage


def test_work_in_progress_outlives_the_program_and_its_file_stays_small(home):
    rng, ongoing, expected = Rng(1), Ongoing(Disk(home)), {}
    for turn in range(400):
        key = f"lesson:{rng.below(5)}"
        expected.pop(key, None)
        if rng.below(4):
            expected[key] = {"turn": turn, "moves": [turn] * 500}
            assert ongoing.put(key, expected[key])
        else:
            assert ongoing.drop(key)
        other = ongoing = ongoing if rng.below(8) else Ongoing(Disk(home))
        assert [(key, other.get(key)) for key in other.keys("lesson:")] == list(expected.items())
    assert (home / "ongoing.jsonl").stat().st_size < 100_000


def test_a_value_that_is_changed_in_place_is_still_written(home):
    ongoing, moves = Ongoing(Disk(home)), [1]
    ongoing.put("rush", moves)
    moves.append(2)
    ongoing.put("rush", moves)
    assert not ongoing.put("rush", "x" * 300_000)
    assert Ongoing(Disk(home)).get("rush") == [1, 2]


def test_work_in_progress_that_the_disk_refused_is_written_later(home):
    home.write_text("a file where the folder should be")
    ongoing = Ongoing(disk := Disk(home))
    assert not ongoing.put("rush", 5) and ongoing.get("rush") == 5
    home.unlink()
    disk.retry()
    assert not disk.held and Ongoing(Disk(home)).get("rush") == 5
