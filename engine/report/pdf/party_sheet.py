"""The paper sheet for a party fight: the fighters, the steps and the pay, and then a page or more of rounds."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from engine import limits
from engine.club.house_rules import HouseRules
from engine.club.next_fight import as_it_began
from engine.club.quest_plan import quest_game, quest_stakes
from engine.duel.duel import Duel
from engine.games import GAMES
from engine.presentation.blank_sheet import BlankSheet, Corner
from engine.report.pdf import forms, styles
from engine.report.pdf.blocks import Block, label, stacked, text
from engine.report.pdf.duel_sheet import sheet_head, steps_and_rules
from engine.report.pdf.pages import Pages, Printed
from engine.report.pdf.tables import PdfTable, TableColumn, plain
from engine.report.terms import ROLE_NAMES
from engine.rules.game import Game
from engine.rules.outcome import pay_text, pays
from engine.rules.setup import Fighter, Rewards, Setup
from engine.words import listed

_LINE, _PEN_LINE = 12.5, 16.0
_NUMBER_WIDTH, _NAME_WIDTH, _TEAM_WIDTH, _FIGURE_WIDTH = 18.0, 118.0, 52.0, 27.0
_FATE_WIDTH = 54.0
_SPARE_LINES = 2  # for reinforcements
_LEAST_ROUNDS = 4


def party_sheet_pdf(fight: Duel | None, fighters: int, paper: str = "", house: HouseRules | None = None) -> Printed:
    """Filled in for a `fight` as it began, or else empty, with lines for that many `fighters`."""
    game_type, metadata = GAMES[quest_game().key], quest_game()
    fight = fight and as_it_began(fight)
    game = fight.game if fight else None
    nobody = Setup(metadata.key, (Fighter(""),) * fighters, stakes=quest_stakes().key)
    setup = game.setup if game else (house or HouseRules()).applied_to(nobody)
    sheet = game_type.blank_sheet(setup, filled=game is not None)
    names = [*game.names, *[""] * _SPARE_LINES][: limits.PARTY_FIGHTERS] if game else [""] * fighters
    pages = Pages(paper)
    width = pages.width
    choices = ["Deadly", *(option.label for option in metadata.options if option.for_parties)]
    terms = " · ".join(game.tags[1:]) if game else ""
    head = sheet_head("Quest fight", game, width)
    pages.flow([head.add(label(terms, styles.LEAD, width) if game else forms.tick_boxes(choices, width))])
    pages.flow(_fighters(sheet, game, names, width))
    pages.flow(_wounds(fight, width) if fight else ())
    pages.flow(_spells(sheet, names, width))
    pages.flow([steps_and_rules(sheet, metadata, setup, width), _pay(setup.rewards, width)])
    _rounds(pages, sheet, names)
    people = (setup.gm, setup.room, *(name for one in setup.fighters for name in (one.name, one.player, one.team)))
    return pages.printed("Duel sheet: Quest fight", f"{metadata.title}, by {metadata.authors}", people)


def _fighters(sheet: BlankSheet, game: Game[Any] | None, names: Sequence[str], width: float) -> Iterator[Block]:
    """An empty sheet has a column for the team, and a filled one a band over each."""
    columns = {"No.": _NUMBER_WIDTH, "Fighter": _NAME_WIDTH} | ({} if game else {"Team": _TEAM_WIDTH})
    columns |= {stat.label: _FIGURE_WIDTH for stat in sheet.corners[0].stats}
    columns |= {"Weapons": width - sum(columns.values()) - _FATE_WIDTH, "Outcome, reward": _FATE_WIDTH}
    widths, band = list(columns.values()), ""
    header = forms.titles(list(columns), widths)
    header.gap, header.with_next = 6, True
    yield header
    for who, name in enumerate(names):
        corner = sheet.corners[who] if who < len(sheet.corners) else Corner()
        team = (game.fighters[who].team if name else "Reinforcements") if game else ""
        if team and team != band:
            yield forms.titles([band := team], [width])
        weapons = [", ".join(" ".join(row) for row in corner.attacks.rows)] if corner.attacks else []
        row = [str(who + 1), name, *(stat.value for stat in corner.stats), *weapons]
        yield forms.boxes([row], widths, _PEN_LINE, styles.BODY._replace(size=7))


def _wounds(fight: Duel, width: float) -> Iterator[Block]:
    if fight.log:
        cards = (fight.game.card(fight.state, who) for who in fight.game.sides)
        hurt = (card for who, card in enumerate(cards) if card != fight.game.card(fight.game.start(), who))
        left = (
            f"{card.name} with {listed(filter(None, (f'{card.score:,} {card.unit}', card.reserve)))}" for card in hurt
        )
        yield stacked([text(f"Not at full strength: {'; '.join(left)}.", styles.STRONG, width)], gap=4)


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
        styles.heading("Rewards for each character, and the result", width, "Monsters are never paid", gap=0),
        forms.titles(list(ROLE_NAMES.values()), widths),
        forms.boxes([row], widths, _PEN_LINE),
        forms.blanks(["Winning team"], styles.half_of(width), 22),
    ]
    return stacked(parts, gap=6)


def _rounds(pages: Pages, sheet: BlankSheet, names: Sequence[str]) -> None:
    """At least a few rounds, and as many more as fill the last page."""
    share = (pages.width - _NUMBER_WIDTH - _NAME_WIDTH) / sum(shares for _, shares in sheet.columns)
    widths = [_NUMBER_WIDTH, _NAME_WIDTH, *(shares * share for _, shares in sheet.columns)]
    rows = [[str(number), name] for number, name in enumerate(names, 1)]
    signature = styles.signatures(["GM"], styles.half_of(pages.width))
    for number in count(1):
        titles = forms.titles(["No.", f"Round {number}", *(title for title, _ in sheet.columns)], widths)
        box = stacked([titles, forms.boxes(rows, widths, _LINE, styles.SMALL)], gap=6)
        # The last round shares its page with the signature.
        needed = stacked([box, signature]).height
        if number == _LEAST_ROUNDS and needed > pages.room_left:
            pages.turn()
        elif number > _LEAST_ROUNDS and needed > pages.room_left:
            break
        pages.flow([box])
    pages.flow([signature])
