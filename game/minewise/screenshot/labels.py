"""Deciding what each square is, from its looks and from what a Minesweeper position allows."""

from collections import Counter
from itertools import product
from math import comb, dist, inf, log
from statistics import median

from minewise.base.jobs import Job
from minewise.screenshot.glyphs import MINE, NUMBERS, QUESTION
from minewise.screenshot.kinds import Kind, kinds_job
from minewise.screenshot.squares import Look, Place, Square, nearest

_OPEN = "0" + NUMBERS
# Costs are in units of surprise: minus the logarithm of a chance.
_IMPOSSIBLE, _WRONG_FLAG, _CLOSE_CALL = 8.0, 3.5, 2.0
_SHAPE_WEIGHT = 14
_RARITY = {"0": 2, "7": 1, QUESTION: 1, MINE: 3}
_MINE_SHARE = 0.35  # About this share of the covered squares beside a number are mines.
_POOR_LIKENESS = 0.8
_MOST_ROUNDS = 4
_OTHER_TILE = 14  # Two tiles this many shades apart are probably of different kinds.


class Labelling:
    """The labels of one grid's squares. Blanks and glyphs are labelled in turn, each given the other."""

    def __init__(self, squares: dict[Place, Square]) -> None:
        self._squares = squares
        self._around: dict[Place, list[Place]] = {}
        self._kinds: list[Kind] = []
        self._covered_tiles: list[Look] = []
        self.labels = dict.fromkeys(squares, ".")
        self.doubtful: set[Place] = set()
        self.credit = 0.0  # The credit is the share of the glyphs that look like numbers and fit as numbers.
        self.numbers = 0
        self.likeness = 0.0  # The numbers' summed likeness is highest where the grid is best placed.

    def job(self) -> Job[None]:
        yield from self._first_guess_job()
        blanks = yield from self._blank_patches_job()
        for _ in range(_MOST_ROUNDS):
            before = self.labels.copy()
            self.doubtful.clear()
            yield from self._label_blanks_job(blanks)
            for kind in self._kinds:
                yield from self._label_kind_job(kind)
            if self.labels == before:
                break
        yield from self._judge_job()

    def _first_guess_job(self) -> Job[None]:
        for row, col in self._squares:
            near = product((row - 1, row, row + 1), (col - 1, col, col + 1))
            self._around[row, col] = [at for at in near if at in self._squares and at != (row, col)]
            yield
        self._kinds = yield from kinds_job(self._squares)
        for kind in self._kinds:
            costs = self._shape_costs(kind)
            costs["1"] -= 3 * (kind is self._kinds[0])  # A 1 with a foot is like a flag, but commoner.
            self.labels.update(dict.fromkeys(kind.places, min(costs, key=costs.__getitem__)))

    def _shape_costs(self, kind: Kind) -> dict[str, float]:
        # Programs draw flags, mines and patterned covers in ways that no list of shapes can foresee.
        unlike = kind.unlike | {".": _POOR_LIKENESS, "F": min(kind.unlike["F"], _POOR_LIKENESS)}
        rarity = _RARITY | {".": 3 * (len(kind.places) < len(self._squares) / 5)}
        return {label: _SHAPE_WEIGHT * far**2 + rarity.get(label, 0) for label, far in unlike.items()}

    def _blank_patches_job(self) -> Job[list[list[Place]]]:
        """Group touching blanks, which are all open or all covered since a zero opens its neighbours."""
        left = set(self._squares).difference(*(kind.places for kind in self._kinds))
        patches = []
        for start in sorted(left):
            if start in left:
                left.remove(start)
                patches.append(patch := [start])
                for place in patch:
                    patch += (joined := [at for at in self._around[place] if at in left])
                    left.difference_update(joined)
                    yield
        return patches

    def _label_blanks_job(self, patches: list[list[Place]]) -> Job[None]:
        """Label the blank patches, by comparing them with one that the numbers prove to be covered."""
        self.labels.update((place, ".") for patch in patches for place in patch)
        numbered = [at for at, label in self.labels.items() if label in NUMBERS]
        for_open, needed = [], []
        for patch in patches:
            beside: Counter[Place] = Counter()
            for place in patch:
                beside.update(at for at in self._around[place] if self.labels[at] != ".")
                yield
            numbers = [at for at in beside if self.labels[at] in NUMBERS]
            short = sum(0 <= self._room(at) - int(self.labels[at]) < beside[at] for at in numbers)
            flags = len(beside) - len(numbers)
            if short + flags / 2 > max(0.5, len(numbers) / 8) or not numbers:
                needed += patch
            for_open.append(min(len(numbers), 15) * 0.05 - (3 * short + 2 * flags) / (len(beside) + 1))
        self._covered_tiles = self._tiles(needed, 200)
        # Some programs tint the tile under each number, and then a zero is like none of them.
        grounds = [self._squares[at].ground for at in numbered]
        tinted = any(dist(ground, grounds[0]) > _OTHER_TILE for ground in grounds)
        open_tiles, furthest = self._tiles(numbered, 120), _OTHER_TILE if needed or tinted else 255

        def openness(tile: Look) -> float:
            to_open = min(nearest(tile, open_tiles), furthest)
            return log((nearest(tile, self._covered_tiles, _OTHER_TILE) + 2) / (to_open + 2))

        for patch, logic in zip(patches, for_open, strict=True):
            lean = logic + median(map(openness, self._tiles(patch, 15)))
            self.labels.update(dict.fromkeys(patch, "0" if lean > 0 else "."))
            if abs(lean) < 0.3:
                self.doubtful.update(patch)
            yield

    def _tiles(self, places: list[Place], most: int) -> list[Look]:
        return [self._squares[at].tile for at in places[:: len(places) // most + 1]]

    def _label_kind_job(self, kind: Kind) -> Job[None]:
        """Give a kind the label that best suits its shape, its tile and the numbers around it."""
        sample = kind.places[:: len(kind.places) // 24 + 1]
        touched = {*sample, *(at for place in sample for at in self._around[place])}
        tiles = self._tiles(sample, 5)
        like_cover = median(nearest(tile, self._covered_tiles) for tile in tiles)
        own = set(kind.places)
        others = self._tiles(
            [at for at, label in self.labels.items() if label in _OPEN and at not in own], 120
        )
        like_open = median(nearest(tile, others, like_cover) for tile in tiles)
        openness = 2.5 * max(-1.5, min(1.5, log((like_cover + 4) / (like_open + 4))))
        costs = self._shape_costs(kind)
        for label, apart in self._commoner_kinds(kind).items():
            # A program draws a label in one way, so a commoner kind shows how that label should look.
            costs[label] = min(costs[label], _SHAPE_WEIGHT * apart**2) + 3 * max(-0.5, min(1, apart - 0.9))
        for label in costs:
            self.labels.update(dict.fromkeys(kind.places, label))
            looks = costs[label] - openness * (label in _OPEN) - max(0, openness) * (label == MINE)
            costs[label] = looks + sum(map(self._surprise, touched)) / len(sample) ** 0.75
            yield
        best, *rest = sorted(costs, key=costs.__getitem__)
        self.labels.update(dict.fromkeys(kind.places, best))
        rival = next(label for label in rest if shown(label) != shown(best))
        if costs[rival] - costs[best] < _CLOSE_CALL or best == MINE:
            self.doubtful.update(kind.places)

    def _commoner_kinds(self, kind: Kind) -> dict[str, float]:
        """Map each label that a commoner kind has to the distance of the nearest such kind."""
        found: dict[str, float] = {}
        for other in self._kinds:
            if len(other.places) > len(kind.places):
                label = self.labels[other.places[0]]
                found[label] = min(found.get(label, inf), kind.apart(other.glyph))
        return found

    def _room(self, place: Place) -> int:
        return sum(self.labels[at] not in _OPEN for at in self._around[place])

    def _surprise(self, place: Place) -> float:
        label, around = self.labels[place], [self.labels[at] for at in self._around[place]]
        if label not in _OPEN:
            lonely = label == "F" and not any(other in NUMBERS for other in around)
            return 1.5 + 2 * lonely
        mines = around.count("F") + around.count(MINE)
        covered, missing = around.count(".") + around.count(QUESTION), int(label) - mines
        if missing > covered or (label == "0" and covered):
            return _IMPOSSIBLE
        if missing < 0:
            return _WRONG_FLAG
        chance = comb(covered, missing) * _MINE_SHARE**missing * (1 - _MINE_SHARE) ** (covered - missing)
        return -log(0.05 + 0.95 * chance)

    def _judge_job(self) -> Job[None]:
        """Doubt each glyph that is misshapen or cannot fit, and score the whole."""
        glyphs = 0
        for kind in self._kinds:
            label = self.labels[kind.places[0]]
            poor = label in NUMBERS and kind.unlike[label] > _POOR_LIKENESS
            stray = len(kind.places) < 3 and min(kind.unlike.values()) > _POOR_LIKENESS
            # Calling a digit a flag makes any grid of digits fit.
            likest = min(kind.unlike[number] for number in NUMBERS)
            stray |= label not in _OPEN and likest < min(_POOR_LIKENESS, kind.unlike.get(label, 1)) - 0.25
            for place in kind.places:
                misfit = label in _OPEN and self._surprise(place) >= _IMPOSSIBLE
                if poor or misfit or stray:
                    self.doubtful.add(place)
                elif label in NUMBERS:
                    self.numbers += 1
                    self.likeness += 1 - kind.unlike[label]
                glyphs += label in _OPEN or stray
                yield
        self.credit = self.numbers / max(1, glyphs)


def shown(label: str) -> str:
    """Turn a question mark, or a mine that a lost game shows, into the cover that the player saw."""
    return "." if label in (QUESTION, MINE) else label
