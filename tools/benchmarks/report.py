"""A measurement beside its baseline, and the table that shows them."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    ours: float
    unit: str
    baseline: float | None = None
    baseline_name: str = ""
    most: float | None = None  # The target: a ratio where there is a baseline, otherwise in `unit`.

    def cells(self) -> list[str]:
        figure = self.ours / self.baseline if self.baseline else self.ours
        suffix = "×" if self.baseline else f" {self.unit}"
        verdict = "met" if self.most is not None and figure <= self.most else "MISSED"
        return [
            self.what,
            f"{self.ours:.4g} {self.unit}",
            f"{self.baseline:.4g} {self.unit} ({self.baseline_name})" if self.baseline else "",
            f"{figure:.2f}×" if self.baseline else "",
            "" if self.most is None else f"≤ {self.most:g}{suffix}: {verdict}",
        ]


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def table(rows: Sequence[Row]) -> str:
    lines = [["measure", "Minewise", "baseline", "ratio", "target"], ["---"] * 5]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines + [row.cells() for row in rows])
