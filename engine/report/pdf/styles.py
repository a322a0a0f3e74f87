"""The look that every printed page shares. It is all black, white and grey."""

from collections.abc import Sequence

from engine.presentation.models import Chip, Stat
from engine.report.pdf.blocks import Block, Box, label, side_by_side, stacked, text
from engine.report.pdf.fonts import BOLD, SANS, SERIF
from engine.report.pdf.text_layout import WHOLE_NAME, Span, Style, abridged, width_of

SOFT, FAINT, SHADE = 0.33, 0.75, 0.92

TITLE = Style(SERIF, 21)
HEADLINE = Style(SERIF, 20)
NAME = Style(SERIF, 13)
HEADING = Style(SERIF, 9.5)
FIGURE = Style(BOLD, 13)
LEAD = Style(SANS, 9, SOFT)
BODY = Style(SANS, 7.5)
STRONG = Style(BOLD, 7.5)
QUIET = Style(SANS, 7.5, SOFT)
COLUMN = Style(BOLD, 7.5, SOFT)
SMALL = Style(SANS, 6.8, SOFT)

GUTTER = 13.0
PADDING = 10.0
_LONGEST_SIGNER = 2 * WHOLE_NAME + 12  # "PLAYER, for NAME (2)"
ASSUMED = "†"
ASSUMED_NOTE = f"{ASSUMED} This bonus is a guess, because its attribute table is not published (ruling)."


def masthead(title: str, beside: Sequence[str], width: float) -> Block:
    left = width_of(title, TITLE) + 2 * GUTTER
    name = text(title, TITLE, left)
    facts = stacked(text(line, LEAD._replace(size=8.5), width - left, "right") for line in beside)
    height = max(name.height, facts.height + 3)
    block = Block(height + 8).put(name, 0, height - name.height).put(facts, left, height - facts.height - 3)
    return block.rule(0, width, height + 3, 1.6)


def heading(title: str, width: float, note: str = "", gap: float = 11) -> Block:
    block = text(title, HEADING, width)
    if note:
        left = width_of(title, HEADING) + GUTTER
        block.put(label(note, SMALL, width - left, "right"), left, 2.7)
    block.height += 2
    block.gap, block.with_next = gap, True
    return block


def assumed_note(width: float) -> Block:
    return stacked([text(ASSUMED_NOTE, SMALL, width)], gap=3)


def stat_spans(stat: Stat) -> list[Span]:
    return [(f"{stat.label} {stat.value}{ASSUMED if stat.assumed else ''}", BODY), (f" {stat.note}", QUIET)]


def chip_spans(chip: Chip) -> list[Span]:
    return [(chip.text, BODY), (f" · {chip.detail}", QUIET)]


def half_of(width: float) -> float:
    return (width - GUTTER) / 2


def two_abreast(blocks: Sequence[Block], width: float, gap: float) -> list[Block]:
    lefts = (0, half_of(width) + GUTTER)
    return [side_by_side(zip(lefts, blocks[at : at + 2], strict=False), gap) for at in range(0, len(blocks), 2)]


def framed(content: Block, width: float, weight: float = 0.6, padding: float = 7) -> Block:
    """`content` is narrower than `width` by PADDING on each side."""
    height = content.height + 2 * padding
    return Block(height).put(Box(width, height, weight, radius=4)).put(content, PADDING, padding)


def signatures(signers: Sequence[str], width: float) -> Block:
    each = (width - GUTTER * (len(signers) - 1)) / len(signers)
    lines = []
    for place, signer in enumerate(signers):
        name = text(abridged(signer, _LONGEST_SIGNER), QUIET, each)
        lines.append((place * (each + GUTTER), Block(25).rule(0, each, 22, 0.7, SOFT).add(name)))
    block = side_by_side(lines, gap=6)
    block.height += 2
    return block
