"""A tournament that two GMs run between them, each with a roster of their own."""

from datetime import timedelta
from functools import partial

import pytest
from msgspec.structs import replace

from engine.club.standings import standings
from engine.club.tournaments.models import Entrant
from engine.formats.duel_file import encode_duel
from engine.games.vega.sheet import Attack
from gui.session import now
from tests.characters import vega_character
from tests.duels import fighter
from tests.gui.tournament_steps import bracket, open_page, type_result
from tests.stores import JON, SALLY, bout
from tests.tournaments import tournament

THEIRS = replace(tournament(2), entrants=(Entrant("Sally", "Sam", "their sally"), Entrant("Jon", "Alex", "their jon")))


def open_duel_file(gm, path, duel):
    path.write_bytes(encode_duel(duel))
    gm.press("Ctrl+O")
    gm.choose_file(path)


def test_another_gms_entrants_fight_with_their_sheets_on_this_roster(gm):
    armed = partial(vega_character, hp=70, attacks=(Attack("Axe", 20),))
    gm.store.roster.save(armed("Jon", "jon", "Alex"), armed("Sally", "sally", "Sam"))
    open_page(gm, THEIRS)
    gm.press("Enter")
    assert [(fighter.id, fighter.hp) for fighter in gm.duel.setup.fighters] == [("sally", 70), ("jon", 70)]
    assert bracket(gm).tournament.entrants == THEIRS.entrants


def test_a_duel_is_offered_to_its_match_in_another_gms_tournament(gm, tmp_path):
    gm.store.roster.save(JON, SALLY)
    open_page(gm, THEIRS)
    open_duel_file(gm, tmp_path / "theirs.json", bout("theirs"))
    assert gm.find("Count it as").currentText() == "Midwinter cup: Final"
    gm.click("Add to the records")
    assert bracket(gm).champion == 1


@pytest.mark.parametrize("from_a_file", [True, False])
def test_a_duel_between_typed_names_is_the_entrants_own_once_it_counts_for_their_match(gm, tmp_path, from_a_file):
    gm.store.roster.save(JON, SALLY)
    gm.store.duels.import_duel(bout("last spring"))
    open_page(gm, THEIRS)
    duel = bout("theirs", fighters=[fighter("Jon"), fighter("Sally")], started=now().isoformat())
    if from_a_file:
        open_duel_file(gm, tmp_path / "theirs.json", duel)
        gm.click("Add to the records")
    else:
        gm.store.duels.import_duel(duel)
        gm.press("R", "6")
    gm.settle()
    assert bracket(gm).champion == 1
    gm.restart()
    assert gm.store.roster.characters_in(gm.store.duels.readable("theirs")) == ("jon", "sally")
    assert [(row.name, row.wins) for row in standings(gm.session.ledger())] == [("Jon", 2), ("Sally", 0)]


@pytest.mark.parametrize("best_of", [1, 3])
def test_a_duel_takes_the_place_of_the_result_that_was_typed_for_it(gm, tmp_path, best_of):
    open_page(gm, replace(THEIRS, best_of=best_of))
    type_result(gm, "2")
    open_duel_file(gm, tmp_path / "theirs.json", bout("theirs", started=bracket(gm).tournament.started.isoformat()))
    assert gm.find("Count it as").currentText() == "Midwinter cup: Final, in place of the result entered by hand"
    gm.click("Add to the records")
    assert [(each.duel, each.winner) for each in bracket(gm).tournament.results] == [("theirs", 1)]


@pytest.mark.parametrize(("key", "days_later"), [("1", 0), ("5", 0), ("2", 2), ("2", -2)])
def test_a_duel_with_another_end_or_of_another_night_is_not_offered_for_a_typed_result(gm, tmp_path, key, days_later):
    open_page(gm, THEIRS)
    type_result(gm, key)
    started = bracket(gm).tournament.started + timedelta(days_later)
    open_duel_file(gm, tmp_path / "theirs.json", bout("theirs", started=started.isoformat()))
    assert "Count it as" not in gm.sees()
    gm.click("Add to the records")
    assert gm.store.duels.has("theirs") and not bracket(gm).tournament.duel_ids
