"""The Daily: today's board or its result, and a calendar of past days to play for fun."""

import calendar
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

import pygame

from minewise.base.i18n import tr, tr_n
from minewise.career.games import game_to_continue
from minewise.coach.modes import daily
from minewise.scenes.shared.routes import PlayRoute, PracticeRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.session.session import Session
from minewise.storage.store import Store
from minewise.ui.look import SMALL, Look
from minewise.ui.sprites import blit_centred, sprite
from minewise.ui.widgets import (
    Button,
    Card,
    Centred,
    Column,
    Picture,
    Row,
    SilentText,
    Sized,
    Space,
    Text,
    Widget,
)
from minewise.ui.widgets.base import Child


def _month_name(day: date) -> str:
    names = tr("January February March April May June July August September October November December")
    return names.split()[day.month - 1]


def _day_name(day: date) -> str:
    return tr("{day} {month} {year}", day=day.day, month=_month_name(day), year=day.year)


class _Day(Button):
    def __init__(self, look: Look, day: date, won: bool, today: bool, action: Callable[[], object]) -> None:
        super().__init__(
            str(day.day),
            action,
            key=f"day:{day}",
            style="primary" if today else "plain" if won else "quiet",
            size=look.size("button"),
            grow=1,
        )
        self._day, self._won = day, won

    def spoken(self) -> str:
        return f"{_day_name(self._day)}, {tr('cleared')}" if self._won else _day_name(self._day)

    def least_width(self) -> int:
        return 0  # The seven days must share the width equally.

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        if self._won:
            px = self.look.px
            blit_centred(surface, sprite("star", px(18)), (self.rect.right - px(8), self.rect.top + px(8)))


class DailyScene(Scene):
    def __init__(self, services: Services, store: Store) -> None:
        super().__init__(services)
        self._store = store
        self._saved: Session | None = None
        self._today = date.fromtimestamp(services.wall_clock())
        self._month = self._today.replace(day=1)
        self.refresh(focus="today")

    def title(self) -> str:
        return tr("Daily")

    def resume(self) -> None:
        self._saved = game_to_continue(self._store)

    def update(self, seconds: float) -> None:
        if (today := date.fromtimestamp(self.services.wall_clock())) != self._today:
            self._today, self._month = today, today.replace(day=1)
            self.refresh()

    def build(self) -> Widget:
        services, look = self.services, self.services.look
        if services.width >= look.grown(760):
            body: Widget = Row(
                Sized(self._today_card(), grow=2), Sized(self._calendar(), grow=3), gap=look.margin
            )
        else:
            body = Column(self._today_card(), self._calendar(), gap=look.margin)
        return self.page(self.header(self.title()), Column(body), width=880)

    def _today_card(self) -> Widget:
        progress, today, look = self.services.progress, self._today, self.services.look
        result, streak = daily.result(progress, today), daily.streak(progress, today)
        if result and result.won:
            line = daily.result_line(progress, today) or ""
            picture, words = "trophy", line
            button = Button(
                tr("Copy the result"), partial(self.services.copy, line), key="today", icon="copy"
            )
        else:
            picture, words = "faces/smile", tr("One board a day, the same for everyone. It needs no guess.")
            if streak:
                words += " " + tr_n(
                    "Win it to add to your run of {n} day.", "Win it to add to your run of {n} days.", streak
                )
            going = self._saved and self._saved.daily == today and self._saved.under_way
            label = tr("Continue") if going else tr("Try again") if result else tr("Play today's board")
            button = Button(label, partial(self._play, today), key="today", icon="play", style="primary")
        roomy = not look.compact
        return Card(
            Space() if roomy else None,
            Picture(picture, 88) if roomy else None,
            Text(_day_name(today), size=look.size("title"), bold=True, align="centre"),
            Text(words, size=look.size("card"), ink="muted", align="centre"),
            Space() if roomy else None,
            button,
            self._mend_button(),
            gap=look.gap,
            pad=look.margin + 4,
        )

    def _mend_button(self) -> Child:
        if not (days := daily.mendable_streak(self.services.progress, self._today)):
            return None
        return Button(
            tr("Play yesterday's board"),
            partial(self._play, self._today - timedelta(1)),
            key="mend",
            icon="restart",
            detail=tr_n("A win mends your run of {n} day.", "A win mends your run of {n} days.", days),
        )

    def _calendar(self) -> Widget:
        look, month = self.services.look, self._month
        before, after = (month - timedelta(1)).replace(day=1), (month + timedelta(31)).replace(day=1)

        def turn(key: str, label: str, to: date) -> Widget:
            action, allowed = partial(self._turn_to, to), date(2000, 1, 1) <= to <= self._today
            return Centred(
                Button(label, action, key=key, icon=key, shape="icon", style="quiet", enabled=allowed)
            )

        name = f"{_month_name(month).capitalize()} {month.year}"
        top = Row(
            turn("left", tr("Previous month"), before),
            Text(name, size=look.size("bar"), bold=True, align="centre", grow=1),
            turn("right", tr("Next month"), after),
        )
        gap, size = 2 if look.compact else 6, look.size("caption")
        names = (
            Text(name, size=size, ink="muted", align="centre", grow=1)
            for name in tr("Mo Tu We Th Fr Sa Su").split()
        )
        weeks = calendar.monthcalendar(month.year, month.month)
        rows = (Sized(Row(*map(self._cell, week), gap=gap), height=48) for week in weeks)
        note = Text(
            tr("Past days are for fun, but yesterday's board can still mend a run."),
            size=SMALL,
            ink="muted",
            align="centre",
        )
        parts = top, Row(*names, gap=gap), Column(*rows, gap=gap), note
        return Column(*parts) if look.compact else Card(*parts)

    def _cell(self, number: int) -> Widget:
        look = self.services.look
        if not number:
            return Space()
        if (day := self._month.replace(day=number)) > self._today:
            return SilentText(str(number), size=look.size("button"), ink="muted", align="centre", grow=1)
        result = daily.result(self.services.progress, day)
        return _Day(look, day, bool(result and result.won), day == self._today, partial(self._play, day))

    def _turn_to(self, month: date) -> None:
        self._month = month

    def _play(self, day: date) -> None:
        go, saved = self.services.routes.go, self._saved
        progress, today = self.services.progress, self._today
        mends = day == today - timedelta(1) and daily.mendable_streak(progress, today)
        if saved and saved.daily == day:
            go(PlayRoute())
        elif mends or (day == today and not daily.is_won(progress, day)):
            go(PlayRoute(daily=day))
        else:
            board, start = daily.daily_board(day)
            go(PracticeRoute(board, start=start, title=tr("Daily {day}", day=day.isoformat())))
