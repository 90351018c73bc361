"""A round of Train under way: the board, the row of results, and the coach's card."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import pygame

from minewise.base.i18n import tr, tr_n
from minewise.coach.analysis.words import wait
from minewise.coach.learner import deck
from minewise.coach.modes import timed
from minewise.coach.modes.referee import PuzzleReferee
from minewise.coach.modes.train import PuzzleResult, Round
from minewise.engine.grid import square_name
from minewise.scenes.shared.board.reason import speech_card
from minewise.scenes.shared.puzzle_board import PuzzleBoard
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.services import Services
from minewise.skills import GUESS, name_of
from minewise.solver.explanation import Beat, Mark
from minewise.ui.look import HEADING, Look
from minewise.ui.sprites import blit_centred, rounded_box, sprite
from minewise.ui.status import Counter
from minewise.ui.theme import Ink
from minewise.ui.widgets import Button, Canvas, Centred, Picture, Row, Text, Widget
from minewise.ui.widgets.base import Child


@dataclass
class TableState:
    """How the puzzle on the board is going."""

    referee: PuzzleReferee
    source: str  # A card's puzzle has the card's source, and a fresh one has none.
    result: PuzzleResult | None = None
    slipped: bool = False  # The last move was a slip, and was let go.
    remark: str = ""  # The remark says how a timed board was cleared.

    @property
    def heading(self) -> str:
        if self.result and self.result.right:
            return tr("Solved!")
        return tr("Not quite.") if self.remark else tr("Now you have it.")

    @property
    def outlook(self) -> str:
        """Name the puzzle's idea, which is kept secret until the answer, and say when the card comes back."""
        name, seconds = name_of(self.referee.puzzle.skill), self.result and self.result.returns_in
        if self.remark or seconds is None:
            return self.remark or f"{name}."
        if seconds >= deck.MASTERED_SECONDS and self.referee.puzzle.goal:
            return tr("{pattern}. You have mastered this drill.", pattern=name)
        return tr("{pattern}. It comes back in {time}.", pattern=name, time=wait(seconds))


def task_beat(round_: Round, referee: PuzzleReferee) -> Beat:
    """Word the task so that it gives away neither the idea nor whether anything is certain."""
    puzzle, squares = referee.puzzle, tuple(sorted(referee.remaining))
    if puzzle.habit:
        return Beat.plain(timed.task(puzzle.habit))
    given = tr("Every flag is right.")
    if not squares:
        if GUESS in round_.before.askable or referee.wants_guess:
            task = tr("Make a proved move, or else the best guess.")
        else:
            task = tr("Make one move that the numbers prove.")
        return Beat.plain(f"{task} {given}")
    task = tr_n("Reveal or flag the framed square.", "Reveal or flag each framed square.", len(squares))
    beat = Beat.plain(f"{task} {given}", Mark("look", squares))
    return replace(beat, aloud=f"{beat.text} {', '.join(map(square_name, squares))}.")


def table(
    services: Services,
    board: PuzzleBoard,
    round_: Round,
    state: TableState | None,
    back: Widget,
    show_me: Callable[[], object],
    go_on: Callable[[], object],
) -> Widget:
    pips = Canvas(
        partial(_draw_pips, round_, _number(round_, state) - 1), 28, grow=1, says=_place(round_, state)
    )
    counter = Centred(board.mine_counter()) if state else None
    top = Row(Centred(back), pips, _timer(round_, state, services.look) if round_.timed else None, counter)
    coach = actions = None
    if board.teller.told:
        coach = board.reason_card(go_on, last=round_.over)
    elif state:
        coach = _coach(services, board, round_, state)
        actions = _actions(services, state, round_.over, show_me, go_on)
    return board.around(top, coach, actions, 148 if board.short else 232)


def _number(round_: Round, state: TableState | None) -> int:
    return min(len(round_.results) + (not (state and state.result)), round_.length)


def _place(round_: Round, state: TableState | None) -> str:
    return tr("Puzzle {number} of {total}", number=_number(round_, state), total=round_.length)


def _timer(round_: Round, state: TableState | None, look: Look) -> Widget:
    def seconds() -> int:
        return (round_.ms + (state.referee.stopwatch.ms if state and not state.result else 0)) // 1000

    def says() -> str:
        return tr_n("{n} second", "{n} seconds", seconds())

    # Without the clock beside it, the timer would be taken for the mine counter.
    digits = Counter(lambda: (seconds(), False), says, key="timer", height=40 if look.compact else 48)
    return Row(Picture("icons/time", 20, ink="muted"), digits, gap=2)


def _actions(
    services: Services,
    state: TableState,
    last: bool,
    show_me: Callable[[], object],
    go_on: Callable[[], object],
) -> Child:
    size = services.look.size("button")
    if not state.result:
        show = Button(tr("Show me"), show_me, key="show", icon="hint", style="quiet", size=size)
        return None if state.referee.puzzle.habit else show
    lesson = partial(services.routes.go, LessonRoute(pattern=state.result.skill))
    onward = tr("Finish") if last else tr("Next puzzle")
    return Row(
        Button(tr("Lesson"), lesson, key="lesson", icon="lessons", style="quiet", size=size, grow=2),
        Button(onward, go_on, key="next", icon="next", style="primary", size=size, grow=3),
    )


def _coach(services: Services, board: PuzzleBoard, round_: Round, state: TableState) -> Widget:
    def heading(words: str, ink: Ink) -> Widget:
        return Text(words, size=HEADING, bold=True, ink=ink)

    if state.result and state.referee.solved:
        ink: Ink = "good" if state.result.right or not state.remark else "info"
        words = f"{state.heading} {state.outlook}" if board.short else state.outlook
        return speech_card(services, None if board.short else heading(state.heading, ink), words, edge=ink)
    if state.slipped:
        return speech_card(
            services, None, tr("A slip of the hand. It does not count: try again."), edge="info"
        )
    source = {
        "mistake": tr("From a mistake of yours"),
        "needless_guess": tr("You once guessed here"),
        "pause": tr("This once held you up"),
    }.get(state.source)
    origin = heading(source or _place(round_, state), "accent")
    return speech_card(services, origin, task_beat(round_, state.referee), edge=None)


def _draw_pips(round_: Round, current: int, surface: pygame.Surface, rect: pygame.Rect, look: Look) -> None:
    """Draw a disc for each puzzle, with a tick or a cross once it has its result."""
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
