"""A duel under a rule set, on paper."""

from engine.games.custom.cards import figures_of
from engine.presentation.blank_sheet import BlankSheet, Corner
from engine.presentation.models import Chip, Stat
from engine.rule_sets.fighter import RuleSetFighter
from engine.rule_sets.wording import course_lines, ending_lines, move_lines, table_lines
from engine.rules.rule_set import RuleSet
from engine.rules.setup import Fighter, Setup

_LONGEST_TRACK = 25
_SPARE_ROUNDS = 2  # for equal scores
_MOST_BOXES = 10


def rule_set_sheet(setup: Setup, *, filled: bool) -> BlankSheet:
    rules = setup.rule_set
    assert rules
    dice = {
        "opposed": (("Attacker", 5), ("Attack roll", 3), ("Defence roll", 3)),
        "solo": (("Attacker", 5), *[("Out of", 3)] * rules.shrink, ("Roll", 3)),
        "clash": (("Roll of 1", 3), ("Roll of 2", 3)),
    }[rules.contest]
    scores = tuple((f"{'Taken by' if rules.hp is None else 'HP of'} {number}", 3) for number in (1, 2))
    return BlankSheet(
        corners=tuple(_corner(rules, fighter, filled=filled) for fighter in setup.fighters),
        steps=(*course_lines(rules), *ending_lines(rules)),
        reminders=(*table_lines(rules), *move_lines(rules)),
        columns=(*dice, *[("Moves", 4)] * bool(rules.moves), ("Outcome", 6), *scores * rules.keeps_score),
        lines_per_round=1 if rules.contest == "clash" else 2,
        rounds=rules.rounds,
        spare_rounds=_SPARE_ROUNDS if rules.rounds and rules.level_score == "extra_round" else 0,
    )


def _corner(rules: RuleSet, fighter: Fighter, *, filled: bool) -> Corner:
    own = fighter if isinstance(fighter, RuleSetFighter) else RuleSetFighter("")
    hp = None if rules.hp is None else own.hp or rules.hp
    stats = [Stat("HP", f"{hp:,}")] if hp else []
    stats += [stat if filled else Stat(stat.label, "") for stat in figures_of(rules, own)]
    uses = (
        Chip(move.name, "☐ " * move.uses if move.uses <= _MOST_BOXES else f"{move.uses:,} uses") for move in rules.moves
    )
    track = tuple(map(str, range(hp, -1, -1))) if hp and hp <= _LONGEST_TRACK else ()
    return Corner(tuple(stats), chips=tuple(uses), track=track)
