"""The fields of a Vega character, and those of a fighter whose set-up is corrected."""

from msgspec.structs import replace

from engine import limits
from engine.games.vega.sheet import BONUS_NAMES, MOST_ATTACKS, Attack, Spell
from engine.rules.sheet_fields import (
    BonusList,
    ChoiceField,
    CorrectionFields,
    FlagField,
    NumberField,
    OptionalNumberField,
    RowColumns,
    RowList,
)

FIELDS = (
    NumberField("dexterity", "Dexterity", other_headings=("dex",)),
    NumberField("intelligence", "Intelligence", other_headings=("int", "intellect")),
    NumberField("luck", "Luck", other_headings=("lck", "luk")),
    OptionalNumberField(
        "hp",
        "HP",
        1,
        width=108,
        none_is_for="one who plays only the emote games",
        other_headings=("hit points", "health", "health points", "life", "life points"),
    ),
    OptionalNumberField(
        "mp", "MP", placeholder="unlimited", width=108, other_headings=("magic points", "mana", "mana points")
    ),
    NumberField("armor", "Armor", other_headings=("armour",)),
)

_COST, _QUEST_ONLY = NumberField("cost", "MP cost", width=68), FlagField("quest_only", "Quest Only")
_BRINGS = f"A fighter brings up to {MOST_ATTACKS} to a duel"


def _attack_warning(attack: Attack) -> str:
    return "" if attack.damage else f"{attack.name} has 0 damage, so its hits will do no harm."


def _spell_warning(spell: Spell) -> str:
    if spell.effect == "heal" and not spell.amount:
        return f"{spell.name} heals 0 HP, so it will do nothing."
    if spell.effect == "ward" and not (spell.amount or spell.percent):
        return f"{spell.name} takes nothing off a hit, so it will do nothing."
    return ""


ATTACKS = RowList(
    "attacks",
    "Weapons and attack spells",
    f"{_BRINGS}, and may own more.",
    "Attack",
    (
        NumberField("damage", "damage", width=76),
        ChoiceField("kind", "kind", {"weapon": "Weapon", "spell": "Attack spell"}, width=130),
        NumberField("bonus", "extra bonus", -limits.BONUS, limits.BONUS, width=80),
        replace(_COST, shown_for=("spell",)),
        replace(_QUEST_ONLY, shown_for=("spell",)),
    ),
    (Attack("Weapon", 0), Attack("Attack spell", 0, "spell")),
    deciding_choice="kind",
    warning=_attack_warning,
)

_EFFECTS = {"heal": "Heals", "ward": "Wards", "escape": "Escapes", "other": "GM applies it"}
_AGAINST = {"all": "All hits", "physical": "Weapons", "magic": "Spells"}
_WARD = ("ward",)

SPELLS = RowList(
    "spells",
    "Other spells",
    (
        "The published rules give no numbers for spells, so copy them from the character's sheet. The four effects "
        "are a ruling. A ward reduces each later hit by its percentage and by its points."
    ),
    "Spell",
    (
        ChoiceField("effect", "effect", _EFFECTS, width=130),
        NumberField("amount", "HP healed", width=76, shown_for=("heal",)),
        NumberField("amount", "points off", width=76, shown_for=_WARD),
        NumberField("percent", "percent off", most=100, caption="% off", width=52, shown_for=_WARD),
        ChoiceField("against", "against", _AGAINST, width=110, shown_for=_WARD),
        OptionalNumberField(
            "rounds",
            "further rounds",
            1,
            limits.ROUNDS,
            placeholder="whole duel",
            caption="Extra rounds it lasts",
            width=150,
            shown_for=_WARD,
        ),
        _COST,
        _QUEST_ONLY,
    ),
    (Spell("Spell", "heal"),),
    deciding_choice="effect",
    warning=_spell_warning,
)

WEAPON_COLUMNS = RowColumns("attacks", "weapon", "damage", 2, Attack("", 0), ("dmg",))

BONUSES = BonusList(
    "Bonuses",
    (
        "Use “Add” to raise or lower a bonus, or “Set to” to copy it from the player's sheet. The published rules do "
        "not say what other stats add to hit and cast. Run and initiative are worked out in the same way (ruling)."
    ),
    BONUS_NAMES,
    (
        "A bonus marked “a guess” comes from an attribute table that is not published. You can enter the real table on "
        "the House rules page."
    ),
)

CORRECTION = CorrectionFields(
    "Stats and bonuses",
    (
        (
            OptionalNumberField("level", "Level", width=106),
            NumberField("hp", "Starting HP", 1, width=106),
            OptionalNumberField("mp", "MP", placeholder="unlimited", width=106),
            NumberField("armor", "Armor", width=106),
        ),
        tuple(
            NumberField(name, f"{name.title()} bonus", -limits.BONUS, limits.BONUS, caption=name.title(), width=72)
            for name in BONUS_NAMES
        ),
    ),
    "Changing the level does not change any bonus. The character on the roster is not changed.",
    (replace(ATTACKS, note=f"{_BRINGS}.", most=MOST_ATTACKS), SPELLS),
)
