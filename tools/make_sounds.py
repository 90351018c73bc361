"""Make the sound effects in assets/sounds. The same script always gives the same files."""

import struct
import wave
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from math import exp, pi, sin
from pathlib import Path

from minewise.engine.rng import Rng

RATE = 22050
FOLDER = Path(__file__).resolve().parent.parent / "assets" / "sounds"

Samples = list[float]
BELL, WOOD, REED = (1.0, 0.35, 0.12), (1.0, 0.1), (1.0, 0.0, 0.3, 0.0, 0.15)
BRASS, COIN = (1.0, 0.7, 0.5, 0.3, 0.2, 0.1), (1.0, 0.0, 0.0, 0.4, 0.0, 0.0, 0.2)


def pitch(semitones_above_middle_c: float) -> float:
    return float(261.63 * 2 ** (semitones_above_middle_c / 12))


def tone(start: float, end: float, seconds: float, timbre: Sequence[float] = WOOD) -> Samples:
    """A note that glides between two pitches as it dies away."""
    count, phase = round(seconds * RATE), 0.0
    samples = []
    for n in range(count):
        phase += 2 * pi * pitch(start + (end - start) * n / count) / RATE
        shape = sum(share * sin(phase * (overtone + 1)) for overtone, share in enumerate(timbre))
        samples.append(shape * _envelope(n, count))
    return samples


def rumble(seconds: float, brightness: float) -> Samples:
    """Noise that grows duller as it dies away."""
    count, level, rng = round(seconds * RATE), 0.0, Rng(1)
    samples = []
    for n in range(count):
        level += (rng.below(2001) / 1000 - 1 - level) * brightness * exp(-3 * n / count)
        samples.append(3 * level * _envelope(n, count))
    return samples


def _envelope(n: int, count: int) -> float:
    # A note starts and ends at nothing, or the speaker would click.
    return min(n / 40, 1) * exp(-3.5 * n / count) * (1 - n / count)


def mix(*parts: tuple[float, Samples]) -> Samples:
    """Each part starts at its own time, in seconds."""
    delayed = ([0.0] * round(start * RATE) + samples for start, samples in parts)
    return [sum(column) for column in zip_longest(*delayed, fillvalue=0.0)]


def tune(notes: Iterable[float], pace: float, seconds: float, timbre: Sequence[float] = BELL) -> Samples:
    return mix(*((place * pace, tone(note, note, seconds, timbre)) for place, note in enumerate(notes)))


def effects() -> dict[str, tuple[float, Samples]]:
    """Return each effect with its peak loudness. Those that are heard most often are the softest."""
    fanfare = tune([7, 12, 16, 19, 16, 19], 0.1, 0.3, REED)
    # A pentatonic scale. The higher notes have a longer run up to them.
    combo = {
        f"combo-{place}": (
            0.4 + place / 40,
            tune([note - 12, note - 5, note][-1 - (place + 1) // 4 :], 0.035, 0.16),
        )
        for place, note in enumerate((12, 14, 16, 19, 21, 24, 28), 1)
    }
    return combo | {
        "tick": (0.45, tone(31, 30, 0.05, REED)),
        "time-up": (0.55, tune([7, 3, -5], 0.1, 0.25, REED)),
        "click": (0.25, tone(16, 12, 0.04)),
        "reveal": (0.4, tone(12, 19, 0.07)),
        "chord": (0.4, tune([14, 21], 0.03, 0.08, WOOD)),
        "flood": (0.45, tune([12, 14, 16, 19, 21, 24], 0.032, 0.12, WOOD)),
        "flag": (0.5, mix((0, tone(0, -10, 0.08)), (0.02, tone(24, 26, 0.09, BELL)))),
        "unflag": (0.35, tone(19, 10, 0.08)),
        "undo": (0.3, tune([14, 9], 0.045, 0.08, WOOD)),
        "hint": (0.4, tune([23, 28], 0.08, 0.3)),
        "right": (0.5, tune([16, 19, 24], 0.06, 0.28)),
        "wrong": (0.4, tune([-3, -7], 0.11, 0.2, REED)),
        "boom": (0.9, mix((0, rumble(0.8, 0.35)), (0, tone(-17, -34, 0.6)), (0.2, rumble(0.4, 0.1)))),
        "win": (0.65, mix((0, tune([12, 16, 19], 0.09, 0.3)), (0.27, tune([19, 24, 28], 0, 0.7)))),
        "best": (0.7, mix((0, fanfare), (0.62, tune([12, 19, 24, 28, 31], 0.02, 1.0)))),
    }


def chord(notes: Iterable[float], seconds: float, timbre: Sequence[float] = BRASS) -> Samples:
    return tune(notes, 0.012, seconds, timbre)


def occasions() -> dict[str, tuple[float, Samples]]:
    """Each big moment has its own instrument: a music box, a bugle, a coin, a harp, and the whole band."""
    skipping = tune([12, 16, 19, 24, 21, 24], 0.11, 0.35)
    bugle = mix((0, tune([7, 7, 7], 0.09, 0.14, BRASS)), (0.3, tune([12, 16], 0.2, 0.4, BRASS)))
    harp = tune([0, 4, 7, 12, 5, 9, 12, 17, 7, 11, 14, 19], 0.065, 0.5, WOOD)
    roll = mix(*((0.05 * beat, [beat / 12 * level for level in rumble(0.09, 0.6)]) for beat in range(1, 11)))
    march = (
        *((0.55 + 0.13 * beat, chord([0, 7, 12, 16], 0.2)) for beat in range(3)),
        (0.94, chord([-12, 0, 7, 12, 16], 0.7)),
        (1.35, chord([-16, -4, 8, 12, 15], 0.7)),
        (1.76, chord([-14, -2, 10, 14, 17], 0.7)),
        (2.17, chord([-12, 0, 12, 16, 19, 24], 1.7)),
        (2.17, rumble(0.9, 0.8)),
        (2.4, tune([24, 28, 31, 36, 31, 36, 40], 0.08, 0.6)),
    )
    return {
        "first-win": (0.7, mix((0, skipping), (0.7, chord([12, 19, 24, 28], 1.0, BELL)))),
        "rank": (0.7, mix((0, bugle), (0.72, chord([0, 12, 16, 19], 1.0)))),
        "medal": (0.65, mix((0, tune([23, 28], 0.08, 0.9, COIN)), (0.3, tune([28, 32, 35, 40], 0.06, 0.7)))),
        "chapter": (0.65, mix((0, harp), (0.82, chord([0, 7, 16, 24], 1.1, BELL)))),
        "triumph": (0.85, mix((0, roll), *march)),
    }


def main(folder: Path = FOLDER) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, (loudness, samples) in (effects() | occasions()).items():
        gain = 32767 * loudness / max(map(abs, samples))
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(struct.pack(f"<{len(samples)}h", *(round(sample * gain) for sample in samples)))


if __name__ == "__main__":
    main()
