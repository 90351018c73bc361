"""A round of Train under way: the board, the row of results, and the coach's card."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import pygame

from minewise.base.i18n import tr, tr_n
from minewise.coach.analysis.words import wait
from minewise.coach.learner import deck
from minewise.coach.modes import timed
from minewise.coach.modes.exercise import Exercise
from minewise.coach.modes.train import Posed, PuzzleResult, Round
from minewise.engine.grid import square_name
from minewise.scenes.shared.board.reason import pager_card, speech_card
from minewise.scenes.shared.puzzle_board import PuzzleBoard
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.services import Services
from minewise.session.aids import Pager
from minewise.skills import GUESS, name_of
from minewise.solver.explanation import Mark, Page
from minewise.ui.look import HEADING, Look
from minewise.ui.sprites import blit_centred, rounded_box, sprite
from minewise.ui.status import Counter
from minewise.ui.theme import Ink
from minewise.ui.widgets import Button, Canvas, Centred, Row, Text, Widget
from minewise.ui.widgets.base import Child


@dataclass
class Turn:
    """One puzzle on the board."""

    posed: Posed
    exercise: Exercise
    result: PuzzleResult | None = None
    explained: bool = False  # Its reason is on show.
    slipped: bool = False  # The last move was a slip, and was let go.
    remark: str = ""  # On how a board was cleared.

    @property
    def heading(self) -> str:
        if self.result and self.result.right:
            return tr("Solved!")
        return tr("Not quite.") if self.remark else tr("Now you have it.")

    @property
    def outlook(self) -> str:
        """Only now is the idea named."""
        name, seconds = name_of(self.posed.question.pattern), self.result and self.result.returns_in
        if self.remark or seconds is None:
            return self.remark or f"{name}."
        if seconds >= deck.MASTERED_SECONDS and self.posed.question.goal:
            return tr("{pattern}. You have mastered this drill.", pattern=name)
        return tr("{pattern}. It comes back in {time}.", pattern=name, time=wait(seconds))


def task_page(round_: Round, exercise: Exercise) -> Page:
    """The words are the same whatever the idea, and do not give away whether anything is certain."""
    question, squares = exercise.question, tuple(sorted(exercise.remaining))
    if question.habit:
        return Page.plain(timed.task(question.habit))
    given = tr("Every flag is right.")
    if not squares:
        if GUESS in round_.before.askable or exercise.wants_guess:
            task = tr("Make one move that the numbers prove, or if there is none, the best guess.")
        else:
            task = tr("Make one move that the numbers prove.")
        return Page.plain(f"{task} {given}")
    task = tr_n("Open or flag the framed square.", "Open or flag each framed square.", len(squares))
    page = Page.plain(f"{task} {given}", Mark("look", squares))
    return replace(page, aloud=f"{page.text} {', '.join(map(square_name, squares))}.")


def table(
    services: Services,
    puzzle: PuzzleBoard,
    round_: Round,
    turn: Turn | None,
    back: Widget,
    show_me: Callable[[], object],
    go_on: Callable[[], object],
) -> Widget:
    pips = Canvas(
        partial(_draw_pips, round_, _number(round_, turn) - 1), 28, grow=1, says=_place(round_, turn)
    )
    counter = Centred(puzzle.mine_counter()) if turn else None
    top = Row(Centred(back), pips, _timer(round_, turn, services.look) if round_.timed else None, counter)
    coach = _coach(services, puzzle, round_, turn) if turn else None
    return puzzle.around(
        top,
        coach,
        _actions(services, turn, round_.over, show_me, go_on) if turn else None,
        148 if puzzle.short else 232,
    )


def _number(round_: Round, turn: Turn | None) -> int:
    return min(len(round_.results) + (not (turn and turn.result)), round_.length)


def _place(round_: Round, turn: Turn | None) -> str:
    return tr("Puzzle {number} of {total}", number=_number(round_, turn), total=round_.length)


def _timer(round_: Round, turn: Turn | None, look: Look) -> Widget:
    def seconds() -> int:
        return (round_.ms + (turn.exercise.stopwatch.ms if turn and not turn.result else 0)) // 1000

    def says() -> str:
        return tr_n("{n} second", "{n} seconds", seconds())

    return Counter(lambda: (seconds(), False), says, key="timer", height=40 if look.compact else 48)


def _actions(
    services: Services, turn: Turn, last: bool, show_me: Callable[[], object], go_on: Callable[[], object]
) -> Child:
    size = services.look.size("button")
    if not turn.result:
        show = Button(tr("Show me"), show_me, key="show", icon="hint", style="quiet", size=size)
        return None if turn.posed.question.habit else show
    lesson = partial(services.routes.go, LessonRoute(pattern=turn.result.skill))
    onward = tr("Finish") if last else tr("Next puzzle")
    return Row(
        Button(tr("Lesson"), lesson, key="lesson", icon="lessons", style="quiet", size=size, grow=2),
        Button(onward, go_on, key="next", icon="next", style="primary", size=size, grow=3),
    )


def _coach(services: Services, puzzle: PuzzleBoard, round_: Round, turn: Turn) -> Widget:
    def heading(words: str, ink: Ink) -> Widget:
        return Text(words, size=HEADING, bold=True, ink=ink)

    pager, skill = puzzle.pane.controller.aid, turn.posed.question.pattern
    if turn.explained and isinstance(pager, Pager):
        return pager_card(services, pager, puzzle.pane.turn_page, heading(name_of(skill), "text"), "bad")
    if turn.result and turn.exercise.solved:
        ink: Ink = "good" if turn.result.right or not turn.remark else "info"
        words = f"{turn.heading} {turn.outlook}" if puzzle.short else turn.outlook
        return speech_card(services, None if puzzle.short else heading(turn.heading, ink), words, edge=ink)
    if turn.slipped:
        return speech_card(
            services, None, tr("A slip of the hand. It does not count: try again."), edge="info"
        )
    source = {
        "mistake": tr("From a mistake of yours"),
        "needless_guess": tr("You once guessed here"),
        "pause": tr("This once held you up"),
    }.get(turn.posed.card.source if turn.posed.card else "")
    origin = heading(source or _place(round_, turn), "accent")
    return speech_card(services, origin, task_page(round_, turn.exercise), edge=None)


def _draw_pips(round_: Round, current: int, surface: pygame.Surface, rect: pygame.Rect, look: Look) -> None:
    """A disc for each puzzle, with a tick or a cross once it has its result."""
    theme, pitch = look.theme, min(rect.w // round_.length, look.px(36))
    left = rect.centerx - pitch * round_.length // 2
    for place in range(round_.length):
        disc = pygame.Rect(0, 0, pitch * 4 // 5, pitch * 4 // 5)
        disc.center = left + pitch * place + pitch // 2, rect.centery
        if place >= len(round_.results):
            colour = theme.accent if place == current else theme.edge
            rounded_box(surface, colour, disc, disc.w, look.px(3 if place == current else 2))
            continue
        right = round_.results[place].right
        rounded_box(surface, theme.good if right else theme.bad, disc, disc.w)
        icon = sprite("icons/check" if right else "icons/close", disc.w * 3 // 4, tint=theme.background)
        blit_centred(surface, icon, disc.center)
