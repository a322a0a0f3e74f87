"""The app's letter and digit keys, on keyboards that do not type them.

A Latin layout goes by the letter printed on the key. Any other goes by the key's place, as its keys also carry the
Latin letters of QWERTY. The top row is always the digits, which AZERTY and Czech type only with Shift.
"""

import unicodedata

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication

_Modifier = Qt.KeyboardModifier
_HELD = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier
_PC_ROWS = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM"}  # by the first key's scan code
_PC_KEYS = {first + place: key for first, keys in _PC_ROWS.items() for place, key in enumerate(keys)}
_XKB_OFFSET = 8
_MAC_ORDER = "ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K    NM"  # by virtual key code
_MAC_KEYS = {code: key for code, key in enumerate(_MAC_ORDER) if key != " "}
# Greek and Hebrew have marks on these keys. No Latin layout has the same mark in the same place.
_MARKS_FOR_LETTERS = {("Q", ";"), ("Q", "/"), ("W", "'"), ("W", "׳")}


def standard_character(event: QKeyEvent) -> str:
    """The Latin capital or the digit that the key stands for, or else what it types."""
    typed = event.text()
    if not (typed and typed.isprintable()):  # with Ctrl it is nothing, or a control character
        typed = chr(event.key()) if 0 < event.key() < Qt.Key.Key_Escape else ""
    place = _qwerty_key(event) if typed else ""
    if place.isdecimal():
        is_stand_in = not (typed.isdecimal() or event.modifiers() & _Modifier.ShiftModifier)
    else:
        is_stand_in = bool(place) and (_is_in_another_script(typed[0]) or (place, typed) in _MARKS_FOR_LETTERS)
    if is_stand_in:
        return place
    return str(int(typed)) if typed.isdecimal() else typed.upper()


def key_name(event: QKeyEvent) -> str:
    """As a button shows it. Empty for a key that is held with Ctrl or the like."""
    if event.modifiers() & _HELD:
        return ""
    keys = Qt.Key
    named: dict[int, str] = {keys.Key_Return: "Enter", keys.Key_Enter: "Enter", keys.Key_Space: "Space"}
    return "Esc" if event.key() == keys.Key_Escape else named.get(event.key()) or standard_character(event)


def number_character(event: QKeyEvent) -> str:
    """The digit or minus sign that the key types in a number, if any."""
    name = key_name(event)
    if name == ")" and not event.modifiers() & _Modifier.ShiftModifier:
        return "-"  # AZERTY's own minus is its 6, and this key is where QWERTY has one
    return name if name.isdecimal() or name == "-" else ""


def retyped(event: QKeyEvent, text: str) -> QKeyEvent:
    """The same press, as if it had typed `text`. With no text it is left as it is."""
    return _copy(event, text, text) if text and text != event.text() else event


class ShortcutTranslator(QObject):
    """Offers a key that matched no shortcut again, as the letter or digit that it stands for.

    It watches windows and not the application, whose every event would then pass through Python.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)  # Qt keeps only one, however often this is done

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        character, held = standard_character(event), event.modifiers() & _HELD
        if not (len(character) == 1 and character.isascii() and character.isalnum()) or ord(character) == event.key():
            return False
        target = QApplication.focusWidget() or QApplication.activeWindow()
        if target is None or QApplication.activePopupWidget():
            return False
        takes_text = target.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        # Alt types characters too: as Option on macOS, and with Ctrl as AltGr on Windows.
        if takes_text and held != _Modifier.ControlModifier:
            return False
        QApplication.sendEvent(target, _copy(event, character, event.text()))
        return True


def _qwerty_key(event: QKeyEvent) -> str:
    """The letter or digit that an American keyboard has in this key's place."""
    platform = QGuiApplication.platformName()
    if platform == "cocoa":  # macOS gives no scan codes
        return _MAC_KEYS.get(event.nativeVirtualKey(), "")
    if platform == "windows":  # the layout itself says which Latin letter each key stands for
        letter = event.nativeVirtualKey()
        return chr(letter) if ord("A") <= letter <= ord("Z") else _digit_at(event.nativeScanCode())
    return _PC_KEYS.get(event.nativeScanCode() - _XKB_OFFSET, "")


def _digit_at(scan_code: int) -> str:
    key = _PC_KEYS.get(scan_code, "")
    return key if key.isdecimal() else ""


def _is_in_another_script(character: str) -> bool:
    """Thai and Indian keyboards have vowel marks on their letter keys."""
    is_writing = unicodedata.category(character)[0] in "LM"
    return is_writing and character >= "\u0370" and "LATIN" not in unicodedata.name(character, "")


def _copy(event: QKeyEvent, key: str, text: str) -> QKeyEvent:
    native = event.nativeScanCode(), event.nativeVirtualKey(), event.nativeModifiers()
    return QKeyEvent(event.type(), ord(key.upper()), event.modifiers(), *native, text, event.isAutoRepeat())
