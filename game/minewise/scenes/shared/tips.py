"""One-line tips. A player who follows the course meets each tool when it is first needed."""

from minewise.base.i18n import tr, translatable
from minewise.coach.events import TipShown
from minewise.coach.learner.standing import features_shown
from minewise.coach.outline import Feature
from minewise.scenes.shared.services import Services

_TIPS: dict[Feature, str] = {
    "review": translatable("Tip: Review plays the game back, and shows what you could have proved."),
    "undo": translatable("Tip: Undo takes a move back, but that game then sets no best time."),
    "restart": translatable("Tip: Restart lets you try the same board again."),
    "zoom": translatable("Tip: this board scrolls, and you can zoom in and out."),
}


def tip(services: Services, *controls: Feature) -> None:
    """Introduce the first of these controls that is still hidden. It is shown from then on."""
    shown = features_shown(services.progress)
    if control := next((control for control in controls if control not in shown), None):
        TipShown(control=control).add_to(services.progress)
        services.notice(tr(_TIPS[control]))
