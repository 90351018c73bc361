"""The picture on a desktop's clipboard, which SDL 2 cannot reach."""

import pygame
from PIL import Image, ImageGrab

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.screenshot.files import MAX_PIXELS


def pasted_picture() -> pygame.Surface:
    name, limit = tr("Pasted picture"), MAX_PIXELS // 1_000_000
    too_large = InputError(tr("{file}: larger than the limit of {size} megapixels", file=name, size=limit))
    try:
        image = ImageGrab.grabclipboard()
        if not isinstance(image, Image.Image):
            raise InputError(
                tr("There is nothing to paste. Copy a screenshot, a share code or a board first.")
            )
        if image.width * image.height > MAX_PIXELS:  # Only the picture's header has been read so far.
            raise too_large
        return pygame.image.frombytes(image.convert("RGB").tobytes(), image.size, "RGB")
    except NotImplementedError:
        text = tr("There is no text to paste. To paste a picture on Linux, install xclip or wl-clipboard.")
        raise InputError(text) from None
    except Image.DecompressionBombError:
        raise too_large from None
    except OSError:
        raise InputError(tr("{file}: this picture is cut short or damaged", file=name)) from None
