"""From a picture to a position: find the grids, read each likely one, and keep the best reading."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, sqrt

import pygame

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.engine.levels import MAX_SIDE
from minewise.screenshot.edges import edges_job
from minewise.screenshot.extent import Cutter
from minewise.screenshot.grid import Grid, grids_job
from minewise.screenshot.labels import Labelling, shown
from minewise.screenshot.squares import opaque

_WORKING_PIXELS = 2_400_000  # Grids are sought in a copy no larger than this.
_STRIP_PIXELS = 150_000
_SHORTEST_SIDE, _LONGEST_SIDE = 24, 30_000  # pygame crashes in scaling a side beyond 32,767.
_BOX_SLACK = 0.1  # A dragged box may cut into the board.
_GRIDS_READ = 5
_BELIEVABLE, _CONVINCING = 0.7, 0.9  # A grid is judged by the share of its glyphs that are numbers which fit.
_CLEARLY_BETTER = 1.1  # A grid with fewer walled squares must beat the best so far by this much.
_LEAST_EVIDENCE = 64  # Evidence is the count of numbers times the count of squares.
_CLEAR_GRID = 36  # With this many walled squares, a grid is taken for a board that has no digits.


@dataclass(frozen=True)
class Reading:
    rows: tuple[str, ...]  # Each row holds `.`, `F` and digits.
    doubtful: tuple[tuple[int, int], ...]  # The player is asked to confirm these squares.
    box: pygame.Rect  # The board lies in this part of the picture.


@dataclass(frozen=True)
class Refusal:
    reason: str
    box_may_help: bool


def read_board_job(
    picture: pygame.Surface,
    box: pygame.Rect | None = None,
    progress: Callable[[float], object] = lambda share: None,
) -> Job[Reading | Refusal]:
    """Read the board in a picture, or in the box that the player dragged roughly round it."""
    area = picture.get_rect()
    if box is not None:
        area = area.clip(box.scale_by(1 + _BOX_SLACK))
    scale = ceil(sqrt(area.w * area.h / _WORKING_PIXELS))
    if min(area.size) < _SHORTEST_SIDE * max(1, scale) or max(area.size) > _LONGEST_SIDE:
        return _refusal([], box)
    picture = picture.subsurface(area)
    small = yield from _shrunk_job(picture, scale)
    progress(0.1)
    sides = (yield from edges_job(small, False)), (yield from edges_job(small, True))
    progress(0.2)
    grids = yield from grids_job(sides, lambda share: progress(0.2 + 0.4 * share))
    best, most_worth, fewest_walled = None, 0.0, 0.0
    likely = [grid for grid in grids if max(grid.squares.size) <= MAX_SIDE][:_GRIDS_READ]
    for tried, grid in enumerate(likely, 1):
        if grid.walled < fewest_walled:
            break
        labelling = Labelling((yield from Cutter(picture, scale, grid).whole_board_job(sides)))
        progress(1 - 0.2 / tried)
        yield from labelling.job()
        # A few marks in a few squares can look like a board by chance.
        enough = labelling.numbers * len(labelling.labels) >= _LEAST_EVIDENCE
        worth = labelling.likeness * labelling.credit**4
        if enough and labelling.credit > _BELIEVABLE and worth > most_worth * _CLEARLY_BETTER:
            best, most_worth = _reading(labelling, grid, scale), worth
            best.box.move_ip(area.topleft)
            if labelling.credit > _CONVINCING and labelling.numbers > 7:
                fewest_walled = grid.walled * 0.9  # Only a close rival is still worth reading.
    progress(1)
    return best or _refusal(grids, box)


def _shrunk_job(picture: pygame.Surface, scale: int) -> Job[pygame.Surface]:
    small = pygame.Surface((picture.width // scale, picture.height // scale), depth=32)
    step = max(1, _STRIP_PIXELS // (picture.width * scale))
    for top in range(0, small.height, step):
        strip = opaque(picture, pygame.Rect(0, top * scale, small.width * scale, step * scale))
        small.blit(pygame.transform.smoothscale(strip, (small.width, step)), (0, top))
        yield
    return small


def _reading(labelling: Labelling, grid: Grid, scale: int) -> Reading:
    (top, left), (bottom, right) = min(labelling.labels), max(labelling.labels)
    rows, cols = range(top, bottom + 1), range(left, right + 1)
    return Reading(
        tuple("".join(shown(labelling.labels[row, col]) for col in cols) for row in rows),
        tuple(sorted((row - top, col - left) for row, col in labelling.doubtful)),
        grid.pixels(pygame.Rect(left, top, len(cols), len(rows)), scale),
    )


def _refusal(grids: list[Grid], box: pygame.Rect | None) -> Refusal:
    if grids and grids[0].walled >= _CLEAR_GRID:
        return Refusal(tr("This picture has a grid, but no digits that can be read as a board."), box is None)
    return Refusal(tr("No board was found in this picture."), box_may_help=True)
