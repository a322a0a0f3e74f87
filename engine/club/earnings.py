"""What the ledger adds to a character's starting figures, even for one who is not saved yet."""

from collections import defaultdict

from engine.club.character import Character
from engine.club.ledger import Account, Ledger, Part
from engine.club.matching import Identity, identity
from engine.club.prize import Prize


class Earnings:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        # By a deleted character's id, or by a guest's name and player: these duels count once that one is saved.
        self._waiting: dict[str | Identity, list[Part]] = defaultdict(list)
        taken = {identity(character.name, character.player) for character in ledger.roster.values()}
        for part in ledger.parts.get("", ()):
            known_as = identity(part.duel.names[part.who], part.duel.players[part.who])
            owner = ledger.matcher.owners_of(part.duel)[part.who]
            if owner or known_as not in taken:
                self._waiting[owner or known_as].append(part)
        self._waiting_prizes: dict[str | Identity, list[Prize]] = defaultdict(list)
        for prize in ledger.prizes.get("", ()):
            known_as = identity(prize.name, prize.player)
            if prize.owner or known_as not in taken:
                self._waiting_prizes[prize.owner or known_as].append(prize)

    def of(self, character: Character) -> dict[str, int]:
        """Under "exp" and "money": all their rewards and prizes, and the GM's entries."""
        parts = [
            *self._ledger.parts.get(character.id, ()),
            *self._waiting.get(character.id, ()),
            *self._waiting.get(identity(character.name, character.player), ()),
        ]
        prizes = [
            *self._ledger.prizes.get(character.id, ()),
            *self._waiting_prizes.get(character.id, ()),
            *self._waiting_prizes.get(identity(character.name, character.player), ()),
        ]
        account = Account(character, parts, self._ledger.tables, prizes)
        return {"exp": account.exp - character.exp, "money": account.money - character.money}
