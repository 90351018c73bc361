"""What a lesson shows and says, in the words for the device and mode in use."""

from collections.abc import Set
from dataclasses import replace
from typing import NamedTuple

from minewise.base.i18n import tr, tr_n
from minewise.coach.events import MAX_STARS
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.controls import control_names, name_controls
from minewise.coach.lessons.model import Deal, FreshGame, FreshPuzzle
from minewise.coach.lessons.run import Run
from minewise.engine.grid import Square, square_name
from minewise.scenes.shared.services import Services
from minewise.skills import CHORD, EFFICIENCY, FIFTY_FIFTY, GUESS, lesson_of
from minewise.solver.explanation import Beat
from minewise.ui.board import narration

_MOST_NAMED = 12


class Wording(NamedTuple):
    services: Services
    mode: str
    features: Set[str]
    switched: bool = False  # The step has changed the mode, and must say so.

    @property
    def mode_note(self) -> str:
        notes = {
            "reveal": tr("Reveal mode is on."),
            "flag": tr("Flag mode is on."),
            "chord": tr("Chord mode is on."),
        }
        return notes[self.mode] if self.switched else ""

    def text(self, text: str) -> str:
        services = self.services
        keys = {action: services.key_name(action) for action in services.settings.keys} | {
            "reveal": tr("Enter")
        }
        return name_controls(
            text, control_names(services.device, keys, services.settings.area_open, self.mode)
        )

    def beat(self, beat: Beat) -> Beat:
        if "{" not in beat.text:
            return beat
        return replace(beat, spans=tuple(span._replace(text=self.text(span.text)) for span in beat.spans))


def pencil_help(wording: Wording) -> str:
    return wording.text(tr("To suppose a mine, {flag}. To suppose a safe square, {reveal}."))


def note(run: Run, wording: Wording) -> str:
    """The line under the card: the pencil's finding, a test's rules, a change of mode, or the task."""
    attempt = run.attempt
    if pencil := run.controller.pencil:
        return tr("That breaks a number.") if pencil.broken else pencil_help(wording)
    if attempt.context.test and not (run.place.index or run.missed):
        return rules_of_a_test(run)
    if not attempt.reply:
        # A longer instruction shows the mode note beside its dots.
        return wording.mode_note if len(attempt.instruction.beats) == 1 else ""
    task = () if attempt.over or wording.services.look.compact else attempt.instruction.beats
    return wording.text(task[0].text) if len(task) == 1 else ""


def rules_of_a_test(run: Run) -> str:
    boards = run.lesson.boards
    needs = {need for board in boards if isinstance(board.start, FreshPuzzle) for need in board.start.needs}
    if needs & {GUESS, FIFTY_FIFTY} or any(step.goal.guess for board in boards for step in board.steps):
        return tr("Three lives. A needless or poor guess costs one. The best guess is free.")
    if needs & {EFFICIENCY, CHORD} or any(board.par for board in boards):
        return tr("Three lives. A guess costs one, and so does taking more moves than par.")
    return tr("No hints, and three lives. A guess costs one, even if it is lucky.")


def place(run: Run) -> str:
    if run.extra:
        return tr("Extra board {n}", n=run.extra)
    count = len(run.lesson.boards)
    return tr("Board {n} of {count}", n=run.place.index + 1, count=count) if count > 1 else ""


def lives(run: Run) -> str:
    return tr_n("{n} life left", "{n} lives left", run.lives)


def tally(attempt: Attempt) -> str:
    """Word the learner's progress, such as moves against par, where the board alone does not show it."""
    goal, start, par = attempt.goal, attempt.board.start, len(attempt.board.par)
    if par:
        return tr_n("{n} move, par {par}", "{n} moves, par {par}", attempt.game.moves_made, par=par)
    if isinstance(start, Deal):
        return f"#{start.board.number}"
    if isinstance(start, FreshGame):
        return tr("Fair") if start.fair else "" if start.ordinary else tr("No guess is needed")
    if len(goal.squares) < 2 or goal.guess or attempt.over:
        return ""
    found = len(goal.squares) - len(goal.unmet(attempt.game))
    return tr("{found} of {count} done", found=found, count=len(goal.squares))


def board_ending(run: Run, wording: Wording) -> tuple[str, str]:
    """The heading and the note of the card that ends a board."""
    attempt = run.attempt
    start, par, made = attempt.board.start, len(attempt.board.par), attempt.game.moves_made
    if attempt.failure == "lost":
        return tr("That was a mine"), tr(
            "It happens to everyone. Look again to see what was safe, then try a new board."
        )
    if isinstance(start, FreshGame) and start.efficiency:
        note = tr(
            "Your efficiency was {got}%, and the aim is {aim}%.", got=attempt.efficiency, aim=start.efficiency
        )
        return tr("Won, but with clicks to spare") if attempt.failure else tr("You won!"), note
    if attempt.over_par:
        note = tr("That took {made} moves, and par is {par}.", made=made, par=par)
        again = (
            wording.text(tr("To try again, {restart}."))
            if attempt.offers("restart") and "restart" in wording.features
            else ""
        )
        return tr("Over par"), f"{note} {again}".strip()
    if par:
        return tr("Under par!") if made < par else tr("Right on par!"), ""
    if attempt.game.status == "lost" and isinstance(start, FreshGame) and start.ordinary:
        return tr("Bad luck, not a mistake"), tr("No guess was better than that one.")
    if attempt.whole_game and attempt.game.status == "won":
        return tr("You won!"), ""
    if not run.place.index and [run.lesson.id] == list(map(lesson_of, run.lesson.patterns)):
        return str(run.lesson.title), str(run.lesson.summary)  # An idea is named once it has been used.
    if attempt.stumbles:
        return tr("You got there!"), ""
    return tr("Board cleared!") if attempt.game.status == "won" else tr("Well done!"), ""


