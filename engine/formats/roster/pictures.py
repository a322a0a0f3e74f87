"""The portraits that a JSON roster carries, so that it is whole on another computer."""

import re
from base64 import b64decode, b64encode
from collections.abc import Mapping
from io import BytesIO
from typing import Any

from engine.limits import FILE_BYTES, PORTRAIT_PIXELS
from engine.presentation.portrait import picture_name

KEY = "pictures"
MOST_BYTES = 100 * 1024 * 1024  # of a roster that has them
_JSON_OBJECT = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{")


def size_limit(roster: bytes) -> int:
    return MOST_BYTES if _JSON_OBJECT.match(roster) and b'"%s"' % KEY.encode() in roster else FILE_BYTES


def as_text(pictures: Mapping[str, bytes]) -> dict[str, str]:
    return {name: b64encode(picture).decode() for name, picture in pictures.items()}


def whole_pictures(texts: Any) -> dict[str, bytes]:
    """By name. One that is not as an export wrote it is left out."""
    named = texts.items() if isinstance(texts, dict) else ()
    return {name: picture for name, text in named if (picture := _decoded(text)) and picture_name(picture) == name}


def _decoded(text: Any) -> bytes | None:
    from PIL import Image

    try:
        picture = b64decode(text)
        with Image.open(BytesIO(picture), formats=("JPEG", "PNG")) as image:
            return picture if max(image.size) <= PORTRAIT_PIXELS else None
    except (TypeError, ValueError, OSError, Image.DecompressionBombError):
        return None
