"""The Vega duel as a Game."""

from typing import Any

from msgspec.structs import replace

from engine.conversion import convert
from engine.duel.replay import prompt_at, require_plain_choice
from engine.games.pairs import SIDES
from engine.games.vega import blank_sheet, endings, prompts, turns
from engine.games.vega.arithmetic import Throw
from engine.games.vega.base import VegaGame
from engine.games.vega.beats import play_round
from engine.games.vega.cards import card_of
from engine.games.vega.metadata import METADATA
from engine.games.vega.narration import Narrator
from engine.games.vega.sheet import Sheet
from engine.games.vega.state import Combatant, Declaration, VegaState
from engine.presentation.models import Card, Passage
from engine.rules.entries import Adjust, Choose, Dice, Roll
from engine.rules.forecast import Budget, Forecast
from engine.rules.game import Game, GameType
from engine.rules.outcome import Decision
from engine.rules.prompts import ChoosePrompt, RollPrompt
from engine.rules.setup import Fighter, Setup, with_side


class Vega(VegaGame[VegaState]):
    def __init__(self, game_type: GameType, setup: Setup) -> None:
        super().__init__(game_type, setup)
        self._narrator = Narrator(self.rules, self.names)

    def start(self) -> VegaState:
        return VegaState(combatants=(Combatant.fresh(self.sheets[0]), Combatant.fresh(self.sheets[1])))

    def prompt(self, state: VegaState) -> RollPrompt | ChoosePrompt:
        return prompts.prompt_for(self.rules, self.names, self.setup.rewards, state)

    def roll(self, state: VegaState, dice: Dice) -> VegaState:
        if state.first is not None:
            return self._settled(play_round(self.rules, state, dice))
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
        state = self._adjusted(state, adjustment)
        if state.combatants[adjustment.who].hp > 0:
            return state
        return self._settled(endings.fall(self.rules, state, [adjustment.who], "the GM's adjustment"))

    def forecast(self, state: VegaState, tactics: str, budget: Budget) -> Forecast:
        from engine.games.vega.forecast import vega_forecast

        return vega_forecast(self, self.rules, state, budget, guard=tactics == "guard")

    def choice_odds(self, state: VegaState) -> dict[str, str]:
        from engine.games.vega.choice_odds import choice_odds

        prompt = prompt_at(self, state)
        return choice_odds(self.rules, state, prompt) if isinstance(prompt, ChoosePrompt) else {}

    def steps(self, state: VegaState) -> tuple[str, ...]:
        first, second = "First fighter", "Second fighter"
        if state.first is not None:
            first, second = self.names[state.first], self.names[1 - state.first]
        return "Initiative", f"{first} declares", f"{second} answers", "Roll", "Results", "Round over", "Next round"

    def card(self, state: VegaState, who: int) -> Card:
        return card_of(state, who, self.names[who], self.subtitle(who))

    def narrate(self, before: VegaState, entry: Roll | Choose, after: VegaState) -> Passage:
        return self._narrator.passage(before, entry, after)

    def tally(self, state: VegaState) -> str:
        return self._narrator.tally(state)

    def account(self, state: VegaState, decision: Decision) -> str:
        return self._narrator.account(state, decision)

    def rules_in_brief(self) -> tuple[str, ...]:
        return self._brief("the duel stops after the beat in which someone falls or gets away")


def _game(game_type: GameType, setup: Setup) -> Game[Any]:
    if len(setup.fighters) <= len(SIDES):
        return Vega(game_type, setup)
    from engine.games.vega.party.game import PartyFight  # only now, to keep the start quick

    return PartyFight(game_type, setup)


def _read_fighter(raw: dict[str, Any], place: str) -> Fighter:
    if raw.get("registered") is False:
        raw = {key: raw[key] for key in ("name", "player", "id", "registered", "team", "monster") if key in raw}
    return convert(raw, Sheet, place)


VEGA = GameType(METADATA, _game, blank_sheet.blank_sheet, _read_fighter)
