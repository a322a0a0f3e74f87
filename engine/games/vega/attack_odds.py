"""The exact odds of one Vega attack roll."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from engine.dice.kinds import D20
from engine.games.vega.arithmetic import Landing, Rules, Throw
from engine.games.vega.sheet import Attack, Spell
from engine.games.vega.state import Combatant
from engine.odds.attrition import AttackOdds

FACES = D20.faces
WAYS = len(FACES) ** 2  # in which an attack die and a defence die can fall


def attack_odds(
    rules: Rules, attacker: Combatant, attack: Attack, victim: Combatant, *, defended: bool, wards: Sequence[Spell] = ()
) -> AttackOdds:
    defence = victim.bonus_against(attack) if defended else None
    hits: dict[int, int] = defaultdict(int)
    self_hits = 0
    for total, landing, ways in _landings(rules, attacker.bonus_with(attack), defence):
        if landing == "hit":
            hits[rules.damage(attack, total, victim.armor, wards)] += ways
        elif landing == "self_hit":
            self_hits += ways
    return AttackOdds(dict(hits), self_hits, rules.self_damage(attack), WAYS)


@lru_cache(maxsize=64)
def success_chance(bonus: int) -> Fraction:
    return Fraction(sum(Throw(natural, bonus).succeeds for natural in FACES), len(FACES))


@lru_cache(maxsize=64)
def _landings(rules: Rules, bonus: int, defence_bonus: int | None) -> tuple[tuple[int, Landing, int], ...]:
    """Each attack total, what comes of it, and in how many ways."""
    defences = [None] if defence_bonus is None else [Throw(natural, defence_bonus) for natural in FACES]
    counted = []
    for attack in (Throw(natural, bonus) for natural in FACES):
        landings = [rules.landing(attack, defence) for defence in defences]
        weight = len(FACES) // len(defences)
        counted += [(attack.total, landing, weight * landings.count(landing)) for landing in dict.fromkeys(landings)]
    return tuple(counted)
