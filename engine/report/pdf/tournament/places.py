"""The final places with their prizes, or frames to write them in."""

from collections.abc import Iterator

from engine.club.payments import Amount
from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.prizes import SHARING_RULE, prizes_won
from engine.report.pdf import styles
from engine.report.pdf.blocks import Block, label, side_by_side, stacked, text
from engine.report.pdf.fonts import BOLD, SANS, SERIF
from engine.report.pdf.tables import PdfTable, TableColumn, plain
from engine.report.pdf.text_layout import Style
from engine.report.pdf.tournament.common import section_title
from engine.report.tournament.wording import place_lines
from engine.words import ordinal

_PLACE = Style(SERIF, 9)
_NAME, _FIRST, _QUIET = Style(SANS, 8.5), Style(BOLD, 8.5), Style(SANS, 8, styles.SOFT)
_FRAMES, _ACROSS, _PLACE_WIDTH = 3, 3, 44.0
_MOST_KEPT_TOGETHER = 12  # rows of one shared place


def places(bracket: Bracket, width: float) -> list[Block]:
    title = section_title("Final places", width)
    blocks = [title, *(_table(bracket, width) if bracket.places else _frames(bracket, width))]
    if any(map(any, bracket.tournament.prizes)):
        blocks.append(stacked([text(f"{_prize_list(bracket)} {SHARING_RULE}", _QUIET, width)], gap=6))
    return blocks


def _prize_list(bracket: Bracket) -> str:
    prizes = enumerate(bracket.tournament.prizes, 1)
    return f"Prizes: {'; '.join(f'{ordinal(number)}, {Amount(*prize)}' for number, prize in prizes if any(prize))}."


def _frames(bracket: Bracket, width: float) -> Iterator[Block]:
    count = min(_FRAMES, len(bracket.tournament.entrants))
    each = (width + styles.GUTTER) / count - styles.GUTTER
    frames = (
        styles.framed(Block(34).put(label(ordinal(place + 1), _PLACE, each)), each, 0.6 if place else 1.6, 5)
        for place in range(count)
    )
    yield side_by_side((place * (each + styles.GUTTER), frame) for place, frame in enumerate(frames))


def _table(bracket: Bracket, width: float) -> Iterator[Block]:
    """Those who share a place are side by side, and their prize takes the last column."""
    won, entrants, each = prizes_won(bracket), bracket.tournament.entrants, (width - _PLACE_WIDTH) / _ACROSS
    columns = [TableColumn("", _PLACE_WIDTH), *[TableColumn("", each)] * _ACROSS]
    unpaid, paid = PdfTable(columns, width), PdfTable([*columns[:-1], TableColumn("", each, "right")], width)
    unpaid.header = paid.header = section_title("Final places, continued", width)
    paid.header.gap = 0
    for place, sharing in place_lines(bracket):
        style, blocks = _FIRST if place == ordinal(1) else _NAME, list[Block]()
        for prize in sorted({won.get(who, (0, 0)) for who in sharing}, reverse=True):
            names = [plain(entrants[who].name, style) for who in sharing if won.get(who, (0, 0)) == prize]
            pay = [plain(f"{Amount(*prize)}{' each' * (len(names) > 1)}", style)] * any(prize)
            across = _ACROSS - len(pay)
            for row in (names[at : at + across] for at in range(0, len(names), across)):
                spans = [1] * len(row) + [across - len(row) + 1] + [1] * len(pay)
                blocks += (paid if pay else unpaid).row([plain("" if blocks else place, _PLACE), *row, *pay], spans)
        for block in blocks[:-1]:
            block.with_next = len(blocks) <= _MOST_KEPT_TOGETHER
        yield from paid.underlined(blocks)
