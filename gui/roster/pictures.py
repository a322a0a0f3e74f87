"""Reading a picture that the GM brings, and making the small square copy that is stored."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QMimeData, QRect, QSize, Qt
from PySide6.QtGui import QColorSpace, QDropEvent, QImage, QImageReader, QImageWriter, QPainter

from engine.errors import DuelSheetError, MalformedError
from engine.formats.parsing import read_bytes
from engine.limits import PORTRAIT_PIXELS
from engine.words import quoted

MOST_BYTES = 30 * 1024 * 1024
MOST_PIXELS = 52_000_000  # a telephone's largest usual photograph has 50 million
FORMATS = {"png": "PNG", "jpeg": "JPEG", "webp": "WebP", "gif": "GIF", "bmp": "BMP"}
SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp")
_OTHER_SUFFIXES = (".heic", ".heif", ".avif", ".tif", ".tiff", ".svg", ".psd", ".xcf", ".ico", ".jxl", ".tga")
_WORKING_PIXELS = 2048  # along the shorter side, which leaves enough to zoom in on a face
_JPEG_QUALITY = 86
_DAMAGED = "the picture is damaged, or only a part of it was saved"

Source = Path | bytes | QImage


def holds_picture(mime: QMimeData) -> bool:
    """Without fetching it, as this is asked at each move of a drag."""
    files = _files_in(mime)
    return any(map(is_picture, files)) if files else mime.hasImage()


def accept_as_copy(event: QDropEvent) -> None:
    """A drop that was taken as a move would have the file manager delete the GM's file."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()


def source_in(mime: QMimeData) -> Source | None:
    """The picture in a drop or on the clipboard. A file comes first, as macOS offers its icon beside it."""
    if files := _files_in(mime):
        return next(filter(is_picture, files), None)
    for kind in FORMATS:  # still encoded, so that its size is known before it is decoded
        if mime.hasFormat(f"image/{kind}") and (content := bytes(mime.data(f"image/{kind}").data())):
            return content
    return QImage(mime.imageData() or QImage()) if mime.hasImage() else None


def read_picture(source: Source) -> QImage:
    """Upright, in sRGB, and no larger than is of use. It may run on any thread."""
    try:
        content = read_bytes(source, MOST_BYTES) if isinstance(source, Path) else source
        image = _decoded(content) if isinstance(content, bytes) else content
        _check_size(image.size())
    except DuelSheetError as error:
        what = quoted(source.name) if isinstance(source, Path) else "that picture"
        raise MalformedError(f"{what} cannot be used as a portrait: {error.cause}") from None
    image = image.scaled(_working_size(image.size()), mode=Qt.TransformationMode.SmoothTransformation)
    if image.colorSpace().isValid():
        image = image.convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb)) or image
    image.setDevicePixelRatio(1)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def stored_copy(image: QImage, square: QRect) -> bytes:
    """A PNG if any of it is transparent, and else a JPEG. Only the pixels are kept: no place, date or camera."""
    size = min(PORTRAIT_PIXELS, square.width())
    copy = QImage(size, size, QImage.Format.Format_ARGB32)
    copy.fill(Qt.GlobalColor.transparent)
    with QPainter(copy) as painter:
        painter.drawImage(0, 0, image.copy(square).scaled(size, size, mode=Qt.TransformationMode.SmoothTransformation))
    is_opaque = copy.convertToFormat(QImage.Format.Format_RGB32).convertToFormat(copy.format()) == copy
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"jpeg" if is_opaque else b"png")
    writer.setQuality(_JPEG_QUALITY if is_opaque else -1)
    if not writer.write(copy):
        raise MalformedError(f"the portrait could not be made: {writer.errorString().lower()}")
    return bytes(buffer.data().data())


def _files_in(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]


def is_picture(path: Path) -> bool:
    """Those that cannot be read count too, so that the GM is told why."""
    return path.suffix.lower() in (*SUFFIXES, *_OTHER_SUFFIXES)


def _decoded(content: bytes) -> QImage:
    if not content:
        raise MalformedError("the file is empty")
    kind, buffer = _kind_of(content), QBuffer()
    buffer.setData(QByteArray(content))
    buffer.open(QBuffer.OpenModeFlag.ReadOnly)
    reader = QImageReader(buffer, kind.encode())
    try:
        reader.setAutoDetectImageFormat(False)
        reader.setAutoTransform(True)
        _check_size(reader.size())
        if kind == "jpeg":  # its decoder can skip what is not needed
            reader.setScaledSize(_working_size(reader.size()))
        image = reader.read()
    finally:
        del reader, buffer  # or a refusal's traceback would leave them to Python's collector, on any thread
    if image.isNull() or _is_cut_short(kind, content):
        raise MalformedError(_DAMAGED)
    return image


def _kind_of(content: bytes) -> str:
    """By the first bytes, since a picture from the web often has the wrong ending."""
    starts = {"png": b"\x89PNG", "jpeg": b"\xff\xd8\xff", "gif": b"GIF8", "bmp": b"BM"}
    kind = "webp" if content[8:12] == b"WEBP" else next((key for key in starts if content.startswith(starts[key])), "")
    if not kind:
        *others, last = FORMATS.values()
        raise MalformedError(
            f"it is not a {', '.join(others)} or {last} picture. Save it as one of those, and try again"
        )
    return kind


def _is_cut_short(kind: str, content: bytes) -> bool:
    """Qt fills in the rest of these without a word."""
    if kind == "jpeg":  # the first marks may be those of a thumbnail, and a telephone may put a film after the end
        return content.find(b"\xff\xd9", _first_scan(content)) < 0
    if kind == "bmp":
        return len(content) < int.from_bytes(content[2:6], "little")
    return kind == "gif" and b"\x00;" not in content[-64:]


def _first_scan(jpeg: bytes) -> int:
    place = 2
    while jpeg[place : place + 1] == b"\xff" and jpeg[place + 1 : place + 2] not in (b"\xda", b"\xff"):
        place += 2 + int.from_bytes(jpeg[place + 2 : place + 4])
    return place


def _check_size(size: QSize) -> None:
    if size.isEmpty():
        raise MalformedError(_DAMAGED)
    if size.width() * size.height() > MOST_PIXELS:
        raise MalformedError(
            f"it is {size.width():,} by {size.height():,} pixels, and the limit is {MOST_PIXELS // 10**6} million "
            "pixels in all. Save a smaller copy, and try again"
        )


def _working_size(size: QSize) -> QSize:
    return size * min(1, _WORKING_PIXELS / min(size.width(), size.height()))
