"""All that the monkey knows of the engine: what it starts from, and what must hold of the data folder."""

import shutil
from dataclasses import replace

from msgspec.structs import replace as replace_fields

from engine.club.house_rules import HouseRules
from engine.club.payments import all_rewards
from engine.duel.amendments import Amendment
from engine.duel.corrections import correct_entry
from engine.formats.duel_file import encode_duel
from engine.formats.house_rules import house_rules_toml
from engine.formats.roster.export import roster_json
from engine.formats.rule_set_file import bundled_rule_sets
from engine.games import GAMES
from engine.games.vega.sheet import Attack, Spell
from engine.report.pdf.record import record_pdf
from engine.rules.entries import Choose, Note, Roll
from engine.rules.prompts import RollPrompt
from engine.rules.rule_set import CUSTOM
from engine.rules.tables import Tables
from engine.storage.data_store import DataStore
from engine.storage.layout import file_stem
from tests import quests
from tests.characters import SAMPLE_CHARACTERS, edited, vega_character
from tests.duels import JON_FIRST, NOW, SAMPLES, duel_of, fighter, random_duel, roll, sample_duel, swings
from tests.gui.monkey import tournaments
from tests.pictures import bust, encoded, portrayed, red_over_blue

PARTY = "party"  # stands for a quest of more than two, as if it were a game
GAME_KEYS = (*GAMES, CUSTOM, PARTY)
_CAST = (
    vega_character("Ash", "ash", hp=30, attacks=(Attack("Axe", 20),), sample=True),
    vega_character(
        "Bryn",
        "bryn",
        hp=25,
        mp=30,
        attacks=(Attack("Knife", 12), Attack("Fire", 30, "spell", cost=8)),
        spells=(Spell("Cure", "heal", 10), Spell("Shell", "ward", 3), Spell("Blink", "escape")),
        sample=True,
    ),
)
_AMBUSH = quests.against(
    map(quests.character, _CAST), [quests.monsters(quests.GOBLIN, 2), quests.monsters(quests.WOLF)], name="Ambush"
)
_OTHER_ROSTERS = (
    "Имя;Игрок;Жизнь\nВасилиса Премудрая;Ольга;90\nДобрыня Никитич;Сергей;140\n".encode("cp1251"),
    b"Timestamp,Name,Character Name,Health,Mana\n3/1/2026,Sam,Sally,100,N/A\n",
    b"name,hp,xp,gold\nBryn,25,900,900\nAsh,30,5,-\n",  # Bryn has rewards, so the preview asks about them
)


def furnish(folder):
    """A club with some history: a death, a deleted character, a backup, and entries that can be brought back."""
    with DataStore.open(folder) as store:
        store.roster.save(*_CAST, *SAMPLE_CHARACTERS)
        lost = replace_fields(_CAST[0], portrait=f"{'0' * 32}.jpg", notes="<b>His picture has not been synced")
        store.roster.save(
            lost, portrayed(store, _CAST[1], bust(1, 64)), portrayed(store, SAMPLE_CHARACTERS[1], bust(2, 64))
        )
        store.roster.monsters.save(*quests.MONSTERS)
        store.roster.monsters.save(portrayed(store, quests.GOBLIN, bust(4, 64)))
        store.roster.monsters.delete(quests.WOLF.id)
        store.roster.line_ups.save(_AMBUSH)
        store.duels.save(
            quests.played_on(
                quests.fight(
                    [quests.character(quests.SALLY), quests.character(quests.JON)],
                    [quests.monsters(quests.GOBLIN, 2)],
                    deadly=True,
                )
            )
        )
        store.roster.delete(SAMPLE_CHARACTERS[0].id)
        killing = JON_FIRST, swings(0), Choose(1, "wait"), roll([20] * 4), Choose(1, "stay_dead")
        store.duels.save(duel_of(*killing, fighters=[fighter("Bryn"), fighter("Ash", hp=5)]))
        store.settings.change(nicks={"axe": "Jon", "<b>thorn": "Sally"})
        store.settings.change(current_duel=store.duels.save(_with_entries_to_bring_back()).id)
        store.payments.mark_paid(_rewards(store), NOW)
        own = replace_fields(bundled_rule_sets()[1], name="<b>Ninefold", hp=2)
        store.rule_sets.save_all([own], deleted=(own,) * 3)
        tournaments.furnish(store)
        store.backups.make_if_due(NOW)


def _rewards(store):
    return all_rewards(store.roster.ledger(), store.payments.by_source(), store.duels.records())


def _with_entries_to_bring_back():
    corrected = correct_entry(sample_duel(), 2, Choose(1, "defend")).applied("She dodged", NOW)
    return corrected.enter(roll([12, 14, 5, 17], [20] * 4), NOW)


def good_file(suffix, store, source, turn):
    """The content of a file that the app can read. `turn` counts the earlier files of its kind."""
    if suffix == ".toml":
        return house_rules_toml(HouseRules(tables=Tables(experience_step=source.randint(1, 9) * 999)))  # no default
    if suffix == ".csv":
        return source.choice([(SAMPLES / "roster.csv").read_bytes(), *_OTHER_ROSTERS])
    if suffix in (".xlsx", ".xls", ".ods"):
        return (SAMPLES / f"club{suffix}").read_bytes()
    if kind := {".png": "PNG", ".jpg": "JPEG", ".webp": "WEBP"}.get(suffix):
        return encoded(red_over_blue((source.randint(1, 700), source.randint(1, 700))), kind)
    if suffix == ".json":
        return roster_json(edited(each, hp=source.randint(1, 40)) for each in _CAST)
    duel = _a_duel(store, source, turn)
    return record_pdf(duel, "A4").content if suffix == ".pdf" else encode_duel(duel)


