"""A short run of the fuzzer, in a process of its own because it caps its memory."""

import subprocess
import sys
from pathlib import Path

import fuzz
from fuzzing.targets import Target, targets
from minewise.base.errors import InputError


def test_every_parser_reads_or_refuses_each_damaged_file():
    done = subprocess.run(
        [sys.executable, fuzz.__file__, "--cases", "200", "--quick"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    rows = [line.split("|")[1:5] for line in done.stdout.splitlines()[2:]]
    assert [name.strip() for name, *_ in rows] == [target.name for target in targets()]
    assert all(int(read) > 3 and int(refused) > 20 for _, read, refused, _ in rows)


def test_the_fuzzer_catches_a_crash_and_an_ignored_limit(tmp_path, monkeypatch):
    def careless(path: Path):
        if not path.read_bytes().isascii():
            raise InputError(f"{path}: not text")
        int(path.read_bytes())

    monkeypatch.setattr(fuzz, "KEPT", tmp_path)
    tally = fuzz.fuzz(Target("number", "a.txt", careless, [b"12"], {"long": lambda: b"9" * 99}), 1, 30, False)
    assert tally.faults == len(list(tmp_path.iterdir())) > 1
    assert (tmp_path / "number-long-a.txt").read_bytes() == b"9" * 99
