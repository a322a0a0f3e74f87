import csv

from engine.club.history import Streak
from engine.club.standings import Standing
from engine.report.standings import standings_csv, standings_pdf
from tests.pdfs import assert_inside_margins, page_texts, pdf_text


def standing(name, player="Sam", rank=4, scale=1):
    figures = (figure * scale for figure in (9, 5, 3, 1, 2, 0, 1200, 750))
    return Standing(name, player, *figures, Streak("Won", 2), rank=rank)


def test_the_csv_has_a_byte_order_mark_and_keeps_names_as_text():
    content = standings_csv([standing("=1+1", "@Łucja, Jr")])
    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(content.decode("utf-8-sig").splitlines())) == [
        [
            "name",
            "player",
            "duels",
            "wins",
            "losses",
            "draws",
            "yields",
            "deaths",
            "exp",
            "money",
            "rank",
            "win_percent",
            "streak",
        ],
        ["'=1+1", "'@Łucja, Jr", "9", "5", "3", "1", "2", "0", "1200", "750", "4", "56", "Won 2"],
    ]


def test_the_printed_standings_repeat_their_header():
    rows = [standing("<b>AT&T"), standing("W" * 80, "W" * 80), *(standing(f"Knight {n}") for n in range(120))]
    content = standings_pdf(rows, ["Bolsar duel", "March 2026", "GM Mira"], "Letter").content
    pages = page_texts(content)
    assert all("Bolsar duel · March 2026 · GM Mira" in page for page in pages)
    assert "4 <b>AT&T Sam 5 3 1 56% Won 2 2 1,200 $750" in pages[0]
    assert len(pages) > 1
    assert all("Rank Fighter Won Lost Drew Win rate Streak Yields Exp Money" in page for page in pages)
    assert_inside_margins(content)


def test_the_first_three_are_framed_unless_a_fourth_shares_their_rank():
    def printed(*ranks):
        return pdf_text(
            standings_pdf([standing(f"K{n}", rank=rank) for n, rank in enumerate(ranks)], ["Today"]).content
        )

    assert "First K0 Won 5 of 9 duels Second, shared K1" in printed(1, 2, 2, 4)
    assert "First" not in printed(1, 2, 3, 3)


def test_huge_figures_leave_room_for_the_names():
    content = standings_pdf([standing("Brannoc Ironjaw of the Ninefold", scale=10**5)], ["All time"], "A4").content
    assert "Brannoc Ironjaw of the Ninefold" in pdf_text(content) and "$75,000,000" in pdf_text(content)
    assert_inside_margins(content)


def test_empty_standings_say_so():
    assert "None of these duels is finished" in pdf_text(standings_pdf([], ["Today"]).content)
