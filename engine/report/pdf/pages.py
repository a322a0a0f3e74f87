"""Blocks shared out over pages, and drawn by reportlab.

Its own page layout, platypus, takes as long to import as a record takes to make, and splits a long table in
quadratic time. Here every height is known beforehand, and with it the number of pages.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from threading import Lock

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc

from engine.report.pdf.blocks import Block, Box, Picture, Shape, Stroke, label
from engine.report.pdf.fonts import SANS, pieces, warnings_about
from engine.report.pdf.paper_sizes import paper_size
from engine.report.pdf.text_drawing import draw_lines
from engine.report.pdf.text_layout import Style, TextLine
from engine.report.pdf.truetype import Canvas
from engine.report.pdf.visible_text import visible
from engine.version import __version__

MARGIN = 42.0
_FOOTER = 20.0
_FOOTER_STYLE = Style(SANS, 6.8, 0.33)
_PAGE_NUMBER_WIDTH = 80.0
_DRAWING = Lock()  # documents share their fonts, and reportlab reads a font from one place at a time


@dataclass(frozen=True)
class Printed:
    content: bytes
    warnings: tuple[str, ...] = ()  # each names some text that could not be drawn properly


class Pages:
    def __init__(self, paper: str, progress: Callable[[int, int], None] = lambda *_: None) -> None:
        self._progress = progress
        self.size = paper_size(paper)
        self.width = self.size[0] - 2 * MARGIN
        self.height = self.size[1] - 2 * MARGIN - _FOOTER
        self._pages = [Block()]
        self._room = self.height
        self._feet: list[tuple[Block, float, Block]] = []

    @property
    def room_left(self) -> float:
        return self._room - self._pages[-1].height

    @property
    def number(self) -> int:
        """Of the present page, from 1."""
        return len(self._pages)

    def turn(self) -> None:
        """Begins a new page."""
        self._progress(0, 0)
        self._pages.append(Block())
        self._room = self.height

    def sign_off(self, block: Block) -> None:
        """Keeps the foot of the present page for this block."""
        self._feet.append((self._pages[-1], self._room - block.height, block))
        self._room -= block.height + block.gap

    def flow(self, blocks: Iterable[Block]) -> None:
        for group in _kept_together(blocks):
            if sum(block.gap + block.height for block in group) > self.room_left + 0.01:
                self.turn()
                group[0].gap = 0
                if group[0].header:
                    self._pages[-1].add(group[0].header)
            for block in group:
                self._pages[-1].add(block)

    def printed(
        self, title: str, footer: str, names: Iterable[str] = (), attached: tuple[str, bytes] | None = None
    ) -> Printed:
        """`names` are people's texts on the pages, so that a warning can quote one whole."""
        content = BytesIO()
        misdrawn: list[str] = []
        for page, top, foot in self._feet:  # put last, to be read last
            page.put(foot, 0, top)
        with _DRAWING:
            rl_config.useA85 = 0  # a quarter more bytes, made slowly, for the sake of 7-bit mail
            canvas = Canvas(content, self.size, initialFontName=_footer_font(), lang="en")  # type: ignore[arg-type]
            canvas.setTitle(visible(title))
            canvas.setAuthor("")
            canvas.setSubject("")
            canvas.setCreator(f"Duel Sheet {__version__}")
            for number, page in enumerate(self._pages, 1):
                page.put(self._footer(footer, number), 0, self.height + _FOOTER / 2)
                misdrawn += _draw(canvas, page, self.size[1])
                canvas.showPage()
                self._progress(number, len(self._pages))
            if attached:
                _attach(canvas, *attached)
            canvas.save()
        return Printed(content.getvalue(), warnings_about(misdrawn, names))

    def _footer(self, words: str, number: int) -> Block:
        split = self.width - _PAGE_NUMBER_WIDTH
        count = label(f"Page {number} of {len(self._pages)}", _FOOTER_STYLE, _PAGE_NUMBER_WIDTH, "right")
        footer = Block().rule(0, self.width, -3, grey=0.7)
        return footer.put(label(f"Duel Sheet · {words}", _FOOTER_STYLE, split)).put(count, split)


