from math import dist

import pytest

import simulated_hand
from minewise.ui.double_click import DoubleClickGuard
from minewise.ui.pointing import Pointing


@pytest.mark.parametrize("device", ["mouse", "touch"])
def test_the_moves_made_are_the_moves_meant(device):
    tally = simulated_hand.run(device, 600, seed=1, sitting=150)
    assert tally.faults == [] and tally.endings["won"] and min(tally.gestures.values()) > 1
    assert tally.quick_flags


@pytest.mark.parametrize(
    "device, part, method, broken",
    [
        (
            "mouse",
            DoubleClickGuard,
            "would_catch",
            lambda guard, pos: guard._last and dist(guard._last.pos, pos) < 10,
        ),
        ("touch", Pointing, "_crowd", lambda pointing, pointer: None),
    ],
)
def test_the_hand_notices_a_dropped_click_and_an_ignored_finger(monkeypatch, device, part, method, broken):
    monkeypatch.setattr(part, method, broken)
    assert simulated_hand.run(device, 60, seed=0).faults
