"""A data folder as format version 1 wrote it. Every later release must open it, so never regenerate it."""

from pathlib import Path

import pytest

from engine.duel.corrections import undo_last
from engine.formats.duel_file import decode_duel
from engine.storage.data_store import DataStore
from tests.characters import vega
from tests.duels import NOW, sample_duel
from tests.stores import saved_data, totals

SAVED = Path(__file__).parents[2] / "data" / "v1"


@pytest.mark.parametrize("way", ["folder", "backup"])
def test_a_version_1_folder_and_its_backup_open_whole(tmp_path, way):
    with saved_data(SAVED, way, tmp_path / "data") as store:
        assert (store.settings.current.gm, store.settings.current.nicks) == ("Mira", {"lx": "Alex"})
        assert store.house_rules.current.rulings_for("vega")["tie"] == "attacker"
        assert store.house_rules.current.rewards_for("vega", "lethal")["win"] == (120, 80)
        assert store.house_rules.current.tables.bonus("luck", 30) == 2

        jon, sally = store.roster.characters.values()
        assert (jon.name, vega(sally).outright) == ("Jonathan", {"run": 3})
        assert [spell.name for spell in vega(sally).spells] == ["Cure", "Protect"]
        assert [character.name for character, _ in store.roster.deleted()] == ["Łucja"]
        assert (totals(store, jon), totals(store, sally)) == ((185, 195), (6400, 950))
        assert store.roster.ledger().account(sally).deaths_unresolved == ()

        records = store.duels.records()
        assert sorted(duel.game for duel in records) == ["bolsar", "free_fight", *["vega"] * 4]
        assert ([duel.id for duel in records if duel.disputed], store.duels.unreadable) == ([], [])
        assert [amendment.reason for amendment in store.duels.load("corrected").amendments] == ["Wrong side"]
        on_the_table = store.duels.load(store.settings.current.current_duel)
        assert (on_the_table.draft.note, on_the_table.undone[-1].action) == ("half typed", "defend")
        assert [duel.id for duel in store.duels.deleted()] == ["deleted"]


def test_a_version_1_duel_saved_just_after_a_correction_can_still_take_it_back():
    duel = decode_duel((SAVED / "just-corrected.duel.json").read_bytes())
    assert (duel.setup.fighters[1].hp, len(duel.set_aside), duel.draft.emote) == (30, 10, "half an emote")
    assert undo_last(duel, NOW).log == sample_duel().log


def test_a_version_2_backup_brings_back_its_other_files_too(tmp_path):
    with DataStore.open(tmp_path) as store:
        store.backups.restore(*(SAVED.with_name("backup-v2") / "backups").glob("*.zip"))
        assert (len(store.duels.records()), len(store.roster.characters), store.duels.unreadable) == (6, 2, [])
        assert [path.name for path in store.conflict_copies.paths()] == ["roster (1).json"]
