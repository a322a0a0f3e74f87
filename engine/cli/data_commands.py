"""The commands that use the data folder. Those that only read take no lock, and so work beside the window."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.cli.terminal import DONE, complain, concerning, progress_line, say, say_json, say_table
from engine.words import counted, figure, listed

if TYPE_CHECKING:
    from engine.club.ledger import Account, Ledger
    from engine.club.summary import Summary
    from engine.formats.roster.columns import Column
    from engine.storage.data_store import DataStore

_RECORD_KEYS = ("id", "revision", "game", "stakes", "gm", "room", "started", "names", "players", "round", "result")


def records(*, as_json: bool) -> int:
    from msgspec import json

    with _store(write=False) as store:
        duels = stored_records(store)
    if as_json:
        rows = [{key: getattr(duel, key) for key in (*_RECORD_KEYS, "disputed")} for duel in duels]
        say_json(json.decode(json.encode(rows)))
    elif duels:
        say_table([("Date", "Fighters", "Game", "GM", "Result", "Id"), *map(_record_row, duels)])
    else:
        say("There are no duels in the records.")
    return DONE


def list_roster(*, as_json: bool) -> int:
    with _store(write=False) as store:
        accounts = _accounts(store)
    if as_json:
        say_json([_character_keys(account) for account in accounts])
    elif accounts:
        from engine.formats.roster.columns import roster_columns

        stats = [column for column in roster_columns().values() if column.required]
        rows = (_character_row(account, stats) for account in accounts)
        say_table([("Name", "Player", "Level", *(each.label for each in stats), "Exp", "Money", "Notes"), *rows])
    else:
        say("There are no characters on the roster.")
    return DONE


def export_roster(path: Path, *, monsters: bool, notes: bool) -> int:
    from engine.formats.roster.export import monsters_csv, roster_csv, roster_json
    from engine.storage.atomic import write_atomically

    with _store(write=False) as store:
        accounts = [] if monsters else _accounts(store)
        characters = list((store.roster.monsters if monsters else store.roster).characters.values())
    totals = {account.character.id: (account.exp, account.money) for account in accounts}
    if path.suffix.lower() == ".json":
        content = roster_json(characters, store.portraits.pictures_of(characters), notes=notes)
    else:
        content = monsters_csv(characters, notes=notes) if monsters else roster_csv(characters, totals, notes=notes)
    with concerning(path):
        write_atomically(path, content)
    say(f"{counted(len(characters), 'monster' if monsters else 'character')} saved in {path}.")
    return DONE


def _store(*, write: bool) -> "DataStore":
    from engine.storage.data_store import DataStore

    return DataStore.open(write=write)


def stored_records(store: "DataStore") -> list["Summary"]:
    with progress_line("Reading duels") as progress:
        duels = store.duels.records(progress)
    for path, cause in store.duels.unreadable:
        complain(f"{path}: warning: left out: {cause}")
    for path in store.conflict_copies.paths():
        complain(
            f"{path}: warning: left out: it is a conflicting copy left by a sync program; open the Duel Sheet window "
            "to resolve it"
        )
    return duels


def stored_ledger(store: "DataStore") -> "Ledger":
    ledger = store.roster.ledger()
    if ledger.trouble:
        complain(f"warning: {ledger.trouble}")
    return ledger


def _accounts(store: "DataStore") -> list["Account"]:
    stored_records(store)
    ledger = stored_ledger(store)
    return [ledger.account(character) for character in store.roster.characters.values()]


def _record_row(duel: "Summary") -> tuple[str, ...]:
    outcome = f"{duel.headline} ({duel.result.ending})" if duel.result else f"Unfinished, in round {duel.round}"
    outcome += "; the replay gives a different result" if duel.disputed else ""
    return str(duel.day or ""), duel.title, ", ".join(duel.tags[:2]), duel.gm, outcome, duel.id


def _character_row(account: "Account", stats: list["Column"]) -> tuple[str, ...]:
    from engine.club.character import stats_of

    character = account.character
    notes = (
        "dead" if account.deaths_unresolved else "",
        account.level_due and f"has enough Exp for level {account.level_due}",
    )
    shown = (getattr(stats_of(character, each.game), each.field.key) for each in stats if each.field)
    figures = (character.level, *shown, account.exp, account.money)
    cells = ("" if number is None else figure(number) for number in figures)
    return character.name, character.player, *cells, listed(filter(None, notes))


def _character_keys(account: "Account") -> dict[str, Any]:
    from engine.club.character import character_sheets, main_game, stats_of

    character = account.character
    stats = {
        game: sheet.listing(character.level, stats_of(character, game), account.tables)
        for game, sheet in character_sheets().items()
    }
    return {
        **{key: getattr(character, key) for key in ("id", "name", "player", "level")},
        **stats.pop(main_game()),
        **({"stats": stats} if stats else {}),
        "exp": account.exp,
        "money": account.money,
        "dead": bool(account.deaths_unresolved),
        "level_due": account.level_due,
    }
