"""A tournament as a PDF that carries its tournament file, with its duels' records behind it if they are wanted."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace as with_fields

from msgspec.structs import replace

from engine.club.tournaments.bracket import Bracket, bracket_of
from engine.duel.duel import Duel
from engine.errors import DuelSheetError
from engine.formats.tournament_file import SUFFIX, encode_tournament
from engine.presentation.portrait import Portrait
from engine.report.file_names import record_id
from engine.report.pdf import styles
from engine.report.pdf.blocks import Block, label, stacked, text
from engine.report.pdf.fonts import BOLD, SANS, SERIF
from engine.report.pdf.pages import Pages, Printed
from engine.report.pdf.portraits import worth_a_column
from engine.report.pdf.record import flow_record
from engine.report.pdf.tables import INSET, PdfTable, TableColumn, plain
from engine.report.pdf.text_layout import Style, fitting, width_of
from engine.report.pdf.tournament.common import section_title
from engine.report.pdf.tournament.knockout import flow_bracket
from engine.report.pdf.tournament.places import places
from engine.report.pdf.tournament.round_robin import flow_cross_table, order_of_play
from engine.report.record_content import date_text
from engine.report.tournament.announcements import terms_text
from engine.report.tournament.wording import match_name, progress_text, result_text

Report = Callable[[int, int], None]
PortraitsIn = Callable[[Duel], Sequence[Portrait]]

_HEADLINE, _ROW = Style(SERIF, 16), Style(SANS, 8.5)
_PAGE_COLUMN = 70.0
_STEPS = 1000


def tournament_pdf(
    bracket: Bracket,
    paper: str = "",
    *,
    blank: bool = False,
    duel_of: Callable[[str], Duel | None] | None = None,
    portraits: Sequence[Portrait] = (),
    portraits_in: PortraitsIn = lambda _: (),
    progress: Report = lambda *_: None,
) -> Printed:
    """With `duel_of`, which finds a duel by its id, the records follow the bracket. A blank one has no results."""
    bracket = bracket_of(replace(bracket.tournament, results=())) if blank else bracket
    tournament, halves = bracket.tournament, _Halves(progress)
    pages = Pages(paper, halves.drawn)
    pages.flow(_heading(bracket, pages.width, blank=blank))
    final_places = places(bracket, pages.width)
    if tournament.system == "round_robin":
        flow_cross_table(pages, bracket, worth_a_column(portraits))
    else:
        flow_bracket(pages, bracket, worth_a_column(portraits), sum(block.gap + block.height for block in final_places))
    pages.flow([stacked(final_places)] if stacked(final_places).height < pages.height / 3 else final_places)
    if tournament.system == "round_robin":
        pages.flow(order_of_play(bracket, pages.width))
    pages.flow(_set_aside(bracket, pages.width))
    if duel_of:
        _flow_records(pages, bracket, duel_of, portraits_in, halves.laid_out)
    try:
        attached, warnings = (f"bracket{SUFFIX}", encode_tournament(tournament)), []
    except DuelSheetError as error:
        attached, warnings = None, [f"The tournament file is not inside this PDF: {error.cause}."]
    names = (tournament.name, tournament.terms.gm, tournament.terms.room, *(each.name for each in tournament.entrants))
    printed = pages.printed(f"Tournament: {tournament.name}", tournament.name, names, attached)
    return with_fields(printed, warnings=(*printed.warnings, *warnings))


class _Halves:
    """Laying the records out is the first half of the work, and drawing the pages the second."""

    def __init__(self, report: Report) -> None:
        self._report, self._done = report, 0

    def laid_out(self, done: int, total: int) -> None:
        self._done = done * _STEPS // total
        self._report(self._done, 2 * _STEPS)

    def drawn(self, done: int, total: int) -> None:
        self._report(_STEPS + done * _STEPS // total if total else self._done, 2 * _STEPS)


def _heading(bracket: Bracket, width: float, *, blank: bool) -> Iterator[Block]:
    tournament, terms = bracket.tournament, bracket.tournament.terms
    when = " · ".join(filter(None, (date_text(tournament.started) if tournament.started else "", terms.room)))
    occasion = [line for line in (when, terms.gm and f"Officiated by {terms.gm}") if line]
    facts = [terms_text(tournament), *([] if blank or bracket.places else [progress_text(bracket)])]
    if width_of(tournament.name, styles.TITLE) < width / 2:
        yield styles.masthead(tournament.name, occasion, width)
    else:
        title = text(tournament.name, fitting(tournament.name, styles.TITLE, width, 1, least=13), width)
        title.height += 8
        yield title.rule(0, width, title.height - 5, 1.6)
        facts += occasion
    yield text(" · ".join(facts), styles.LEAD, width)
    if bracket.places:
        words = progress_text(bracket)
        yield stacked([text(words, fitting(words, _HEADLINE, width, 1, least=11), width, "centre")], gap=8)


def _set_aside(bracket: Bracket, width: float) -> Iterator[Block]:
    if bracket.set_aside:
        yield section_title("Results set aside after a change", width)
        told = (result_text(bracket.tournament, bracket.tournament.results[place]) for place in bracket.set_aside)
        yield from PdfTable([TableColumn("")], width).ruled([plain(line, _ROW)] for line in told)


def _flow_records(
    pages: Pages, bracket: Bracket, duel_of: Callable[[str], Duel | None], portraits_in: PortraitsIn, progress: Report
) -> None:
    """A list of the duels with their pages, and then the record of each, in the order of play."""
    tournament, width = bracket.tournament, pages.width
    entries = (tournament.results[place] for match in bracket.matches.values() for place in match.results)
    fought = [entry for entry in entries if entry.duel and not entry.void]
    if not fought:
        return
    table = PdfTable([TableColumn("Duel"), TableColumn("Record", _PAGE_COLUMN, "right")], width)
    header, *rows = table.ruled([plain(result_text(tournament, entry), _ROW), []] for entry in fought)
    pages.flow([section_title("The duels", width), header, *rows])
    for done, (entry, row) in enumerate(zip(fought, rows, strict=True)):
        progress(done, len(fought))
        duel = duel_of(entry.duel)
        row.put(label(f"Page {pages.number + 1}" if duel else "Not in the records", _ROW, width - INSET, "right"), 0, 2)
        if duel:
            pages.turn()
            where = f"{match_name(tournament, entry.match)} · {tournament.name}"
            pages.flow([label(where, Style(BOLD, 8, styles.SOFT), width)])
            flow_record(pages, duel, f"Record {record_id(duel)}", portraits_in(duel))
