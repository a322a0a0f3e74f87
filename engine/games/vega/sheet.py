"""A Vega fighter's stats, and who may fight."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine import limits
from engine.errors import IllegalError, MalformedError
from engine.rules.setup import Fighter
from engine.words import quoted

MOST_ATTACKS = 2
BONUS_NAMES = ("hit", "cast", "dodge", "resist", "run", "initiative")


class Bonuses(Struct, frozen=True):
    initiative: int = 0
    hit: int = 0
    cast: int = 0
    dodge: int = 0
    resist: int = 0
    run: int = 0


class Attack(Struct, frozen=True, omit_defaults=True):
    name: str
    damage: int
    kind: Literal["weapon", "spell"] = "weapon"
    bonus: int = 0
    cost: int = 0
    quest_only: bool = False


class Spell(Struct, frozen=True, omit_defaults=True):
    """A non-offensive spell."""

    name: str
    effect: Literal["heal", "ward", "escape", "other"]
    amount: int = 0
    percent: int = 0
    against: Literal["physical", "magic", "all"] = "all"
    rounds: int | None = None
    cost: int = 0
    quest_only: bool = False


class Sheet(Fighter, frozen=True):
    registered: bool = True
    hp: int | None = None
    mp: int | None = None
    armor: int = 0
    bonus: Bonuses = Bonuses()
    attacks: tuple[Attack, ...] = ()
    spells: tuple[Spell, ...] = ()
    assumed: tuple[str, ...] = ()  # the bonuses that rest on an attribute table which we had to guess


UNREGISTERED_HP = 75
UNREGISTERED_WEAPON = Attack("Weapon", 15)


def unregistered(name: str, player: str = "") -> Sheet:
    return Sheet(name, player, registered=False)


def fit_to_fight(fighter: Fighter) -> Sheet:
    """The stats that the fighter duels with, or a refusal that says what bars them."""
    if isinstance(fighter, Sheet) and not fighter.registered:
        stock = Sheet(fighter.name, fighter.player, None, fighter.id, False, UNREGISTERED_HP)
        return replace(stock, attacks=(UNREGISTERED_WEAPON,), team=fighter.team, monster=fighter.monster)
    name = fighter.name
    if not isinstance(fighter, Sheet) or fighter.hp is None:
        raise IllegalError(f"{name} needs hit points to fight a Vega duel")
    if not fighter.attacks:
        raise IllegalError(f"{name} needs an attack to fight a Vega duel")
    if len(fighter.attacks) > MOST_ATTACKS:
        raise IllegalError(f"{name} brings {len(fighter.attacks)} attacks; the limit is {MOST_ATTACKS}")
    check_stats(name, fighter.hp, fighter.mp, fighter.armor, fighter.attacks, fighter.spells)
    for bonus in BONUS_NAMES:
        limits.check_bonus(getattr(fighter.bonus, bonus), f"{name}'s {bonus} bonus")
    return fighter


def check_stats(
    name: str, hp: int | None, mp: int | None, armor: int, attacks: Sequence[Attack], spells: Sequence[Spell]
) -> None:
    if hp is not None:
        limits.check_number(hp, f"{name}'s HP", 1)
    limits.check_number(mp or 0, f"{name}'s MP")
    limits.check_number(armor, f"{name}'s armor")
    limits.check_number(len(spells), f"the number of {name}'s spells", 0, limits.SPELLS)
    seen: set[str] = set()
    items: list[Attack | Spell] = [*attacks, *spells]
    for item in items:
        limits.check_text(item.name, f"the name of one of {name}'s attacks or spells", required=True)
        if item.name in seen:
            raise MalformedError(f"{name} has two attacks or spells named {quoted(item.name)}")
        seen.add(item.name)
        _check_item(item, f"{name}'s {item.name}")


def _check_item(item: Attack | Spell, whose: str) -> None:
    limits.check_number(item.cost, f"the cost of {whose}")
    if isinstance(item, Attack):
        limits.check_number(item.damage, f"the damage of {whose}")
        limits.check_bonus(item.bonus, f"the bonus of {whose}")
        if item.kind == "weapon" and item.cost:
            raise MalformedError(f"{whose} is a weapon, and only spells have a cost")
        return
    limits.check_number(item.amount, f"the amount of {whose}")
    limits.check_number(item.percent, f"the percent of {whose}", 0, 100)
    if item.rounds is not None:
        limits.check_number(item.rounds, f"the number of rounds of {whose}", 1, limits.ROUNDS)
