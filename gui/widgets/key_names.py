"""Keys as this system has them and writes them. The code and the manual name them as Windows and Linux do."""

import re
import sys

from PySide6.QtGui import QKeySequence

# macOS keeps these for itself: to show the desktop, to switch displays, and for VoiceOver. Qt's Ctrl is its Command.
ON_MACOS = {
    "F11": "Ctrl+Alt+F",
    "Ctrl+F1": "Ctrl+Alt+A",
    "Ctrl+F2": "Ctrl+Alt+S",
    "Ctrl+F3": "Ctrl+Alt+E",
    "Ctrl+F5": "Ctrl+Alt+N",
}
_LAST_KEY = r"(?:F\d{1,2}|Enter|Return|Backspace|Delete|Tab|Up|Down|Left|Right|Home|End|[A-Z0-9])(?!\w)|[-+=]"
KEYS_IN_TEXT = re.compile(rf"\b(?:(?:Ctrl|Alt|Shift)\+)+(?:{_LAST_KEY})|\bF11\b")


def is_macos() -> bool:
    return sys.platform == "darwin"


def key_sequence(keys: str) -> QKeySequence:
    return QKeySequence(ON_MACOS.get(keys, keys) if is_macos() else keys)


def with_key_names(text: str) -> str:
    """For the app's own words only, since a user's text may look like keys."""
    return KEYS_IN_TEXT.sub(lambda found: _name(found[0]), text)


def _name(keys: str) -> str:
    # Qt's Enter is the number pad's, for which a Mac has a sign that few people know.
    sequence = key_sequence(keys.replace("Enter", "Return") if is_macos() else keys)
    return sequence.toString(QKeySequence.SequenceFormat.NativeText)
