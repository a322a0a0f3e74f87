"""The Vega duel on paper."""

from msgspec.structs import replace

from engine.dice.kinds import D20
from engine.games.pairs import SIDES
from engine.games.vega.arithmetic import AUTO_MISS, CASTINGS, FULL_GRADE_TOTAL, SWINGS, TARGET, Rules, needs
from engine.games.vega.cards import item_detail, needs_text
from engine.games.vega.metadata import OPTIONS
from engine.games.vega.party_sheet import party_sheet
from engine.games.vega.sheet import BONUS_NAMES, MOST_ATTACKS, Attack, Sheet, Spell, fit_to_fight
from engine.games.vega.state import Combatant
from engine.presentation.blank_sheet import BlankSheet, Corner, Grid
from engine.presentation.models import Chip, Stat
from engine.rules.setup import Setup
from engine.words import figure, signed

_TOTALS = range(TARGET, FULL_GRADE_TOTAL + 1)
_TRACK_BOXES = 21


def blank_sheet(setup: Setup, *, filled: bool) -> BlankSheet:
    if len(setup.fighters) > len(SIDES):
        return party_sheet(setup, filled=filled)
    rules = Rules.of(setup)
    first, second = (_corner(rules, fit_to_fight(one)) if filled else _empty_corner(rules) for one in setup.fighters)
    dice = ((f"Die {number}", 2) for number in range(1, SWINGS + 1))
    return BlankSheet(
        corners=(first, second),
        steps=(
            "Initiative, once: the higher d20 total goes first.",
            "The first fighter attacks, casts, or (ruling) runs or waits.",
            f"The second answers in the same way{'' if rules.quest else ', or defends'}.",
            f"Both roll: {SWINGS} swings or {CASTINGS} spells{'' if rules.quest else '; a defence for each attack'}.",
            "The GM reads out the results and the damage.",
            "The round is over.",
            "The other fighter goes first. Back to #2.",
        ),
        reminders=(
            f"A total of {TARGET} or more succeeds. A natural 1 to {AUTO_MISS} misses an attack, "
            "and (ruling) fails any other roll but initiative.",
            "A non-offensive spell takes effect after the second or the fourth swing.",
            "Nobody dodges or resists." if rules.quest else "If attack and defence succeed, the higher total wins.",
            *(f"{rule.label}: {rule.explanation}" for rule in OPTIONS if rule.key in setup.options or not filled),
        ),
        columns=(("First", 2), ("Action", 7), *dice, ("Damage", 3), ("Healed", 3), ("HP left", 3), ("MP left", 3)),
        lines_per_round=2,
        line_per_fighter=True,
        closing=("Revived", "Stayed dead") if setup.stakes == "lethal" or not filled else (),
    )


def _empty_corner(rules: Rules) -> Corner:
    stats = tuple(Stat(label, "") for label in ("HP", "MP", "Armor", *map(str.title, BONUS_NAMES)))
    columns, graded = _columns(), replace(rules, graded_damage=True)
    percents = ", ".join(str(graded.grade(total)) for total in _TOTALS)
    note = f"“Needs” is {TARGET} minus the bonus. Graded Damage: {percents}%."
    return Corner(
        stats, Grid(columns, (("",) * len(columns),) * MOST_ATTACKS, note), (), "Spells", ("",) * _TRACK_BOXES
    )


def _corner(rules: Rules, sheet: Sheet) -> Corner:
    fighter = Combatant.fresh(sheet)
    stats = [
        Stat("HP", figure(fighter.hp)),
        Stat("MP", "–" if fighter.mp is None else figure(fighter.mp)),
        Stat("Armor", figure(fighter.armor)),
    ]
    for name in BONUS_NAMES:
        bonus = getattr(fighter.bonus, name)
        note = "" if name == "initiative" else needs_text(bonus)
        stats.append(Stat(name.title(), signed(bonus), note, name in sheet.assumed))
    graded = replace(rules, graded_damage=True)
    rows = tuple(
        (
            attack.name,
            f"{least}+" if (least := needs(fighter.bonus_with(attack))) <= D20.sides else "–",
            *(figure(graded.damage(attack, total)) for total in _TOTALS),
        )
        for attack in sheet.attacks
    )
    note = "Graded Damage by total, before wards and armor."
    if not rules.graded_damage:
        note = f"Graded Damage is off: every hit does the {FULL_GRADE_TOTAL}+ damage."
    items: list[Attack | Spell] = [*(attack for attack in sheet.attacks if attack.kind == "spell"), *sheet.spells]
    chips = tuple(Chip(item.name, item_detail(item)) for item in items)
    return Corner(tuple(stats), Grid(_columns(), rows, note), chips, "Spells", _track(fighter.hp))


def _columns() -> tuple[str, ...]:
    return ("Attack", "Needs", *(f"{total}{'+' if total == FULL_GRADE_TOTAL else ''}" for total in _TOTALS))


def _track(hp: int) -> tuple[str, ...]:
    """From the full HP down to 0, in round steps."""
    steps = (digit * 10**power for power in range(len(str(hp))) for digit in (1, 2, 5))
    step = next(step for step in steps if hp <= step * (_TRACK_BOXES + 3))
    return tuple(map(figure, (hp, *range((hp - 1) // step * step, -1, -step))))
