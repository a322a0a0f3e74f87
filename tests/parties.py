"""Party fights for tests."""

from engine.rules.entries import Choose, Join, Roll
from tests.duels import duel_of, fighter

PAY = {"win": [150, 80], "lose": [40, 30], "yield": [20, 10], "flee": [5, 3]}
SPELLS = [
    {"name": "Cure", "effect": "heal", "amount": 15, "cost": 4},
    {"name": "Shell", "effect": "ward", "amount": 3, "rounds": 2},
    {"name": "Blink", "effect": "escape", "cost": 2},
]
HEROES = ("Brannoc Ironjaw of the Ninefold", "Ysolde", "Pip", "Maelis of the Western Marches")


def hero(name, **stats):
    return fighter(name, team="Party", hp=50, mp=10, spells=SPELLS) | stats


def goblin(name, **stats):
    return fighter(name, team="Goblins", hp=20, monster=True) | stats


def party_of(*entries, fighters=None, **keys):
    """Unless `fighters` are given: Ash and Bryn against Gob and Hob. Every Sword does 20."""
    fighters = fighters or [hero("Ash"), hero("Bryn"), goblin("Gob"), goblin("Hob")]
    return duel_of(*entries, **{"version": 2, "stakes": "quest", "fighters": fighters, "rewards": PAY} | keys)


def line_up(heroes, goblins, hp=500):
    """So hardy that the fight lasts."""
    names = [*HEROES, *(f"Squire {number}" for number in range(1, 21))][:heroes]
    return [*(hero(name, hp=hp) for name in names), *(goblin(f"Goblin {n}", hp=hp) for n in range(1, goblins + 1))]


def dice(*sides):
    return Roll(tuple(map(tuple, sides)))


def attack(who, target=None, swings=1):
    return Choose(who, "attack", ("Sword",) * swings, target)


def cast(who, spell, target=None):
    return Choose(who, "cast", (spell,), target)


def waits(*who):
    return [Choose(each, "wait") for each in who]


def arrival(name):
    return Join(goblin(name))


IN_ORDER = dice([20], [15], [10], [5])
