"""What Bolsar's two games share: the opening roll, alternating attacks, and a score of what each has taken."""

from abc import abstractmethod
from typing import Any, ClassVar

from msgspec.structs import replace

from engine import limits
from engine.dice.kinds import D20
from engine.games.emote.state import EmoteState
from engine.games.pairs import SIDES, Pair, ordered
from engine.presentation.models import Beat, Card, Die, Finding, Passage, Stat, Stop
from engine.rules.entries import Adjust, Choose, Dice, Roll
from engine.rules.forecast import Budget, Forecast
from engine.rules.game import Figure, Game
from engine.rules.metadata import Ruling
from engine.rules.outcome import Decision
from engine.rules.prompts import ChoosePrompt, OwedDie, RollPrompt
from engine.rules.setup import with_side
from engine.words import counted, figure

AUTHORS = "High Executor Bolsar (v1.1)"
OPENING, EMOTE, ROLL, SETTLE, RESPOND = range(5)

RULINGS = (
    Ruling(
        "rounds",
        "Rounds",
        "The published rules use five rounds; any other number is a house rule.",
        5,
        most=limits.ROUNDS,
    ),
    Ruling(
        "attacks_per_round",
        "Attacks per round",
        (
            "The published rules mention both five rounds and five turns, and do not say whether both fighters "
            "attack in each."
        ),
        2,
        {2: "Two (one for each fighter)", 1: "One"},
    ),
    Ruling(
        "level_score",
        "Equal scores",
        "The published rules do not say what happens when the scores are equal after the last round.",
        "extra_round",
        {"extra_round": "Play extra rounds until they differ", "draw": "Call it a draw"},
    ),
)