def lesson_ending(run: Run) -> tuple[str, str]:
    attempt = run.attempt
    if run.failed:
        fresh = attempt.whole_game or attempt.board.skill
        advice = tr("The boards are new at every try.") if fresh else tr("Try again whenever you like.")
        return tr("Not this time"), advice
    if run.lesson.test:
        return tr("Test passed!"), f"{lives(run)}." if run.missed else tr("Not a single stumble.")
    ends_with_game = attempt.real and attempt.goal.uses_board
    heading = tr("You won!") if ends_with_game and attempt.game.status == "won" else tr("Lesson complete!")
    if ends_with_game and attempt.game.status == "lost":
        return heading, f"{tr('Bad luck, not a mistake')}. {tr('No guess was better than that one.')}"
    if not run.stumbles:
        return heading, tr("Not a single stumble.")
    return heading, tr_n(
        "{n} stumble. A clean run earns three stars.",
        "{n} stumbles. A clean run earns three stars.",
        run.stumbles,
    )


def star_count(earned: int) -> str:
    return tr("{n} of {most} stars", n=earned, most=MAX_STARS)


def introduction(run: Run, cursor: Square, wording: Wording) -> str:
    """What is spoken as a board opens: the lesson, the board, the cursor and the keys to look about."""
    game, services = run.attempt.game, wording.services
    parts = [f"{run.lesson.title}.", place(run) and f"{place(run)}.", narration.describe_board(game)]
    parts.append(tr("The cursor is on {square}.", square=narration.describe_square(game, cursor)))
    if services.device != "touch" and run.place.index == 0:
        keys = {action: services.key_name(action) for action in ("neighbours", "next_number", "status")}
        about = tr(
            "The arrows move it. {neighbours} reads its neighbours, {next_number} jumps to the next "
            "number, and {status} says this step again."
        )
        parts.append(about.format(**keys))
    if run.attempt.context.test:
        parts.append(f"{lives(run)}." if run.missed else rules_of_a_test(run))
    return " ".join(filter(None, parts))


def spoken_state(run: Run, wording: Wording) -> str:
    attempt = run.attempt
    if run.ended:
        parts = [*lesson_ending(run), "" if run.failed else f"{star_count(run.stars)}."]
    elif attempt.over and not attempt.reply:
        parts = [*board_ending(run, wording)]
    else:
        return spoken_beat(run, wording)
    return " ".join(filter(None, [*parts, wording.text(tr("To go on, {next}."))]))


def spoken_beat(run: Run, wording: Wording) -> str:
    """The beat as it is spoken: its words, the squares to note and to play, and the key to go on."""
    attempt, beat = run.attempt, wording.beat(run.attempt.telling.beat)
    mines, framed = (
        {at for mark in beat.marks if mark.role == role for at in mark.squares} for role in ("mine", "look")
    )

    def named(*, to_play: bool) -> str:
        marks = (mark for mark in beat.marks if mark.role != "lit")
        marked = dict.fromkeys(square for mark in marks for square in mark.squares)
        squares = [at for at in marked if (at in framed) == to_play][:_MOST_NAMED]
        states = (narration.describe_state("*" if at in mines else attempt.game.at(at)) for at in squares)
        return "; ".join(f"{square_name(at)}, {state}" for at, state in zip(squares, states, strict=True))

    parts = [beat.spoken, wording.mode_note]
    if not beat.aloud and (discussed := named(to_play=False)):
        parts.append(tr("Marked: {squares}.", squares=discussed))
    if not beat.aloud and (to_play := named(to_play=True)):
        words = tr("Marked: {squares}.") if attempt.reply else tr("To play: {squares}.")
        parts.append(words.format(squares=to_play))
    if not attempt.reply and (so_far := tally(attempt)):
        parts.append(f"{so_far}.")
    if attempt.reply and attempt.misses:
        parts.append(f"{lives(run)}.")
    if (
        attempt.reply
        and not attempt.reply.last
        and (attempt.offers("hint") or wording.services.device == "keyboard")
    ):
        parts.append(tr("For more, {hint}."))
    elif (
        attempt.over
        or (attempt.mid_step and not attempt.reply)
        or (attempt.asks_for("next") and attempt.step.say)
    ):
        parts.append(tr("To go on, {next}."))
    return wording.text(" ".join(filter(None, parts)))
