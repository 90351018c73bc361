"""Finding the grids in a picture: evenly spaced lines that wall in many squares."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from math import ceil, floor

import pygame

from minewise.base.jobs import Job
from minewise.screenshot.edges import SMALLEST_SQUARE, Edges, Ruling, any_between

_SPACINGS_TRIED = 12
_WALL_REACH = 0.2  # A wall may be this many squares from its line, since tiles have gaps and bevels.
_WIDE_ENOUGH = 8  # A side of this many squares has lines to spare.
_OVERHANG = 0.25  # The picture's side may cut off this much of a square.

Sides = tuple[Edges, Edges]  # The upright edges come first, and then the level ones.


@dataclass(frozen=True)
class Grid:
    across: Ruling
    down: Ruling
    squares: pygame.Rect  # These columns and rows belong to the board.
    walled: int = 0  # This many of the squares have four walls.

    def pixels(self, squares: pygame.Rect, scale: int = 1) -> pygame.Rect:
        left, right = (round(self.across.at(line) * scale) for line in (squares.left, squares.right))
        top, bottom = (round(self.down.at(line) * scale) for line in (squares.top, squares.bottom))
        return pygame.Rect(left, top, right - left, bottom - top)

    def within(self, area: pygame.Rect, overhang: float = _OVERHANG) -> pygame.Rect:
        """The squares that lie in an area of the picture."""
        left, right = ((x - self.across.origin) / self.across.spacing for x in (area.left, area.right))
        top, bottom = ((y - self.down.origin) / self.down.spacing for y in (area.top, area.bottom))
        col, row = ceil(left - overhang), ceil(top - overhang)
        return pygame.Rect(col, row, floor(right + overhang) - col, floor(bottom + overhang) - row)


def grids_job(sides: Sides, progress: Callable[[float], object]) -> Job[list[Grid]]:
    """The likely grids, with the richest in walled squares first, and of those the squarest."""
    widths, heights = (yield from sides[0].spacings_job()), (yield from sides[1].spacings_job())

    def promise(size: tuple[int, int]) -> float:
        square = abs(size[0] - size[1]) <= 1 + size[0] // 40
        return widths[size[0]] * heights[size[1]] * (1 if square else 0.3) / size[0]

    sizes = [size for size in product(widths, heights) if max(size) <= 1.3 * min(size)]
    grids: list[Grid] = []
    for tried, (width, height) in enumerate(sorted(sizes, key=promise, reverse=True)[:_SPACINGS_TRIED]):
        progress(tried / _SPACINGS_TRIED)
        grid = Grid(Ruling(0, width), Ruling(0, height), pygame.Rect())
        grids += yield from _settled_job(sides, (yield from _where_edges_repeat_job(sides, grid)))
    # Text round a board can drown its spacing, and leave only a multiple of it.
    for grid, parts in product(sorted(grids, key=lambda grid: -grid.walled)[:4], (2, 3)):
        across, down = (Ruling(each.origin, each.spacing / parts) for each in (grid.across, grid.down))
        if across.spacing >= SMALLEST_SQUARE:
            squares = pygame.Rect([parts * figure for figure in grid.squares])
            grids += yield from _settled_job(sides, Grid(across, down, squares))
    distinct = {
        (round(grid.across.spacing), round(grid.down.spacing), grid.walled): grid for grid in grids[::-1]
    }
    return sorted(distinct.values(), key=lambda g: (-g.walled, abs(g.across.spacing - g.down.spacing)))


def _settled_job(sides: Sides, grid: Grid) -> Job[list[Grid]]:
    """Fit a rough grid's lines and its reach to each other. The list is empty if nothing is left of it."""
    for _ in range(2):
        if min(grid.squares.size) >= 2:
            grid = yield from _walled_job(sides, (yield from _fitted_job(sides, grid)))
    return [grid] if grid.walled and min(grid.squares.size) >= 2 else []