def _footer_font() -> str:
    # Left to itself, reportlab names Helvetica on every page without embedding it.
    return pieces("P", _FOOTER_STYLE.face)[0].font.fontName


def _kept_together(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    group: list[Block] = []
    for block in blocks:
        group.append(block)
        if not block.with_next:
            yield group
            group = []
    if group:
        yield group


def _flattened(block: Block, left: float, top: float) -> Iterator[tuple[float, float, Shape]]:
    """Each part at its place on the paper, where heights count upward."""
    for x, y, part in block.parts:
        if isinstance(part, Block):
            yield from _flattened(part, left + x, top - y)
        else:
            yield left + x, top - y, part


def _draw(canvas: Canvas, page: Block, paper_height: float) -> list[str]:
    lines = []
    canvas.setLineJoin(1)
    for x, y, part in _flattened(page, MARGIN, paper_height - MARGIN):
        if isinstance(part, TextLine):
            lines.append((x, y, part))
        elif isinstance(part, Box):
            _draw_box(canvas, x, y, part)
        elif isinstance(part, Picture):
            _draw_picture(canvas, x, y, part)
        else:
            _draw_stroke(canvas, x, y, part)
    draw_lines(canvas, lines)
    return [stretch for _, _, line in lines for stretch in line.misdrawn]


def _draw_box(canvas: Canvas, x: float, y: float, box: Box) -> None:
    outlined, filled = int(box.weight > 0), int(box.fill is not None)
    if outlined:
        _take_pen(canvas, Stroke((), box.weight))
    if filled:
        canvas.setFillGray(box.fill or 0)
    if box.radius:
        canvas.roundRect(x, y - box.height, box.width, box.height, box.radius, outlined, filled)
    else:
        canvas.rect(x, y - box.height, box.width, box.height, outlined, filled)


def _draw_picture(canvas: Canvas, x: float, y: float, picture: Picture) -> None:
    size, outline = picture.size, canvas.beginPath()
    outline.circle(x + size / 2, y - size / 2, size / 2)
    canvas.saveState()
    canvas.clipPath(outline, stroke=0)
    canvas.drawImage(ImageReader(BytesIO(picture.jpeg)), x, y - size, size, size)
    canvas.restoreState()


def _draw_stroke(canvas: Canvas, x: float, y: float, stroke: Stroke) -> None:
    _take_pen(canvas, stroke)
    path = canvas.beginPath()
    for place, (across, down) in enumerate(stroke.points):
        (path.lineTo if place else path.moveTo)(x + across, y - down)
    canvas.drawPath(path)


def _take_pen(canvas: Canvas, stroke: Stroke) -> None:
    canvas.setLineWidth(stroke.weight)
    canvas.setStrokeGray(stroke.grey)
    canvas.setDash([5, 2.5] if stroke.dashed else [])


class _Indirect(pdfdoc.PDFObject):
    """Written apart and referred to by number, as the PDF standard asks of an attachment's description."""

    def __init__(self, target: pdfdoc.PDFObject) -> None:
        self._target = target

    def format(self, document: pdfdoc.PDFDocument) -> bytes:
        return bytes(document.Reference(self._target).format(document))  # type: ignore[no-untyped-call]


def _attach(canvas: Canvas, name: str, content: bytes) -> None:
    # reportlab has no call for attachments, and importing pypdf to add one would take longer than all the rest.
    about = pdfdoc.PDFDictionary({"Type": "/EmbeddedFile", "Params": pdfdoc.PDFDictionary({"Size": len(content)})})
    stream = pdfdoc.PDFStream(about, content, [pdfdoc.PDFZCompress])
    title = pdfdoc.PDFString(name)
    file = {"Type": "/Filespec", "F": title, "UF": title, "EF": pdfdoc.PDFDictionary({"F": stream})}
    names = pdfdoc.PDFArray([title, _Indirect(pdfdoc.PDFDictionary(file))])
    canvas.setCatalogEntry("Names", pdfdoc.PDFDictionary({"EmbeddedFiles": pdfdoc.PDFDictionary({"Names": names})}))