class EmoteGame(Game[EmoteState]):
    unit: ClassVar[str]  # of the score: "damage" or "hits"
    bar_size: ClassVar[int]
    assumed_choices: ClassVar[str] = ""  # in words: a forecast takes each choice's first option

    @property
    def rounds(self) -> int:
        return int(self.setup.rulings["rounds"])

    @property
    def attacks_per_round(self) -> int:
        return int(self.setup.rulings["attacks_per_round"])

    @abstractmethod
    def pending_prompt(self, state: EmoteState, attacker: int) -> RollPrompt | ChoosePrompt: ...

    @abstractmethod
    def play(self, state: EmoteState, attacker: int, dice: Dice) -> EmoteState:
        """Takes any roll after the opening."""

    @abstractmethod
    def narrate_exchange(
        self, before: EmoteState, attacker: int, entry: Roll | Choose, after: EmoteState
    ) -> Passage: ...

    @abstractmethod
    def win_on_points(self, state: EmoteState, winner: int) -> EmoteState: ...

    def start(self) -> EmoteState:
        return EmoteState()

    def prompt(self, state: EmoteState) -> RollPrompt | ChoosePrompt:
        attacker = state.attacker
        if attacker is None:
            owed = (OwedDie("Opening"),)
            title = "Roll again for who attacks first" if state.opening_ties else "Roll for who attacks first"
            moment, why = f"opening {state.opening_ties}", "The higher roll attacks first (ruling)."
            return RollPrompt(OPENING, moment, title, f"A d20 each. {why}", (owed, owed), D20, chat_hint=why)
        if state.pending:
            return self.pending_prompt(state, attacker)
        title = f"{self.names[attacker]} attacks, {self.names[1 - attacker]} defends"
        sides = ordered(attacker, (OwedDie("Attack"),), (OwedDie("Defence"),))
        return RollPrompt(ROLL, self.moment(state), title, "Both roll a d20.", sides, D20, attacker, chat_hint="")

    def moment(self, state: EmoteState) -> str:
        return f"{'close' if state.decision else f'exchange {state.exchanges + 1}'} {state.pending}".strip()

    def roll(self, state: EmoteState, dice: Dice) -> EmoteState:
        if state.attacker is not None:
            return self.play(state, state.attacker, dice)
        if dice[0] == dice[1]:
            return replace(state, opening_ties=state.opening_ties + 1)
        return replace(state, attacker=0 if dice[0] > dice[1] else 1)

    def end_exchange(self, state: EmoteState, victim: int, amount: int) -> EmoteState:
        taken = with_side(state.taken, victim, state.taken[victim] + amount)
        state = replace(state, taken=taken, exchanges=state.exchanges + 1, pending="")
        round_is_over = state.exchanges % self.attacks_per_round == 0
        if round_is_over and state.round >= self.rounds:
            if taken[0] != taken[1]:
                return self.win_on_points(state, 0 if taken[0] < taken[1] else 1)
            if self.setup.rulings["level_score"] == "draw":
                return replace(state, decision=Decision(None, "draw"))
        return replace(state, attacker=1 - (state.attacker or 0), round=state.round + round_is_over)

    def adjust(self, state: EmoteState, adjustment: Adjust) -> EmoteState:
        who = adjustment.who
        return replace(state, taken=with_side(state.taken, who, max(0, state.taken[who] + adjustment.by)))

    def adjustable(self, state: EmoteState, who: int) -> tuple[Figure, ...]:
        return (Figure("taken", f"{self.unit} taken", figure(state.taken[who])),)

    def forecast(self, state: EmoteState, tactics: str, budget: Budget) -> Forecast:
        from engine.games.emote.forecast import emote_outcomes

        assumes = f"These odds are exact, from the current score{self.assumed_choices}."
        return Forecast.of(
            len(self.names), emote_outcomes(self, self.end_exchange, self.rounds, state, budget), assumes
        )

    def between_rounds(self, state: EmoteState) -> bool:
        return not state.pending and state.exchanges == (state.round - 1) * self.attacks_per_round

    def scores(self, state: EmoteState) -> Pair[int]:
        return state.taken

    def figures(self, state: EmoteState) -> dict[str, Any]:
        return {"taken": list(state.taken)}

    def roles(self, state: EmoteState) -> Pair[str]:
        """The attacker's name and the defender's."""
        if state.attacker is None:
            return "Attacker", "Defender"
        return self.names[state.attacker], self.names[1 - state.attacker]

    def upcoming_actions(self, state: EmoteState) -> Pair[str]:
        attacker, defender = self.roles(state)
        return ordered(state.attacker or 0, f"{attacker} attacks", f"{defender} defends")

    def card(self, state: EmoteState, who: int) -> Card:
        taken = state.taken[who]
        note = "an extra round (ruling)" if state.round > self.rounds else f"of {self.rounds}"
        left = Stat("Rounds left", str(max(1, self.rounds - state.round + 1)), note, passing=True)
        return Card(
            name=self.names[who],
            subtitle=self.subtitle(who),
            score=taken,
            unit="hit taken" if (self.unit, taken) == ("hits", 1) else f"{self.unit} taken",
            full=max(self.bar_size, *state.taken),
            in_danger=taken > state.taken[1 - who],
            badge="Attacks" if state.attacker == who and not state.decision else "",
            stats=(Stat("Decided in round", str(state.round), passing=True) if state.decision else left,),
        )

    def narrate(self, before: EmoteState, entry: Roll | Choose, after: EmoteState) -> Passage:
        if before.attacker is not None:
            return self.narrate_exchange(before, before.attacker, entry, after)
        assert isinstance(entry, Roll)
        if after.attacker is None:
            finding, button = Finding("A tie", "It is rolled again (ruling)"), "Roll again"
        else:
            why = "The higher roll attacks first (ruling)"
            finding, button = Finding(f"{self.names[after.attacker]} attacks first", why, "help"), "Begin round 1"
        rolls = ", ".join(f"{self.names[who]} {entry.dice[who][0]}" for who in ordered(after.attacker or 0, 0, 1))
        for_chat = f"{rolls}: {'a tie, so it is rolled again' if after.attacker is None else finding.text} (ruling)."
        stop = Stop(OPENING, f"{finding.text}.", button, after, shows_beats=True)
        return Passage(
            (f"{rolls}. {finding.text}.",),
            "Opening",
            beats=(Beat("Opening", shown_dice(entry, after.attacker), (finding,), after.taken),),
            stops=(stop, *self.next_emote(after)),
            for_chat=for_chat,
        )

    def exchange(
        self, before: EmoteState, after: EmoteState, beat: Beat, line: str, for_chat: str, stop: Stop | None = None
    ) -> Passage:
        """One step of an exchange. A `stop` closes the exchange, and leads on to the next attacker's emote."""
        if after.round > max(before.round, self.rounds):
            for_chat += " The scores are equal, so there is an extra round (ruling)."
        return Passage(
            (line,),
            f"Round {before.round}",
            self.upcoming_actions(before),
            (beat,),
            self.tally(after) if stop else "",
            (stop, *self.next_emote(after)) if stop else (),
            for_chat=for_chat,
        )

    def attack_for_chat(self, state: EmoteState, attacker: int, roll: Roll) -> str:
        dice = f"{roll.dice[attacker][0]} against {roll.dice[1 - attacker][0]}"
        return f"Round {state.round}: {self.names[attacker]} attacks with {dice}"

    def response(self, before: EmoteState, after: EmoteState, speaker: int, what: str, emote: str = "response") -> Stop:
        this_exchange = replace(after, round=before.round, attacker=before.attacker)
        button = "Continue" if after.decision else "Next attack"
        return Stop(
            RESPOND, f"{self.names[speaker]} emotes {what}.", button, this_exchange, "", True, speaker, emote=emote
        )

    def next_emote(self, state: EmoteState) -> tuple[Stop, ...]:
        if state.decision or state.attacker is None:
            return ()
        extra = "The scores are equal, so this is an extra round (ruling). " if state.round > self.rounds else ""
        text, hint = f"{self.names[state.attacker]} emotes an attack.", f"{extra}Then both roll."
        return (
            Stop(EMOTE, text, "Continue to the roll", state, hint, speaker=state.attacker, opens=True, emote="attack"),
        )

    def length_in_words(self) -> str:
        # The published text does not say how many attacks a round has.
        attacks = "one attack each" if self.attacks_per_round > 1 else "one attack a round"
        return f"{counted(self.rounds, 'round')}, with {attacks} (ruling)"

    def account(self, state: EmoteState, decision: Decision) -> str:
        if decision.winner is None:
            return f"The scores were equal, at {state.taken[0]:,} each, after round {state.round}: a draw (ruling)."
        loser = 1 - decision.winner
        scores = f"{state.taken[loser]:,} against {state.taken[decision.winner]:,}"
        return f"{self.names[loser]} had taken more {self.unit} after round {state.round}: {scores}."


def shown_dice(roll: Roll, better: int | None) -> Pair[Die | None]:
    first, second = (
        Die(roll.dice[who][0], None, who == better, roll.typed[who]) if roll.dice[who] else None for who in SIDES
    )
    return first, second


def higher(dice: Pair[int]) -> int | None:
    return None if dice[0] == dice[1] else int(dice[1] > dice[0])
