"""What a Vega duel and a party fight share."""

from typing import Any, ClassVar, TypeVar

from msgspec.structs import replace

from engine import limits
from engine.games.vega.arithmetic import SWINGS, Rules
from engine.games.vega.metadata import OPTIONS
from engine.games.vega.sheet import BONUS_NAMES, fit_to_fight
from engine.games.vega.state import Combatant, VegaState
from engine.games.vega.trial_tactics import TACTICS, trial_choice
from engine.rules.entries import Adjust, Choose, Entry
from engine.rules.game import Figure, Game, GameType
from engine.rules.setup import PerFighter, Setup, with_side
from engine.words import figure, signed

V = TypeVar("V", bound=VegaState)


class VegaGame(Game[V]):
    choice_words: ClassVar = {
        "attack": ("attacks with", "attack"),
        "cast": ("casts", "spells"),
        "defend": ("defends", "defence"),
        "run": ("runs", "run"),
        "wait": ("waits", "wait"),
        "revive": ("revives", "revival"),
        "stay_dead": ("stays dead", "staying dead"),
    }
    trial_tactics = TACTICS

    def __init__(self, game_type: GameType, setup: Setup) -> None:
        super().__init__(game_type, setup)
        self.sheets = tuple(map(fit_to_fight, self.setup.fighters))
        self.setup = replace(self.setup, fighters=self.sheets)
        self.seat(self.sheets)
        self.rules = Rules.of(self.setup)

    def _settled(self, state: V) -> V:
        """With the characters who fell marked dead, if the quest is deadly and decided."""
        if not (self.setup.deadly and state.decision and state.decision.died):
            return state
        dead = tuple(died and not monster for died, monster in zip(state.decision.died, self.monsters, strict=True))
        return replace(state, decision=replace(state.decision, stayed_dead=dead))

    def _adjusted(self, state: V, adjustment: Adjust) -> V:
        fighter = _with_figure_moved(state.combatants[adjustment.who], adjustment.stat, adjustment.by)
        return replace(state, combatants=with_side(state.combatants, adjustment.who, fighter))

    def carried_over(self, entry: Entry, old: Game[Any]) -> Entry:
        """A weapon or spell whose name was corrected is known by its place on the sheet."""
        if not (
            isinstance(entry, Choose) and entry.using and isinstance(old, VegaGame) and entry.who < len(self.sheets)
        ):
            return entry
        was, now = (
            [item.name for item in Combatant.fresh(game.sheets[entry.who]).usable_with(entry.action)]
            for game in (old, self)
        )
        renamed = {a: b for a, b in zip(was, now, strict=False) if a not in now and b not in was}
        return replace(entry, using=tuple(renamed.get(name, name) for name in entry.using))

    def adjustable(self, state: V, who: int) -> tuple[Figure, ...]:
        fighter = state.combatants[who]
        return (
            Figure("hp", "HP", figure(fighter.hp)),
            *([] if fighter.mp is None else [Figure("mp", "MP", figure(fighter.mp))]),
            Figure("armor", "armor", figure(fighter.armor)),
            Figure("damage", "damage", " and ".join(figure(attack.damage) for attack in fighter.attacks)),
            *(Figure(name, f"{name} bonus", signed(getattr(fighter.bonus, name))) for name in BONUS_NAMES),
        )

    def trial_choice(self, state: V, who: int, last: Choose | None, luck: float) -> Choose:
        return trial_choice(self.rules, state, self.teams, who, last, luck)

    def between_rounds(self, state: V) -> bool:
        return not state.declared and (state.played is None or state.played.round < state.round)

    def scores(self, state: V) -> PerFighter[int]:
        return tuple([fighter.hp for fighter in state.combatants])

    def figures(self, state: V) -> dict[str, Any]:
        return {
            "label": self.metadata.label(self.setup.options),
            "hp": list(self.scores(state)),
            "mp": [fighter.mp for fighter in state.combatants],
            "first": state.first,
        }

    def _brief(self, on_leaving: str) -> tuple[str, ...]:
        order = (
            "swings or attack spells 1 and 2, other spell 1, swings or attack spells 3 and 4"
            if self.rules.attack_spell_rolls == SWINGS
            else "swings 1 and 2, attack spell 1, other spell 1, swings 3 and 4, attack spell 2"
        )
        defence = (
            "In a quest nobody dodges or resists."
            if self.rules.quest
            else "An attack that succeeds hits, unless the defence succeeds too: then the higher total wins."
        )
        return (
            "A roll succeeds on a total of 15 or more. A natural 1, 2 or 3 misses an attack and (ruling) fails any "
            "other roll but initiative.",
            defence,
            *(f"{option.label}: {option.explanation}" for option in OPTIONS if option.key in self.setup.options),
            (
                "Damage (ruling): the attack's damage, times its grade, reduced by the wards' percentages and rounded "
                "once. Then subtract the wards' points, and armor if it is a weapon. Damage is never below 0."
            ),
            f"Order (ruling): {order}, then other spell 2 or the run. Each swing or spell is one beat. Everything in "
            f"a beat happens at the same time, and {on_leaving}.",
            "A spell costs its MP when the cast succeeds, resisted or not. Healing stops at full HP (ruling).",
        )


def _with_figure_moved(fighter: Combatant, stat: str, by: int) -> Combatant:
    def moved(value: int, least: int = 0, most: int = limits.AMOUNT) -> int:
        return max(least, min(most, value + by))

    match stat:
        case "hp":
            return replace(fighter, hp=min(fighter.full_hp, fighter.hp + by), last_loss=max(0, -by))
        case "mp":
            return replace(fighter, mp=moved(fighter.mp or 0, most=fighter.sheet.mp or 0))
        case "armor":
            return replace(fighter, armor=moved(fighter.armor))
        case "damage":
            return replace(fighter, attacks=tuple(replace(a, damage=moved(a.damage)) for a in fighter.attacks))
        case _:
            bonus = moved(getattr(fighter.bonus, stat), -limits.BONUS, limits.BONUS)
            return replace(fighter, bonus=replace(fighter.bonus, **{stat: bonus}))
