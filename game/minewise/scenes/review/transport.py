"""The buttons that play a replay."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr
from minewise.coach.analysis.playback import Playback
from minewise.ui.look import Look
from minewise.ui.widgets import Button, Centred, Row, Widget


class _Speed(Button):
    def spoken(self) -> str:
        return tr("Speed: {speed}", speed=self.label)


def transport(
    look: Look,
    playback: Playback,
    play: Callable[[], object],
    step: Callable[[int], object],
    *,
    leads: bool,
) -> Widget:
    """Build the buttons. Play is yellow only if it `leads`, so it never competes with a beat's button."""
    worded = not look.compact and look.text_scale <= 1.25

    def button(label: str, icon: str, action: Callable[[], object], enabled: object) -> Button:
        return Button(
            label,
            action,
            key=icon,
            icon=icon,
            shape="beside" if worded else "icon",
            size=15,
            style="quiet",
            enabled=bool(enabled),
            grow=2 if worded else 1,
        )

    label, icon = (tr("Pause"), "pause") if playback.playing else (tr("Play the replay"), "play")
    speed = f"{playback.speed:g}×".replace("0.5", "½")
    row = Row(
        button(tr("Previous move"), "left", partial(step, -1), playback.playing or playback.number),
        Button(
            label, play, key="play", icon=icon, shape="icon", style="primary" if leads else "quiet", grow=1
        ),
        button(tr("Next move"), "right", partial(step, 1), not playback.ended),
        _Speed(
            speed,
            playback.change_speed,
            key="speed",
            style="quiet",
            size=look.size("bar"),
            grow=1,
            repeats=True,
        ),
    )
    return Centred(row, width=560)
