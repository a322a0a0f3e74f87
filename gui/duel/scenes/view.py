"""Draws a scene as large as its room allows."""

from bisect import bisect_left

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.duel.scenes.blocks import Block, Stack
from gui.widgets import theme
from gui.widgets.drawing import smooth_painter
from gui.widgets.theme import px

# Few, as Qt keeps the letters that it has drawn at each size.
_ZOOMS = [2 ** (step / 8) for step in range(24, -25, -1)]
_GROWTH = 0.45  # dice and portraits get this share of their growth before words get any larger
_LEAST_WIDTH, _NARROW = 620, 480


def paint_scene(painter: QPainter, box: QRectF, scene: Block, most: float, least: float = 0) -> None:
    """Zoomed by no more than `most`, and by no less than `least`."""

    def fits(zoom: float) -> bool:
        width = box.width() / zoom
        return (scene.height(width) + (_GROWTH * scene.growth(width) if zoom > plain else 0)) * zoom <= box.height()

    plain = max(least, most / 1.6)  # below this, words would get smaller only for the sake of pictures
    zooms = [zoom for zoom in _ZOOMS if least <= zoom <= max(most, least)] or _ZOOMS[-1:]
    zoom = zooms[min(len(zooms) - 1, bisect_left(zooms, True, key=fits))]
    painter.save()
    painter.translate(box.topLeft())
    painter.scale(zoom, zoom)
    scene.paint(painter, QRectF(0, 0, box.width() / zoom, box.height() / zoom))
    painter.restore()


def spoken(scene: Block) -> str:
    return "\n".join(filter(None, scene.spoken()))


class SceneView(QWidget):
    """It asks for the height that the GM's text size takes. Only in a very narrow window does large text give way."""

    least_zoom = 1.0  # of large text; nothing is drawn below the normal size

    def __init__(self, name: str = "") -> None:
        super().__init__()
        self._scene: Block = Stack()
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # so the panel behind it is not drawn at each key
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_scene(self, scene: Block, description: str = "") -> None:
        self.setAccessibleDescription(description or spoken(scene))
        if scene != self._scene:
            self._scene = scene
            self._ask_for_room()
            self.update()

    def _ask_for_room(self) -> None:
        zoom = self._least
        self.setMinimumHeight(int(zoom * self._scene.height(max(200, self.width()) / zoom)) + 1)

    @property
    def _least(self) -> float:
        least = max(100 / px(100), min(self.least_zoom, self.width() / px(_NARROW)))
        return min(1, *(zoom for zoom in _ZOOMS if zoom >= least))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._ask_for_room()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._ask_for_room()

    def paintEvent(self, event: QPaintEvent) -> None:
        margin = min(px(12), max(0, self.height() - self.minimumHeight()) // 12)
        box = QRectF(self.rect().adjusted(0, margin, 0, -margin))
        with smooth_painter(self) as painter:
            painter.fillRect(event.rect(), theme.colour("panel"))
            paint_scene(painter, box, self._scene, self.width() / px(_LEAST_WIDTH), self._least)
