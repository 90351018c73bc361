"""Positions that between them need every kind of reasoning."""

from contextlib import suppress
from functools import cache

import brute_force
import minewise


@cache
def positions():
    found = {}
    for seed in range(150):
        position, total, mines = brute_force.scattered(
            9, 9, 0.2 + seed % 4 * 0.07, 0.25 + seed % 3 * 0.1, seed
        )
        while hint := minewise.hint(position, total):
            found.setdefault(hint.pattern, []).append((position, total))
            position = brute_force.played(position, hint, mines)
        found.setdefault("guess", []).append((position, total))
        found.setdefault("clash", []).append((position, total + 9))
    return [case for cases in found.values() for case in cases[:25]]


def certain_hint(position, mines):
    with suppress(minewise.Contradiction):
        return minewise.hint(position, mines)
