import re
from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader

from engine.duel.corrections import correct_entry
from engine.errors import MalformedError
from engine.games import GAMES
from engine.report.file_names import default_name
from engine.report.pdf.paper_sizes import PAPERS
from engine.report.pdf.record import record_pdf
from engine.rules.entries import Adjust, Call, Choose, Concede, Note
from engine.rules.outcome import Result
from tests.duels import JON_FIRST, NOW, duel_of, fighter, random_duel, roll, sample_duel, swings
from tests.pdfs import assert_inside_margins, page_texts, pdf_text

HEADINGS = (
    "Blow by blow",
    "Corrections and rerolls",
    "Rulings used",
    "Reward table",
    "Signatures",
    "The rules in brief",
)


def text_of(duel, paper="A4"):
    return pdf_text(record_pdf(duel, paper).content)


def squeezed(text):
    return "".join(text.split())


def long_duel(rounds, names=("Jon", "Sally")):
    entries = [JON_FIRST]
    for number in range(rounds):
        first = number % 2
        entries += [swings(first), swings(1 - first), roll([15, 2, 9, 3], [4, 16, 8, 1])]
    return duel_of(*entries, fighters=[fighter(name, hp=rounds * 20 - 5) for name in names], stakes="non_lethal")


@pytest.mark.parametrize("paper", PAPERS)
def test_the_sample_takes_two_pages_with_the_verdict_and_rewards_first(paper):
    printed = record_pdf(sample_duel(), paper)
    first, second = page_texts(printed.content)
    in_order = ["Sally defeats Jon", "50 Exp $50", "Lost a lethal duel and revived", "100 Exp $100", "Blow by blow"]
    assert sorted(in_order, key=first.index) == in_order
    for words in ("14 March 2026, 20:05 · #Vega", "Officiated by Mira", "Lethal · Simple With (Graded Damage)"):
        assert words in first
    assert second.rindex("Swing") < second.index("Mira, GM Alex, for Jon Sam, for Sally") < second.index("Rulings used")
    assert f"record {default_name(sample_duel()).split()[-1]} Page 2 of 2" in second
    assert "Joe Pombo" in second
    assert printed.warnings == ()


def test_the_paper_has_the_size_asked_for():
    boxes = [PdfReader(BytesIO(record_pdf(duel_of(), paper).content)).pages[0].mediabox for paper in PAPERS]
    assert [(round(box.width), round(box.height)) for box in boxes] == [(595, 842), (612, 792)]
    with pytest.raises(MalformedError, match="A4 or Letter"):
        record_pdf(duel_of(), "A5")


def test_a_beat_gives_its_dice_which_were_typed_the_arithmetic_and_the_scores():
    assert "Swing 4 18 +3 = 21 6 +6 = 12 * Hit for 25 · 30 × 100%, less 5 for Protect 70 9" in text_of(sample_duel())


def test_a_round_names_its_first_fighter_first():
    assert "Round 2 · Sally attacks with Rapier ×4 · Jon dodges" in text_of(sample_duel())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_every_die_stat_and_finding_is_on_the_paper(game, seed):
    duel = random_duel(game, seed)
    content = record_pdf(duel, PAPERS[seed % 2]).content
    text = squeezed(pdf_text(content))
    expected = [duel.verdict.headline, duel.verdict.account, *duel.verdict.reasons, *duel.game.rules_in_brief()]
    for card in (duel.game.card(duel.game.start(), who) for who in (0, 1)):
        expected += [stat.label + stat.value + stat.note for stat in card.stats if not stat.passing] + [
            chip.detail for chip in card.chips
        ]
    for beat in (beat for move in duel.moves for beat in move.passage.beats):
        expected.append(beat.label + "".join(f"{die}{'*' * die.typed}" for die in beat.dice if die))
        expected += [words for finding in beat.findings for words in (finding.text, finding.why)]
    assert [words for words in expected if squeezed(words) not in text] == []
    assert_inside_margins(content)


@pytest.mark.parametrize("game", GAMES)
def test_every_prefix_of_a_duel_prints_and_says_whether_it_is_finished(game):
    duel = random_duel(game, 11)
    for length in range(len(duel.log) + 1):
        prefix = duel.cut_to(length).declaring()
        first_page = PdfReader(BytesIO(record_pdf(prefix, "A4").content)).pages[0].extract_text()
        assert ("This duel is unfinished" in first_page) == (prefix.result is None)


def test_declarations_that_were_never_rolled_are_told():
    text = text_of(duel_of(JON_FIRST, swings(0), Concede(1, "yield")))
    assert "Round 1 Declared Jon attacks with Sword ×4. Yield Sally yields." in text
    assert "Declared" not in text_of(sample_duel())


def test_a_void_duel_says_so_and_pays_nothing():
    text = text_of(sample_duel().enter(Call("void", "loaded dice"), NOW))
    assert "This duel is void" in text
    assert "The GM declares the duel void. Reason: loaded dice" in text
    assert text.count("0 Exp $0") == 2


def test_an_adjustment_gives_its_reason_and_the_new_scores():
    text = text_of(duel_of(JON_FIRST, Adjust(1, "hp", -7, "a falling beam")))
    assert "Reason: a falling beam Sally's HP: 100 → 93 100 93" in text


def test_house_rules_are_marked_with_their_defaults():
    text = text_of(duel_of(rulings={"tie": "attacker"}, rewards={"win": [7, 8]}))
    assert "The attacker wins · house rule; the default is: The defender wins" in text
    assert "7 Exp and $8 · house rule; the default is: 100 Exp and $100" in text
    assert text.count("house rule;") == 2


def test_an_assumed_bonus_is_marked():
    text = text_of(duel_of(fighters=[fighter("Jon", assumed=["dodge"]), fighter("Sally")]))
    assert text.count("Dodge +0†") == 1
    assert "† This bonus is a guess" in text
    assert "†" not in text_of(duel_of())


