"""How things are drawn just now. Sizes in the code are in design pixels, which `px` turns into real ones."""

import math
from dataclasses import dataclass
from typing import Literal

from minewise.ui.theme import Theme

CONTROL = 48  # The least size of anything that is pressed.
CORNER = 12
SMALL, BODY, HEADING, TITLE = 14, 17, 21, 28

TextRole = Literal["title", "heading", "bar", "button", "caption", "card"]
# The size in a roomy window and in a compact one, and how fully it follows the Text size option.
# Text in a bar follows it less, or the bar would crowd out what it serves.
_ROLES: dict[TextRole, tuple[int, int, float]] = {
    "title": (TITLE, HEADING, 0.4),
    "heading": (HEADING, 15, 0.3),
    "bar": (BODY, BODY, 0.5),
    "button": (15, 15, 0.4),
    "caption": (SMALL, SMALL, 0.3),
    "card": (BODY, 15, 1.0),
}


@dataclass(frozen=True)
class Look:
    theme: Theme
    scale: float = 1.0
    text_scale: float = 1.0
    motion: bool = True
    compact: bool = False  # A phone, either way up.

    @property
    def margin(self) -> int:
        return 8 if self.compact else 16

    @property
    def gap(self) -> int:
        return 8 if self.compact else 12

    def size(self, role: TextRole) -> int:
        """The `size` to give a widget whose text has that role."""
        roomy, compact, growth = _ROLES[role]
        return round((compact if self.compact else roomy) * math.pow(self.text_scale, growth - 1))

    def grown(self, length: int) -> int:
        """A length that holds a bar's text, and so grows as that does."""
        return round(length * math.sqrt(self.text_scale))

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def text_px(self, size: float) -> int:
        return round(size * self.scale * self.text_scale)
