"""The record of a duel, as a PDF that carries its duel file."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from engine.duel.duel import Duel
from engine.formats.duel_file import SUFFIX, encode_duel
from engine.presentation.models import Card
from engine.presentation.portrait import Portrait
from engine.report.file_names import record_id
from engine.report.party_content import party_record_of
from engine.report.pdf import party_record, styles
from engine.report.pdf.blocks import Block, flagged, label, rich, side_by_side, stacked, text, unsplit_if_short
from engine.report.pdf.blow_by_blow import blow_by_blow
from engine.report.pdf.chart import score_chart
from engine.report.pdf.pages import Pages, Printed
from engine.report.pdf.portraits import portrait_block, worth_a_column
from engine.report.pdf.tables import Cell, PdfTable, TableColumn, plain, with_breaks
from engine.report.pdf.text_layout import fitting, width_of
from engine.report.record_content import AMENDMENTS_TITLE, Change, Entrant, Record, record_of
from engine.report.terms import Term
from engine.words import figure

__all__ = ["Printed", "flow_record", "record_pdf"]

_TALLEST_LIST = 85.0  # a longer list of attacks and spells leaves the card for a table of its own
_TALLEST_UNSPLIT_RULES = 600.0  # a rule set may fill several pages
_LONGEST_CENTRED_ACCOUNT = 600
_STATS_ACROSS = 2
_PORTRAIT = 38.0
_SIGNERS_ACROSS = 4

_Section = Callable[[Record, float], Iterator[Block]]


def record_pdf(
    duel: Duel,
    paper: str = "",
    progress: Callable[[int, int], None] = lambda *_: None,
    *,
    portraits: Sequence[Portrait] = (),
) -> Printed:
    """`paper` is "A4", "Letter", or "" for the locale's. `progress` is told how much is done, of how much."""
    pages, setup = Pages(paper, progress), duel.setup
    flow_record(
        pages, duel, "The duel file is attached to this PDF: open it in Duel Sheet to replay the duel", portraits
    )
    people = (name for fighter in duel.fighters for name in (fighter.name, fighter.player, fighter.team))
    return pages.printed(
        f"Duel record: {duel.game.title}",
        f"record {record_id(duel)}",
        (*people, setup.gm, setup.room),
        (f"record{SUFFIX}", encode_duel(duel)),
    )


def flow_record(pages: Pages, duel: Duel, last_note: str, portraits: Sequence[Portrait] = ()) -> None:
    """From the top of a page. Without `portraits` everyone has their initials."""
    record = record_of(duel)
    portraits = portraits or [Portrait(name) for name in duel.game.names]
    for section in _party_sections(duel, portraits) if duel.game.is_party else _duel_sections(portraits):
        pages.flow(section(record, pages.width))
    pages.flow(_rules(record, pages.width, last_note))


def _duel_sections(portraits: Sequence[Portrait]) -> Sequence[_Section]:
    return (
        _verdict,
        partial(_entrants, portraits),
        _notices,
        _chart,
        _long_attack_lists,
        _play,
        _changes,
        _signatures,
        _terms,
    )


def _party_sections(duel: Duel, portraits: Sequence[Portrait]) -> Sequence[_Section]:
    party = party_record_of(duel)
    pay = partial(party_record.fates_and_pay, party, worth_a_column(portraits))
    charts, stats, rounds = (
        partial(section, party)
        for section in (
            party_record.charts,
            party_record.starting_stats,
            party_record.round_by_round,
        )
    )
    return partial(_verdict, title="Quest Record"), pay, _notices, charts, stats, rounds, _changes, _signatures, _terms


def _signatures(record: Record, width: float) -> Iterator[Block]:
    across = min(_SIGNERS_ACROSS, max(3, len(record.signers)))
    each = (width + styles.GUTTER) / across
    yield styles.heading("Signatures", width)
    for row in (record.signers[at : at + across] for at in range(0, len(record.signers), across)):
        yield styles.signatures(row, each * len(row) - styles.GUTTER)


def _verdict(record: Record, width: float, title: str = "Duel Record") -> Iterator[Block]:
    yield styles.masthead(title, record.occasion, width)
    yield text(record.tags, styles.LEAD, width)
    style = fitting(record.headline, styles.HEADLINE, width, 2, least=8)
    yield stacked([text(record.headline, style, width, "centre")], gap=11)
    # A GM's long reason is given whole where the call was made, and must not push the rewards off the page.
    account = record.account
    if len(account) > _LONGEST_CENTRED_ACCOUNT:
        account = account[:_LONGEST_CENTRED_ACCOUNT] + "… (in full under “Blow by blow”)"
    yield stacked([text(account, styles.LEAD, width, "centre")], gap=1)


def _inside_card(width: float) -> float:
    return styles.half_of(width) - 2 * styles.PADDING


def _entrants(portraits: Sequence[Portrait], record: Record, width: float) -> Iterator[Block]:
    inside = _inside_card(width)
    tops = [_starting_stats(*each, inside) for each in zip(record.entrants, portraits, strict=True)]
    rewards = [_reward(entrant, inside) for entrant in record.entrants]
    top_height, reward_height = (max(block.height for block in blocks) for blocks in (tops, rewards))
    cards = []
    for entrant, top, reward in zip(record.entrants, tops, rewards, strict=True):
        content = Block(top_height + 9 + reward_height).put(top).put(reward, 0, top_height + 9)
        content.rule(0, inside, top_height + 5, 0.5, styles.FAINT)
        cards.append(styles.framed(content, styles.half_of(width), 1.7 if entrant.won else 0.6))
    yield from styles.two_abreast(cards, width, gap=11)
    if any(stat.assumed for entrant in record.entrants for stat in entrant.start.stats):
        yield styles.assumed_note(width)