def _a_duel(store, source, turn):
    """By turns: a differing copy of a stored duel, a new one, an unfinished one, and a true copy."""
    stored = sorted(record.id for record in store.duels.records())
    if stored and turn % 2 == 0:
        duel = store.duels.load(source.choice(stored))
        return duel if turn % 6 == 4 else _another_copy(duel, source)
    duel = random_duel(source.choice(GAME_KEYS), source.random())
    if turn % 4 == 3:
        duel = source.choice([duel.cut_to(len(duel.log) // 2).declaring(), _with_entries_to_bring_back()])
    return replace(duel, id=f"sent-{source.getrandbits(32)}")


def _another_copy(duel, source):
    """One that has been played further, or one that conflicts."""
    if source.random() < 0.3:
        return duel.enter(Note("Another copy", None), NOW)
    return replace(duel, amendments=(*duel.amendments, Amendment("correction", text="Made elsewhere")))


def leave_second_copy(store, source):
    """As a sync program would."""
    folder, mark = store.folder.path / "books", source.getrandbits(32)
    stored = sorted(record.id for record in store.duels.records())
    kind = source.choice(["duel"] * 2 * bool(stored) + ["roster", "house-rules", "torn"])
    if kind == "duel":
        content = encode_duel(_another_copy(store.duels.load(source.choice(stored)), source))
        (folder / "duels" / f"copy-{mark}.json").write_bytes(content)
    elif kind == "torn":
        (folder / "duels" / f"torn-{mark}.json").write_bytes(b"{")
    else:
        with DataStore.open(store.folder.path.with_name("laptop")) as laptop:
            laptop.roster.save(*(edited(each, hp=source.randint(1, 40)) for each in _CAST))
            laptop.roster.monsters.save(edited(quests.GOBLIN, hp=source.randint(1, 40)))
            laptop.house_rules.save(HouseRules(tables=Tables(experience_step=source.randint(1, 9) * 999)))  # no default
        shutil.copy(laptop.folder.path / "books" / f"{kind}.json", folder / f"{kind} ({mark}).json")


def replace_file_of(store, duel, source):
    path = store.folder.path / "books" / "duels" / f"{file_stem(duel.id)}.duel.json"
    path.write_bytes(encode_duel(_another_copy(duel, source)))


def back_up(store, path):
    store.backups.save_to(path)


def title_of(game):
    return "Guild duel" if game == CUSTOM else GAMES[game].metadata.title


def dice_owed(duel):
    """How many dice are owed by whoever is asked first."""
    prompt = duel.prompt
    return max(1, prompt.counts[prompt.leader] or max(prompt.counts)) if isinstance(prompt, RollPrompt) else 0


def can_be_joined(duel):
    return not duel.game.join_bar(duel.state)


def standing(duel):
    """Its id, its game, and whether the game's own rules have ended it."""
    return (
        duel.id,
        PARTY if duel.game.is_party else duel.setup.game,
        bool(duel.result and isinstance(duel.log[-1], Roll | Choose)),
    )


def check(folder, running, on_table):
    """Against the folder opened afresh, so that nothing rests on what the running app has in memory."""
    fresh = DataStore.open(folder, write=False)
    assert not fresh.duels.unreadable, fresh.duels.unreadable
    assert fresh.roster.characters == running.roster.characters, "the roster on disk is not the one in use"
    assert fresh.roster.monsters.characters == running.roster.monsters.characters, "the monsters on disk differ"
    for each in fresh.roster.current.everyone:
        assert not each.portrait.strip("0.jpg") or fresh.portraits.of(each).picture(), f"{each.name}'s picture is lost"
    assert fresh.roster.line_ups.saved == running.roster.line_ups.saved, "the line-ups on disk differ"
    assert fresh.rule_sets.own == running.rule_sets.own, "the rule sets on disk are not those in use"
    on_disk, listed = ({record.id for record in store.duels.records()} for store in (fresh, running))
    assert on_disk == listed, f"not listed: {on_disk - listed}; not on disk: {listed - on_disk}"
    tournaments.check(fresh, running)
    if on_table:
        assert fresh.duels.load(on_table.id).log == on_table.log, "the duel on the table is not the one on disk"
    assert fresh.payments.by_source() == running.payments.by_source(), "the paid marks on disk are not those in use"
    earned = {each: [] for each in fresh.roster.characters}
    for record in fresh.duels.records():
        duel = fresh.duels.load(record.id)
        assert duel.cut_to(0).played(duel.log).state == duel.state
        assert duel.replayed_result == duel.result == record.result, f"{duel.id} does not replay to its result"
        if duel.result and duel.result.ending != "void":
            for character_id, pay in zip(fresh.roster.characters_in(duel), duel.result.rewards, strict=True):
                earned.get(character_id, []).append(pay)
    for character_id, prizes in fresh.roster.ledger().prizes.items():
        earned.get(character_id, []).extend(prize.pay for prize in prizes)
    for character in fresh.roster.characters.values():
        entered = [(entry.exp, entry.money) for entry in character.entries]
        expected = _total([(character.exp, character.money), *entered, *earned[character.id]])
        for store in (running, fresh):
            account = store.roster.ledger().account(character)
            lines = _total((line.exp, line.money) for line in account.lines)
            assert (account.exp, account.money) == lines == expected, f"the balance of {character.name} is wrong"


def _total(amounts):
    return tuple(map(sum, zip(*amounts, strict=True)))
