"""Rewards are paid by hand inside the game. What is still owed is what the ledger gives now, less what was paid."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from engine.club.character import Character, new_id
from engine.club.history import FighterKey, as_named
from engine.club.ledger import Account, Ledger, LedgerLine
from engine.club.matching import Matcher, identity
from engine.club.prize import PRIZE_SOURCE, Prize, prize_source
from engine.club.summary import Summary, time_order
from engine.rules.tables import Tables
from engine.words import figure, listed, money_text

DUEL_GONE = "The duel was deleted"
_DUEL, _ENTRY = "duel:", "entry:"


class Amount(NamedTuple):
    exp: int = 0
    money: int = 0

    def __bool__(self) -> bool:
        return self != (0, 0)

    def __str__(self) -> str:
        return (
            listed(filter(None, (self.exp and f"{figure(self.exp)} Exp", self.money and money_text(self.money))))
            or "nothing"
        )

    @property
    def credit(self) -> "Amount":
        return Amount(max(self.exp, 0), max(self.money, 0))

    @property
    def debit(self) -> "Amount":
        return Amount(max(-self.exp, 0), max(-self.money, 0))


def total(amounts: Iterable[tuple[int, int]]) -> Amount:
    exp = money = 0
    for more_exp, more_money in amounts:
        exp, money = exp + more_exp, money + more_money
    return Amount(exp, money)


class Payment(Struct, frozen=True, omit_defaults=True, gc=False):
    """What the GM handed over for one line of the ledger, or with a minus got back."""

    at: datetime
    source: str  # of the line
    name: str  # as in the duel, if it is for one
    player: str = ""
    character: str = ""
    exp: int = 0
    money: int = 0
    text: str = ""  # of the line, and its date, for when it is gone
    earned: datetime | None = None
    taken_back: bool = False  # it is kept, or a second copy of the file would bring it back
    id: str = field(default_factory=new_id)
    position: int | None = None  # a guest's, among the fighters or entrants, by which a renamed one is found

    @property
    def is_for_duel(self) -> bool:
        return self.source.startswith(_DUEL)


PaymentsBySource = Mapping[str, Sequence[Payment]]  # oldest first, without those taken back


class Reward(Struct, frozen=True, gc=False):
    """What one fighter is due from one duel, prize or entry, beside what they were paid for it."""

    source: str
    character: str  # empty for one who is not on the roster
    name: str
    player: str
    named: tuple[str, str]  # their name and player as in the duel
    earned: datetime | None
    text: str
    due: Amount
    owed: Amount  # what is due less what was paid, so with a minus where that was too much
    payments: tuple[Payment, ...] = ()
    gone: str = ""  # why it pays nothing any longer
    position: int | None = None  # in `everyone`
    everyone: Sequence[tuple[str, str]] = ()  # the name and player of each fighter or entrant

    @property
    def fighter(self) -> FighterKey:
        return self.character or identity(self.name, self.player)

    @property
    def duel_id(self) -> str:
        return self.source.removeprefix(_DUEL) if self.source.startswith(_DUEL) else ""

    @property
    def tournament_id(self) -> str:
        return self.source.removeprefix(PRIZE_SOURCE) if self.source.startswith(PRIZE_SOURCE) else ""

    @property
    def paid(self) -> Amount:
        return total((each.exp, each.money) for each in self.payments)

    @property
    def changed(self) -> bool:
        """Since it was paid."""
        return bool(self.payments and self.owed)

    def after(self, payment: Payment) -> "Reward":
        owed = Amount(self.owed.exp - payment.exp, self.owed.money - payment.money)
        return replace(self, owed=owed, payments=(*self.payments, payment))

    def payment(self, at: datetime) -> Payment:
        """The one that settles it."""
        position = None if self.character else self.position
        return Payment(
            at, self.source, *self.named, self.character, *self.owed, self.text, self.earned, position=position
        )


def balance_text(owed: Amount) -> str:
    """To follow a name: "is owed 75 Exp and $75"."""
    owes = {"is owed": owed.credit, "was overpaid by": owed.debit}
    return ", and ".join(f"{words} {amount}" for words, amount in owes.items() if amount) or "is owed nothing"


def source_of(line: LedgerLine) -> str:
    """The same before and after a correction."""
    if line.tournament_id:
        return prize_source(line.tournament_id)
    return duel_source(line.duel_id) if line.duel_id else _ENTRY + line.entry_id


def duel_source(duel_id: str) -> str:
    return _DUEL + duel_id


def all_rewards(ledger: Ledger, payments: PaymentsBySource, records: Iterable[Summary]) -> list[Reward]:
    """By fighter, and then oldest first."""
    accounts = [*map(ledger.account, ledger.roster.values()), *_guest_accounts(ledger)]
    rewards = beside_payments([reward for each in accounts for reward in _due_to(each)], payments, ledger, records)
    return sorted(rewards, key=lambda each: (identity(each.name, each.player), each.character, time_order(each.earned)))


def rewards_of(
    account: Account, ledger: Ledger, payments: PaymentsBySource, records: Iterable[Summary]
) -> list[Reward]:
    due, character = list(_due_to(account)), account.character.id
    sources = {reward.source for reward in due}
    theirs = {
        source: made
        for source, made in payments.items()
        if source in sources or any(each.character == character for each in made)
    }
    return [each for each in beside_payments(due, theirs, ledger, records) if each.character == character]


def rewards_from(duel: Summary, matcher: Matcher, tables: Tables, payments: PaymentsBySource) -> list[Reward]:
    ledger, source = Ledger([duel], matcher, tables), duel_source(duel.id)
    accounts = [*(ledger.account(ledger.roster[key]) for key in ledger.parts if key), *_guest_accounts(ledger)]
    due = [reward for each in accounts for reward in _due_to(each) if reward.source == source]
    return beside_payments(due, {source: payments.get(source, ())}, ledger, [duel])


def _guest_accounts(ledger: Ledger) -> Iterable[Account]:
    accounts: dict[FighterKey, Account] = {}
    for part in ledger.parts.get("", ()):
        name, player = ledger.guests.completed(*as_named(part))
        if (known_as := identity(name, player)) not in accounts:
            accounts[known_as] = Account(Character(name, "", player), [], ledger.tables)
        accounts[known_as].parts.append(part)
    prizes: dict[FighterKey, list[Prize]] = {}
    for prize in ledger.prizes.get("", ()):
        prizes.setdefault(ledger.guests.key(prize.name, prize.player), []).append(prize)
    for key, won in prizes.items():
        name, player = ledger.guests.completed(won[0].name, won[0].player)
        guest = accounts.get(key) or Account(Character(name, "", player), [], ledger.tables)
        accounts[key] = Account(guest.character, guest.parts, ledger.tables, won)
    return accounts.values()


def _due_to(account: Account) -> Iterator[Reward]:
    """A fine or a purchase is no reward. Two guests of one name in one duel are paid as one."""
    character, lines = account.character, dict[str, list[LedgerLine]]()
    own = character.name, character.player
    seats = {
        duel_source(part.duel.id): (part.who, tuple(zip(part.duel.names, part.duel.players, strict=True)))
        for part in account.parts
    }
    seats |= {prize_source(prize.tournament): (prize.entrant, prize.entrants) for prize in account.prizes}
    for line in account.lines[1:]:
        if line.exp > 0 or line.money > 0:
            lines.setdefault(source_of(line), []).append(line)
    for source, (line, *more) in lines.items():
        due = total((each.exp, each.money) for each in (line, *more)) if more else Amount(line.exp, line.money)
        position, everyone = seats.get(source, (None, ()))
        named = own if position is None else everyone[position]
        yield Reward(source, character.id, *own, named, line.at, line.text, due, due, (), "", position, everyone)


def beside_payments(
    rewards: list[Reward], payments: PaymentsBySource, ledger: Ledger, records: Iterable[Summary]
) -> list[Reward]:
    """Adds a reward of nothing for each payment whose line is gone."""
    places: dict[str, list[int]] = {}
    for place, reward in enumerate(rewards):
        places.setdefault(reward.source, []).append(place)
    duels = {duel.id: duel for duel in records} if payments else {}
    for source, made in payments.items():
        if ledger.trouble and source.startswith(PRIZE_SOURCE):
            continue  # the prize may well stand, so nobody is said to be overpaid
        among = places.setdefault(source, [])
        for payment in made:
            found = _place_of(payment, rewards, among)
            if found is None and not payment.character:
                found = _place_of_renamed(payment, rewards, among)
            if found is None:
                if payment.character and payment.character not in ledger.roster and source.startswith(_ENTRY):
                    continue  # a deleted character's ledger went with them, and comes back with them
                among.append(found := len(rewards))
                rewards.append(_gone(payment, ledger, duels))
            rewards[found] = rewards[found].after(payment)
    return rewards


def _place_of(payment: Payment, rewards: Sequence[Reward], among: Sequence[int]) -> int | None:
    """By id, or else by name: a guest may have joined the roster since, and a character may have left it."""
    for place in among:
        if payment.character and rewards[place].character == payment.character:
            return place
    known_as = identity(payment.name, payment.player)
    for place in among:
        if not (payment.character and rewards[place].character) and identity(*rewards[place].named) == known_as:
            return place
    return None


def _place_of_renamed(payment: Payment, rewards: Sequence[Reward], among: Sequence[int]) -> int | None:
    """For a guest whose name has left the duel or the tournament: whoever has their position now."""
    everyone = rewards[among[0]].everyone if among else ()
    if identity(payment.name, payment.player) in (identity(*each) for each in everyone):
        return None
    # An entrant can only be renamed. In a duel, a character in a guest's position is someone else.
    among = [place for place in among if rewards[place].tournament_id or not rewards[place].character]
    if payment.position is not None:
        return next((place for place in among if rewards[place].position == payment.position), None)
    # A payment from Duel Sheet 1.2 has no position, but a prize's text tells the place that won it.
    alike = [place for place in among if rewards[place].tournament_id and rewards[place].text == payment.text]
    return next((place for place in alike if rewards[place].owed == (payment.exp, payment.money)), None)


def _gone(payment: Payment, ledger: Ledger, duels: Mapping[str, Summary]) -> Reward:
    named = payment.name, payment.player
    character = ledger.roster.get(payment.character or ledger.matcher.character_named(identity(*named)))
    key, name, player = (
        (character.id, character.name, character.player) if character else ("", *ledger.guests.completed(*named))
    )
    why = _why_gone(duels.get(payment.source.removeprefix(_DUEL))) if payment.source.startswith(_DUEL) else ""
    why = "The tournament was changed or deleted" if payment.source.startswith(PRIZE_SOURCE) else why
    return Reward(
        payment.source,
        key,
        name,
        player,
        named,
        payment.earned,
        payment.text,
        Amount(),
        Amount(),
        (),
        why or "It was removed from the ledger",
        payment.position,
    )


def _why_gone(duel: Summary | None) -> str:
    if duel is None:
        return DUEL_GONE
    if duel.result is None:
        return "The duel is unfinished again"
    return "The duel was voided" if duel.void else "The duel was corrected"
