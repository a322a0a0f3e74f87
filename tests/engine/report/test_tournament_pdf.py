import re
from io import BytesIO

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from engine.club.tournaments.bracket import bracket_of
from engine.club.tournaments.models import Entrant, MatchResult
from engine.club.tournaments.names import schedule_of
from engine.errors import CancelledError, MalformedError
from engine.formats.tournament_file import open_tournament
from engine.report.pdf.pages import Pages
from engine.report.pdf.record import record_pdf
from engine.report.pdf.tournament.document import tournament_pdf
from engine.report.tournament.bracket_parts import bracket_parts
from tests.pdfs import assert_inside_margins, page_texts, pdf_text
from tests.stores import bout
from tests.tournaments import played, tournament, with_results

SYSTEMS = ["knockout", "double_knockout", "round_robin"]


def with_names(cup, pattern="Maximiliana Thornwoodshire {:03}"):
    return replace(cup, entrants=tuple(Entrant(pattern.format(who)) for who in range(len(cup.entrants))))


def pdf_of(cup, paper="A4", **how):
    return tournament_pdf(bracket_of(cup), paper, **how).content


@pytest.fixture(autouse=True)
def _nothing_runs_into_the_footer(monkeypatch):
    flow = Pages.flow

    def checked(pages, blocks):
        for block in list(blocks):
            assert block.height <= pages.height
            yield block

    monkeypatch.setattr(Pages, "flow", lambda pages, blocks: flow(pages, checked(pages, blocks)))


@pytest.mark.parametrize("system", SYSTEMS[:2])
def test_at_every_size_each_match_is_in_one_part_that_fits(system):
    for size in range(2, 129):
        schedule = schedule_of(tournament(size, system))
        parts = bracket_parts(schedule, 4, 9)
        assert max(part.lines for part in parts) <= 9
        found = []
        for part in parts:
            inside, wanted = {match.id for each in part.rounds for match in each.matches}, list(part.roots)
            for key in wanted:
                wanted += [s.match for s in schedule.matches[key].sources if s.kind == "winner" and s.match in inside]
            found += wanted
        assert sorted(found) == sorted(schedule.matches)


@pytest.mark.parametrize(
    ("system", "size", "paper", "blank"),
    [(s, n, "Letter" if n % 2 else "A4", n in (2, 8)) for s in SYSTEMS for n in (2, 3, 8, 11, 33)]
    + [("knockout", 128, "A4", True), ("double_knockout", 128, "Letter", False)],
)
def test_every_name_is_whole_and_no_type_is_small(system, size, paper, blank):
    cup = played(with_names(tournament(size, system, third_place=system == "knockout")))
    content, sizes = pdf_of(cup, paper, blank=blank), set()
    words = " ".join(
        " ".join(page.extract_text(visitor_text=lambda text, *more: text.strip() and sizes.add(more[-1])).split())
        for page in PdfReader(BytesIO(content)).pages
    )
    assert all(entrant.name in words for entrant in cup.entrants)
    assert "…" not in words
    assert min(sizes) >= 6.8  # the footer, as on every printed page
    assert (f"{cup.entrants[0].name} wins" in words) is not blank
    assert_inside_margins(content)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("pattern", ["W" * 28 + "{:02}", "龍" * 78 + "{:02}"])
def test_the_widest_names_take_more_lines_and_pages(system, pattern):
    cup = played(with_names(tournament(17, system, name="W" * 80, best_of=3), pattern))
    content = pdf_of(cup, "Letter")
    first_page = page_texts(content)[0].replace(" ", "")
    assert first_page.count(cup.entrants[0].name) >= 2
    assert_inside_margins(content)


def test_the_parts_of_a_bracket_name_each_others_pages():
    pages = page_texts(pdf_of(tournament(64)))
    for number, page in enumerate(pages[:4], 1):
        assert f"The bracket, part {number} of 5" in page
        target, match = re.search(r"→ (?:Page (\d)|Below): (Semi-final \d)", page).groups()
        assert match == f"Semi-final {(number + 1) // 2}"
        assert "part 5 of 5" in pages[int(target or number) - 1]
    assert "Semi-final 1 from pp. 1 & 2" in pages[-1]


def test_a_split_cross_table_says_where_it_continues():
    pages = page_texts(pdf_of(tournament(48, "round_robin")))
    assert "entrants 1 to 24 against 1 to 19" in pages[0]
    assert "These rows continue on page 2 · ↓ These columns continue on page 4" in pages[0]
    assert "entrants 1 to 24 against 20 to 38" in pages[1]
    assert "entrants 25 to 48 against 1 to 19" in pages[3]
    assert "Round 1 1–48, 2–47," in " ".join(pages)


def test_places_prizes_walkovers_and_results_set_aside_are_told():
    cup = with_results(
        tournament(4, prizes=((500, 300), (0, 0), (100, 0))),
        MatchResult("W1-1", (0, 3), absent=(3,)),
        MatchResult("W1-1", (0, 3), 3),
    )
    words = pdf_text(pdf_of(played(cup)))
    assert "1st Brannoc Ironjaw of the Ninefold 500 Exp and $300 2nd Ysolde Thornwood 3rd Sally 100 Exp Jon" in words
    assert "Semi-final 1 Walkover" in words
    assert "set aside after a change Semi-final 1: Jon beat Brannoc" in words


def test_the_records_follow_on_the_pages_that_the_list_gives():
    cup = with_results(
        tournament(4),
        MatchResult("W1-1", (3, 0), 3, duel="one"),
        MatchResult("W1-2", (1, 2), 1, duel="elsewhere"),
        MatchResult("W2-1", (3, 1), 3, duel="two"),
    )
    duels, reached = {key: bout(key) for key in ("one", "two")}, []
    pages = page_texts(pdf_of(cup, duel_of=duels.get, progress=lambda done, total: reached.append(done / total)))
    assert "beat Sally. Not in the records" in " ".join(pages)
    listed = re.findall(r"(Semi-final 1|Final): [^.]*\. Page (\d)", " ".join(pages))
    assert len(listed) == 2
    for match, page in listed:
        assert pages[int(page) - 1].startswith(f"{match} · Midwinter cup Duel Record")
    assert "duel file is attached" not in " ".join(pages)
    assert (reached, reached[-1]) == (sorted(reached), 1)

    def cancel(done, total):
        raise CancelledError("cancelled")

    with pytest.raises(CancelledError):
        pdf_of(cup, duel_of=duels.get, progress=cancel)


def test_the_pdf_carries_the_tournament(tmp_path):
    cup, path = played(tournament(5, id="cup")), tmp_path / "any name"
    path.write_bytes(pdf_of(cup))
    assert open_tournament(path) == cup
    path.write_bytes(pdf_of(cup, blank=True))
    assert open_tournament(path) == replace(cup, results=())
    path.write_bytes(record_pdf(bout("d")).content)
    with pytest.raises(MalformedError, match="not a tournament file but a duel file"):
        open_tournament(path)
