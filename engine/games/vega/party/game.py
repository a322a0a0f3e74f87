"""The party fight as a Game."""

from copy import copy
from typing import Any, NoReturn

from msgspec.structs import replace

from engine import limits
from engine.duel.replay import target_of
from engine.errors import IllegalError
from engine.games.vega import turns
from engine.games.vega.base import VegaGame
from engine.games.vega.cards import card_of
from engine.games.vega.metadata import OPTIONS
from engine.games.vega.party import rounds
from engine.games.vega.party.narration import NO_ROLL, PartyNarrator
from engine.games.vega.party.prompts import deed_text, prompt_for
from engine.games.vega.party.state import PartyState
from engine.games.vega.party.verdict import exit_text, party_verdict
from engine.games.vega.sheet import BONUS_NAMES, fit_to_fight
from engine.games.vega.state import Combatant, Declaration
from engine.presentation.models import Card, Passage, Verdict
from engine.rules.entries import Adjust, Call, Choose, Concede, Dice, Entry, Join, Roll
from engine.rules.forecast import Budget
from engine.rules.game import Game, GameType
from engine.rules.metadata import check_fighter
from engine.rules.outcome import Decision
from engine.rules.prompts import ChoosePrompt, RollPrompt
from engine.rules.setup import Setup, with_side
from engine.words import grouped, listed

_DEFENCES = ("dodge", "resist")  # nobody in a quest uses them
_BONUSES = tuple(name for name in BONUS_NAMES if name not in _DEFENCES)


