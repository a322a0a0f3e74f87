"""A party fight on paper."""

from engine.games.vega.arithmetic import AUTO_MISS, CASTINGS, SWINGS, TARGET
from engine.games.vega.cards import item_detail
from engine.games.vega.metadata import OPTIONS
from engine.games.vega.sheet import Attack, Sheet, Spell, fit_to_fight
from engine.presentation.blank_sheet import BlankSheet, Corner, Grid
from engine.presentation.models import Chip, Stat
from engine.rules.setup import Setup
from engine.words import figure, signed

_STATS = ("HP", "MP", "Armor", "Init.", "Hit", "Cast", "Run")


def party_sheet(setup: Setup, *, filled: bool) -> BlankSheet:
    empty = Corner(tuple(Stat(label, "") for label in _STATS))
    dice = ((f"Die {number}", 5) for number in range(1, SWINGS + 1))
    options = (rule for rule in OPTIONS if rule.for_parties and (rule.key in setup.options or not filled))
    return BlankSheet(
        corners=tuple(_corner(fit_to_fight(one)) if filled else empty for one in setup.fighters),
        steps=(
            "Initiative, once: a d20 each, highest total first. A tie goes to the higher bonus, then the lower number.",
            "The first in the order attacks one enemy, casts on one of the team, runs or waits.",
            "The others declare in the same way, in order.",
            f"All roll: {SWINGS} swings or {CASTINGS} spells.",
            "The GM reads out the results, die by die.",
            "The round is over. The last team with anyone left wins, and its fallen members win too.",
            "Whoever went first goes to the end of the order, and so does a newcomer. Back to #2.",
        ),
        reminders=(
            "Nobody dodges or resists. The rules for teams, turn order and targets are rulings.",
            f"A total of {TARGET} or more succeeds. A natural 1 to {AUTO_MISS} misses an attack, "
            "and (ruling) fails any other roll but initiative. Armor comes off each weapon hit.",
            "All first swings land at once, then all second swings, and so on. Spells take effect after the second "
            "and the fourth swing, attack spells first. A run comes last.",
            "A fighter who falls or gets away is out, and their later dice do not count. A swing or spell aimed at a "
            "fighter who is out is lost, and costs no MP.",
            *(f"{rule.label}: {rule.explanation}" for rule in options),
        ),
        columns=(("Order", 5), ("Action", 13), ("Target", 6), *dice, ("Damage", 7), ("HP left", 7), ("MP left", 7)),
        lines_per_round=len(setup.fighters),
        line_per_fighter=True,
    )


def _corner(sheet: Sheet) -> Corner:
    bonus = sheet.bonus
    figures = (figure(sheet.hp or 0), "–" if sheet.mp is None else figure(sheet.mp), figure(sheet.armor))
    values = (*figures, *map(signed, (bonus.initiative, bonus.hit, bonus.cast, bonus.run)))
    weapons = tuple(
        (attack.name, figure(attack.damage) + (f" ({signed(attack.bonus)})" if attack.bonus else ""))
        for attack in sheet.attacks
        if attack.kind == "weapon"
    )
    spells: list[Attack | Spell] = [*(attack for attack in sheet.attacks if attack.kind == "spell"), *sheet.spells]
    chips = tuple(Chip(spell.name, item_detail(spell)) for spell in spells)
    return Corner(tuple(map(Stat, _STATS, values)), Grid(("Weapon", "Damage"), weapons), chips)
