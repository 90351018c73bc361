"""Short runs of the tools whose long runs are in docs/measurements.md."""

import subprocess
import sys
from pathlib import Path

import pytest

TOOLS = Path(__file__).resolve().parent.parent / "tools"
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the tools fork, and read /proc")


def tool(name, *words):
    answer = subprocess.run(
        [sys.executable, TOOLS / name, *words], capture_output=True, text=True, timeout=900
    )
    assert answer.returncode == 0, answer.stdout + answer.stderr
    return answer.stdout


@pytest.mark.parametrize(
    "check, count",
    [
        ("kills", "20"),
        ("verdict-kills", "6"),
        ("lesson-kills", "6"),
        ("rush-kills", "4"),
        ("upgrade-kills", "8"),
        ("damage", "4"),
        ("full-disk", "3"),
        ("household", "30"),
    ],
)
def test_durability(check, count):
    assert tool("durability.py", check, "--count", count).count("\n") == 1


def test_random_events_through_every_scene():
    report = tool("soak.py", "--events", "9000")
    assert all(f"{route} " in report for route in ("play", "lesson", "records", "review", "options", "rush"))
