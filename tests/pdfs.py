"""Reading PDFs in tests."""

from io import BytesIO

from pypdf import PdfReader


def page_texts(content: bytes) -> list[str]:
    """Each page's text on one line, so that a test does not depend on where lines break."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(content)).pages]


def pdf_text(content: bytes) -> str:
    return "\n".join(page_texts(content))
