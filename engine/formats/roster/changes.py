"""What an import would change in a character, in a GM's words."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from engine.club.character import Character, character_sheets, stat_label, stats_of
from engine.formats.roster.set_stats import set_facts
from engine.presentation.differences import differing
from engine.rules.character_sheet import CharacterSheet, field_texts
from engine.words import figure, one_line, quoted, signed


class Change(Struct, frozen=True):
    before: Character
    after: Character

    @property
    def differences(self) -> tuple[str, ...]:
        lines = [each.line() for each in differing(_facts(self.before), _facts(self.after))]
        lines += self._ledger_lines()
        if self.before.portrait != self.after.portrait:
            lines.append("Another portrait" if self.before.portrait else "A portrait is added")
        if self.before.notes != self.after.notes:
            lines.append(
                f"Notes: {quoted(self.before.notes) if self.before.notes else 'none'} → {quoted(self.after.notes)}"
            )
        if _order(self.before) != _order(self.after) and sorted(_order(self.before)) == sorted(_order(self.after)):
            lines.append("Attacks or spells in another order")
        return tuple(map(one_line, lines or ["Details that do not affect the stats"]))

    def _ledger_lines(self) -> Iterator[str]:
        present = {entry.id: entry for entry in self.before.entries}
        for entry in self.after.entries:
            if entry != present.get(entry.id):
                what = "Ledger entry changed to" if entry.id in present else "New ledger entry"
                yield f"{what} {quoted(entry.reason)}: {signed(entry.exp)} Exp, {signed(entry.money)} money"


def _order(character: Character) -> list[str]:
    return [row.name for game, sheet in character_sheets().items() for row in sheet.rows(stats_of(character, game))]


def _facts(character: Character) -> dict[str, str]:
    figures: dict[str, str] = {}
    details: dict[str, str] = {}
    for game, sheet in character_sheets().items():
        stats = stats_of(character, game)
        figures |= {stat_label(game, label): text for label, text in field_texts(sheet.fields, stats).items()}
        details |= {stat_label(game, label): text for label, text in _details(sheet, stats)}
    facts = {"Name": character.name, "Player": character.player, "Level": figure(character.level), **figures}
    facts |= {"Starting Exp": figure(character.exp), "Starting money": figure(character.money), **details}
    facts |= set_facts(character)
    facts["Sample character"] = "yes" if character.sample else "no"
    return {label: text for label, text in facts.items() if text}


def _details(sheet: CharacterSheet[Any], stats: Any) -> Iterator[tuple[str, str]]:
    for row in sheet.rows(stats):
        yield quoted(row.name), sheet.row_detail(row) or "on the sheet"
    if bonuses := sheet.bonuses:
        wordings = {bonuses.added_key: "Added to {}", bonuses.outright_key: "Bonus to {} from the sheet"}
        for bonus in bonuses.names:
            for key, wording in wordings.items():
                if bonus in (amounts := getattr(stats, key)):
                    yield wording.format(bonus), signed(amounts[bonus])
