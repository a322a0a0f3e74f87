"""The Vega duel as a Game."""

from typing import Any, ClassVar

from msgspec.structs import replace

from engine import limits
from engine.conversion import convert
from engine.duel.replay import prompt_at, require_plain_choice
from engine.games.pairs import SIDES, Pair
from engine.games.vega import blank_sheet, endings, prompts, turns
from engine.games.vega.arithmetic import SWINGS, Rules, Throw
from engine.games.vega.beats import play_round
from engine.games.vega.cards import card_of
from engine.games.vega.metadata import METADATA, OPTIONS
from engine.games.vega.narration import Narrator
from engine.games.vega.sheet import BONUS_NAMES, Sheet, fit_to_fight
from engine.games.vega.state import Combatant, Declaration, VegaState
from engine.presentation.models import Card, Passage
from engine.rules.entries import Adjust, Choose, Dice, Entry, Roll
from engine.rules.forecast import Budget, Forecast
from engine.rules.game import Figure, Game, GameType
from engine.rules.outcome import Decision
from engine.rules.prompts import ChoosePrompt, RollPrompt
from engine.rules.setup import Fighter, Setup, with_side
from engine.words import figure, signed


class Vega(Game[VegaState]):
    choice_words: ClassVar = {
        "attack": ("attacks with", "attack"),
        "cast": ("casts", "spells"),
        "defend": ("defends", "defence"),
        "run": ("runs", "run"),
        "wait": ("waits", "wait"),
        "revive": ("revives", "revival"),
        "stay_dead": ("stays dead", "staying dead"),
    }

    def __init__(self, game_type: GameType, setup: Setup) -> None:
        super().__init__(game_type, setup)
        self.sheets = (fit_to_fight(setup.fighters[0]), fit_to_fight(setup.fighters[1]))
        self.setup = replace(self.setup, fighters=self.sheets)
        self.rules = Rules.of(self.setup)
        self._narrator = Narrator(self.rules, self.names)

    def carried_over(self, entry: Entry, old: Game[Any]) -> Entry:
        """A weapon or spell whose name was corrected is known by its place on the sheet."""
        if not (isinstance(entry, Choose) and entry.using and isinstance(old, Vega)):
            return entry
        was, now = (
            [item.name for item in Combatant.fresh(game.sheets[entry.who]).usable_with(entry.action)]
            for game in (old, self)
        )
        renamed = {a: b for a, b in zip(was, now, strict=False) if a not in now and b not in was}
        return replace(entry, using=tuple(renamed.get(name, name) for name in entry.using))

    def start(self) -> VegaState:
        return VegaState(combatants=(Combatant.fresh(self.sheets[0]), Combatant.fresh(self.sheets[1])))

    def prompt(self, state: VegaState) -> RollPrompt | ChoosePrompt:
        return prompts.prompt_for(self.rules, self.names, self.setup.rewards, state)

    def roll(self, state: VegaState, dice: Dice) -> VegaState:
        if state.first is not None:
            return play_round(self.rules, state, dice)
        first, second = (Throw(dice[who][0], state.combatants[who].bonus.initiative).total for who in SIDES)
        if first == second:
            return replace(state, initiative_ties=state.initiative_ties + 1)
        return replace(state, first=0 if first > second else 1)

    def choose(self, state: VegaState, choice: Choose) -> VegaState:
        if state.decision:
            require_plain_choice(choice, "revive", "stay_dead")
            return endings.answer_revival(state, state.decision, revives=choice.action == "revive")
        turns.check_declaration(self.rules, state, choice)
        combatants = state.combatants
        if choice.action == "attack":
            combatants = with_side(combatants, choice.who, replace(combatants[choice.who], last_attack=choice.using))
        declared = (*state.declared, Declaration(choice.action, choice.using))
        state = replace(state, combatants=combatants, declared=declared)
        nobody_rolls = len(declared) == len(SIDES) and all(declaration.action == "wait" for declaration in declared)
        return play_round(self.rules, state, ((), ())) if nobody_rolls else state

    def adjust(self, state: VegaState, adjustment: Adjust) -> VegaState:
        fighter = _adjusted(state.combatants[adjustment.who], adjustment.stat, adjustment.by)
        state = replace(state, combatants=with_side(state.combatants, adjustment.who, fighter))
        return endings.fall(self.rules, state, [adjustment.who], "the GM's adjustment") if fighter.hp <= 0 else state

    def adjustable(self, state: VegaState, who: int) -> tuple[Figure, ...]:
        fighter = state.combatants[who]
        return (
            Figure("hp", "HP", figure(fighter.hp)),
            *([] if fighter.mp is None else [Figure("mp", "MP", figure(fighter.mp))]),
            Figure("armor", "armor", figure(fighter.armor)),
            Figure("damage", "damage", " and ".join(figure(attack.damage) for attack in fighter.attacks)),
            *(Figure(name, f"{name} bonus", signed(getattr(fighter.bonus, name))) for name in BONUS_NAMES),
        )

    def forecast(self, state: VegaState, tactics: str, budget: Budget) -> Forecast:
        from engine.games.vega.forecast import vega_forecast

        return vega_forecast(self, self.rules, state, budget, guard=tactics == "guard")

    def choice_odds(self, state: VegaState) -> dict[str, str]:
        from engine.games.vega.choice_odds import choice_odds

        prompt = prompt_at(self, state)
        return choice_odds(self.rules, state, prompt) if isinstance(prompt, ChoosePrompt) else {}

    def between_rounds(self, state: VegaState) -> bool:
        return not state.declared and (state.played is None or state.played.round < state.round)

    def scores(self, state: VegaState) -> Pair[int]:
        return state.combatants[0].hp, state.combatants[1].hp

    def figures(self, state: VegaState) -> dict[str, Any]:
        return {
            "label": self.metadata.label(self.setup.options),
            "hp": list(self.scores(state)),
            "mp": [fighter.mp for fighter in state.combatants],
            "first": state.first,
        }

    def steps(self, state: VegaState) -> tuple[str, ...]:
        first, second = (
            ("First", "Second") if state.first is None else (self.names[state.first], self.names[1 - state.first])
        )
        return "Initiative", f"{first} declares", f"{second} answers", "Roll", "Results", "Round over", "Next first"

    def card(self, state: VegaState, who: int) -> Card:
        return card_of(state, who, self.names[who], self.subtitle(who))

    def narrate(self, before: VegaState, entry: Roll | Choose, after: VegaState) -> Passage:
        return self._narrator.passage(before, entry, after)

    def tally(self, state: VegaState) -> str:
        return self._narrator.tally(state)

    def account(self, state: VegaState, decision: Decision) -> str:
        return self._narrator.account(state, decision)

    def rules_in_brief(self) -> tuple[str, ...]:
        order = (
            "swings or attack spells 1 and 2, other spell 1, swings or attack spells 3 and 4"
            if self.rules.attack_spell_rolls == SWINGS
            else "swings 1 and 2, attack spell 1, other spell 1, swings 3 and 4, attack spell 2"
        )
        defence = (
            "In a quest nobody dodges or resists."
            if self.rules.quest
            else "An attack that succeeds hits, unless the defence succeeds too: then the higher total has its way."
        )
        return (
            "A roll succeeds on a total of 15 or more. A natural 1, 2 or 3 misses an attack and (ruling) fails any "
            "other roll but initiative.",
            defence,
            *(f"{option.label}: {option.explanation}" for option in OPTIONS if option.key in self.setup.options),
            "Damage (ruling): the attack's damage, times its grade, times what the wards' percents let through; "
            "rounded once; less the wards' points, and less armor if it is a weapon; never below 0.",
            f"Order (ruling): {order}, then other spell 2 or the run. What happens in one beat happens at once, and "
            "the duel stops after the beat in which someone falls or gets away.",
            "A spell costs its MP when the cast succeeds, resisted or not. Healing stops at the starting HP (ruling).",
        )


def _adjusted(fighter: Combatant, stat: str, by: int) -> Combatant:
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


def _read_fighter(raw: dict[str, Any], place: str) -> Fighter:
    if raw.get("registered") is False:
        raw = {key: raw[key] for key in ("name", "player", "id", "registered") if key in raw}
    return convert(raw, Sheet, place)


VEGA = GameType(METADATA, Vega, blank_sheet.blank_sheet, _read_fighter)
