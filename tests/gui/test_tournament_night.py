"""A whole night in the window, and duels that change after they have moved a bracket."""

import json

import pytest
from msgspec.structs import replace

from engine.club.tournaments.models import Entrant
from engine.formats.duel_file import encode_duel
from engine.games import GAMES
from engine.games.vega.sheet import Attack
from engine.rules.entries import Call, Concede, Roll
from engine.rules.setup import Setup
from tests.characters import vega_character
from tests.duels import NOW, duel_of, fighter
from tests.gui.play import read_through, throw
from tests.gui.tournament_steps import bracket, give_up, open_page, picked, type_result
from tests.tournaments import NAMES, tournament

BRANNOC, YSOLDE, SALLY, JON, PIP, MIRELLE, DAGNA, CORVIN, WREN, TAM, KESTREL = NAMES


def one_blow_decides(gm, winner):
    """Each has 10 HP and an axe. The winner goes first and lands a blow."""
    throw(gm, *(["15", "7"] if gm.duel.game.names[0] == winner else ["7", "15"]))
    gm.press("A", "W")
    throw(gm, "18 2 2 2")
    assert gm.duel.game.names[gm.duel.result.winner] == winner


def places(gm):
    return [{NAMES[who] for who in place} for place in bracket(gm).places]


def test_a_night_of_eleven_with_a_no_show_and_a_corrected_first_round_duel(gm):
    gm.store.roster.save(*(vega_character(name, name, hp=10, attacks=(Attack("Axe", 20),)) for name in NAMES))
    gm.press("Ctrl+E")
    gm.type("Midwinter cup")
    gm.press("Enter")
    gm.paste("\n".join(f"{seed}. {name}" for seed, name in enumerate(NAMES, 1)))
    assert "10 matches. The top 5 seeds have a bye." in gm.sees()
    gm.press("Ctrl+Return")
    assert f"{CORVIN} v {WREN}" in gm.sees() and f"Then: {DAGNA} v {TAM}. 2 more are ready." in gm.sees()

    gm.press("Enter")
    one_blow_decides(gm, CORVIN)
    first_duel = gm.duel.id
    gm.press("B")
    type_result(gm, "4")
    assert bracket(gm).matches["W1-6"].absent == (NAMES.index(TAM),)
    gm.press("Enter")
    for winner in (MIRELLE, CORVIN, JON):
        one_blow_decides(gm, winner)
        gm.press("N")

    # With the third quarter-final on the table, Wren points out that Corvin's first blow was a 3.
    gm.press("Ctrl+6", "Left", "Home", "Enter")
    assert gm.duel.id == first_duel
    gm.press("F2")
    gm.fill(f"{CORVIN}'s dice", "3 2 2 2")
    warning = f"1 later result in Midwinter cup will be set aside:\n• Quarter-final 1: {CORVIN} beat {BRANNOC}."
    assert warning in gm.sees() and not bracket(gm).set_aside
    gm.fill("Reason", "It was a 3")
    gm.press("Enter")
    gm.restart()
    read_through(gm)
    give_up(gm, 0)
    gm.press("B")
    assert "1 result is set aside" in gm.sees()

    fought = []
    gm.press("F12")
    for winner in (YSOLDE, WREN, SALLY, WREN, YSOLDE, WREN):
        fought.append(gm.duel.game.names)
        one_blow_decides(gm, winner)
        gm.press("N")
    assert fought[:2] == [(YSOLDE, DAGNA), (BRANNOC, WREN)]
    assert "Midwinter cup is over" in gm.sees()
    gm.press("B")
    assert f"{WREN} wins" in gm.sees()
    assert places(gm) == [{WREN}, {YSOLDE}, {SALLY, JON}, {BRANNOC, PIP, MIRELLE, DAGNA}, {CORVIN, TAM, KESTREL}]
    assert gm.session.ledger().account(gm.store.roster.characters[WREN]).exp == 4 * 50
    gm.click("Export…")
    gm.choose_file(gm.folder.parent / "cup.json")
    results = json.loads((gm.folder.parent / "cup.json").read_text())["results"]
    assert len(results) == 11 and all("winner" in each or "absent" in each for each in results)


@pytest.mark.parametrize("game", GAMES)
def test_the_next_matchs_first_roll_is_two_keys_from_a_result(gm, game):
    open_page(gm, tournament(4), Setup(game, (), "Mira", "The yard"))
    gm.press("Enter")
    assert "Midwinter cup · Semi-final 1" in gm.sees()
    give_up(gm, 1)
    assert f"{YSOLDE} v {SALLY}" in gm.sees()
    gm.press("N", "Space")
    assert (gm.duel.game.names, gm.duel.setup.game, gm.duel.setup.room) == ((YSOLDE, SALLY), game, "The yard")
    assert isinstance(gm.duel.log[0], Roll)


def semi_finals_fought_and_final_typed(gm):
    open_page(gm, tournament(4))
    gm.press("Enter")
    give_up(gm, 1)
    gm.press("N")
    give_up(gm, 1)
    gm.press("B")
    type_result(gm, "1")
    gm.press("Left", "Home", "Enter")
    return f"will be set aside:\n• Final: {BRANNOC} beat {YSOLDE}."


