"""A character on paper, with room to note what they earn."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from engine.club.character import Character, bonus_sum, sheet_of
from engine.games import GAMES
from engine.presentation.models import Chip
from engine.report.pdf import forms, styles
from engine.report.pdf.blocks import Block, Box, label, side_by_side, stacked, text
from engine.report.pdf.pages import Pages, Printed
from engine.report.pdf.tables import Column, PdfTable, plain
from engine.report.pdf.text_layout import fitting
from engine.report.terms import money_text
from engine.rules.tables import ATTRIBUTES, Tables
from engine.words import figure, signed

_LEDGER = {"Date": 0.14, "Duel or reason": 0.5, "Exp": 0.18, "Money": 0.18}
_LEDGER_LINE = 18.0
_FEWEST_LEDGER_LINES = 3


def character_sheet_pdf(character: Character, tables: Tables, totals: tuple[int, int], paper: str = "") -> Printed:
    """`totals` are their Exp and money, with rewards included."""
    pages = Pages(paper)
    width = pages.width
    sheet = sheet_of(character, tables, [attack.name for attack in character.attacks])
    pages.flow(_head(character, tables, totals, width))
    pages.flow(_bonuses(character, tables, list(asdict(sheet.bonus)), width))
    pages.flow(_kit([chip for game in GAMES.values() for chip in game.kit(sheet)], width))
    pages.flow(_ledger(width, pages.room_left))
    return pages.printed(f"Character sheet: {character.name}", character.name, (character.name, character.player))


def _head(character: Character, tables: Tables, totals: tuple[int, int], width: float) -> Iterator[Block]:
    exp, money = totals
    yield styles.masthead("Character Sheet", [f"Played by {character.player}"] if character.player else [], width)
    style = fitting(character.name, styles.HEADLINE, width, 2, least=8)
    yield stacked([text(character.name, style, width, "centre")], gap=12)
    facts = [f"Level {figure(character.level)}"]
    facts += [f"level {figure(tables.level_for(exp))} is due"] if tables.level_for(exp) > character.level else []
    facts += ["a sample character, with made-up figures"] if character.sample else []
    yield text(" · ".join(facts), styles.LEAD, width, "centre")
    body = {"HP": character.hp, "MP": character.mp, "Armor": character.armor}
    body |= {attribute.title(): getattr(character, attribute) for attribute in ATTRIBUTES}
    yield _tiles({title: "–" if value is None else figure(value) for title, value in body.items()}, width)
    yield _tiles({"Exp": figure(exp), "Money": money_text(money)}, width)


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


def _bonuses(character: Character, tables: Tables, names: Sequence[str], width: float) -> Iterator[Block]:
    sums = [bonus_sum(character, name, tables) for name in names]
    yield styles.heading("Bonuses", width)
    yield from PdfTable([Column("Roll", 90), Column("Bonus", 60), Column("How it comes about")], width).ruled(
        [
            plain(one.name.title()),
            plain(signed(one.total) + styles.ASSUMED * one.assumed, styles.STRONG),
            plain(str(one)),
        ]
        for one in sums
    )
    if any(one.assumed for one in sums):
        yield stacked([text(styles.ASSUMED_NOTE, styles.SMALL, width)], gap=3)


def _kit(chips: Sequence[Chip], width: float) -> Iterator[Block]:
    yield styles.heading("Attacks and spells", width)
    if chips:
        table = PdfTable([Column("Name", 150), Column("What it does")], width)
        yield from table.ruled([plain(chip.text, styles.STRONG), plain(chip.detail)] for chip in chips)
    else:
        yield text("None yet.", styles.QUIET, width)


def _ledger(width: float, room: float) -> Iterator[Block]:
    """Lines for the pen down to the foot of the page, if a few fit."""
    widths = [width * share for share in _LEDGER.values()]
    top = stacked([styles.heading("Earned since", width), forms.titles(list(_LEDGER), widths)])
    lines = int((room - top.height) // _LEDGER_LINE)
    if lines >= _FEWEST_LEDGER_LINES:
        yield top.add(forms.boxes([()] * lines, widths, _LEDGER_LINE))