def _fitted_job(sides: Sides, grid: Grid) -> Job[Grid]:
    """Move and stretch a grid's lines to fit the edges in the area that it covers."""
    area = grid.pixels(grid.squares)
    wide, high = (area.left, area.right), (area.top, area.bottom)
    # A frame just outside the board would stretch the fit, so only the inner lines are used.
    inner = grid.pixels(grid.squares.inflate([-2 * (side >= _WIDE_ENOUGH) for side in grid.squares.size]))
    across = yield from sides[0].ruling_job(grid.across.spacing, (inner.left, inner.right), high)
    down = yield from sides[1].ruling_job(grid.down.spacing, (inner.top, inner.bottom), wide)
    fitted = replace(grid, across=across, down=down)
    return replace(fitted, squares=fitted.within(area, 0.5))


def walls(edges: Edges, along: Ruling, other: Ruling, row: int, lines: range) -> list[bool]:
    """Whether there is a wall at each of some lines, in one row of squares or, transposed, one column."""
    found = edges.spanning(other.at(row + 0.25), other.at(row + 0.75)) | 1 | 1 << edges.width - 1
    return [any_between(found, along.at(line - _WALL_REACH), along.at(line + _WALL_REACH)) for line in lines]


def _where_edges_repeat_job(sides: Sides, grid: Grid) -> Job[Grid]:
    """Narrow a grid whose lines are not yet in place to the largest patch with edges at its spacing."""
    size = grid.within(pygame.Rect(0, 0, sides[0].width, sides[1].width)).size
    masks = pygame.Mask(size), pygame.Mask(size)
    for axis, (along, other) in enumerate(((grid.across, grid.down), (grid.down, grid.across))):
        step = int(along.spacing)
        for row in range(size[1 - axis]):
            repeated = 0
            for part in (0, 0.25, 0.5, 0.75):
                line = sides[axis].spanning(other.at(row + part), other.at(row + part + 0.6))
                blurred = line | line << 1 | line >> 1
                repeated |= line & (blurred << step | blurred >> step)
            for col in range(size[axis]):
                if any_between(repeated, col * step, col * step + step):
                    masks[axis].set_at((row, col) if axis else (col, row))
            yield
    return replace(grid, squares=_largest_patch(masks[0].overlap_mask(masks[1], (0, 0))))


def _walled_job(sides: Sides, grid: Grid) -> Job[Grid]:
    """Give a grid the largest patch of squares that have four walls, less any ragged border."""
    whole = grid.within(pygame.Rect(0, 0, sides[0].width, sides[1].width))
    cols, rows = range(whole.left, whole.right + 1), range(whole.top, whole.bottom + 1)
    level = []
    for col in cols[:-1]:
        level.append(walls(sides[1], grid.down, grid.across, col, rows))
        yield
    mask = pygame.Mask(whole.size)
    for y, row in enumerate(rows[:-1]):
        upright = walls(sides[0], grid.across, grid.down, row, cols)
        for x in range(whole.w):
            if upright[x] and upright[x + 1] and level[x][y] and level[x][y + 1]:
                mask.set_at((x, y))
        yield

    def count(part: pygame.Rect) -> int:
        return mask.overlap_area(pygame.Mask(part.size, fill=True), part.topleft)

    patch = _largest_patch(mask)
    while min(patch.size) > 2:
        share, inner = min((count(line) / max(line.size), rest) for line, rest in _borders(patch))
        if share > 0.6:
            break
        patch = inner
        yield
    return replace(grid, squares=patch.move(whole.topleft), walled=count(patch))


def _largest_patch(mask: pygame.Mask) -> pygame.Rect:
    return next(iter(mask.connected_component().get_bounding_rects()), pygame.Rect())


def _borders(area: pygame.Rect) -> list[tuple[pygame.Rect, pygame.Rect]]:
    """Each outermost row and column of an area, with the rest of the area."""
    x, y, w, h = area
    return [
        (pygame.Rect(x, y, w, 1), pygame.Rect(x, y + 1, w, h - 1)),
        (pygame.Rect(x, y + h - 1, w, 1), pygame.Rect(x, y, w, h - 1)),
        (pygame.Rect(x, y, 1, h), pygame.Rect(x + 1, y, w - 1, h)),
        (pygame.Rect(x + w - 1, y, 1, h), pygame.Rect(x, y, w - 1, h)),
    ]
