"""The paper sheet for a party fight: the fighters, the steps and the pay, and then a page or more of rounds."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from engine.club.house_rules import HouseRules
from engine.club.quest_plan import quest_game, quest_stakes
from engine.games import GAMES
from engine.presentation.blank_sheet import BlankSheet, Corner
from engine.report.pdf import forms, styles
from engine.report.pdf.blocks import Block, label, stacked
from engine.report.pdf.duel_sheet import sheet_head, steps_and_rules
from engine.report.pdf.pages import Pages, Printed
from engine.report.pdf.tables import PdfTable, TableColumn, plain
from engine.report.terms import ROLE_NAMES
from engine.rules.game import Game
from engine.rules.outcome import pay_text, pays
from engine.rules.setup import Fighter, Rewards, Setup

_LINE, _PEN_LINE = 13.5, 17.0
_NUMBER_WIDTH, _NAME_WIDTH, _TEAM_WIDTH, _FIGURE_WIDTH = 18.0, 118.0, 52.0, 27.0
_SPARE_LINES = 2  # for reinforcements
_LEAST_ROUNDS = 4


def party_sheet_pdf(setup: Setup | None, fighters: int, paper: str = "", house: HouseRules | None = None) -> Printed:
    """Filled in for a `setup`, or else empty, with lines for that many `fighters`."""
    game_type, metadata = GAMES[quest_game().key], quest_game()
    game = game_type(setup) if setup else None
    nobody = Setup(metadata.key, (Fighter(""),) * fighters, stakes=quest_stakes().key)
    setup = game.setup if game else (house or HouseRules()).applied_to(nobody)
    sheet = game_type.blank_sheet(setup, filled=game is not None)
    names = [*(game.names if game else [""] * fighters), *[""] * (_SPARE_LINES if game else 0)]
    pages = Pages(paper)
    width = pages.width
    choices = ["Deadly", *(option.label for option in metadata.options if option.for_parties)]
    terms = " · ".join(game.tags[1:]) if game else ""
    head = sheet_head("Quest fight", game, width)
    pages.flow([head.add(label(terms, styles.LEAD, width) if game else forms.tick_boxes(choices, width))])
    pages.flow(_fighters(sheet, game, names, width))
    pages.flow(_spells(sheet, names, width))
    pages.flow([steps_and_rules(sheet, metadata, setup, width), _pay(setup.rewards, width)])
    _rounds(pages, sheet, names)
    people = (setup.gm, setup.room, *(name for one in setup.fighters for name in (one.name, one.player, one.team)))
    return pages.printed("Duel sheet: Quest fight", f"{metadata.title}, by {metadata.authors}", people)


def _fighters(sheet: BlankSheet, game: Game[Any] | None, names: Sequence[str], width: float) -> Iterator[Block]:
    titles = ["No.", "Fighter", "Team", *(stat.label for stat in sheet.corners[0].stats), "Attacks", "Fate, pay"]
    widths = [_NUMBER_WIDTH, _NAME_WIDTH, _TEAM_WIDTH, *[_FIGURE_WIDTH] * len(sheet.corners[0].stats)]
    rest = width - sum(widths)
    widths += [rest * 0.62, rest * 0.38]
    header = forms.titles(titles, widths)
    header.gap, header.with_next = 6, True
    yield header
    for who, name in enumerate(names):
        corner = sheet.corners[who] if who < len(sheet.corners) else Corner()
        team = game.fighters[who].team if game and name else ""
        attacks = ", ".join(" ".join(row) for row in corner.attacks.rows) if corner.attacks else ""
        row = [str(who + 1), name, team, *(stat.value for stat in corner.stats), *([attacks] if attacks else [])]
        yield forms.boxes([row], widths, _PEN_LINE, styles.BODY._replace(size=7))


def _spells(sheet: BlankSheet, names: Sequence[str], width: float) -> Iterator[Block]:
    casters: dict[object, list[int]] = {}
    for who, corner in enumerate(sheet.corners):
        if corner.chips:
            casters.setdefault(corner.chips, []).append(who)
    if casters:
        yield styles.heading("Spells", width, gap=6)
        yield from PdfTable([TableColumn("", 136), TableColumn("")], width).ruled(
            [
                plain(", ".join(names[who] for who in some)),
                [styles.chip_spans(chip) for chip in sheet.corners[some[0]].chips],
            ]
            for some in casters.values()
        )


def _pay(rewards: Rewards, width: float) -> Block:
    row = [pay_text(rewards[role]) if pays(rewards) else "" for role in ROLE_NAMES]
    widths = [width / len(row)] * len(row)
    parts = [
        styles.heading("Pay for each character, and the result", width, "Monsters are never paid", gap=0),
        forms.titles(list(ROLE_NAMES.values()), widths),
        forms.boxes([row], widths, _PEN_LINE),
        forms.blanks(["Winning team", "GM's signature"], width, 22),
    ]
    return stacked(parts, gap=6)


def _rounds(pages: Pages, sheet: BlankSheet, names: Sequence[str]) -> None:
    """At least a few rounds, and as many more as fill the last page."""
    share = (pages.width - _NUMBER_WIDTH - _NAME_WIDTH) / sum(shares for _, shares in sheet.columns)
    widths = [_NUMBER_WIDTH, _NAME_WIDTH, *(shares * share for _, shares in sheet.columns)]
    rows = [[str(number), name] for number, name in enumerate(names, 1)]
    for number in count(1):
        titles = forms.titles(["No.", f"Round {number}", *(title for title, _ in sheet.columns)], widths)
        box = stacked([titles, forms.boxes(rows, widths, _LINE, styles.SMALL)], gap=6)
        if number > _LEAST_ROUNDS and box.gap + box.height > pages.room_left:
            return
        pages.flow([box])
