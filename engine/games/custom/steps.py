"""The wizard's steps. A set has only those that its rules call for."""

from engine.rule_sets.amounts import dice_in
from engine.rule_sets.state import FightState
from engine.rule_sets.wording import dice_name
from engine.rules.rule_set import RuleSet
from engine.rules.setup import PerFighter


def has_attack_emotes(rules: RuleSet) -> bool:
    """In a clash nobody knows beforehand who attacks, and a deathroll has no blows to describe."""
    return rules.contest != "clash" and bool(rules.amounts or rules.contest == "opposed")


def step_keys(rules: RuleSet) -> list[str]:
    wanted = {
        "opening": rules.has_opening,
        "emote": has_attack_emotes(rules),
        "move": bool(rules.moves),
        "roll": True,
        "damage": any(map(dice_in, rules.amounts)),
        "result": True,
    }
    return [key for key, is_wanted in wanted.items() if is_wanted]


def step_labels(rules: RuleSet, state: FightState, names: PerFighter[str]) -> tuple[str, ...]:
    attacker = "Attacker" if state.phase == "opening" else names[state.attacker]
    dice = dice_name(rules, state.sides)
    labels = {
        "opening": "Who starts",
        "emote": f"{attacker} emotes",
        "move": f"{rules.moves[0].name}?" if len(rules.moves) == 1 else "Special moves",
        "roll": f"{attacker} rolls {dice}" if rules.contest == "solo" else f"Both roll {dice}",
        "damage": "Damage roll",
        "result": "Result",
    }
    return tuple(labels[key] for key in step_keys(rules))
