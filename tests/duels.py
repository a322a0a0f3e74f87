"""Duels for tests: from the case files, written by hand, or played at random."""

import json
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from engine.dice.rolling import roll_dice
from engine.formats.duel_file import decode_duel
from engine.games import GAMES
from engine.rules.entries import Adjust, Call, Choose, Concede, Join, Note, Roll
from engine.rules.prompts import Finished, RollPrompt
from tests.rule_sets import random_set, random_set_fighter

CASES = Path(__file__).parent / "cases"
SAMPLES = Path(__file__).parent / "samples"
SAMPLE_DUEL = SAMPLES / "jon-v-sally.duel.json"
NOW = datetime(2026, 3, 14, 20, 30, tzinfo=UTC)


def rule_cases():
    games = (*GAMES, "custom", "party")
    return [case for game in games for case in json.loads((CASES / f"{game}.json").read_bytes())]


def sample_duel():
    return decode_duel(SAMPLE_DUEL.read_bytes())


def fighter(name, **stats):
    return {"name": name, "hp": 100, "attacks": [{"name": "Sword", "damage": 20}]} | stats


def document(game="vega", **keys):
    fighters = [fighter("Jon"), fighter("Sally")] if game == "vega" else [{"name": "Ash"}, {"name": "Bryn"}]
    return {"format": "duelsheet-duel", "version": 1, "game": game, "fighters": fighters} | keys


def duel_of(*entries, game="vega", **keys):
    return decode_duel(json.dumps(document(game, **keys)).encode()).played(entries).declaring()


def roll(first=(), second=()):
    return Roll((tuple(first), tuple(second)))


def swings(who, count=4, name="Sword"):
    return Choose(who, "attack", (name,) * count)


JON_FIRST = roll([15], [7])


def _random_fighter(name, source):
    if source.random() < 0.15:
        return {"name": name, "registered": False}
    attacks = [
        {"name": "Axe", "damage": source.randint(5, 45), "bonus": source.randint(-2, 2)},
        {"name": "Knife", "damage": source.randint(1, 15)},
        {"name": "Fire", "kind": "spell", "damage": source.randint(10, 50), "cost": 8},
        {"name": "Doom", "kind": "spell", "damage": 60, "quest_only": True},
    ]
    spells = [
        {"name": "Cure", "effect": "heal", "amount": 20, "cost": 5},
        {"name": "Protect", "effect": "ward", "against": "physical", "percent": 35, "rounds": 1},
        {"name": "Barrier", "effect": "ward", "percent": 70, "amount": 2, "cost": 3},
        {"name": "Blink", "effect": "escape", "cost": 9},
        {"name": "Glow", "effect": "other"},
    ]
    return fighter(
        name,
        hp=source.randint(1, 150),
        mp=source.choice([None, 0, 12, 40]),
        armor=source.choice([0, 3]),
        bonus={key: source.randint(-2, 13) for key in ("hit", "cast", "dodge", "resist", "initiative")},
        attacks=source.sample(attacks, source.randint(1, 2)),
        spells=source.sample(spells, source.randint(0, 4)),
    )


def custom_duel(rule_set, *entries, **keys):
    return duel_of(*entries, game="custom", version=2, rule_set=rule_set, **keys)


def _random_member(name, source, team=None):
    team = team or source.choice(["Party", "Party", "Foes", "Foes", ""])
    return _random_fighter(name, source) | {"team": team, "monster": team == "Foes"}


def _random_party(source):
    teams = ["Party", "Foes", *[None] * source.choice([1, 1, 2, 3, 5])]
    return duel_of(
        version=2,
        fighters=[_random_member(f"Fighter {number}", source, team) for number, team in enumerate(teams)],
        stakes="quest",
        deadly=source.random() < 0.5,
        options=[key for key in ("self_hit", "graded_damage") if source.random() < 0.5],
        rulings={"attack_spell_rolls": source.choice([2, 4])},
    )


def random_start(game, source):
    if game == "party":
        return _random_party(source)
    if game == "custom":
        return custom_duel(random_set(source), fighters=[random_set_fighter(name, source) for name in ("Ash", "Bryn")])
    metadata = GAMES[game].metadata
    return duel_of(
        game=game,
        fighters=[_random_fighter(name, source) for name in ("Ash", "Bryn")],
        stakes=source.choice(metadata.stakes).key,
        options=[option.key for option in metadata.options if source.random() < 0.5],
        rulings={ruling.key: source.choice(list(ruling.choices) or [1, 2, 5]) for ruling in metadata.rulings},
    )


def random_entry(duel, source):
    prompt, chance, who = duel.prompt, source.random(), source.randint(0, len(duel.fighters) - 1)
    if chance > 0.85 and not duel.game.join_bar(duel.state):
        return Join(_random_member("Newcomer", source))
    if chance < 0.04:
        return Note("*grins*", source.choice([None, who]))
    if not duel.state.decision and not duel.game.is_out(duel.state, who):
        if chance < 0.08:
            stat = source.choice(duel.game.adjustable(duel.state, who)).stat
            return Adjust(who, stat, source.randint(-30, 30), "a gust of wind")
        if chance < 0.088:
            return source.choice(
                [Concede(who, "yield"), Concede(who, "flee"), Call("draw", "late"), Call("void", "no")]
            )
    if isinstance(prompt, RollPrompt):
        typed = tuple(side == 1 and chance < 0.5 for side in duel.game.sides)
        return Roll(tuple(roll_dice(prompt.die, count, source) for count in prompt.counts), typed)
    options = [option for option in prompt.options() if not option.barred]
    option = source.choices(options, [0.2 if option.action == "run" else 1 for option in options])[0]
    if option.picks:
        pick = source.choice([pick for pick in option.picks if not pick.barred])
        return Choose(prompt.who, pick.action, (pick.name,), source.choice(pick.targets) if pick.targets else None)
    return Choose(prompt.who, option.action, option.using, source.choice(option.targets) if option.targets else None)


def random_duel(game, seed):
    source = Random(seed)
    duel = random_start(game, source)
    while not isinstance(duel.prompt, Finished):
        duel = duel.enter(random_entry(duel, source), NOW)
    return duel
