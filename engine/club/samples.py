"""Characters to try the app with. Their spell numbers are made up: the texts give none."""

from engine.club.character import Character
from engine.games.vega.sheet import Attack, Spell

SAMPLE_CHARACTERS = (
    Character(
        "Jon",
        "sample-jon",
        level=4,
        dexterity=20,
        intelligence=10,
        luck=5,
        hp=120,
        armor=2,
        exp=3950,
        money=300,
        attacks=(Attack("Sword", 30), Attack("Dagger", 12, bonus=2)),
        sample=True,
    ),
    Character(
        "Sally",
        "sample-sally",
        level=6,
        dexterity=51,
        intelligence=51,
        luck=22,
        hp=100,
        mp=40,
        exp=6200,
        money=1250,
        attacks=(Attack("Rapier", 25), Attack("Fire", 35, "spell", cost=8)),
        spells=(
            Spell("Cure", "heal", 20, cost=5),
            Spell("Protect", "ward", 5, against="physical", rounds=3, cost=5),
        ),
        sample=True,
    ),
)
