"""Sorting a board's glyphs into kinds, so that each is judged once, on the evidence of all its squares."""

from dataclasses import dataclass, field
from math import dist
from statistics import fmean

from minewise.base.jobs import Job
from minewise.screenshot.glyphs import LABELS, NUMBERS, unlikeness
from minewise.screenshot.squares import Glyph, Place, Square

_GOOD_LIKENESS = 0.7


@dataclass
class Kind:
    """Squares that show the same glyph."""

    glyph: Glyph
    places: list[Place] = field(default_factory=list)
    unlike: dict[str, float] = field(default_factory=dict)  # The mean shape is this far from each label.

    def apart(self, other: Glyph) -> float:
        own = self.glyph
        return (
            dist(own.shape, other.shape)
            + dist(own.colour, other.colour) / 150
            + abs(own.height - other.height)
        )


def kinds_job(squares: dict[Place, Square]) -> Job[list[Kind]]:
    """The kinds of glyph, with the commonest first. Specks and the gloss on tiles are left out."""
    kinds: list[Kind] = []
    for place, square in squares.items():
        if glyph := square.glyph:
            kind = min(kinds, key=lambda kind: kind.apart(glyph), default=None)
            # The more kinds there are already, the noisier the picture, and the looser a match may be.
            if kind is None or kind.apart(glyph) > 0.5 + (len(kinds) / 50) ** 2:
                kinds.append(kind := Kind(glyph))
            kind.places.append(place)
            yield
    for kind in kinds:
        shapes = [glyph.shape for at in kind.places[:40] if (glyph := squares[at].glyph)]
        shape = tuple(map(fmean, zip(*shapes, strict=True)))
        for label in LABELS:
            kind.unlike[label] = unlikeness(shape, label)
            yield
    strongest = max((kind.glyph.contrast for kind in kinds if _well_formed(kind)), default=0)
    return sorted((kind for kind in kinds if _is_drawn(kind, strongest)), key=lambda kind: -len(kind.places))


def _well_formed(kind: Kind) -> bool:
    return kind.glyph.centred and min(kind.unlike[label] for label in NUMBERS + "F") < _GOOD_LIKENESS


def _is_drawn(kind: Kind, strongest: int) -> bool:
    faintest = 0.2 if _well_formed(kind) else 0.3
    return kind.glyph.height > 0.18 and kind.glyph.contrast > faintest * strongest
