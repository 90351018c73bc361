"""How much of a record was luck: the wins got, beside those that the same risks bring on average."""

from collections.abc import Iterable

from minewise.base.i18n import tr, tr_n
from minewise.coach.analysis.survival import Luck, luck
from minewise.storage.records import GameRecord
from minewise.ui.look import SMALL
from minewise.ui.widgets import Card, Figure, GridBox, Text, Widget


def luck_of(games: Iterable[GameRecord]) -> Luck:
    """Help takes risks away unseen, so only games without it count."""
    return luck(
        (game.outcome, game.risked) for game in games if game.risked is not None and not game.assisted
    )


def luck_card(found: Luck) -> Widget:
    title = Text(tr("Luck"), bold=True)
    if not found.games:
        return Card(
            title, Text(tr("Finish a game without help to see how much was luck."), size=SMALL, ink="muted")
        )
    figures = GridBox(
        Figure(str(found.wins), tr("Wins got"), size=26),
        Figure(f"{found.expected:.1f}", tr("Wins on average"), ink="info", size=26),
        least=64,
    )
    gap = found.wins - found.expected
    if abs(gap) < 0.5:
        verdict = tr("Luck made no difference.")
    elif gap > 0:
        verdict = tr("Luck gave you {wins} wins more.", wins=f"{gap:.1f}")
    else:
        verdict = tr("Luck took {wins} wins from you.", wins=f"{-gap:.1f}")
    basis = tr_n(
        "The average is what the risks that you took would bring, in {n} game without help.",
        "The average is what the risks that you took would bring, over {n} games without help.",
        found.games,
    )
    return Card(title, figures, Text(verdict), Text(basis, size=SMALL, ink="muted"), gap=8)
