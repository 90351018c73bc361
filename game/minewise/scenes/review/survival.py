"""The chance of having survived, move by move, and what each poor guess cost."""

from collections.abc import Sequence

import pygame

from minewise.base.i18n import tr, tr_n
from minewise.coach.analysis.survival import Gamble, survival
from minewise.coach.analysis.words import clock
from minewise.solver.words.phrases import percent_text
from minewise.ui import text
from minewise.ui.look import SMALL
from minewise.ui.theme import mix
from minewise.ui.widgets import Card, Row, Text, Widget

_LISTED = 3  # The costliest guesses.


def survival_card(gambles: Sequence[Gamble], moves: int) -> Widget | None:
    """None for a game that ran no risk."""
    if not gambles:
        return None
    heading = Row(
        Text(tr("Chance of having survived"), bold=True, grow=1),
        Text(percent_text(survival(gambles)[-1]), bold=True, ink="info"),
    )
    costliest = sorted((gamble for gamble in gambles if gamble.cost), key=lambda gamble: -gamble.cost)
    lines = [Text(_cost_line(gamble), size=SMALL, ink="bad") for gamble in sorted(costliest[:_LISTED])]
    if unknown := sum(gamble.risk is None for gamble in gambles):
        words = tr_n("The risk of {n} move is left out.", "The risks of {n} moves are left out.", unknown)
        lines.append(Text(words, size=SMALL, ink="muted"))
    return Card(heading, SurvivalChart(gambles, moves), *lines, gap=6)


def _cost_line(gamble: Gamble) -> str:
    words = {"time": clock(gamble.ms), "cost": percent_text(gamble.cost)}
    if gamble.risk == 1:
        return tr("{time}: a certain mine cost the game.", **words)
    if gamble.exact:
        return tr("{time}: this guess threw away a {cost} chance of winning.", **words)
    return tr("{time}: this guess ran an extra risk of {cost}.", **words)


class SurvivalChart(Widget):
    """A step down for each risk. The part of a step that a mistake cost is thick, red and labelled."""

    key = "survival"

    def __init__(self, gambles: Sequence[Gamble], moves: int) -> None:
        self._gambles, self._moves = gambles, max(moves, 1)
        self._chances = survival(gambles)

    def spoken(self) -> str:
        return tr_n(
            "After {n} risk, the chance of having survived was {chance}.",
            "After {n} risks, the chance of having survived was {chance}.",
            len(self._gambles),
            chance=percent_text(self._chances[-1]),
        )

    def height_for(self, width: int) -> int:
        return self.look.px(self.look.grown(112))

    def draw(self, surface: pygame.Surface) -> None:
        theme, px = self.look.theme, self.look.px
        plot = self._draw_axes(surface)
        width, x, before = px(2), plot.x, 1.0

        def level(chance: float) -> int:
            return plot.bottom - round(plot.h * chance)

        ends = [plot.x + plot.w * (gamble.move + 1) // self._moves for gamble in self._gambles]
        for end, after in zip([*ends, plot.right], [*self._chances, self._chances[-1]], strict=True):
            area = pygame.Rect(x, level(before), end - x, plot.bottom - level(before))
            pygame.draw.rect(surface, mix(theme.panel, theme.info, 0.2), area)
            pygame.draw.rect(surface, theme.info, (x, area.y, area.w, width))
            pygame.draw.rect(surface, theme.info, (end - width, area.y, width, level(after) - area.y + width))
            x, before = end, after
        taken: list[pygame.Rect] = []
        steps = zip(self._gambles, ends, [1.0, *self._chances], self._chances, strict=False)
        for gamble, end, before, after in sorted(steps, key=lambda step: -step[0].cost):
            if gamble.cost:
                high = max(px(6), level(after) - level(after + before * gamble.cost))
                loss = pygame.Rect(end - px(4), level(after) + width - high, px(6), high)
                pygame.draw.rect(surface, theme.bad, loss)
                label = self._label(f"−{percent_text(gamble.cost)}", theme.bad)
                place = label.get_rect(bottomleft=(loss.right + px(3), loss.bottom - width))
                if place.right > self.rect.right:
                    place.right = loss.x - px(3)
                if place.collidelist(taken) < 0:
                    taken.append(surface.blit(label, place.clamp(self.rect)))

    def _draw_axes(self, surface: pygame.Surface) -> pygame.Rect:
        """Returns the room that they leave."""
        theme, px, rect = self.look.theme, self.look.px, self.rect
        labels = [self._label(percent_text(chance), theme.muted) for chance in (1, 0.5, 0)]
        left, line = labels[0].get_width() + px(8), labels[0].get_height()
        plot = pygame.Rect(
            rect.x + left, rect.y + line // 2, max(rect.w - left - px(4), 1), rect.h - line * 2
        )
        for place, label in enumerate(labels):
            y = plot.y + plot.h * place // 2
            pygame.draw.rect(surface, theme.edge, (plot.x, y, plot.w, px(1)))
            surface.blit(label, label.get_rect(midright=(plot.x - px(8), y)))
        first, last = (self._label(tr("move {n}", n=n), theme.muted) for n in (1, self._moves))
        surface.blit(first, first.get_rect(bottomleft=(plot.x, rect.bottom)))
        surface.blit(last, last.get_rect(bottomright=rect.bottomright))
        return plot

    def _label(self, words: str, colour: str) -> pygame.Surface:
        return text.label(words, self.look.px(self.look.grown(12)), colour)