def test_the_override_of_the_daily_limit_is_on_page_one():
    first = page_texts(record_pdf(duel_of(limit_override="the league's final")).content)[0]
    assert "The GM overrode the daily limit. Reason: the league's final" in first


def test_corrections_rerolls_and_entries_set_aside_are_flagged_on_page_one_and_listed():
    duel = duel_of(roll([2], [19])).undo(NOW).enter(JON_FIRST, NOW).played([swings(0)])
    duel = correct_entry(duel, 0, roll([5], [7])).applied("misread die", NOW)
    pages = page_texts(record_pdf(duel).content)
    assert "1 correction and 1 reroll" in pages[0]
    for words in (
        "14 March 2026, 20:30",
        "Jon rolls 2; Sally rolls 19",
        "Reason: misread die",
        "Set aside: Round 1: Jon attacks with Sword",
    ):
        assert words in " ".join(pages)


@pytest.mark.parametrize(
    ("length", "replay"), [(14, "gives a different one: Sally defeats Jon"), (5, "does not finish")]
)
def test_a_disputed_result_stands_as_declared_beside_the_replay(length, replay):
    duel = replace(sample_duel().cut_to(length), declared=Result(0, "death", ((70, 71), (0, 0))))
    first = page_texts(record_pdf(duel).content)[0]
    assert first.index("Jon defeats Sally") < first.index("70 Exp $71") < first.index(replay)


def test_a_bolsar_record_stars_its_special_blows_and_tells_the_consent():
    entries = [JON_FIRST, roll([20], [3]), roll([19], [2]), roll([20]), Choose(0, "ask_fatality"), Choose(1, "consent")]
    text = text_of(duel_of(*entries, game="bolsar"))
    for words in ("★ Double damage: 10", "★ Counterattack", "★ Winning counter", "requests the fatality"):
        assert words in text


@pytest.mark.parametrize("paper", PAPERS)
def test_a_long_duel_repeats_its_header_and_numbers_every_page(paper):
    content = record_pdf(long_duel(120), paper).content
    pages = page_texts(content)
    assert re.findall(r"Round (\d+) ·", " ".join(pages)) == [str(number) for number in range(1, 121)]
    for number, page in enumerate(pages, 1):
        assert page.endswith(f"Page {number} of {len(pages)}")
        assert "Swing" not in page or page.index("Action Jon Sally Result") < page.index("Swing")
    assert_inside_margins(content)


def test_no_heading_ends_a_page():
    ends = "|".join([*HEADINGS, "All are the defaults", "Result Jon Sally", "What was changed", "×4"])
    duel = long_duel(4).undo(NOW).enter(roll([1, 1, 1, 1], [2, 2, 2, 2]), NOW)
    for lines in range(1, 70, 3):
        padded = replace(duel.cut_to(1).played([Note("la\n" * lines), *duel.log[1:]]), id="x")
        for page in page_texts(record_pdf(padded, "Letter").content):
            assert not re.search(f"({ends}) Duel Sheet · record", page)


@pytest.mark.parametrize("name", ["Łucja", "Ярослав", "龍之介", "김민준", "<b>AT&T", "a(b\\", "W" * 80, "龍" * 80])
def test_names_print_as_typed_and_inside_the_margins(name):
    kit = {"player": name, "attacks": [{"name": name, "damage": 1_000_000}], "hp": 1_000_000}
    entries = [JON_FIRST, swings(0, name=name), swings(1, name=name), roll([15, 2, 2, 2], [2, 2, 2, 2])]
    duel = duel_of(*entries, Choose(1, "revive"), fighters=[fighter(name, **kit)] * 2, gm=name, room=name, id=name)
    printed = record_pdf(duel, "A4")
    assert squeezed(f"{name} (1) defeats {name} (2)") in squeezed(page_texts(printed.content)[0])
    assert printed.warnings == ()
    assert_inside_margins(printed.content)


@pytest.mark.parametrize("name", ["অর্জুন সেন", "அர்ஜுன்", "Jon 🥷"])
def test_a_name_that_cannot_be_drawn_is_named_in_one_warning(name):
    (warning,) = record_pdf(long_duel(2, (name, "Sally"))).warnings
    assert f"“{name}” cannot be drawn properly" in warning


def test_a_note_that_cannot_be_drawn_is_warned_of():
    (warning,) = record_pdf(duel_of(Note("he says শুভ সকাল and שלום, and bows 😀"))).warnings
    assert "“শুভ সকাল”" in warning


@pytest.mark.parametrize("note", ["word " * 800, "W" * 4000, "line\n" * 800, "a" + "\n" * 3998 + "b"], ids=range(4))
def test_the_longest_notes_and_reasons_print_whole(note):
    duel = duel_of(JON_FIRST, Note(note, 0), Call("draw", note), limit_override=note)
    content = record_pdf(duel, "Letter").content
    text = squeezed(pdf_text(content))
    word = note.split()[0][:4]
    assert text.count(word) >= 3 * note.count(word) - 20  # a page may end inside a long word
    assert "0 Exp $0" in page_texts(content)[0]
    assert_inside_margins(content)


def test_a_hundred_spells_are_all_listed_after_the_rewards():
    spells = [{"name": f"Charm {number}", "effect": "heal", "amount": 1000 + number} for number in range(100)]
    duel = duel_of(Concede(1, "yield"), fighters=[fighter("Jon", spells=spells), fighter("Sally")])
    content = record_pdf(duel).content
    text = pdf_text(content)
    assert all(text.index(f"heals {spell['amount']:,}") > text.index("100 Exp $100") for spell in spells)
    assert_inside_margins(content)
