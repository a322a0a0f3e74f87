"""Finds names that a window cuts, from the text that Qt really draws on it, whichever widget draws it."""

import re
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF
from PySide6.QtGui import QFontInfo, QImage, QPaintDevice, QPaintEngine, QPainter
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

ORDINARY = ("Brannoc Ironjaw", "Ysolde Vane")
LONG = ("Wilhelmina Mowbray-Wolmsworthy", "Maximow Wamwood of Wormhammows")
WIDE = ("WOMWOMWOMWOMWOMWOMWOMWOMWOMWOM", "MUMMW WAMMAW MWAWWAM WWMMAWWAM")
_START = 4  # letters by which the start of a name is known
_SMALLEST = 8  # pixels; any smaller cannot be read


class Run(NamedTuple):
    """Some text on one line."""

    text: str
    box: QRectF  # in the window
    room: QRectF  # what of the window it was allowed to draw on
    pixels: float  # the height of its letters
    widget: QWidget


class _Engine(QPaintEngine):
    def __init__(self, window):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.window, self.widget, self.runs = window, window, []

    def begin(self, device):
        return True

    def end(self):
        return True

    def type(self):
        return QPaintEngine.Type.User

    def _ignore(self, *_):
        pass

    updateState = drawPixmap = drawTiledPixmap = drawImage = drawPath = drawPolygon = _ignore
    drawRects = drawLines = drawEllipse = drawPoints = _ignore

    def drawTextItem(self, point, item):
        painter, size = self.painter(), QFontInfo(item.font()).pixelSize()
        moved = painter.deviceTransform()
        box = moved.mapRect(QRectF(point.x(), point.y() - size * 0.72, item.width(), size * 0.72))
        room = _box_of(self.widget, self.window)
        if painter.hasClipping():
            room &= moved.mapRect(painter.clipBoundingRect())
        self.runs.append(Run(item.text(), box, room, size * abs(moved.m22()), self.widget))


class _Device(QPaintDevice):
    def __init__(self, window):
        super().__init__()
        self.engine, self._like = _Engine(window), QImage(window.size(), QImage.Format.Format_RGB32)

    def paintEngine(self):
        return self.engine

    def metric(self, metric):
        return self._like.metric(metric)


class _PaintWatcher(QObject):
    def __init__(self, engine):
        super().__init__()
        self._engine = engine

    def eventFilter(self, widget, event):
        if event.type() == QEvent.Type.Paint:
            self._engine.widget = widget
        return False


def _box_of(widget, window):
    return QRectF(widget.rect().translated(widget.mapTo(window, QPoint())))


def drawn_text(window):
    """Every run of text on `window`, in the order drawn."""
    device = _Device(window)
    watcher = _PaintWatcher(device.engine)
    widgets = [window, *(widget for widget in window.findChildren(QWidget) if widget.isVisible())]
    for widget in widgets:
        widget.installEventFilter(watcher)
    with QPainter(device) as painter:
        window.render(painter, QPoint())
    for widget in widgets:
        widget.removeEventFilter(watcher)
    return [run for run in device.engine.runs if _letters(run.text)]


def _letters(text):
    return re.sub(r"[\s\u200b]", "", text)


def _scrolls(widget):
    area = widget.parentWidget()
    return isinstance(area, QAbstractScrollArea) and area.verticalScrollBar().maximum() > 0


def _in_sight(run, window):
    seen = QRectF(run.widget.visibleRegion().boundingRect().translated(run.widget.mapTo(window, QPoint())))
    return run.box & seen


def _fault_of(run, runs, window):
    inner, seen = run.box.adjusted(1.5, 1, -1.5, -1), _in_sight(run, window)
    if not (_scrolls(run.widget) or run.room.contains(inner)) or 0 < seen.width() < inner.width():
        return "is clipped"
    if run.pixels < _SMALLEST:
        return f"is only {run.pixels:.1f} pixels high"
    near = (other for other in runs if other is not run and other.box.intersects(inner))
    return next((f"collides with {each.text!r}" for each in near if seen.intersects(_in_sight(each, window))), "")


def cut_names(window, names):
    """A line for each of `names` that is drawn cut short, by its first word, clipped, tiny, or over other text.

    No other word on the window may begin as one of the names does.
    """
    runs, faults = drawn_text(window), []
    text = "".join(_letters(run.text) for run in runs)
    owners = [run for run in runs for _ in _letters(run.text)]
    wholes = [_letters(name) for name in names]
    starts = [*(whole[:_START] for whole in wholes), *(f"{w[:n]}…" for w in wholes for n in range(2, _START))]
    for found in re.finditer("|".join(map(re.escape, (*wholes, *starts))), text):
        first = owners[found.start()]
        if found[0] in wholes:
            parts = {id(run): run for run in owners[found.start() : found.end()]}.values()
            fault = next(filter(None, (_fault_of(run, runs, window) for run in parts)), "")
        else:
            runs_on = first.box.bottom() > first.room.bottom() - 2 * first.pixels or first.box.top() < first.room.top()
            fault = "" if _scrolls(first.widget) and runs_on and "…" not in first.text else "is cut short"
        if fault:
            faults.append(f"{first.text!r} {fault}, in {type(first.widget).__name__}")
    return faults