def _starting_stats(entrant: Entrant, portrait: Portrait, width: float) -> Block:
    card = entrant.start
    standing = (entrant.standing.upper(), styles.STRONG) if entrant.won else (entrant.standing, styles.BODY)
    beside = width - _PORTRAIT - 8
    room = beside - width_of(*standing) - 8
    block = text(card.name, fitting(card.name, styles.NAME, room, 2, least=8.5), room)
    block.put(label(*standing, beside, "right"), 0, 4)
    start = " · ".join(
        filter(None, (f"At the start: {figure(card.score)} {card.unit}" if card.score else "", card.reserve))
    )
    block.add(stacked(text(line, styles.QUIET, beside) for line in (card.subtitle, start) if line), gap=1)
    block = side_by_side(((0, portrait_block(portrait, _PORTRAIT)), (width - beside, block)))
    each = width / _STATS_ACROSS
    lasting = [stat for stat in card.stats if not stat.passing]
    rows = (lasting[at : at + _STATS_ACROSS] for at in range(0, len(lasting), _STATS_ACROSS))
    stats = (
        side_by_side((n * each, rich(styles.stat_spans(stat), each)) for n, stat in enumerate(row)) for row in rows
    )
    block.add(stacked(stats), gap=3)
    if card.chips:
        block.add(
            _attacks_and_spells(card, width) or text("Attacks and spells are listed below.", styles.QUIET, width), gap=3
        )
    return block


def _attacks_and_spells(card: Card, width: float) -> Block | None:
    block = stacked(rich(styles.chip_spans(chip), width) for chip in card.chips)
    return block if block.height <= _TALLEST_LIST else None


def _reward(entrant: Entrant, width: float) -> Block:
    block = text(entrant.pay, fitting(entrant.pay, styles.FIGURE, width, 1, least=8), width)
    if width_of(entrant.pay, styles.FIGURE) + width_of(entrant.last_score, styles.QUIET) + 8 <= width:
        block.put(label(entrant.last_score, styles.QUIET, width, "right"), 0, 5.5)
        return block.add(text(entrant.reason, styles.QUIET, width))
    return block.add(text(f"{entrant.reason} · {entrant.last_score}", styles.QUIET, width))


def _notices(record: Record, width: float) -> Iterator[Block]:
    table = PdfTable([TableColumn("", 84), TableColumn("")], width)
    for place, (title, words) in enumerate(record.notices):
        blocks = table.row([plain(title, styles.STRONG), with_breaks(words)], shade=styles.SHADE)
        blocks[0].gap = 2 if place else 9
        yield from flagged(blocks)


def _chart(record: Record, width: float) -> Iterator[Block]:
    if len(record.scores) > 1:
        yield styles.heading(record.score_name, width)
        yield score_chart(record.scores, record.names, width)


def _long_attack_lists(record: Record, width: float) -> Iterator[Block]:
    for card in (entrant.start for entrant in record.entrants):
        if _attacks_and_spells(card, _inside_card(width)) is None:
            yield styles.heading(f"{card.name}'s attacks and spells", width)
            table = PdfTable([TableColumn("Name", width / 2), TableColumn("What it does")], width)
            yield from table.ruled([plain(chip.text), plain(chip.detail)] for chip in card.chips)


def _play(record: Record, width: float) -> Iterator[Block]:
    if record.rows:
        yield from blow_by_blow(record, width)


def _changes(record: Record, width: float) -> Iterator[Block]:
    if record.changes:
        yield styles.heading(AMENDMENTS_TITLE, width)
        table = PdfTable([TableColumn("When", 112), TableColumn("Round", 42), TableColumn("What was changed")], width)
        yield from table.ruled(map(_change, record.changes))


def _change(change: Change) -> list[Cell]:
    words = [*plain(change.kind, styles.STRONG), *with_breaks(change.text)]
    words += with_breaks(f"Reason: {change.reason}") if change.reason else []
    words += [line for entry in change.set_aside for line in with_breaks(f"Set aside: {entry}", styles.QUIET)]
    return [plain(change.when), plain(figure(change.round)), words]


def _terms(record: Record, width: float) -> Iterator[Block]:
    for title, terms in (("Rulings used", record.rulings), ("Reward table", record.rewards)):
        if not terms:
            continue
        changed = any(term.default for term in terms)
        note = "House rules, in bold, differ from the defaults" if changed else "All are the defaults"
        if terms is record.rewards and record.rewards_source:
            note = record.rewards_source
        yield stacked([styles.heading(title, width, note, gap=0), *_term_rows(terms, width)], gap=11)


def _term_rows(terms: Sequence[Term], width: float) -> Iterator[Block]:
    return PdfTable([TableColumn("", 160), TableColumn("")], width).ruled(
        [
            plain(term.title),
            [[(term.value, styles.STRONG), (f" · house rule; the default is: {term.default}", styles.QUIET)]]
            if term.default
            else plain(term.value),
        ]
        for term in terms
    )


def _rules(record: Record, width: float, note: str) -> Iterator[Block]:
    table = PdfTable([TableColumn("")], width)
    paragraphs = [*(plain(rule) for rule in record.rules), plain(record.credit, styles.QUIET)]
    rows = (block for paragraph in paragraphs for block in table.row([paragraph]))
    yield from unsplit_if_short([styles.heading("The rules in brief", width, note), *rows], _TALLEST_UNSPLIT_RULES)
