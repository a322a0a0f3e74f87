"""Each character's Exp and money, worked out from the stored duels and tournaments, so nothing counts twice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from msgspec import Struct

from engine.club.character import Character
from engine.club.guests import Guests
from engine.club.matching import Matcher
from engine.club.prize import Prize
from engine.club.summary import Summary, time_order
from engine.rules.outcome import Result
from engine.rules.tables import Tables


class Part(Struct, frozen=True, gc=False):
    """One fighter's side of a duel that counts: finished, and not void."""

    duel: Summary
    result: Result
    who: int

    @property
    def pay(self) -> tuple[int, int]:
        return self.result.rewards[self.who]

    @property
    def won(self) -> bool:
        return self.who in self.result.winners

    @property
    def stayed_dead(self) -> bool:
        return self.duel.stayed_dead[self.who]


class LedgerLine(Struct, frozen=True):
    at: datetime | None
    text: str
    exp: int
    money: int
    duel_id: str = ""
    entry_id: str = ""
    tournament_id: str = ""


@dataclass(frozen=True)
class Account:
    character: Character
    parts: list[Part]
    tables: Tables
    prizes: Sequence[Prize] = ()

    @cached_property
    def exp(self) -> int:
        entered = sum(entry.exp for entry in self.character.entries)
        return self.character.exp + entered + sum(each.pay[0] for won in (self.parts, self.prizes) for each in won)

    @cached_property
    def money(self) -> int:
        entered = sum(entry.money for entry in self.character.entries)
        return self.character.money + entered + sum(each.pay[1] for won in (self.parts, self.prizes) for each in won)

    @cached_property
    def lines(self) -> tuple[LedgerLine, ...]:
        """The starting figures, then oldest first each entry of the GM's, prize, and duel that paid or killed."""
        character = self.character
        later = [
            *(_line_for(part) for part in self.parts if any(part.pay) or part.stayed_dead),
            *(LedgerLine(each.at, each.text, *each.pay, tournament_id=each.tournament) for each in self.prizes),
            *(
                LedgerLine(entry.at, entry.reason, entry.exp, entry.money, entry_id=entry.id)
                for entry in character.entries
            ),
        ]
        later.sort(key=lambda line: (time_order(line.at), line.tournament_id, line.duel_id))
        return (LedgerLine(None, "Starting amounts", character.exp, character.money), *later)

    @cached_property
    def deaths_unresolved(self) -> tuple[str, ...]:
        undone = {duel_id for entry in self.character.entries for duel_id in entry.resurrects}
        deaths = sorted((part.duel.order, part.duel.id) for part in self.parts if part.stayed_dead)
        return tuple(duel_id for _, duel_id in deaths if duel_id not in undone)

    @property
    def level_due(self) -> int | None:
        earned = self.tables.level_for(self.exp)
        return earned if earned > self.character.level else None


class Ledger:
    def __init__(self, duels: Iterable[Summary], matcher: Matcher, tables: Tables) -> None:
        self.matcher = matcher
        self.tables = tables
        self.parts: dict[str, list[Part]] = {}  # by character id; under "" are the fighters who are not on the roster
        self.prizes: dict[str, list[Prize]] = {}  # likewise
        self.trouble = ""  # why the prizes are left out, if they are
        self._guests: Guests | None = None
        for duel in duels:
            for character, part in self._parts_in(duel):
                self.parts.setdefault(character, []).append(part)

    @property
    def roster(self) -> Mapping[str, Character]:
        return self.matcher.roster

    @property
    def guests(self) -> Guests:
        if self._guests is None:
            parts = ((part.duel, part.who) for part in self.parts.get("", ()))
            in_duels = [(duel.id, duel.names[who], duel.players[who]) for duel, who in parts]
            prizes = ((prize.tournament, prize.name, prize.player) for prize in self.prizes.get("", ()))
            self._guests = Guests([*in_duels, *prizes])
        return self._guests

    def account(self, character: Character) -> Account:
        return Account(character, self.parts.get(character.id, []), self.tables, self.prizes.get(character.id, ()))

    def with_prizes(self, prizes: Iterable[Prize], trouble: str = "") -> "Ledger":
        changed = copy(self)
        changed.prizes, changed.trouble, changed._guests = {}, trouble, None
        for prize in prizes:
            changed.prizes.setdefault(prize.owner if prize.owner in self.roster else "", []).append(prize)
        return changed

    def with_change(self, old: Summary | None, new: Summary | None) -> "Ledger":
        """The ledger once one duel is added, changed or deleted, without going through all the others."""
        gone, come = list(self._parts_in(old)), list(self._parts_in(new))
        if not gone and not come:
            return self
        changed = copy(self)
        changed.parts = parts = dict(self.parts)
        changed._guests = None
        for character, part in gone:
            parts[character] = [other for other in parts[character] if other.duel.id != part.duel.id]
        for character, part in come:
            parts[character] = [*parts.get(character, ()), part]
        return changed

    def _parts_in(self, duel: Summary | None) -> Iterator[tuple[str, Part]]:
        if duel and duel.result and not duel.void:
            for who, character in enumerate(self.matcher.characters_in(duel)):
                if not duel.is_monster(who):
                    yield character, Part(duel, duel.result, who)


def _line_for(part: Part) -> LedgerLine:
    duel, result = part.duel, part.result
    enemies = duel.enemies_of(part.who)
    way_out = {"yield": "Yielded to", "forfeit": "Forfeited to", "fled": "Fled from"}.get(duel.way_out(part.who))
    if part.won:
        outcome = "Defeated"
    elif result.winner is None:
        outcome = "Drew with"
    else:
        outcome, enemies = way_out or "Lost to", [who for who in enemies if who in result.winners] or enemies
    fate = (" and died" if duel.quest else " and stayed dead") if part.stayed_dead else ""
    other = duel.group_text(enemies)
    text = f"{outcome} {other}{fate} ({', '.join(duel.tags[:2])})"
    return LedgerLine(duel.started, text, *part.pay, duel_id=duel.id)
