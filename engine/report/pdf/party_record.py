"""The parts of a record that a party fight has in place of a duel's cards, chart and blow by blow."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.duel.sides import kind_of
from engine.presentation.models import Card, Die, Finding
from engine.presentation.portrait import Portrait
from engine.report.party_content import Initiative, PartyRecord, RoundTable, Turn
from engine.report.pdf import styles
from engine.report.pdf.blocks import Block, flagged, stacked, unsplit_if_short
from engine.report.pdf.blow_by_blow import CORRECTED, TYPED, correction_text, die_cell, die_text
from engine.report.pdf.party_chart import hp_charts
from engine.report.pdf.portraits import portrait_block
from engine.report.pdf.tables import Cell, PdfTable, TableColumn, plain, with_breaks
from engine.report.record_content import Record, Remark
from engine.words import figure

_DICE = ("First die", "Second die", "Third die", "Fourth die")
_UNUSED_IN_A_QUEST = ("Dodge", "Resist")
_TALLEST_UNSPLIT_ROUND = 300.0
_PORTRAIT = 18.0
_WORKING = styles.SMALL._replace(size=6.3)


def fates_and_pay(party: PartyRecord, portraits: Sequence[Portrait], record: Record, width: float) -> Iterator[Block]:
    columns = [
        TableColumn("Fighter", 190),
        TableColumn("Outcome"),
        TableColumn("HP left", 72, "right"),
        TableColumn("Reward", 92, "right"),
    ]
    table = PdfTable([TableColumn("", _PORTRAIT + 2)] * bool(portraits) + columns, width)
    yield styles.heading("Teams, outcomes and rewards", width)
    yield table.header
    for team in party.teams:
        yield from table.band(f"{team.name} · WINNERS" if team.won else team.name)
        for who in team.members:
            entrant = record.entrants[who]
            about = "Monster" if party.monsters[who] else entrant.start.subtitle
            joined = f"Joined in round {party.joined[who]}. " if who in party.joined else ""
            paid = not party.monsters[who] and not entrant.pay.startswith("No ")
            cells = [
                [[(entrant.start.name, styles.STRONG), (f" · {about}" if about else "", styles.QUIET)]],
                plain(joined + party.fates[who]),
                plain(party.hp_left[who]),
                plain(
                    "–" if party.monsters[who] else entrant.pay.replace("   ", ", "),
                    styles.STRONG if paid else styles.QUIET,
                ),
            ]
            yield from _with_portrait(table, cells, portraits[who]) if portraits else table.underlined(table.row(cells))


def _with_portrait(table: PdfTable, cells: Sequence[Cell], portrait: Portrait) -> list[Block]:
    words = stacked(table.row([[], *cells]))
    row = Block(max(words.height, _PORTRAIT + 3), header=table.header)
    row.put(words, 0, (row.height - words.height) / 2).put(portrait_block(portrait, _PORTRAIT), 2, 1.5)
    return table.underlined([row])


def charts(party: PartyRecord, record: Record, width: float) -> Iterator[Block]:
    if len(party.hp_by_round[0]) > 1:
        yield from hp_charts(record, party, width)


def starting_stats(party: PartyRecord, record: Record, width: float) -> Iterator[Block]:
    """Monsters of a kind share a line."""
    alike: dict[object, list[Card]] = {}
    for who in (who for team in party.teams for who in team.members):
        card = record.entrants[who].start
        key = (kind_of(card.name), card.full, card.reserve, card.stats, card.chips) if party.monsters[who] else who
        alike.setdefault(key, []).append(card)
    titles = {"Fighter": 112, "Full HP": 48, "Bonuses": 104, "Attacks, armor and spells": 0}
    yield styles.heading("Each fighter's stats", width)
    yield from PdfTable([TableColumn(*each) for each in titles.items()], width).ruled(map(_stats, alike.values()))
    if any(stat.assumed for entrant in record.entrants for stat in entrant.start.stats):
        yield styles.assumed_note(width)


def _stats(cards: Sequence[Card]) -> list[Cell]:
    card = cards[0]
    names = ", ".join([card.name, *(each.name.removeprefix(kind_of(card.name)).strip() for each in cards[1:])])
    stats = (stat for stat in card.stats if not stat.passing and stat.label not in _UNUSED_IN_A_QUEST)
    bonuses = ", ".join(f"{stat.label}\u00a0{stat.value}{styles.ASSUMED * stat.assumed}" for stat in stats)
    return [
        plain(names, styles.STRONG),
        [*plain(f"{figure(card.full)} HP"), *plain(card.reserve.partition("/ ")[2])],
        plain(bonuses),
        [styles.chip_spans(chip) for chip in card.chips],
    ]


def round_by_round(party: PartyRecord, record: Record, width: float) -> Iterator[Block]:
    if not party.play:
        return
    table = PdfTable(
        [TableColumn("Fighter, in turn order"), *(TableColumn(title, 78) for title in _DICE), TableColumn("HP", 82)],
        width,
    )
    note = f"Die + bonus = total; {TYPED} means typed or pasted. Hits land in the order given in the rules below"
    yield styles.heading("Round by round", width, note)
    yield table.header
    for part in party.play:
        if isinstance(part, Remark):
            words = [*with_breaks(part.text), *plain(part.outcome, styles.STRONG)]
            blocks = table.underlined(table.row([plain(part.label, styles.QUIET), words], [1, len(table.columns) - 1]))
            yield from flagged(blocks) if part.by_the_gm else blocks
        elif isinstance(part, Initiative):
            yield from _initiative(table, part)
        else:
            yield from _round(table, part)


def _initiative(table: PdfTable, initiative: Initiative) -> Iterator[Block]:
    yield from table.band("Initiative, highest first")
    spans = [
        span
        for place, (name, die) in enumerate(initiative.rolls)
        for span in (
            (f"{' · ' * bool(place)}{name}", styles.STRONG),
            (" " + die_text(die).replace(" ", "\u00a0"), styles.BODY),
            (correction_text(die) and f" ({correction_text(die)})", CORRECTED),
        )
    ]
    yield from table.underlined(table.row([[spans, *plain(initiative.note, styles.QUIET)]], [len(table.columns)]))


def _round(table: PdfTable, played: RoundTable) -> list[Block]:
    blocks = table.band(played.title)
    for turn in played.turns:
        lines = table.underlined(table.row(_turn(turn)))
        blocks += flagged(lines) if turn.leaves else lines
    continued = stacked([table.header, *table.band(f"{played.title}, continued")])
    for block in blocks[1:]:
        block.header = continued
    return unsplit_if_short(blocks, _TALLEST_UNSPLIT_ROUND)


def _turn(turn: Turn) -> list[Cell]:
    # A reason that only repeats the last is left out, as is one that the total makes plain.
    dice, last = [], ""
    for die, finding in turn.dice:
        evident = finding.tone == "plain" and (
            finding.why == last or finding.why.startswith(f"{figure(die.total)} is under")
        )
        dice.append(_die(die, replace(finding, why="") if evident else finding))
        last = finding.why
    return [
        [*plain(turn.name, styles.STRONG), *plain(turn.action)],
        *dice,
        *([] for _ in _DICE[len(dice) :]),
        [*plain(turn.hp), *plain(turn.mp, styles.QUIET), *plain(turn.leaves, styles.STRONG)],
    ]


def _die(die: Die, finding: Finding) -> Cell:
    return [
        *die_cell(die, styles.BODY if die.good else styles.QUIET),
        *plain(finding.text, styles.QUIET if finding.tone == "plain" else styles.STRONG),
        *plain(finding.why, _WORKING),
    ]
