"""How things are drawn just now. Sizes in the code are in design pixels, which `px` turns into real ones."""

from dataclasses import dataclass

from minewise.ui.theme import Theme

CONTROL = 48  # The least size of anything that is pressed.
SMALL, BODY, HEADING, TITLE = 14, 17, 21, 28


@dataclass(frozen=True)
class Look:
    theme: Theme
    scale: float = 1.0
    text_scale: float = 1.0
    motion: bool = True

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def text_px(self, size: float) -> int:
        return round(size * self.scale * self.text_scale)
