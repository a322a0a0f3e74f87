"""The app's icon, in the forms that Windows and macOS want."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import resources

SIDE = 1024  # the largest that macOS shows; Pillow makes the smaller ones


def write_icon(path: Path) -> Path:
    """The suffix, .ico or .icns, picks the format."""
    picture = QImage(SIDE, SIDE, QImage.Format.Format_RGBA8888)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(str(resources.ICONS / "duelsheet.svg")).render(painter)
    Image.frombytes("RGBA", (SIDE, SIDE), bytes(picture.constBits())).save(path)
    return path
