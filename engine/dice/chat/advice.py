"""Puts the die that is wanted into warnings and advice."""

from engine.dice.kinds import DieKind

UNLIMITED_RANDOM = DieKind(999, lowest=0)  # what Final Fantasy XIV rolls when it is given no limit


def worded(template: str, die: DieKind) -> str:
    """Fills in {die} (d20), {dice} (d20s), {sides}, {limits} (after /roll) and {limit} (after /random)."""
    from_one = die.lowest == 1
    if not from_one and _needs_faces_from_one(template, die):
        return f"Roll a number from {die.lowest} to {die.sides}, once for each die."
    return template.format(
        die=die,
        dice=f"{die}s" if from_one else f"{die.lowest}-{die.sides} dice",
        sides=die.sides,
        limits=die.sides if from_one else f"{die.lowest}-{die.sides}",
        limit="" if die == UNLIMITED_RANDOM else f" {die.sides}",
    )


def _needs_faces_from_one(template: str, die: DieKind) -> bool:
    """Whether the advice gives a command, such as 4d20, that cannot ask for another lowest face."""
    formula = any(field in template for field in ("1{die}", "4{die}", "{sides}"))
    return formula or ("{limit}" in template and die != UNLIMITED_RANDOM)
