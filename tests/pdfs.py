"""Reading PDFs in tests."""

from io import BytesIO

from pypdf import PdfReader


def page_texts(content: bytes) -> list[str]:
    """Each page's text on one line, so that a test does not depend on where lines break."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(content)).pages]


def pdf_text(content: bytes) -> str:
    return "\n".join(page_texts(content))


def assert_inside_margins(content: bytes, margin: float = 40) -> None:
    """By the measure of a PDF reader, not our own."""
    from PySide6.QtCore import QBuffer, QRectF
    from PySide6.QtPdf import QPdfDocument

    data = QBuffer()
    data.setData(content)
    data.open(QBuffer.OpenModeFlag.ReadOnly)
    document = QPdfDocument()
    document.load(data)
    assert document.pageCount() > 0
    for page in range(document.pageCount()):
        size = document.pagePointSize(page)
        inside = QRectF(margin, margin, size.width() - 2 * margin, size.height() - 2 * margin)
        style = document.getAllText(page).boundingRectangle()
        assert inside.contains(style), f"page {page + 1} has text in its margins: {style}"
    document.close()
