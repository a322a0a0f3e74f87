"""Each fighter's finished duels, their run of wins or losses, and how two have fared against each other."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from engine.club.duel_filter import EVERY_DUEL, DuelFilter
from engine.club.ledger import Ledger, Part
from engine.club.matching import Identity, identity
from engine.rules.setup import Fighter
from engine.words import counted

FighterKey = str | Identity  # a character's id, or the name and player of one who is not on the roster
Outcome = Literal["Won", "Lost", "Drew"]


class Tally(NamedTuple):
    wins: int
    losses: int
    draws: int

    @property
    def duels(self) -> int:
        return sum(self)

    def __str__(self) -> str:
        draws = f", {counted(self.draws, 'draw')}" if self.draws else ""
        return f"{counted(self.wins, 'win')}, {counted(self.losses, 'loss', 'losses')}{draws}"


class Streak(NamedTuple):
    outcome: Outcome
    length: int

    @property
    def standing(self) -> int:
        """For sorting: the longest run of wins is highest, and the longest of losses lowest."""
        return {"Won": self.length, "Drew": 0, "Lost": -self.length}[self.outcome]

    def __str__(self) -> str:
        return f"{self.outcome} {self.length:,}"


def outcome_of(part: Part) -> Outcome:
    return "Drew" if part.result.winner is None else "Won" if part.won else "Lost"


def tally_of(parts: Iterable[Part]) -> Tally:
    outcomes = Counter(map(outcome_of, parts))
    return Tally(outcomes["Won"], outcomes["Lost"], outcomes["Drew"])


def streaks_in(oldest_first: Iterable[Part]) -> list[Streak]:
    return [Streak(outcome, len(list(run))) for outcome, run in groupby(map(outcome_of, oldest_first))]


def histories(ledger: Ledger, wanted: DuelFilter = EVERY_DUEL) -> dict[FighterKey, list[Part]]:
    """Of everyone who has a duel among those wanted. Each is oldest first."""
    found: dict[FighterKey, list[Part]] = {}
    for character, parts in ledger.parts.items():
        for part in _oldest_first(parts, wanted):
            found.setdefault(character or ledger.guests.key(*as_named(part)), []).append(part)
    return found


def history_of(ledger: Ledger, fighter: FighterKey, wanted: DuelFilter = EVERY_DUEL) -> list[Part]:
    """Oldest first."""
    if isinstance(fighter, str):
        return _oldest_first(ledger.parts.get(fighter, ()), wanted)
    key, parts = ledger.guests.key, ledger.parts.get("", ())
    fighter = key(*fighter)
    return _oldest_first([part for part in parts if key(*as_named(part)) == fighter], wanted)


def by_opponent(ledger: Ledger, history: Iterable[Part]) -> dict[FighterKey, list[Part]]:
    """The duels of one against one. In a fight of more, two who take part may never have crossed swords."""
    found: dict[FighterKey, list[Part]] = {}
    for part in history:
        duel, other = part.duel, 1 - part.who
        if len(duel.names) == 2 and not duel.is_monster(other):
            character = ledger.matcher.characters_in(duel)[other]
            opponent = character or ledger.guests.key(duel.names[other], duel.players[other])
            found.setdefault(opponent, []).append(part)
    return found


def meetings(ledger: Ledger, one: FighterKey, other: FighterKey) -> list[Part]:
    """From the side of `one`, oldest first."""
    return by_opponent(ledger, history_of(ledger, one)).get(other, [])


def key_of(ledger: Ledger, fighter: Fighter) -> FighterKey:
    """Whose history a duel with this fighter would join."""
    known_as = identity(fighter.name, fighter.player)
    character = fighter.id if fighter.id in ledger.roster else ledger.matcher.character_named(known_as)
    return character or ledger.guests.key(fighter.name, fighter.player)


def everyone(ledger: Ledger) -> dict[FighterKey, tuple[str, str]]:
    """The name and player of each who is on the roster or has a finished duel."""
    guests = {as_named(part): None for part in _oldest_first(ledger.parts.get("", ()), EVERY_DUEL)}
    names: dict[FighterKey, tuple[str, str]] = {
        ledger.guests.key(*named): ledger.guests.completed(*named) for named in guests
    }
    names.update((key, (character.name, character.player)) for key, character in ledger.roster.items())
    return names


def name_and_player(ledger: Ledger, fighter: FighterKey, history: Sequence[Part]) -> tuple[str, str]:
    """As on the roster, or else as in their last duel."""
    if isinstance(fighter, str):
        return ledger.roster[fighter].name, ledger.roster[fighter].player
    return ledger.guests.completed(*as_named(history[-1]))


def as_named(part: Part) -> tuple[str, str]:
    return part.duel.names[part.who], part.duel.players[part.who]


def head_to_head_text(one: str, other: str, tally: Tally) -> str:
    """`tally` is from the side of `one`."""
    if not tally.duels:
        return f"{one} and {other} have not met."
    score = f"{max(tally.wins, tally.losses):,}–{min(tally.wins, tally.losses):,}"
    draws = f", with {counted(tally.draws, 'draw')}" if tally.draws else ""
    if tally.wins == tally.losses:
        return f"{one} and {other} are tied at {score}{draws}."
    leader, behind = (one, other) if tally.wins > tally.losses else (other, one)
    return f"{leader} leads {behind} {score}{draws}."


def _oldest_first(parts: Iterable[Part], wanted: DuelFilter) -> list[Part]:
    kept = parts if wanted == EVERY_DUEL else (part for part in parts if wanted.keeps(part.duel))
    return sorted(kept, key=lambda part: (part.duel.order, part.duel.id))
