"""The standings as a printed table, large enough to pin up."""

from collections.abc import Callable, Iterator, Sequence

from engine.club.standings import RANKING, Standing
from engine.report.pdf import styles
from engine.report.pdf.blocks import Block, Box, label, side_by_side, stacked, text
from engine.report.pdf.fonts import BOLD, SANS, SERIF
from engine.report.pdf.pages import Pages, Printed
from engine.report.pdf.text_layout import Style, width_of
from engine.words import counted, figure, money_text

_NAME, _RANK = Style(BOLD, 10), Style(SERIF, 12)
_FIGURE, _STRONG_FIGURE = Style(SANS, 10), Style(BOLD, 10)
_UNDER, _HEADING = Style(SANS, 8.5, styles.SOFT), Style(BOLD, 8, styles.SOFT)
_TERMS = Style(SANS, 11)
_GAP, _LEAD = 8.0, 4.5  # between columns; above and below a row's text
_LEAST_NAME_WIDTH, _ROOM_FOR_A_NAME = 110.0, 185.0
_PLACES = ("First", "Second", "Third")
_NOTE = (
    "Win rate is wins out of all duels. Yields and forfeits count as losses. Exp and money are from these duels only."
)

_COLUMNS: dict[str, Callable[[Standing], str]] = {
    "Won": lambda row: figure(row.wins),
    "Lost": lambda row: figure(row.losses),
    "Drew": lambda row: figure(row.draws),
    "Win rate": lambda row: f"{row.win_percent}%",
    "Streak": lambda row: str(row.streak),
    "Yields": lambda row: figure(row.yields),
    "Deaths": lambda row: figure(row.deaths),
    "Exp": lambda row: figure(row.exp),
    "Money": lambda row: money_text(row.money),
}
_ONLY_IF_USED = {"Drew": "0", "Yields": "0", "Deaths": "0", "Exp": "0", "Money": "$0"}


def standings_page(rows: Sequence[Standing], terms: Sequence[str], paper: str) -> Printed:
    pages = Pages(paper)
    width, covers = pages.width, " · ".join(terms)
    pages.flow([styles.masthead("Standings", [counted(len(rows), "fighter")], width), text(covers, _TERMS, width)])
    if rows:
        pages.flow(_leaders(rows, width))
        pages.flow(_Table(rows, width).blocks())
        pages.flow([stacked([text(f"{RANKING} {_NOTE}", _UNDER, width)], gap=10)])
    else:
        pages.flow([stacked([text("None of these duels is finished.", styles.LEAD, width, "centre")], gap=24)])
    names = (*terms, *(name for row in rows for name in (row.name, row.player)))
    return pages.printed(f"Standings: {covers}", f"standings · {covers}", names)


def _leaders(rows: Sequence[Standing], width: float) -> list[Block]:
    """The first three ranks in frames, unless that would leave out someone who shares one."""
    leaders = sorted((row for row in rows if row.rank <= len(_PLACES)), key=lambda row: row.rank)
    if len(rows) <= len(_PLACES) or not 0 < len(leaders) <= len(_PLACES):
        return []
    each = (width - styles.GUTTER * (len(leaders) - 1)) / len(leaders)
    cards = [_leader(row, sum(other.rank == row.rank for other in leaders) > 1, each) for row in leaders]
    for card in cards:
        card.height = max(other.height for other in cards)
    frames = (
        styles.framed(card, each, 1.6 if row.rank == 1 else 0.6) for row, card in zip(leaders, cards, strict=True)
    )
    return [side_by_side(((place * (each + styles.GUTTER), frame) for place, frame in enumerate(frames)), gap=12)]


def _leader(row: Standing, shared: bool, width: float) -> Block:
    lines = (
        (f"{_PLACES[row.rank - 1]}{', shared' if shared else ''}", _HEADING),
        (row.name, styles.NAME),
        (f"Won {figure(row.wins)} of {counted(row.duels, 'duel')}", _UNDER),
    )
    return stacked(stacked([text(words, style, width - 2 * styles.PADDING)], gap=1.5) for words, style in lines)


class _Table:
    def __init__(self, rows: Sequence[Standing], width: float) -> None:
        self._rows, self._width = rows, width
        self._rank_width = width_of("Rank", _HEADING) + _GAP
        texts = {title: {cell(row) for row in rows} for title, cell in _COLUMNS.items()}
        self._widths = {
            title: _GAP + max(width_of(title, _HEADING), *(width_of(words, _style(title)) for words in used))
            for title, used in texts.items()
            if used != {_ONLY_IF_USED.get(title)}
        }
        for title in ("Deaths", "Yields", "Streak"):  # with figures of many digits
            if self._name_width < _LEAST_NAME_WIDTH:
                self._widths.pop(title, None)
        spare = min(max(0.0, self._name_width - _ROOM_FOR_A_NAME) / len(self._widths), 3 * _GAP)
        self._widths = {title: width + spare for title, width in self._widths.items()}

    @property
    def _name_width(self) -> float:
        return self._width - self._rank_width - sum(self._widths.values()) - 2 * _GAP

    def blocks(self) -> Iterator[Block]:
        titles = [label(title, _HEADING, width, "right") for title, width in self._widths.items()]
        rank, name = label("Rank", _HEADING, self._rank_width, "centre"), label("Fighter", _HEADING, self._name_width)
        header = self._line(rank, name, titles)
        header.rule(0, self._width, header.height, 0.8).with_next = True
        yield stacked([header], gap=10)
        for place, row in enumerate(self._rows):
            name = text(row.name, _NAME, self._name_width)
            if row.player:
                name.add(text(row.player, _UNDER, self._name_width))
            figures = [
                label(_COLUMNS[title](row), _style(title), each, "right") for title, each in self._widths.items()
            ]
            rank = label(str(row.rank), _RANK if row.rank < 1000 else _FIGURE, self._rank_width, "centre")
            block = self._line(rank, name, figures, shaded=place % 2 == 1)
            block.header = header
            yield block

    def _line(self, rank: Block, name: Block, figures: Sequence[Block], *, shaded: bool = False) -> Block:
        line = Block(max(rank.height, name.height) + 2 * _LEAD)
        if shaded:
            line.put(Box(self._width, line.height, fill=0.94))
        left = 0.0
        widths = (self._rank_width + _GAP, self._name_width, *self._widths.values())
        for cell, width in zip((rank, name, *figures), widths, strict=True):
            line.put(cell, left, (line.height - cell.height) / 2)
            left += width
        return line


def _style(title: str) -> Style:
    return _STRONG_FIGURE if title == "Won" else _FIGURE
