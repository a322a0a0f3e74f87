"""What the sections of a tournament's PDF share. A long name takes more lines, and is never cut."""

from collections.abc import Sequence

from engine.report.pdf.blocks import Block, label, text
from engine.report.pdf.fonts import BOLD, SERIF
from engine.report.pdf.text_layout import Style, fitting, width_of

LEAST_SIZE = 7.0
TITLE, ABOVE, TITLE_HEIGHT = Style(SERIF, 12), 12.0, 20.0
_LEAST_ON_ONE_LINE = 8.0


def section_title(words: str, width: float) -> Block:
    return Block(TITLE_HEIGHT, gap=ABOVE, with_next=True).put(label(words, TITLE, width))


def common_size(names: Sequence[str], width: float, most: float) -> float:
    """The size at which all fit one line in bold, or else a size at which to wrap them."""
    widest = max(width_of(name, Style(BOLD, 1)) for name in names)
    return max(_LEAST_ON_ONE_LINE, min(most, int(2 * width / max(widest, 1)) / 2))


def name_block(name: str, style: Style, width: float) -> Block:
    return text(name, fitting(name, style, width, 2, LEAST_SIZE), width)


def centred(block: Block, height: float) -> Block:
    return Block(height).put(block, 0, (height - block.height) / 2)
