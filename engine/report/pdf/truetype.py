"""reportlab's TrueType fonts, made to draw any glyph, and not only those that are a character."""

import sys
from pathlib import Path
from typing import Any

# reportlab imports uharfbuzz if it can, which would slow every PDF. shaping.py does so when a text needs it.
_HIDDEN = "uharfbuzz" not in sys.modules
if _HIDDEN:
    sys.modules["uharfbuzz"] = None  # type: ignore[assignment]
try:
    from reportlab.pdfbase.pdfdoc import PDFDocument
    from reportlab.pdfbase.ttfonts import SUBSETN, TTFont
    from reportlab.pdfgen.canvas import Canvas
finally:
    if _HIDDEN:
        del sys.modules["uharfbuzz"]

__all__ = ["Canvas", "GlyphFont"]

_FIRST_SPARE_CODE = 0x100000  # of the last plane, which is for private use


class GlyphFont(TTFont):
    def __init__(self, path: Path) -> None:
        super().__init__(f"DuelSheet-{path.stem}", str(path), asciiReadable=False)
        self.path = path
        self._codes: dict[tuple[int, str], int] = {}
        self._texts: dict[int, str] = {}

    def has(self, char: str) -> bool:
        return ord(char) < _FIRST_SPARE_CODE and bool(self.face.charToGlyph.get(ord(char)))

    def character_for(self, glyph: int, width: float, text: str) -> str:
        """A character that draws the glyph, and that a reader of the PDF copies as `text`."""
        if (glyph, text) not in self._codes:
            code = self._codes[glyph, text] = _FIRST_SPARE_CODE + len(self._codes)
            self.face.charToGlyph[code], self.face.charWidths[code], self._texts[code] = glyph, width * 1000, text
        return chr(self._codes[glyph, text])

    def addObjects(self, doc: PDFDocument) -> None:
        """reportlab's table for copying and searching is right only up to U+FFFF."""
        subsets = self.state[doc].subsets
        super().addObjects(doc)
        for number, codes in enumerate(subsets):
            name = (SUBSETN(number) + b"+" + self.face.name + self.face.subfontNameX).decode("pdfdoc")
            table: Any = doc.idToObject[f"toUnicodeCMap:{name}"]
            for place, code in enumerate(codes):
                if code > 0xFFFF:
                    text = self._texts.get(code, chr(code)).encode("utf-16-be").hex()
                    table.content = table.content.replace(f"<{place:02X}> <{code:04X}>", f"<{place:02X}> <{text}>")
