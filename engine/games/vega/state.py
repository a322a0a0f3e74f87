"""Where a Vega duel stands, and the facts of the round just played."""

from msgspec import Struct

from engine.games.vega.arithmetic import Throw
from engine.games.vega.sheet import Attack, Bonuses, Sheet, Spell
from engine.rules.game import State
from engine.rules.setup import PerFighter


class Ward(Struct, frozen=True, gc=False):
    spell: Spell
    last_round: int | None

    def holds_in(self, round_: int) -> bool:
        return self.last_round is None or round_ <= self.last_round


class Combatant(Struct, frozen=True, gc=False):
    """A fighter as they are now. The sheet keeps how they started."""

    sheet: Sheet
    full_hp: int
    hp: int
    mp: int | None
    armor: int
    bonus: Bonuses
    attacks: tuple[Attack, ...]
    wards: tuple[Ward, ...] = ()
    last_attack: tuple[str, ...] = ()
    last_loss: int = 0  # over the last round, less what was healed in it

    @classmethod
    def fresh(cls, sheet: Sheet) -> "Combatant":
        hp = sheet.hp or 0
        return cls(sheet, hp, hp, sheet.mp, sheet.armor, sheet.bonus, sheet.attacks)

    def usable_with(self, action: str) -> tuple[Attack, ...] | tuple[Spell, ...]:
        return self.attacks if action == "attack" else self.sheet.spells

    def item(self, action: str, name: str) -> Attack | Spell | None:
        return next((item for item in self.usable_with(action) if item.name == name), None)

    def bonus_with(self, item: Attack | Spell) -> int:
        if isinstance(item, Spell):
            return self.bonus.cast
        return item.bonus + (self.bonus.hit if item.kind == "weapon" else self.bonus.cast)

    def bonus_against(self, attack: Attack) -> int:
        return self.bonus.dodge if attack.kind == "weapon" else self.bonus.resist

    def wards_against(self, attack: Attack, round_: int) -> tuple[Spell, ...]:
        kind = "physical" if attack.kind == "weapon" else "magic"
        return tuple(w.spell for w in self.wards if w.spell.against in (kind, "all") and w.holds_in(round_))


class Declaration(Struct, frozen=True, gc=False):
    action: str
    using: tuple[str, ...] = ()
    who: int = 0  # this and the target are for a party fight; in a duel they follow from who is first
    target: int | None = None


class Action(Struct, frozen=True, gc=False):
    """One fighter's die in one beat, and what it did."""

    who: int
    throw: Throw
    item: Attack | Spell | None  # None for a run
    target: int  # whom it strikes, heals or wards
    defence: Throw | None = None
    outcome: str = "void"  # a Landing, "works", "fails", "lost" if its target was out, or "void" if it came too late
    amount: int = 0  # the damage done or the HP restored
    paid: int = 0
    armor: int = 0
    wards: tuple[Spell, ...] = ()


class PlayedBeat(Struct, frozen=True, gc=False):
    number: int
    actions: tuple[Action, ...]
    hp: PerFighter[int]


class PlayedRound(Struct, frozen=True, gc=False):
    round: int
    beats: tuple[PlayedBeat, ...]


class VegaState(State, frozen=True):
    combatants: PerFighter[Combatant]
    first: int | None = None
    initiative_ties: int = 0
    declared: tuple[Declaration, ...] = ()  # the first fighter's, then the second's
    played: PlayedRound | None = None
    awaiting_revival: tuple[int, ...] = ()
