"""Key presses as Windows, macOS and X11 report them, on layouts other than the American one."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

PLATFORMS = ("windows", "cocoa", "xcb")
# What each layout types along the top row and the three rows of letters.
QWERTY = "1234567890qwertyuiopasdfghjklzxcvbnm"
LAYOUTS = {
    "ru": "1234567890йцукенгшщзфывапролдячсмить",
    "gr": "1234567890;ςερτυθιοπασδφγηξκλζχψωβνμ",
    "il": "1234567890/'קראטוןםפשדגכעיחלךזסבהנמצ",
    "fr": "&é\"'(-è_çàazertyuiopqsdfghjklwxcvbn,",
    "de": "1234567890qwertzuiopasdfghjklyxcvbnm",
    "dvorak": "1234567890',.pyfgcrlaoeuidhtn;qjkxbm",
}
NOT_LATIN = ("ru", "gr", "il")
_SCAN_CODES = (*range(2, 12), *range(16, 26), *range(30, 39), *range(44, 51))
_MAC_CODES = (
    *(0x12, 0x13, 0x14, 0x15, 0x17, 0x16, 0x1A, 0x1C, 0x19, 0x1D),
    *(0x0C, 0x0D, 0x0E, 0x0F, 0x11, 0x10, 0x20, 0x22, 0x1F, 0x23),
    *(0x00, 0x01, 0x02, 0x03, 0x05, 0x04, 0x26, 0x28, 0x25),
    *(0x06, 0x07, 0x08, 0x09, 0x0B, 0x2D, 0x2E),
)
_VK_OEM_COMMA = 0xBC


def x11_keycode(place):
    return _SCAN_CODES[QWERTY.index(place)] + 8


def key_event(platform, layout, place, *, ctrl=False):
    """`place` is what the key types on an American keyboard."""
    index = QWERTY.index(place)
    typed = LAYOUTS[layout][index]
    latin = place if layout in NOT_LATIN or place.isdecimal() else typed
    scan_code, virtual_key = {
        "windows": (_SCAN_CODES[index], ord(latin.upper()) if latin.isalnum() else _VK_OEM_COMMA),
        "cocoa": (0, _MAC_CODES[index]),
        "xcb": (x11_keycode(place), ord(typed)),
    }[platform]
    text = typed
    if ctrl and platform != "xcb":
        text = chr(ord(latin) % 32) if platform == "windows" and latin.isalpha() else ""
    held = Qt.KeyboardModifier.ControlModifier if ctrl else Qt.KeyboardModifier.NoModifier
    return QKeyEvent(QEvent.Type.KeyPress, ord(typed.upper()), held, scan_code, virtual_key, 0, text)


def press_places(gm, platform, layout, places, *, ctrl=False):
    """To the window, as the system sends them."""
    for place in places:
        QApplication.sendEvent(QApplication.focusWindow(), key_event(platform, layout, place, ctrl=ctrl))
        gm.settle()
