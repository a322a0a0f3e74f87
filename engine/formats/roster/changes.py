"""What an import would change in a character, in a GM's words."""

from collections.abc import Iterator

from msgspec import Struct

from engine.club.character import Character
from engine.formats.roster.columns import items_of
from engine.games.vega.cards import item_detail
from engine.games.vega.sheet import BONUS_NAMES
from engine.words import figure, one_line, quoted, signed

_LABELS = {
    "name": "Name",
    "player": "Player",
    "level": "Level",
    "dexterity": "Dexterity",
    "intelligence": "Intelligence",
    "luck": "Luck",
    "hp": "HP",
    "mp": "MP",
    "armor": "Armor",
    "exp": "Starting Exp",
    "money": "Starting money",
}


class Change(Struct, frozen=True):
    before: Character
    after: Character

    @property
    def differences(self) -> tuple[str, ...]:
        old, new = _facts(self.before), _facts(self.after)
        changed = (label for label in old | new if old.get(label) != new.get(label))
        lines = [*(f"{label}: {old.get(label, 'none')} → {new.get(label, 'none')}" for label in changed)]
        lines += self._ledger_lines()
        if _order(self.before) != _order(self.after) and sorted(_order(self.before)) == sorted(_order(self.after)):
            lines.append("Attacks or spells in another order")
        return tuple(map(one_line, lines or ["Details that change no figure"]))

    def _ledger_lines(self) -> Iterator[str]:
        present = {entry.id: entry for entry in self.before.entries}
        for entry in self.after.entries:
            if entry != present.get(entry.id):
                what = "Ledger entry changed to" if entry.id in present else "New ledger entry"
                yield f"{what} {quoted(entry.reason)}: {signed(entry.exp)} Exp, {signed(entry.money)} money"


def _order(character: Character) -> list[str]:
    return [item.name for item in items_of(character)]


def _facts(character: Character) -> dict[str, str]:
    values = {label: getattr(character, field) for field, label in _LABELS.items()}
    facts = {label: v if isinstance(v, str) else figure(v) for label, v in values.items() if v not in (None, "")}
    for item in items_of(character):
        facts[quoted(item.name)] = item_detail(item)
    for bonus in BONUS_NAMES:
        for wording, amounts in (("Added to {}", character.added), ("Bonus to {} from the sheet", character.outright)):
            if bonus in amounts:
                facts[wording.format(bonus)] = signed(amounts[bonus])
    return facts | {"Sample character": "yes" if character.sample else "no"}
