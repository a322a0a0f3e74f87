"""Bolsar's D20 duel."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from engine.dice.kinds import D20
from engine.duel.replay import require_plain_choice
from engine.games.emote.base import AUTHORS, RULINGS, SETTLE, EmoteGame, higher, shown_dice
from engine.games.emote.blank_sheet import bolsar_sheet
from engine.games.emote.state import EmoteState
from engine.games.pairs import Pair, ordered, won_by
from engine.presentation.blank_sheet import BlankSheet
from engine.presentation.models import Beat, Finding, Passage, Stop
from engine.rules.entries import Choose, Dice, Roll
from engine.rules.game import GameType
from engine.rules.metadata import GameMetadata, Ruling
from engine.rules.outcome import Decision
from engine.rules.prompts import ChoosePrompt, Option, OwedDie, RollPrompt
from engine.rules.setup import Setup

DAMAGE_FROM_GAP = ((16, 5), (11, 3), (6, 2), (1, 1))
COUNTER_GAP = 10
RESPONSE_ROLL, FINISHER = 5, 6

COUNTER = Ruling(
    "counter",
    "Counterattacks",
    "The published rules let a counterattacker win on a 20, but do not say whether they roll a new die.",
    "new_roll",
    {"new_roll": "The counterattacker rolls a new d20", "same_roll": "The difference between the two dice is used"},
)


def damage_for(gap: int) -> int:
    return next((damage for least, damage in DAMAGE_FROM_GAP if gap >= least), 0)


class Blow(Struct, frozen=True):
    """What an attack's two dice, or a counter's one, come to."""

    damage: int = 0
    counter: bool = False  # the attacker takes it
    wins: bool = False
    needs_roll: bool = False


def blow_of(attack: int, defence: int, *, new_roll: bool) -> Blow:
    if defence - attack < COUNTER_GAP:
        return Blow(damage_for(attack - defence) * (2 if attack == D20.sides else 1))
    return Blow(counter=True, needs_roll=True) if new_roll else counter_blow(defence, defence - attack)


def counter_blow(natural: int, gap: int) -> Blow:
    return Blow(counter=True, wins=True) if natural == D20.sides else Blow(damage_for(gap), counter=True)


METADATA = GameMetadata(
    key="bolsar",
    title="Bolsar duel",
    summary="Emotes and a d20 each. Whoever takes more damage loses.",
    authors=AUTHORS,
    score_name="Damage taken",
    rulings=(*RULINGS, COUNTER),
)


class Bolsar(EmoteGame):
    choice_words: ClassVar = {
        "finishing_move": ("performs a finishing move", "finisher"),
        "ask_fatality": ("asks for a fatality", "asking"),
        "no_finisher": ("chooses no finisher", "finisher"),
        "consent": ("requests the fatality, out of character", "consent"),
        "refuse": ("does not request it, so it is a finishing move (ruling)", "refusal"),
    }
    unit = "damage"
    bar_size = 15

    @property
    def new_roll(self) -> bool:
        return self.setup.rulings["counter"] == "new_roll"

    def steps(self, state: EmoteState) -> tuple[str, ...]:
        return "Opening", f"{self.roles(state)[0]} emotes", "Both roll", "Counter", "Response", "Last roll", "Finisher"

    def upcoming_actions(self, state: EmoteState) -> Pair[str]:
        if state.pending == "counter":
            return ordered(state.attacker or 0, "", f"{self.roles(state)[1]} counters")
        return super().upcoming_actions(state)

    def pending_prompt(self, state: EmoteState, attacker: int) -> RollPrompt | ChoosePrompt:
        moment, decision = self.moment(state), state.decision
        if decision is None:
            title = f"{self.names[1 - attacker]} rolls the counterattack"
            hint = f"A new d20 (ruling), and a 20 wins at once. {self.names[attacker]} has no defence roll."
            return RollPrompt(SETTLE, moment, title, hint, ordered(attacker, (), (OwedDie("Counter"),)), D20)
        winner = decision.winner or 0
        won, lost = self.names[winner], self.names[1 - winner]
        if state.pending == "response":
            title, hint = f"{lost} makes a response roll", f"{won} has won. The response roll changes nothing (ruling)."
            return RollPrompt(RESPONSE_ROLL, moment, title, hint, ordered(winner, (), (OwedDie("Response"),)), D20)
        if state.pending == "consent":
            answers = (
                Option("consent", "Yes, requests it", "Y", "The finisher is a fatality"),
                Option("refuse", "No", "N", "A finishing move instead (ruling)"),
            )
            title = f"Does {lost}'s player request the fatality?"
            hint = f"{won} has asked. It happens only if the loser's own player requests it, out of character."
            return ChoosePrompt(FINISHER, moment, title, hint, 1 - winner, lambda: answers)
        bar = "a winning counter always ends in a finisher" if decision.ending == "counter" else ""
        options = (
            Option("finishing_move", "Finishing move", "M", "The loser is beaten, but not killed"),
            Option("ask_fatality", "Ask for a fatality", "K", f"Only if {lost}'s player requests it too"),
            Option("no_finisher", "No finisher", "X", "The duel just ends", bar),
        )
        return ChoosePrompt(FINISHER, moment, f"How does {won} finish?", f"{won} has won.", winner, lambda: options)

    def play(self, state: EmoteState, attacker: int, dice: Dice) -> EmoteState:
        if state.pending == "response":
            return replace(state, pending="finisher")
        blow = self._blow(state, attacker, dice)
        if blow.needs_roll:
            return replace(state, pending="counter")
        if blow.wins:
            return replace(state, decision=won_by(1 - attacker, "counter", finished=False), pending="finisher")
        return self.end_exchange(state, attacker if blow.counter else 1 - attacker, blow.damage)

    def _blow(self, state: EmoteState, attacker: int, dice: Dice) -> Blow:
        defence = dice[1 - attacker][0]
        if state.pending == "counter":
            return counter_blow(defence, defence)
        return blow_of(dice[attacker][0], defence, new_roll=self.new_roll)

    def win_on_points(self, state: EmoteState, winner: int) -> EmoteState:
        return replace(state, decision=won_by(winner, "points", finished=False), pending="response")

    def choose(self, state: EmoteState, choice: Choose) -> EmoteState:
        prompt, decision = self.prompt(state), state.decision
        assert isinstance(prompt, ChoosePrompt) and decision
        require_plain_choice(choice, *prompt.legal_actions())
        if choice.action == "ask_fatality":
            return replace(state, pending="consent")
        finisher = {"consent": "fatality", "no_finisher": None}.get(choice.action, "finishing_move")
        died = ordered(decision.winner or 0, False, finisher == "fatality")
        decision = replace(decision, finished=True, finisher=finisher, died=died, cause=choice.action)
        return replace(state, decision=decision, pending="")

    def narrate_exchange(self, before: EmoteState, attacker: int, entry: Roll | Choose, after: EmoteState) -> Passage:
        if isinstance(entry, Choose):
            return self._narrate_choice(entry, after)
        if before.pending == "response":
            return self._narrate_response(entry, after)
        blow = self._blow(before, attacker, entry.dice)
        if blow.counter:
            return self._narrate_counter(before, attacker, entry, after, blow)
        name, attack, defence = self.names[attacker], entry.dice[attacker][0], entry.dice[1 - attacker][0]
        gap = f"{attack} − {defence} = {attack - defence}, which does {damage_for(attack - defence)} damage"
        if not blow.damage:
            finding, line = Finding("No damage", f"{attack} does not beat {defence}"), f"{name} does no damage."
        elif attack == D20.sides:
            why = f"{gap}; a 20 doubles it"
            finding = Finding(f"Double damage: {blow.damage}", why, "special")
            line = f"{name} rolls a 20 and does double damage: {blow.damage}."
        else:
            finding, line = Finding(f"{blow.damage} damage", gap, "harm"), f"{name} does {blow.damage} damage."
        dice = shown_dice(entry, higher((entry.dice[0][0], entry.dice[1][0])))
        stop = self.response(before, after, 1 - attacker, *_response_to(blow.damage))
        doubled = ", doubled by the 20" if blow.damage and attack == D20.sides else ""
        for_chat = f"{self.attack_for_chat(before, attacker, entry)}: {blow.damage or 'no'} damage{doubled}."
        return self.exchange(before, after, Beat("Attack", dice, (finding,), after.taken), line, for_chat, stop)

    def _narrate_choice(self, choice: Choose, after: EmoteState) -> Passage:
        line, decision = f"{self.names[choice.who]} {self.choice_words[choice.action][0]}.", after.decision
        if decision is None or decision.finisher is None or decision.winner is None:
            return Passage((line,))
        finisher = decision.finisher.replace("_", " ")
        text = f"{self.names[decision.winner]} emotes the {finisher}."
        stop = Stop(FINISHER, text, "Show the result", after, line, speaker=decision.winner, emote=finisher)
        return Passage((line,), stops=(stop,), for_chat=line)

    def _narrate_counter(self, before: EmoteState, attacker: int, roll: Roll, after: EmoteState, blow: Blow) -> Passage:
        name, natural = self.names[1 - attacker], roll.dice[1 - attacker][0]
        if before.pending:
            label, why = (
                "Counter",
                f"A new roll (ruling) of {natural}{'' if blow.wins else ', looked up in the damage table'}",
            )
            told = f"{name} counters with a new roll (ruling) of {natural}"
        else:
            attack = roll.dice[attacker][0]
            label, why = "Attack", f"{natural} is {natural - attack} above {attack}"
            why += "" if blow.needs_roll else "; the same dice are used (ruling)"
            told = f"{self.attack_for_chat(before, attacker, roll)}, and {name} counterattacks"
        dice = shown_dice(roll, 1 - attacker)
        if blow.needs_roll:
            line = f"{name} counterattacks!"
            beat = Beat(label, dice, (Finding("Counterattack", why, "special"),), after.taken)
            stop = Stop(
                SETTLE,
                line,
                "Continue to the counter roll",
                after,
                shows_beats=True,
                speaker=1 - attacker,
                emote="counterattack",
            )
            return replace(self.exchange(before, after, beat, line, f"{told}!"), stops=(stop,))
        for_chat = f"{told}, and wins at once" if blow.wins else f"{told}: {blow.damage} damage"
        for_chat += "." if before.pending else ", using the same dice (ruling)."
        if blow.wins:
            line, finding = f"{name} counters with a 20, and wins at once!", Finding("Winning counter", why, "special")
            stop = Stop(SETTLE, line, "Continue to the finisher", after, shows_beats=True)
        else:
            line = f"{name}'s counterattack does {blow.damage} damage."
            finding = Finding(f"Counter for {blow.damage}", why, "special")
            stop = self.response(before, after, attacker, *_response_to(blow.damage))
        return self.exchange(before, after, Beat(label, dice, (finding,), after.taken), line, for_chat, stop)

    def _narrate_response(self, roll: Roll, after: EmoteState) -> Passage:
        loser = 0 if roll.dice[0] else 1
        line = f"{self.names[loser]}'s response roll is {roll.dice[loser][0]}."
        finding = Finding("Response roll", "It changes nothing (ruling)")
        beat = Beat("Response", shown_dice(roll, loser), (finding,), after.taken)
        stop = Stop(
            RESPONSE_ROLL, line, "Continue to the finisher", after, shows_beats=True, speaker=loser, emote="response"
        )
        return Passage((line,), "End of the duel", beats=(beat,), stops=(stop,), for_chat=line)

    def account(self, state: EmoteState, decision: Decision) -> str:
        if decision.winner is None:
            return super().account(state, decision)
        won, lost = self.names[decision.winner], self.names[1 - decision.winner]
        countered = f"{won} countered with a 20 in round {state.round}."
        how = countered if decision.ending == "counter" else super().account(state, decision)
        close = {
            "consent": f"{won} asked for a fatality, and {lost}'s player requested it out of character.",
            "refuse": f"{won} asked for a fatality; it was not requested, so it ended in a finishing move.",
            "finishing_move": f"{won} ended it with a finishing move.",
        }
        return f"{how} {close.get(decision.cause, 'There was no finisher.')}"

    def rules_in_a_line(self) -> str:
        return (
            f"{self.length_in_words()}. The attacker emotes, then both roll a d20. The more the attacker wins by, the "
            f"more damage; a 20 doubles it. A defence {COUNTER_GAP} or more higher counterattacks. Whoever takes more "
            "damage loses."
        )

    def rules_in_brief(self) -> tuple[str, ...]:
        return (
            "Attack minus defence: 1 to 5 does 1 damage, 6 to 10 does 2, 11 to 15 does 3, 16 to 19 does 5. "
            "An attack roll of 20 doubles it.",
            "A defence 10 or more above the attack is a counterattack, which uses the same damage table; a 20 wins "
            "at once. A counter is never doubled or countered (ruling).",
            "Whoever has taken more damage after the last round loses, and makes a response roll.",
            "A fatality needs the winner to ask, and the loser to request it out of character.",
        )


def _response_to(damage: int) -> tuple[str, str]:
    """The words for the wizard, and the shorter ones for a chat."""
    # The text asks for a response that fits the damage; the adjectives are only our prompt.
    if not damage:
        return "a response: the attack did no damage", "response"
    weight = "light" if damage == 1 else "solid" if damage == 2 else "heavy" if damage < 5 else "crushing"
    return f"a response that fits {damage} damage: a {weight} blow", f"response to a {weight} blow"


def _blank_sheet(setup: Setup, *, filled: bool) -> BlankSheet:
    return bolsar_sheet(setup, damage_for, COUNTER_GAP)


BOLSAR = GameType(METADATA, Bolsar, _blank_sheet)
