"""What the coach's column can hold: a hint, the pencil, a result, or how to play."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minewise.base.i18n import tr
from minewise.engine.bbbv import bbbv_progress
from minewise.scenes.shared.boards import seconds_label
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.session.controls import SessionControls
from minewise.session.session import Session
from minewise.solver.patterns import PATTERNS
from minewise.ui.look import BODY, HEADING, SMALL
from minewise.ui.status import Gauge
from minewise.ui.theme import Ink
from minewise.ui.widgets import Button, Card, Figure, Grid, Picture, Row, Text, Widget
from minewise.ui.widgets.base import Child


class Panel(NamedTuple):
    words: Widget
    actions: Child = None


def _card(scene: SessionControls, *children: Child, edge: Ink | None = None) -> Widget:
    return Card(*children, edge=edge, pad=scene.margin, gap=scene.margin // 2)


def _heading(scene: SessionControls, icon: str, words: str, beside: str = "") -> Child:
    """Left out where the band under the board is too short for it."""
    if scene.stacked and scene.services.height < 700:
        return None
    count = Text(beside, size=SMALL, ink="muted") if beside else None
    return Row(
        Picture(f"icons/{icon}", 24, ink="accent"), Text(words, bold=True, ink="accent", grow=1), count
    )


def _body_size(scene: SessionControls) -> int:
    return BODY if scene.margin > 8 else 15


def button_size(scene: SessionControls) -> int:
    """Large text grows less in a row of buttons, which would otherwise crowd out the board."""
    return round(15 / math.sqrt(scene.services.look.text_scale))


def _icon_button(label: str, action: Callable[[], object], key: str, icon: str) -> Button:
    return Button(label, action, key=key, icon=icon, shape="icon", style="quiet")


def hint_panel(scene: SessionControls) -> Panel:
    hints, advice = scene.hints, scene.hints.advice
    close = _icon_button(tr("Close"), hints.drop, "hint:close", "close")
    if advice is None:
        return Panel(_card(scene, Text(tr("Thinking…"), ink="muted")), Row(close, align="right"))
    # The pattern's name would give the reason away at the first press.
    pattern = advice.pattern if hints.place else None
    title = tr(PATTERNS[pattern].title) if pattern else tr("Hint")
    heading = _heading(scene, "hint", title, f"{hints.place + 1}/{len(hints.pages)}")
    onward = tr("Next") if hints.place else tr("Why?")
    if hints.on_last_page:
        onward = (
            tr("OK") if advice.move is None else tr("Try it") if advice.kind == "guess" else tr("Play it")
        )
    earlier = partial(hints.turn_to, hints.place - 1)
    learn = partial(scene.services.routes.go, LessonRoute(pattern=pattern))
    actions = Row(
        _icon_button(tr("Previous"), earlier, "hint:previous", "left") if hints.place else None,
        Button(onward, scene.hint, key="hint:next", style="primary", size=button_size(scene), grow=1),
        _icon_button(tr("Learn this pattern"), learn, "hint:lesson", "lessons") if pattern else None,
        close,
    )
    # Where the words push the board aside, it must not move again at each page.
    room_for = hints.pages if scene.stacked and not scene.arrangement.band else ()
    words = Text(hints.pages[hints.place], size=_body_size(scene), room_for=room_for)
    return Panel(_card(scene, heading, words, edge="accent"), actions)


def pencil_panel(scene: SessionControls) -> Panel:
    pencil = scene.pencil
    finding = pencil.finding()
    how = tr("Flag a square to suppose a mine, or reveal it to suppose it safe. Nothing opens.")
    ink: Ink = "bad" if pencil.broken else "good" if finding else "muted"
    # A card that changed its height would shift the board between one mark and the next.
    said = Text(finding or how, size=_body_size(scene), ink=ink, room_for=[how])
    words = _card(scene, _heading(scene, "pencil", tr("What if")), said, edge="info")
    actions = Row(
        Button(
            tr("Rub out"), pencil.rub_out, key="pencil:clear", style="quiet", size=button_size(scene), grow=1
        ),
        Button(
            tr("Done"),
            scene.toggle_pencil,
            key="pencil:done",
            style="primary",
            size=button_size(scene),
            grow=1,
        ),
    )
    return Panel(words, actions)


def dealing_panel(scene: SessionControls) -> Panel:
    words = _card(scene, Text(tr("Building a board that needs no guess…"), size=_body_size(scene)))
    return Panel(words, Button(tr("Cancel"), scene.stop_dealing, key="deal:cancel", style="quiet"))


def odds_limit_panel(scene: SessionControls) -> Panel:
    words = tr("This position is past the work limit for exact odds. Only proved squares are marked.")
    return Panel(_card(scene, Text(words, size=_body_size(scene)), edge="info"))


def resting_panel(scene: SessionControls, best_ms: int | None) -> Panel:
    """How far the game has got, the time to beat, and how to play with the device in use."""
    services, game, device = scene.services, scene.session.game, scene.board.played_with
    if device == "touch":
        tips = [tr("Tap to reveal"), tr("Hold to flag"), tr("Tap a finished number to chord")]
    elif device == "keyboard":
        flag, chord = services.key_name("flag"), services.key_name("chord")
        tips = [tr("Enter reveals"), tr("{key} flags", key=flag), tr("{key} chords", key=chord)]
    else:
        tips = [tr("Click to reveal"), tr("Right-click to flag"), tr("Click a finished number to chord")]
    if not services.settings.area_open and device != "keyboard":
        tips.pop()
    rows = [
        Row(Picture(f"icons/{icon}", 20, ink="muted"), Text(tip, size=SMALL, ink="muted", grow=1), gap=12)
        for icon, tip in zip(("reveal", "flag", "chord"), tips, strict=False)
    ]
    best = None
    if best_ms is not None:
        best = Row(
            Picture("trophy", 20), Text(seconds_label(best_ms), size=15, bold=True, ink="accent"), gap=4
        )
    gauge = Gauge(lambda: game.cleared, lambda: f"{game.cleared:.0%}")
    progress = _card(scene, Row(Text(tr("Cleared"), size=SMALL, bold=True, ink="muted", grow=1), best), gauge)
    return Panel(Grid(progress, _card(scene, *rows), least=240))


def result_figures(session: Session) -> dict[str, str]:
    """By caption. Efficiency is the 3BV done for each move made."""
    done, whole = bbbv_progress(session.game)
    figures = {tr("Time"): seconds_label(session.ms)}
    if session.began_open:
        return figures | {tr("Moves"): str(session.game.moves_made)}
    return figures | {
        "3BV": str(whole) if done == whole else f"{done}/{whole}",
        "3BV/s": f"{done * 1000 / session.ms:.2f}" if session.ms else "–",
        tr("Efficiency"): f"{done / max(session.game.moves_made, 1):.0%}",
    }


def result_words(scene: SessionControls, title: str, note: str, picture: str) -> Widget:
    won, verdict, small = scene.session.game.status == "won", scene.loss_verdict.verdict, scene.margin < 16
    ink: Ink = "accent" if picture == "trophy" else "good" if won else "bad"
    figures = [
        Figure(value, caption, size=BODY if small else HEADING)
        for caption, value in result_figures(scene.session).items()
    ]
    heading = Row(
        Picture(picture, 24 if small else 40),
        Text(title, size=BODY if small else HEADING, bold=True, ink=ink, grow=1),
    )
    page = verdict.pages[scene.loss_verdict.place] if verdict and verdict.pages else None
    return _card(
        scene,
        Text(verdict.line, bold=True, ink=ink, size=_body_size(scene)) if verdict else heading,
        Text(page, size=15) if page and verdict and page.text != verdict.line else None,
        Grid(*figures, least=72 if scene.stacked else 100, gap=4 if small else 8),
        Text(note, size=SMALL, ink="muted", align="centre") if note else None,
        edge=ink,
    )
