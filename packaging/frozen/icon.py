"""The app's icon, in the forms that Windows, its installer and macOS want."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import resources

SIDE = 1024  # the largest that macOS shows; Pillow makes the smaller ones
_SIDE_PICTURE = (328, 628)  # twice the room that NSIS gives it, for dense screens
_BACKGROUND = "#1f222a"  # the icon's own


def write_icon(path: Path) -> Path:
    """The suffix, .ico or .icns, picks the format."""
    _drawn(SIDE).save(path)
    return path


def write_side_picture(path: Path) -> None:
    """For the installer's first and last pages."""
    width, height = _SIDE_PICTURE
    picture, icon = Image.new("RGB", _SIDE_PICTURE, _BACKGROUND), _drawn(width * 3 // 4)
    picture.paste(icon, ((width - icon.width) // 2, height // 3 - icon.height // 2), icon)
    picture.save(path)


def _drawn(side: int) -> Image.Image:
    picture = QImage(side, side, QImage.Format.Format_RGBA8888)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(str(resources.ICONS / "duelsheet.svg")).render(painter)
    return Image.frombytes("RGBA", (side, side), bytes(picture.constBits()))
