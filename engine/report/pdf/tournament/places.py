"""The final places with their prizes, or frames to write them in."""

from collections.abc import Iterator

from engine.club.payments import Amount
from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.prizes import SHARING_RULE, prizes_won
from engine.report.pdf import styles
from engine.report.pdf.blocks import Block, label, side_by_side, stacked, text
from engine.report.pdf.fonts import BOLD, SANS, SERIF
from engine.report.pdf.tables import Cell, PdfTable, TableColumn, plain
from engine.report.pdf.text_layout import Style
from engine.report.pdf.tournament.common import section_title
from engine.report.tournament.wording import ordinal, place_lines

_PLACE = Style(SERIF, 10)
_NAME, _FIRST, _QUIET = Style(SANS, 9), Style(BOLD, 9), Style(SANS, 8, styles.SOFT)
_FRAMES = 3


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
    """Those who share a place and a prize share a row."""
    won, entrants = prizes_won(bracket), bracket.tournament.entrants
    rows: list[list[Cell]] = []
    for place, sharing in place_lines(bracket):
        for prize in sorted({won.get(who, (0, 0)) for who in sharing}, reverse=True):
            names = [entrants[who].name for who in sharing if won.get(who, (0, 0)) == prize]
            pay = f"{Amount(*prize)}{' each' * (len(names) > 1)}" if any(prize) else ""
            style = _FIRST if place == ordinal(1) else _NAME
            rows.append([plain(place, _PLACE), plain(" · ".join(names), style), plain(pay, style)])
    columns = [TableColumn("", 46), TableColumn(""), TableColumn("", 160 if won else 10, "right")]
    return PdfTable(columns, width).ruled(rows)
