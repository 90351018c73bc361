"""Why a guess is the best one, in a sentence or two. They name no coordinates: the square is marked."""

from minewise.base.i18n import tr
from minewise.solver.words.phrases import percent_text


def safe() -> str:
    return tr("This square is certainly safe, so there is no need to guess.")


def toss_up(certain: bool) -> str:
    if certain:
        return tr("Nothing can ever settle this 50/50, so take it now.")
    return tr("This square is either safe or in a 50/50 that nothing can settle, so take it now.")


def enclosed(risk: float) -> str:
    text = tr("Nothing outside can settle this pocket. This is the best way in, at a risk of {risk}.")
    return text.format(risk=percent_text(risk))


def safest_in_endgame(wins: float, all_dead: bool) -> str:
    if all_dead and wins == 0.5:
        return tr("A 50/50 that no number can settle: you win 50% from here.")
    if all_dead:
        return tr(
            "No number can help now, so it is down to luck: you win {wins} from here.",
            wins=percent_text(wins),
        )
    return tr(
        "No square is safer, and none wins more often: you win {wins} from here.", wins=percent_text(wins)
    )


def riskier_in_endgame(wins: float, against: float, settles: bool, safest_is_dead: bool) -> str:
    if settles:
        text = tr("Riskier, but its number settles the rest: you win {wins} from here, against {against}.")
    elif safest_is_dead:
        text = tr(
            "Riskier, but the safest square tells nothing: you win {wins} from here, against {against}."
        )
    else:
        text = tr("Riskier, but its number tells more: you win {wins} from here, against {against}.")
    if percent_text(wins) == percent_text(against):
        return text.format(wins=f"{wins:.2%}", against=f"{against:.2%}")
    return text.format(wins=percent_text(wins), against=percent_text(against))


def safest(risk: float, goes_on: float) -> str:
    if goes_on > 0.999:
        return tr(
            "The safest, at a risk of {risk}, and any number it shows gives a safe move.",
            risk=percent_text(risk),
        )
    return tr("No square is safer: its risk is {risk}.", risk=percent_text(risk))


def riskier(risk: float, least: float, safest_is_dead: bool, toss_up: bool) -> str:
    if safest_is_dead:
        why = tr("the safest square can show only one number, so it tells nothing")
    elif toss_up:
        why = tr("it may head off a 50/50 that would cost you later")
    else:
        why = tr("its number is likely to leave you better placed")
    if percent_text(risk) == percent_text(least):
        return tr("Almost as safe as any, at a risk of {risk}, and {why}.", risk=percent_text(risk), why=why)
    return tr(
        "Riskier, {risk} against {least}, but {why}.",
        risk=percent_text(risk),
        least=percent_text(least),
        why=why,
    )
