"""File names that are safe on Windows, macOS and Linux."""

import re
import unicodedata

from engine.duel.duel import Duel
from engine.duel.sides import side_texts

_MOST_BYTES = 200  # of 255, which leaves room for a suffix and a temporary name
_NAME_BYTES, _TEAM_BYTES = 40, 48  # a team has room for " and 23 more"
_FORBIDDEN = '<>:"/\\|?*'
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


def default_name(duel: Duel) -> str:
    """A name without its suffix: "2026-03-14 Jon v Sally 7f3a91c20b4e"."""
    started = duel.setup.started
    sides = side_texts(duel.game) if duel.game.is_party else [fighter.name for fighter in duel.setup.fighters]
    names = " v ".join(safe_name(side, _TEAM_BYTES if duel.game.is_party else _NAME_BYTES) for side in sides)
    return " ".join([*([started.date().isoformat()] if started else []), names, record_id(duel)])


def record_id(duel: Duel) -> str:
    """What a record is known by, in its file's name and on its pages."""
    import hashlib  # it loads OpenSSL, which most pages can do without

    # A duel's id may be any text, so two may begin alike, or differ only in case or in what a file name cannot hold.
    return hashlib.sha256(duel.id.encode("utf-8", "surrogatepass")).hexdigest()[:12]


def safe_name(text: str, most_bytes: int = _MOST_BYTES) -> str:
    kept = (" " if char in _FORBIDDEN or not char.isprintable() else char for char in text)
    name = unicodedata.normalize("NFC", " ".join("".join(kept).split())).lstrip(". -")
    name = name.encode("utf-8")[:most_bytes].decode("utf-8", "ignore").rstrip(". ")
    return f"_{name}" if _DEVICE.match(name) else name or "Unnamed"
