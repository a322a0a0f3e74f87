"""Rule sets for tests: the samples, and sets of every kind made at random."""

import tomllib
from pathlib import Path

from engine.errors import MalformedError
from engine.rule_sets.checks import read_rule_set

HIT = {"label": "Hit", "margin": {"min": 1}, "damage": 1}


def sample_set(name, **changes):
    """As a duel file holds it."""
    raw = tomllib.loads((Path(__file__).parent / "samples" / f"{name}.rules.toml").read_text(encoding="utf-8"))
    return {key: value for key, value in raw.items() if key not in ("format", "version")} | changes


def plain_set(**keys):
    return {"name": "Test", "hp": 5, "outcomes": [HIT]} | keys


def _sometimes(source, chance, **keys):
    return {key: value for key, value in keys.items() if source.random() < chance}


def _random_outcome(source, contest):
    def amount():
        return source.choice([1, 2, "margin", "roll", "weapon", "1d4", "2d6+1", "d6-2"])

    def limit(least, most):
        low, high = sorted((source.randint(least, most), source.randint(least, most)))
        return source.choice([{"min": low}, {"max": high}, {"min": low, "max": high}])

    row = _sometimes(source, 0.6, label="Blow", margin=limit(-4, 4))
    row |= _sometimes(source, 0.2, roll=limit(1, 8), total=limit(1, 8))
    row |= _sometimes(source, 0.2 * (contest != "solo"), defence_roll=limit(1, 8))
    if source.random() < 0.12:
        return row | {"wins": source.choice(["attacker", "defender"])}
    effects = _sometimes(source, 0.8, damage=amount()) | _sometimes(source, 0.3, backlash=amount())
    effects |= _sometimes(source, 0.2 * bool(effects), times=2)
    return row | effects | _sometimes(source, 0.2 * (contest != "clash"), again=True)


def _random_move(source, name):
    if source.random() < 0.3:
        return {"name": name, "heal": 2}
    return {"name": name, "bonus": source.randint(-2, 5), "on": source.choice(["attack", "defence", "any"]), "uses": 2}


def random_set(source):
    """One that is accepted. It may still never end."""
    while True:
        contest = source.choice(["opposed", "solo", "clash"])
        raw = {
            "name": "Chance",
            "contest": contest,
            "sides": source.choice([2, 6, 20, 999]),
            "outcomes": [_random_outcome(source, contest) for _ in range(source.randint(1, 4))],
            "moves": [_random_move(source, name) for name in ("Feint", "Rally")[: source.randint(0, 2)]],
            "rewards": {"win": [10, 5], "lose": [2, 1]},
        }
        raw |= _sometimes(source, 0.3, dice=2, lowest=0, better="low") | _sometimes(
            source, 0.7, hp=source.randint(1, 9)
        )
        raw |= _sometimes(source, 0.4 * (contest != "clash"), first="listed")
        raw |= {"target": source.randint(0, 6)} if contest == "solo" else _sometimes(source, 0.4, reroll_ties=True)
        if source.random() < 0.4:
            raw |= {"rounds": source.randint(1, 4)} | _sometimes(source, 0.5, level_score="draw")
        if contest == "solo" and source.random() < 0.4:
            raw |= {"shrink": True, "outcomes": [{"roll": {"max": 1}, "wins": "defender"}, *raw["outcomes"][1:]]}
        try:
            read_rule_set(raw)
        except MalformedError:
            continue
        return raw


def random_set_fighter(name, source):
    bonus = {"attack": source.randint(-2, 3), "defence": source.randint(-2, 3)}
    return {"name": name} | _sometimes(source, 0.4, hp=source.randint(1, 9), bonus=bonus, armor=1, damage=3)
