"""A round portrait on paper: the picture, or else initials on grey."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageOps

from engine.limits import PORTRAIT_PIXELS
from engine.presentation.portrait import Portrait, initials
from engine.report.pdf.blocks import Block, Box, Picture, text
from engine.report.pdf.fonts import SERIF
from engine.report.pdf.text_layout import Style, width_of

_PIXELS_A_POINT = 300 / 72
_GROUND = 0.88


def worth_a_column(portraits: Sequence[Portrait]) -> Sequence[Portrait]:
    """None if nobody has a picture: in a long list, initials alone would only take room from the names."""
    return portraits if any(each.file for each in portraits) else ()


def portrait_block(portrait: Portrait, size: float) -> Block:
    picture = portrait.picture()
    if jpeg := picture and _for_print(picture, min(PORTRAIT_PIXELS, round(size * _PIXELS_A_POINT))):
        return Block(size).put(Picture(jpeg, size))
    letters = initials(portrait.name)
    style = Style(SERIF, min(size * 0.46, size * 0.68 / max(0.1, width_of(letters, Style(SERIF, 1)))))
    written = text(letters, style, size, "centre")
    return Block(size).put(Box(size, size, fill=_GROUND, radius=size / 2)).put(written, 0, (size - written.height) / 2)


@lru_cache(maxsize=128)
def _for_print(picture: bytes, pixels: int) -> bytes | None:
    """No larger than the paper can show, so that a record stays small enough to post."""
    try:
        with Image.open(BytesIO(picture), formats=("JPEG", "PNG")) as image:
            if max(image.size) > PORTRAIT_PIXELS:
                return None
            image.draft("RGB", (pixels, pixels))
            small = ImageOps.fit(image.convert("RGBA"), (pixels, pixels))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    flat, saved = Image.new("RGB", small.size, (round(255 * _GROUND),) * 3), BytesIO()
    flat.paste(small, mask=small)
    flat.save(saved, "JPEG", quality=88)
    return saved.getvalue()
