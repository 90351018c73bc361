"""A data folder has one writer. A second window leaves, and a command that only reads never writes."""

import subprocess
import sys

import pytest

from autopilot import Autopilot
from minewise.base.errors import InputError
from minewise.cli import main
from minewise.storage.folder_lock import FolderLock
from minewise.storage.store import Store
from playing import begin, lose, position, records, stored_bytes, work_at

HOLDER = """
import sys
from pathlib import Path
from minewise.storage.folder_lock import FolderLock
lock = FolderLock(Path(sys.argv[1]))
lock.take()
print(flush=True)
sys.stdin.read()
"""


@pytest.mark.parametrize("command", [[], ["play"], ["lesson", "flags"], ["--player", "Ana"]])
def test_a_second_window_says_so_and_changes_nothing(launch, home, capsys, command):
    game = work_at(begin(launch()))
    before = stored_bytes(home)
    assert main(command) == 1 and "already open" in capsys.readouterr().err
    assert stored_bytes(home) == before
    game.clear_board()
    assert [record.won for record in records(game)] == [True]


def test_a_killed_window_leaves_no_lock_behind(launch, home):
    with subprocess.Popen([sys.executable, "-c", HOLDER, home], stdin=-1, stdout=-1) as other:
        other.stdout.readline()
        with pytest.raises(InputError, match="already open"):
            Autopilot(home)
        other.kill()
    lose(game := begin(launch()))
    assert len(records(game)) == 1


def test_of_two_windows_started_together_the_later_to_write_never_does(home):
    second, first = Autopilot(home), FolderLock(home)
    first.take()
    lose(begin(second, number=2))
    first.release()
    second.wait(3)
    assert second.app.unsaved and "another window" in second.text()
    second.close()
    assert stored_bytes(home) == {}


@pytest.mark.parametrize("command", ["records", "progress"])
def test_a_command_that_reads_writes_nothing_even_on_damage(launch, home, capsys, command):
    game = launch()
    for number in (1, 2):
        lose(begin(game, number=number))
    (home / "best-times.jsonl").unlink()
    for name in ("records.jsonl", "skills.jsonl"):
        (home / name).write_bytes((home / name).read_bytes() + b"junk")
    before = stored_bytes(home)
    main([command])
    assert "is damaged" in capsys.readouterr().err
    assert stored_bytes(home) == before


def test_reading_a_damaged_journal_leaves_the_mending_to_the_window(launch, home):
    game = launch()
    for number in (1, 2):
        lose(begin(game, number=number))
    game.close()
    path = home / "records.jsonl"
    path.write_bytes(spoilt := path.read_bytes().replace(b"lost", b"lust", 1))
    assert len(Store(home).records.games()) == 1 and path.read_bytes() == spoilt
    game = launch()
    game.go("records")
    assert (home / "damaged" / path.name).read_bytes() == spoilt and b"lust" not in path.read_bytes()


def test_help_that_an_earlier_release_noted_for_a_second_window_still_counts(launch, home):
    game = begin(launch())
    before, game_id = position(game), game.scene.session.id
    game.close()
    Store(home).ongoing.put(f"helps:{game_id}", ["hint"])
    game = launch()
    game.press("continue")
    assert position(game) == before and "Assisted" in game.text()
