"""What a lesson shows and says, in the words for the device in use."""

from minewise.base.i18n import tr, tr_n
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.controls import control_names, name_controls
from minewise.coach.lessons.goals import unmet_squares
from minewise.coach.lessons.model import Deal
from minewise.coach.lessons.replies import Mood
from minewise.coach.lessons.run import Run
from minewise.coach.lessons.stars import MAX_STARS
from minewise.scenes.shared.services import Services
from minewise.solver.explanation import Page
from minewise.ui.board import narration
from minewise.ui.sound import Sound

SOUNDS: dict[Mood, Sound] = {"hint": "hint", "mistake": "wrong", "guess": "wrong"}

_MOST_NAMED = 12


def for_device(page: Page, services: Services) -> Page:
    keys = {action: services.key_name(action) for action in services.settings.keys} | {"reveal": tr("Enter")}
    names = control_names(services.device, keys, services.settings.area_open)
    return Page(tuple(span._replace(text=name_controls(span.text, names)) for span in page.spans), page.marks)


def page_in_view(attempt: Attempt, services: Services) -> Page:
    """The reply, or else the step. A reply with no marks leaves the step's on the board."""
    if attempt.finished:
        return Page(())
    step = attempt.instruction
    page = attempt.reply.page if attempt.reply else step
    return for_device(Page(page.spans, page.marks or step.marks), services)


def place(run: Run) -> str:
    if run.extra:
        return tr("Extra board {n}", n=run.extra)
    count = len(run.lesson.boards)
    return tr("Board {n} of {count}", n=run.index + 1, count=count) if count > 1 else ""


def tally(attempt: Attempt) -> str:
    """How far the learner has come, where the board alone does not tell."""
    step, start, par = attempt.step, attempt.board.start, len(attempt.board.par)
    if par:
        return tr_n("{n} move, par {par}", "{n} moves, par {par}", attempt.game.moves_made, par=par)
    if isinstance(start, Deal):
        return f"#{start.board.number}"
    if len(step.squares) < 2 or step.guess or attempt.finished:
        return ""
    found = len(step.squares) - len(unmet_squares(step, attempt.game))
    return tr("{found} of {count} found", found=found, count=len(step.squares))


def board_ending(attempt: Attempt, services: Services) -> tuple[str, str]:
    """A heading, and what lies under it."""
    par, made = len(attempt.board.par), attempt.game.moves_made
    if attempt.over_par:
        advice = tr("That took {made} moves, and par is {par}. To try again, {restart}.")
        filled = name_controls(advice, {"made": str(made), "par": str(par)})
        return tr("Done, but over par"), for_device(Page.plain(filled), services).text
    if par:
        return tr("Under par!") if made < par else tr("Right on par!"), ""
    if attempt.slips:
        return tr("You got there!"), ""
    return tr("Board cleared!") if attempt.game.status == "won" else tr("Well done!"), ""


def lesson_ending(run: Run) -> tuple[str, str]:
    heading = tr("Test passed!") if run.lesson.test else tr("Lesson complete!")
    if not run.slips:
        return heading, tr("Not a single slip.")
    return heading, tr_n(
        "{n} slip. A clean run earns three stars.", "{n} slips. A clean run earns three stars.", run.slips
    )


def star_count(earned: int) -> str:
    return tr("{n} of {most} stars", n=earned, most=MAX_STARS)


def introduction(run: Run, attempt: Attempt) -> str:
    return ". ".join(
        filter(None, [str(run.lesson.title), place(run), narration.describe_board(attempt.game)])
    )


def spoken_page(attempt: Attempt, services: Services) -> str:
    """The words, then the squares that they point at, then the key to go on with."""
    page = page_in_view(attempt, services)
    marked = list(dict.fromkeys(square for mark in page.marks for square in mark.squares))[:_MOST_NAMED]
    names = "; ".join(narration.describe_square(attempt.game, square) for square in marked)
    parts = [page.text, tr("Marked: {squares}.", squares=names) if names else ""]
    if not attempt.reply and (so_far := tally(attempt)):
        parts.append(f"{so_far}.")
    if attempt.reply and not attempt.reply.last:
        parts.append(tr("For more, {hint}."))
    elif attempt.step.goal == "next" and attempt.step.say:
        parts.append(tr("To go on, {next}."))
    return for_device(Page.plain(" ".join(filter(None, parts))), services).text


def spoken_ending(run: Run, attempt: Attempt, services: Services) -> str:
    parts = [*board_ending(attempt, services)]
    if run.on_last_board:
        parts += [*lesson_ending(run), f"{star_count(run.stars)}."]
    parts.append(for_device(Page.plain(tr("To go on, {next}.")), services).text)
    return " ".join(filter(None, parts))
