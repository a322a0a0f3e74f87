"""What each fighter does in a trial fight."""

from collections.abc import Sequence
from functools import lru_cache

from engine.dice.kinds import D20
from engine.games.vega.arithmetic import Rules, Throw
from engine.games.vega.sheet import Attack, Spell
from engine.games.vega.state import Combatant, VegaState
from engine.games.vega.turns import action_bar
from engine.rules.entries import Choose

TACTICS = (
    "Each fighter picks an enemy at random, and uses their best attack until that enemy is out. Whoever can heal does "
    "so when one of their team is under a third of full HP. Nobody casts a ward, runs or gives up."
)


def trial_choice(
    rules: Rules, state: VegaState, teams: Sequence[int], who: int, last: Choose | None, luck: float
) -> Choose:
    """`luck` is from 0 to 1, and picks the enemy. Nobody leaves a trial but by falling."""
    fighters, fighter = state.combatants, state.combatants[who]
    standing = [other for other, each in enumerate(fighters) if each.hp > 0]
    if cures := [spell for spell in fighter.sheet.spells if spell.effect == "heal" and _rolls(rules, fighter, spell)]:
        allies = (other for other in standing if teams[other] == teams[who])
        weakest = min(allies, key=lambda other: fighters[other].hp / fighters[other].full_hp)
        cure = max(cures, key=lambda spell: spell.amount)
        if cure.amount and 3 * fighters[weakest].hp < fighters[weakest].full_hp:
            return Choose(who, "cast", (cure.name,) * _rolls(rules, fighter, cure), weakest)
    enemies = [other for other in standing if teams[other] != teams[who]]
    target = (
        last.target
        if last and last.target is not None and last.target in enemies
        else enemies[int(luck * len(enemies))]
    )
    usable = [attack for attack in fighter.attacks if _rolls(rules, fighter, attack)]
    if not usable or action_bar(rules, state, "attack"):
        return Choose(who, "wait")
    best = usable[0]
    if len(usable) > 1:
        best = max(usable, key=lambda attack: _worth(rules, fighter, attack, fighters[target].armor))
    return Choose(who, "attack", (best.name,) * _rolls(rules, fighter, best), target)


def _rolls(rules: Rules, fighter: Combatant, item: Attack | Spell) -> int:
    """As many as a round holds and the MP pay for."""
    most = rules.most_rolls(item)
    return min(most, fighter.mp // item.cost) if item.cost and fighter.mp is not None else most


def _worth(rules: Rules, fighter: Combatant, attack: Attack, armor: int) -> int:
    """A round's damage, summed over the faces of the die."""
    return _rolls(rules, fighter, attack) * _over_all_faces(rules, attack, fighter.bonus_with(attack), armor)


@lru_cache(maxsize=256)
def _over_all_faces(rules: Rules, attack: Attack, bonus: int, armor: int) -> int:
    throws = (Throw(natural, bonus) for natural in D20.faces)
    return sum(rules.damage(attack, throw.total, armor) for throw in throws if throw.succeeds)
