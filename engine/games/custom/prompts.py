"""What a duel under a rule set asks for."""

from engine.dice.kinds import DieKind
from engine.games.custom.steps import step_keys
from engine.games.pairs import SIDES, ordered
from engine.rule_sets.amounts import dice_in
from engine.rule_sets.exchange import added_to_roll
from engine.rule_sets.fight import Fight
from engine.rule_sets.state import FightState
from engine.rule_sets.wording import better_word, dice_phrase, move_effect, outcome_name
from engine.rules.prompts import ChoosePrompt, Option, OwedDie, RollPrompt
from engine.rules.setup import PerFighter
from engine.words import counted, sentence, signed

PLAIN, MOVE = "plain", "move"
_MOVE_KEYS = "123456789ABCDFGHIJKL"  # one for each of the most moves that a set may have


def key_of(place: int | None) -> str:
    """The key that chooses the move at that place, or no move."""
    return "N" if place is None else _MOVE_KEYS[place]


class Prompts:
    def __init__(self, fight: Fight, names: PerFighter[str]) -> None:
        self._fight, self._rules, self._names = fight, fight.rules, names
        self._steps = step_keys(fight.rules)

    def at(self, state: FightState) -> RollPrompt | ChoosePrompt:
        if state.phase == "opening":
            return self._opening(state)
        # By the turn's place in the round, so that a corrected opening leaves each die in its exchange.
        turn = 1 + (state.first is not None and state.attacker != state.first)
        exchange = f"round {state.round} turn {turn} exchange {state.repeats + 1}"
        if state.phase == "move":
            return self._move(state, f"{exchange} move of {state.asked}")
        if state.phase == "roll":
            return self._exchange(state, f"{exchange} roll {state.ties + 1}")
        return self._amount(state, f"{exchange} {state.phase}")

    def _opening(self, state: FightState) -> RollPrompt:
        rules = self._rules
        title = f"Roll{' again' * bool(state.ties)} for who goes first"
        why = f"The {better_word(rules)} goes first."
        owed, die = (OwedDie("Opening"),) * rules.dice, DieKind(rules.sides, rules.lowest)
        hint = f"Both roll {dice_phrase(rules)}, with no bonus. {why}"
        return RollPrompt(0, f"opening {state.ties}", title, hint, (owed, owed), die, chat_hint=why)

    def _move(self, state: FightState, moment: str) -> ChoosePrompt:
        who, rules, attacking = state.asked, self._rules, self._fight.is_attacking(state, state.asked)
        places = self._fight.moves_for(state, who)

        def options() -> tuple[Option, ...]:
            moves = (
                Option(
                    MOVE,
                    rules.moves[place].name,
                    key_of(place),
                    f"{sentence(move_effect(rules, rules.moves[place]))} {counted(state.uses[who][place], 'use')} left",
                    using=(rules.moves[place].name,),
                )
                for place in places
            )
            return Option(PLAIN, "No move", key_of(None), f"A plain {'attack' if attacking else 'defence'}"), *moves

        title = f"Does {self._names[who]} use {rules.moves[places[0]].name if len(places) == 1 else 'a move'}?"
        other = state.declared[1 - who]
        declared = "" if other is None else f" {self._names[1 - who]} uses {rules.moves[other].name}."
        hint = f"{self._who_attacks(state)}.{declared}"
        return ChoosePrompt(self._steps.index("move"), moment, title, hint, who, options)

    def _who_attacks(self, state: FightState) -> str:
        attacker, defender = self._names[state.attacker], self._names[1 - state.attacker]
        if self._rules.contest == "clash":
            return f"{attacker} and {defender} clash"
        attacks = f"{attacker} {'attacks' if self._rules.amounts or self._rules.contest == 'opposed' else 'rolls'}"
        attacks += " again" * bool(state.repeats)
        return attacks if self._rules.contest == "solo" else f"{attacks}, {defender} defends"

    def _exchange(self, state: FightState, moment: str) -> RollPrompt:
        rules, dice = self._rules, dice_phrase(self._rules, state.sides)
        owed = tuple(self._owed(state, who) for who in SIDES)
        hint = f"{self._names[state.attacker]} rolls {dice}." if rules.contest == "solo" else f"Both roll {dice}."
        hint += "".join(
            f" {self._names[who]} has {own[0].needs}." for who, own in enumerate(owed) if own and own[0].needs
        )
        title = "A tie: both roll again" if state.ties else self._who_attacks(state)
        die = DieKind(state.sides, rules.lowest)
        return RollPrompt(self._steps.index("roll"), moment, title, hint, owed, die, state.attacker, chat_hint="")

    def _owed(self, state: FightState, who: int) -> tuple[OwedDie, ...]:
        rules, attacking = self._rules, self._fight.is_attacking(state, who)
        if rules.contest == "solo" and not attacking:
            return ()
        purpose, added = "Attack" if attacking else "Defence", added_to_roll(rules, self._fight.bonus(state, who))
        if rules.dice == 1:
            return (OwedDie(purpose, added or None),)
        return (OwedDie(purpose, needs=f"{signed(added)} on the sum" if added else ""),) * rules.dice

    def _amount(self, state: FightState, moment: str) -> RollPrompt:
        assert state.blow
        dice = dice_in(self._fight.outcome_of(state.blow).amounts[state.phase])
        assert dice
        dealer = self._fight.dealer(state.blow, state.phase)
        title = f"{self._names[dealer]} rolls the {state.phase}"
        hint = f"{outcome_name(self._rules, state.blow.row)}: {self._names[1 - dealer]} takes {dice}."
        owed = ordered(dealer, (OwedDie(state.phase.title()),) * dice.number, ())
        return RollPrompt(self._steps.index("damage"), moment, title, hint, owed, DieKind(dice.sides), dealer)
