"""The record and the paper sheet of a party fight."""

import re

import pytest
from msgspec.structs import replace

from engine.club.line_up import Member
from engine.formats.duel_file import decode_duel
from engine.formats.pdf_attachment import duel_file_in
from engine.report.party_content import RoundTable, party_record_of
from engine.report.pdf.party_sheet import party_sheet_pdf
from engine.report.pdf.record import record_pdf
from engine.rules.entries import Adjust, Call, Concede, Join
from tests.parties import IN_ORDER, attack, cast, dice, party_of, waits
from tests.pdfs import assert_inside_margins, page_texts, pdf_text
from tests.quests import BRANNOC, CAST, GOBLIN, JON, SHAMAN, TROLL, WOLF, character, fight, monsters, played_on

PARTY = [character(each) for each in CAST]


def reinforced():
    duel = played_on(fight(PARTY, [monsters(TROLL, 2), monsters(SHAMAN, 2)], options=("graded_damage",)), until_round=2)
    wolf = fight(PARTY, [monsters(WOLF)]).fighters[-1]
    return played_on(duel.played([Join.of(replace(wolf, name="Warg"))]))


def crowd():
    guests = [
        Member("guest", f"Squire {number} of the Western Marches", player=f"Player {number}") for number in range(8)
    ]
    return played_on(fight([*PARTY, *guests], [monsters(GOBLIN, 10), monsters(TROLL, 2)], options=("self_hit",)))


def test_a_round_shows_each_die_and_the_sum_of_each_fighters_hp():
    declared = [attack(0, 2, 2), cast(1, "Cure", 0), attack(2, 0, 2), *waits(3)]
    duel = party_of(IN_ORDER, *declared, dice([16, 17], [15], [19, 20], []), Concede(3, "flee"))
    text = pdf_text(record_pdf(duel.declaring(), "A4").content)
    assert "Ash attacks Gob with Sword ×2 16 +0 = 16 Hits for 20" in text
    assert "17 +0 = 17 Target is out The die is lost (ruling) 50 −20 +15 = 45" in text
    assert "Cure heals 15 4 MP spent 50 6 / 10 MP" in text
    assert "20 −20 = 0 Falls in Swing 1" in text
    assert "Party · WINNERS Ash Won the fight 45 / 50 HP 150 Exp, $80" in text
    assert "house rule" not in text and "Both fall at once" not in text


@pytest.mark.parametrize("make", [reinforced, crowd])
def test_every_hp_can_be_worked_out_again_from_the_tables(make):
    duel = make()
    hp = {name: fighter.hp for name, fighter in zip(duel.game.names, duel.game.fighters, strict=True)}
    for table in (part for part in party_record_of(duel).play if isinstance(part, RoundTable)):
        for turn in table.turns:
            assert turn.hp.split()[0] == str(hp[turn.name])
        for turn in table.turns:
            target = re.search(r"(?:attacks|on) (.+?)(?: with |$)", turn.action)
            for _, finding in turn.dice:
                if found := re.fullmatch(r"(Hits for|Self Hit for|\w+ heals) (\d+)", finding.text):
                    victim = target[1] if target and found[1] != "Self Hit for" else turn.name
                    hp[victim] += int(found[2]) * (1 if "heals" in found[1] else -1)
        assert [turn.hp.split()[-1].replace("−", "-") for turn in table.turns] == [
            str(hp[turn.name]) for turn in table.turns
        ]
    assert tuple(hp.values()) == duel.game.scores(duel.state)


@pytest.mark.parametrize(("make", "paper"), [(reinforced, "A4"), (crowd, "Letter")])
def test_it_fits_the_page_cuts_no_name_and_carries_the_fight(qapp, make, paper):
    duel = make()
    content = record_pdf(duel, paper).content
    assert_inside_margins(content)
    assert "…" not in pdf_text(content)
    assert all(name in page_texts(content)[0] for name in duel.game.names)
    assert decode_duel(duel_file_in(content)).log == duel.log


def test_the_chart_starts_with_the_wounds_brought_and_takes_in_a_newcomer():
    wounded = played_on(fight([character(JON, hp=50), character(BRANNOC)], [monsters(TROLL)]))
    assert [hp[0] for hp in party_record_of(wounded).hp_by_round] == [50, 90, 160]
    duel = reinforced()
    assert party_record_of(duel).hp_by_round[-1][:2] == (None, 45)
    assert "Joined in round 2" in pdf_text(record_pdf(duel).content)


@pytest.mark.parametrize(
    "entries",
    [
        [],
        [IN_ORDER, attack(0, 2)],
        [Call("void", "a slip")],
        [Concede(0, "yield"), dice([], [3], [2], [1])],
        [IN_ORDER, *waits(0, 1, 2), Adjust(3, "hp", -99, "a rock")],
    ],
)
def test_a_fight_has_a_record_at_any_point(entries):
    assert "Teams, outcomes and rewards" in pdf_text(record_pdf(party_of(*entries).declaring()).content)


def test_a_monster_signs_nothing_one_on_one():
    text = pdf_text(record_pdf(played_on(fight(PARTY[:1], [monsters(TROLL)], deadly=True))).content)
    assert "For Jon" in text and "For Troll" not in text


@pytest.mark.parametrize("fighters", [3, 8, 24])
def test_the_empty_sheet_has_a_line_for_each_fighter_and_some_rounds(qapp, fighters):
    content = party_sheet_pdf(None, fighters, "Letter").content
    assert_inside_margins(content)
    text = pdf_text(content)
    assert " ".join(map(str, range(1, fighters + 1))) in text and "Round 4" in text
    assert "☐ Deadly" in text and "Counter Penalty" not in text


def test_the_filled_sheet_has_the_fighters_and_the_pay():
    text = pdf_text(
        party_sheet_pdf(fight(PARTY, [monsters(GOBLIN, 4), monsters(SHAMAN, hp=9)], deadly=True), 0, "A4").content
    )
    assert f"{BRANNOC.name} 90 – 2 +2 +2 +2 +2 Sword 30, Dagger 12 (+2)" in text
    assert "Not at full strength: Shaman with 9 / 40 HP and 30 / 30 MP." in text
    assert "150 Exp and $80" in text and "heals 20, 5 MP" in text and "…" not in text