class PartyFight(VegaGame[PartyState]):
    is_party = True

    def __init__(self, game_type: GameType, setup: Setup) -> None:
        super().__init__(game_type, setup)
        if barred := [each.label for each in OPTIONS if each.key in self.setup.options and not each.for_parties]:
            allowed = listed(each.label for each in OPTIONS if each.for_parties)
            raise IllegalError(f"{listed(barred)} cannot be used with more than two fighters, only {allowed} (ruling)")
        # Views ask for these again at each key, and with 24 fighters that would be felt.
        self._last_prompt: tuple[PartyState, RollPrompt | ChoosePrompt] | None = None
        self._last_cards: dict[int, tuple[Combatant, int, Card]] = {}

    @property
    def _narrator(self) -> PartyNarrator:
        return PartyNarrator(self.rules, self.names)

    # The rules

    def start(self) -> PartyState:
        count = len(self.setup.fighters)
        combatants = tuple(Combatant.fresh(sheet) for sheet in self.sheets[:count])
        nothing = (None,) * count
        return PartyState(combatants=combatants, teams=self.teams[:count], exits=nothing, last_declared=nothing)

    def prompt(self, state: PartyState) -> RollPrompt | ChoosePrompt:
        last = self._last_prompt
        if last is None or last[0] is not state:
            last = self._last_prompt = state, prompt_for(self.rules, self.names, state)
        return last[1]

    def roll(self, state: PartyState, dice: Dice) -> PartyState:
        if state.first is None:
            return rounds.with_initiative(state, dice)
        return self._settled(rounds.play_round(self.rules, state, dice))

    def choose(self, state: PartyState, choice: Choose) -> PartyState:
        who, combatants = choice.who, state.combatants
        turns.check_declaration(self.rules, state, choice)
        declaration = Declaration(choice.action, choice.using, who, self._target(state, choice))
        if choice.action == "attack" and choice.using != combatants[who].last_attack:
            combatants = with_side(combatants, who, replace(combatants[who], last_attack=choice.using))
        last = with_side(state.last_declared, who, declaration)
        state = replace(state, combatants=combatants, declared=(*state.declared, declaration), last_declared=last)
        return rounds.passed_if_no_dice(self.rules, state)

    def _target(self, state: PartyState, choice: Choose) -> int | None:
        if choice.action == "attack":
            return target_of(self, choice, state.enemies_of(choice.who))
        if choice.action == "cast":
            return choice.who if choice.target is None else target_of(self, choice, state.allies_of(choice.who))
        if choice.target is not None:
            raise IllegalError(f"“{choice.action}” takes no “target”")
        return None

    def is_out(self, state: PartyState, who: int) -> bool:
        return state.exits[who] is not None

    def adjust(self, state: PartyState, adjustment: Adjust) -> PartyState:
        state = self._adjusted(state, adjustment)
        return self._put_out(state, adjustment.who, "fell") if state.combatants[adjustment.who].hp <= 0 else state

    def concede(self, state: PartyState, concession: Concede) -> PartyState:
        return self._put_out(state, concession.who, concession.how)

    def call(self, state: PartyState, call: Call) -> PartyState:
        state = super().call(state, call)
        if call.outcome == "void" or state.decision is None:
            return state
        return self._settled(replace(state, decision=replace(state.decision, died=rounds.fallen(state))))

    def _put_out(self, state: PartyState, who: int, how: str) -> PartyState:
        return self._settled(rounds.passed_if_no_dice(self.rules, rounds.without(state, {who: how})))

    def join_bar(self, state: PartyState) -> str:
        if state.decision:
            return "the fight is already decided, so nobody can join it"
        if len(state.combatants) >= limits.PARTY_FIGHTERS:
            return f"the fight has {limits.PARTY_FIGHTERS} fighters already, which is the limit"
        if state.first is None:
            return "a fighter can join only after initiative (ruling)"
        return "a fighter can join only before anyone has declared in a round (ruling)" if state.declared else ""

    def joined(self, join: Join) -> "PartyFight":
        place = f"fighter {len(self.sides) + 1}"
        fighter = self.game_type.read_fighter(
            {key: each for key, each in join.fighter.items() if each is not None}, place
        )
        check_fighter(fighter, place)
        larger = copy(self)
        larger._at_start, larger._last_prompt, larger._last_cards = self.at_start, None, {}
        larger.sheets = (*self.sheets, fit_to_fight(fighter))
        larger.seat(larger.sheets)
        return larger

    def arrive(self, state: PartyState) -> PartyState:
        who = len(state.combatants)
        return replace(
            state,
            combatants=(*state.combatants, Combatant.fresh(self.sheets[who])),
            teams=self.teams[: who + 1],
            exits=(*state.exits, None),
            last_declared=(*state.last_declared, None),
            order=(*state.order, who),
        )

    def carried_over(self, entry: Entry, old: Game[Any]) -> Entry:
        """A newcomer stays with a team whose name was corrected."""
        if isinstance(entry, Join) and (team := entry.fighter.get("team")):
            pairs = zip(old.setup.fighters, self.setup.fighters, strict=False)
            now = {new.team for was, new in pairs if was.team == team}
            if len(now) == 1:
                return Join(entry.fighter | {"team": now.pop()})
        return super().carried_over(entry, old)

    def with_target(self, state: PartyState, entry: Entry) -> Entry:
        if isinstance(entry, Choose) and entry.action == "attack" and entry.target is None:
            return replace(entry, target=self._target(state, entry))
        return entry

    def last_choice(self, state: PartyState, who: int) -> Choose | None:
        last = state.last_declared[who]
        return Choose(who, last.action, last.using, last.target) if last else None

    def forecast(self, state: PartyState, tactics: str, budget: Budget) -> NoReturn:
        raise IllegalError("a fight of more than two has no exact odds")

    # How it is shown

    def figures(self, state: PartyState) -> dict[str, Any]:
        order = None if state.first is None else list(state.order)
        return super().figures(state) | {"order": order, "first": order[0] if order else None}

    def steps(self, state: PartyState) -> tuple[str, ...]:
        return (
            "Initiative",
            "First fighter declares",
            "The others declare",
            "Roll",
            "Results",
            "Round over",
            "Next round",
        )

    def card(self, state: PartyState, who: int) -> Card:
        if who >= len(state.combatants):  # they join later
            return self.card(self.arrive(state), who)
        left = state.exits[who]
        declared = next((each for each in state.declared if each.who == who and not left), None)
        return replace(
            self._stats_card(state, who),
            badge="",
            place=state.order.index(who) + 1 if who in state.order and not state.decision else 0,
            out=exit_text(left) if left else "",
            intent=(grouped(declared.using) or f"{declared.action.capitalize()}s") if declared else "",
            target=declared.target if declared and declared.target != who else None,
        )

    def _stats_card(self, state: PartyState, who: int) -> Card:
        fighter, last = state.combatants[who], self._last_cards.get(who)
        round_ = state.round if fighter.wards else 0
        if last is None or last[0] is not fighter or last[1] != round_:
            card = card_of(state, who, self.names[who], self.subtitle(who), _BONUSES)
            last = self._last_cards[who] = fighter, round_, card
        return last[2]

    def choice_text(self, choice: Choose) -> str:
        if choice.target is None or choice.target not in self.sides or choice.action not in ("attack", "cast"):
            return super().choice_text(choice)
        return deed_text(self.names, Declaration(choice.action, choice.using, choice.who, choice.target))

    def narrate(self, before: PartyState, entry: Roll | Choose, after: PartyState) -> Passage:
        return self._narrator.passage(before, entry, after)

    def consequences(self, before: PartyState, entry: Adjust | Concede, after: PartyState) -> tuple[str, ...]:
        fell = isinstance(entry, Adjust) and self.is_out(after, entry.who)
        return (
            *([f"{self.names[entry.who]} falls."] if fell else []),
            *([NO_ROLL] if after.round > before.round else []),
        )

    def tally(self, state: PartyState) -> str:
        return self._narrator.tally(state)

    def verdict(self, state: PartyState, decision: Decision) -> Verdict:
        return party_verdict(self.names, self.team_names, self.monsters, state, decision)

    def rules_in_a_line(self) -> str:
        deadly = "This quest is deadly: a character who falls is dead." if self.setup.deadly else ""
        rules = "Everyone declares in order and names a target; then all roll (ruling). Nobody dodges or resists."
        return f"{rules} {deadly}".strip()

    def rules_in_brief(self) -> tuple[str, ...]:
        return (
            *self._brief("a fighter who falls or gets away is out from the end of that beat"),
            "Targets (ruling): a swing or spell whose target is out is lost, and costs nothing. An escape spell always "
            "takes its caster.",
            "The end (ruling): the last team with anyone left wins, and its fallen members win too. Those who got "
            "away or gave up are paid for that, and monsters are not paid.",
        )
