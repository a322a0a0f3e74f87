"""The parts of a page that is filled in by hand."""

from collections.abc import Sequence
from itertools import accumulate

from engine.presentation.blank_sheet import Grid
from engine.report.pdf import styles
from engine.report.pdf.blocks import Align, Block, Box, Stroke, label, of_lines, side_by_side, text
from engine.report.pdf.text_layout import Style, fitting, width_of, wrapped

PEN_LINE = 14.0
_GRID_GREY = 0.55
_LEAST_SIZE, _CLOSE_LEADING = 3.5, 1.1  # of two lines in a cell


def blank(title: str, width: float, height: float = PEN_LINE) -> Block:
    """A word, and a line to write on."""
    block = Block(height).put(label(title, styles.QUIET, width), 0, height - styles.QUIET.leading)
    return block.rule(width_of(title, styles.QUIET) + 3 * bool(title), width, height - 2, 0.4, _GRID_GREY)


def blanks(titles: Sequence[str], width: float, height: float = PEN_LINE) -> Block:
    each = (width + 8) / len(titles)
    return side_by_side((place * each, blank(title, each - 8, height)) for place, title in enumerate(titles))


def tick_boxes(titles: Sequence[str], width: float) -> Block:
    return text("    ".join(f"☐ {title}" for title in titles), styles.BODY, width)


def cell(words: str, style: Style, width: float, height: float, *, centred: bool = True, inset: float = 3) -> Block:
    """Words in the middle of a box. They are made smaller, and then take two lines, before they are cut short."""
    inset = 1 if centred else inset
    room = width - 2 * inset
    align: Align = "centre" if centred else "left"
    style = fitting(words, style, room, 1, least=3.5 if centred else 6)
    block = _two_lines(words, style, room, height, align) if width_of(words, style) > room else None
    block = block or label(words, style, room, align)
    return Block(height).put(block, inset, (height - block.height) / 2)


def _two_lines(words: str, style: Style, width: float, height: float, align: Align) -> Block | None:
    size = min(style.size, height / 2 / _CLOSE_LEADING)
    while size >= _LEAST_SIZE:
        if len(lines := wrapped([(words, style._replace(size=size))], width)) <= 2:
            last = of_lines(lines[1:], width, align)
            return of_lines(lines[:1], width, align).add(
                last, gap=size * _CLOSE_LEADING - last.height if lines[1:] else 0
            )
        size -= 0.25
    return None


def boxes(rows: Sequence[Sequence[str]], widths: Sequence[float], height: float, style: Style = styles.BODY) -> Block:
    """Ruled cells, of which a first one wider than the last is a name."""
    block = Block(height * len(rows))
    lefts = [0.0, *accumulate(widths)]
    for number, row in enumerate(rows):
        for place, words in enumerate(row):
            if words:
                is_name = place == 0 and widths[0] > widths[-1]
                block.put(cell(words, style, widths[place], height, centred=not is_name), lefts[place], number * height)
    for number in range(len(rows) + 1):
        block.rule(0, lefts[-1], number * height, 0.4, _GRID_GREY)
    for left in lefts:
        block.put(Stroke(((left, 0), (left, block.height)), 0.4, _GRID_GREY))
    return block


def titles(words: Sequence[str], widths: Sequence[float]) -> Block:
    height = 11.5
    row = boxes([words], widths, height, styles.COLUMN._replace(size=6.8))
    return Block(height).put(Box(sum(widths), height, fill=styles.SHADE)).put(row)


def grid(table: Grid, width: float, first_share: float) -> Block:
    rest = len(table.columns) - 1
    widths = [width * first_share, *[width * (1 - first_share) / rest] * rest]
    block = titles(table.columns, widths).add(boxes(table.rows, widths, 12.5))
    return block.add(text(table.note, styles.SMALL, width), gap=1) if table.note else block
