"""A character on paper, with room to note what they earn."""

from collections.abc import Iterator, Sequence

from engine.club.character import Character, character_sheets, stats_of
from engine.games import GAMES
from engine.presentation.models import Chip
from engine.presentation.portrait import Portrait
from engine.report.pdf import forms, styles
from engine.report.pdf.blocks import Block, Box, label, side_by_side, stacked, text
from engine.report.pdf.pages import Pages, Printed
from engine.report.pdf.portraits import portrait_block
from engine.report.pdf.tables import PdfTable, TableColumn, plain
from engine.report.pdf.text_layout import fitting
from engine.rules.character_sheet import PrintedStats
from engine.rules.sheet_fields import BonusSum
from engine.rules.tables import Tables
from engine.words import figure, money_text, signed

_LEDGER = {"Date": 0.14, "Duel or reason": 0.5, "Exp": 0.18, "Money": 0.18}
_LEDGER_LINE = 18.0
_FEWEST_LEDGER_LINES = 3
_TILES_IN_A_LINE = 6
_PORTRAIT = 80.0


def character_sheet_pdf(
    character: Character, tables: Tables, totals: tuple[int, int], paper: str = "", portrait: Portrait | None = None
) -> Printed:
    """`totals` are their Exp and money, with rewards included. It is for the player, so the GM's notes are left off."""
    pages = Pages(paper)
    width = pages.width
    pages.flow(_head(character, portrait or Portrait(character.name), tables, totals[0], width))
    for game, sheet in character_sheets().items():
        stats = sheet.printed(character.level, stats_of(character, game), tables)
        if sheet.is_main:
            earnings = _tiles({"Exp": figure(totals[0]), "Money": money_text(totals[1])}, width)
            pages.flow([*_figures(stats, width), earnings])
        elif game in character.stats:
            pages.flow([styles.heading(GAMES[game].metadata.title, width), *_figures(stats, width)])
        else:
            continue
        if sheet.bonuses:
            pages.flow(_bonuses(sheet.bonuses.title, stats.bonuses, width))
        if stats.rows_title:
            pages.flow(_rows(stats.rows_title, stats.rows, width))
    pages.flow(_ledger(width, pages.room_left))
    return pages.printed(f"Character sheet: {character.name}", character.name, (character.name, character.player))


def _head(character: Character, portrait: Portrait, tables: Tables, exp: int, width: float) -> Iterator[Block]:
    yield styles.masthead("Character Sheet", [f"Player: {character.player}"] if character.player else [], width)
    left = _PORTRAIT + styles.GUTTER
    words = text(character.name, fitting(character.name, styles.HEADLINE, width - left, 2, least=8), width - left)
    facts = [f"Level {figure(character.level)}"]
    facts += (
        [f"has enough Exp for level {figure(tables.level_for(exp))}"] if tables.level_for(exp) > character.level else []
    )
    facts += ["a sample character, with made-up stats"] if character.sample else []
    words.add(text(" · ".join(facts), styles.LEAD, width - left))
    head = Block(max(_PORTRAIT, words.height), gap=6).put(portrait_block(portrait, _PORTRAIT))
    yield head.put(words, left, (head.height - words.height) / 2)


def _figures(stats: PrintedStats, width: float) -> Iterator[Block]:
    figures = [(title, value or "–") for title, value in stats.figures.items()]
    for start in range(0, len(figures), _TILES_IN_A_LINE):
        yield _tiles(dict(figures[start : start + _TILES_IN_A_LINE]), width)


def _tiles(figures: dict[str, str], width: float) -> Block:
    gap, height = 8, 39
    each = (width + gap) / len(figures) - gap
    tiles = (
        forms.cell(value, styles.FIGURE, each, 28)
        .put(label(title, styles.QUIET, each, "centre"), 0, 24)
        .put(Box(each, height, 0.6, radius=4))
        for title, value in figures.items()
    )
    row = side_by_side(((place * (each + gap), tile) for place, tile in enumerate(tiles)), gap)
    row.height = height
    return row


def _bonuses(title: str, sums: Sequence[BonusSum], width: float) -> Iterator[Block]:
    yield styles.heading(title, width)
    yield from PdfTable(
        [TableColumn("Roll", 90), TableColumn("Bonus", 60), TableColumn("How it is worked out")], width
    ).ruled(
        [
            plain(one.name.title()),
            plain(signed(one.total) + styles.ASSUMED * one.assumed, styles.STRONG),
            plain(one.working),
        ]
        for one in sums
    )
    if any(one.assumed for one in sums):
        yield styles.assumed_note(width)


def _rows(title: str, chips: Sequence[Chip], width: float) -> Iterator[Block]:
    yield styles.heading(title, width)
    if chips:
        table = PdfTable([TableColumn("Name", 150), TableColumn("What it does")], width)
        yield from table.ruled([plain(chip.text, styles.STRONG), plain(chip.detail)] for chip in chips)
    else:
        yield text("None yet.", styles.QUIET, width)


def _ledger(width: float, room: float) -> Iterator[Block]:
    """Lines for the pen down to the foot of the page, if a few fit."""
    widths = [width * share for share in _LEDGER.values()]
    top = stacked([styles.heading("Earned since this sheet was printed", width), forms.titles(list(_LEDGER), widths)])
    lines = int((room - top.height) // _LEDGER_LINE)
    if lines >= _FEWEST_LEDGER_LINES:
        yield top.add(forms.boxes([()] * lines, widths, _LEDGER_LINE))
