"""A large round view of a picture, which the GM drags and zooms until the face is in it."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.presentation.portrait import Portrait
from gui.widgets.drawing import rounded, smooth_painter
from gui.widgets.portrait import paint_portrait

ZOOM_STEP = 1.25
_MOST_ZOOM = 10
_SIZE, _MARGIN = 220, 5
_ABOVE = 0.15  # of a tall picture's spare height; the face is seldom in the middle
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class PictureFrame(QWidget):
    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour
        self.image: QImage | None = None
        self._square, self._held_at = QRectF(), QPointF()
        self._shown: QImage | None = None  # the square, at the size on screen
        self.setAccessibleName("The picture in its frame")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def put(self, image: QImage | None) -> None:
        """Without a picture it shows the initials."""
        self.image = image
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if image else Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor if image else Qt.CursorShape.ArrowCursor)
        if image:
            side = min(image.width(), image.height())
            self._frame(QPointF(image.width() / 2, side / 2 + (image.height() - side) * _ABOVE), side)
        self.update()

    @property
    def square(self) -> QRect:
        """The part of the picture that is in the frame."""
        side = max(1, int(self._square.width()))
        return QRect(int(self._square.left()), int(self._square.top()), side, side)

    def zoom(self, by: float) -> None:
        self._frame(self._square.center(), self._square.width() / by)

    def _drag(self, by: QPointF) -> None:
        self._frame(self._square.center() - by * (self._square.width() / self.width()), self._square.width())

    def _frame(self, centre: QPointF, side: float) -> None:
        if self.image:
            width, height = self.image.width(), self.image.height()
            side = max(min(width, height) / _MOST_ZOOM, min(side, width, height))
            left = max(0, min(centre.x() - side / 2, width - side))
            top = max(0, min(centre.y() - side / 2, height - side))
            self._square, self._shown = QRectF(left, top, side, side), None
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(_SIZE, _SIZE)  # with large text, the buttons need the room

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._drag(event.position() - self._held_at)
        self._held_at = event.position()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 240))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if arrow := _ARROWS.get(Qt.Key(event.key())):
            self._drag(QPointF(*arrow) * self.width() / 16)
        elif event.text() in ("+", "=", "-"):
            self.zoom(1 / ZOOM_STEP if event.text() == "-" else ZOOM_STEP)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        circle = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        with smooth_painter(self) as painter:
            if self.hasFocus():
                rounded(painter, QRectF(self.rect()), self.width() / 2, edge="accent", weight=2)
            if self.image is None:
                paint_portrait(painter, circle, Portrait(self._name), self._colour)
                return
            pixels = round(circle.width() * self.devicePixelRatioF())
            if self._shown is None or self._shown.width() != pixels:
                self._shown = self.image.copy(self.square).scaled(
                    pixels, pixels, mode=Qt.TransformationMode.SmoothTransformation
                )
            rounded(painter, circle, circle.width() / 2, self._colour)
            brush, scale = QBrush(self._shown), circle.width() / pixels
            brush.setTransform(QTransform(scale, 0, 0, scale, circle.left(), circle.top()))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setBrush(brush)
            painter.drawEllipse(circle.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN))