def test_undoing_the_end_of_a_duel_asks_first_and_redo_brings_the_later_results_back(gm):
    warning = semi_finals_fought_and_final_typed(gm)
    gm.press("Ctrl+Z")
    assert warning in gm.sees()
    gm.press("Escape")
    assert bracket(gm).champion == 0
    gm.press("Ctrl+Z", "Enter")
    assert (bracket(gm).set_aside, bracket(gm).ready[0].open_duel) == ((2,), gm.duel.id)
    gm.press("Ctrl+Y")
    assert (bracket(gm).set_aside, bracket(gm).champion) == ((), 0)


def test_a_void_duel_is_fought_again_and_the_same_winner_keeps_the_later_results(gm):
    warning = semi_finals_fought_and_final_typed(gm)
    gm.press("F4")
    assert warning in gm.sees()
    gm.type("Wrong sheet")
    gm.press("Enter")
    read_through(gm)
    assert bracket(gm).places is None
    gm.press("N")
    give_up(gm, 1)
    assert (bracket(gm).set_aside, bracket(gm).champion) == ((), 0)


def test_deleting_a_duel_says_what_it_sets_aside_and_getting_it_back_mends_the_bracket(gm):
    warning = semi_finals_fought_and_final_typed(gm)
    gm.press("Ctrl+F")
    gm.type("Brannoc")
    gm.qtbot.waitUntil(lambda: len(gm.find("Duels").rows) == 1)
    gm.click("Delete…")
    assert warning in gm.sees()
    gm.press("Enter")
    assert [match.id for match in bracket(gm).ready] == ["W1-1"]
    gm.store.duels.restore(gm.store.duels.deleted()[0].id)
    assert bracket(gm).champion == 0


def test_a_copy_of_a_duel_that_was_voided_elsewhere_is_not_taken_unasked(gm, tmp_path):
    warning = semi_finals_fought_and_final_typed(gm)
    (tmp_path / "void.json").write_bytes(encode_duel(gm.duel.enter(Call("void", "Wrong sheet"), NOW)))
    gm.press("Ctrl+O")
    gm.choose_file(tmp_path / "void.json")
    assert warning in gm.sees()
    gm.click("Keep my copy")
    assert bracket(gm).champion == 0


def test_another_gms_duel_file_is_offered_to_its_match(gm, tmp_path):
    open_page(gm, tournament(4))
    theirs = duel_of(Concede(1, "yield"), fighters=[fighter("sally"), fighter(YSOLDE)], id="theirs")
    (tmp_path / "theirs.json").write_bytes(encode_duel(theirs))
    gm.press("Ctrl+O")
    gm.choose_file(tmp_path / "theirs.json")
    assert gm.find("Count it as").currentText() == "Midwinter cup: Semi-final 2"
    gm.click("Add to the records")
    assert bracket(gm).matches["W1-2"].winner == NAMES.index(SALLY)


def test_a_duel_that_was_set_up_by_hand_can_be_counted_for_its_match(gm):
    open_page(gm, tournament(2))
    started = bracket(gm).tournament.started.isoformat()
    gm.store.duels.save(duel_of(Concede(1, "yield"), fighters=[fighter(YSOLDE), fighter(BRANNOC)], started=started))
    type_result(gm, "6")
    assert bracket(gm).champion == 1


def test_a_best_of_three_goes_on_with_the_same_pair(gm):
    open_page(gm, tournament(4, best_of=3))
    gm.press("Enter")
    for loser, score in ((0, "0–1"), (1, "1–1")):
        give_up(gm, loser)
        assert f"{BRANNOC} v {JON} ({score} so far)" in gm.sees()
        gm.press("N")
    give_up(gm, 0)
    gm.press("B", "Up")
    assert f"{JON} beat {BRANNOC} 2–1." in gm.sees()
    gm.press("Enter")
    gm.click("Open the duel of result 2")
    gm.settle()
    assert gm.duel.id == bracket(gm).tournament.results[1].duel


@pytest.mark.parametrize("counts_daily", [False, True])
def test_the_daily_limit_holds_up_a_tournament_only_if_the_gm_says_so(gm, counts_daily):
    entrants = (Entrant("Jon", "Alex"), Entrant("Sally", "Sam"))
    open_page(gm, replace(tournament(2, best_of=3, counts_daily=counts_daily), entrants=entrants))
    gm.press("Enter")
    for loser in (0, 1):
        give_up(gm, loser)
        gm.press("N")
    if counts_daily:
        assert "Alex has had 2 duels today with this GM" in gm.sees()
        gm.type("The decider")
        gm.press("Enter")
    assert (gm.duel.log, gm.duel.setup.limit_override) == ((), "The decider" * counts_daily)


def test_a_duel_that_was_put_aside_is_resumed_from_its_match(gm):
    open_page(gm, tournament(4))
    gm.press("Enter", "Space")
    begun = gm.duel
    gm.press("Ctrl+N")
    gm.restart()
    gm.press("Ctrl+6")
    assert picked(gm).open_duel == begun.id
    gm.click("Resume the duel")
    assert (gm.duel.id, gm.duel.log) == (begun.id, begun.log)
