"""The free fight, also called quick-fight."""

from typing import ClassVar

from msgspec.structs import replace

from engine.duel.replay import require_plain_choice
from engine.games.emote.base import AUTHORS, RULINGS, SETTLE, EmoteGame, higher, shown_dice
from engine.games.emote.blank_sheet import free_fight_sheet
from engine.games.emote.state import EmoteState
from engine.games.pairs import won_by
from engine.presentation.blank_sheet import BlankSheet
from engine.presentation.models import Beat, Finding, Passage
from engine.rules.entries import Choose, Dice, Roll
from engine.rules.game import GameType
from engine.rules.metadata import GameMetadata
from engine.rules.prompts import ChoosePrompt, Option
from engine.rules.setup import Setup

_HITS = ("hit", "take_hit")
_BEAT_LABELS = {"hit": "Strikes", "spare": "Spares", "evade": "Evades", "take_hit": "Takes the hit"}


METADATA = GameMetadata(
    key="free_fight",
    title="Free fight",
    summary="The higher d20 chooses. Whoever takes more hits loses.",
    authors=AUTHORS,
    score_name="Hits taken",
    rulings=RULINGS,
)


class FreeFight(EmoteGame):
    choice_words: ClassVar = {
        "hit": ("hits", "hit"),
        "spare": ("holds the blow back", "sparing"),
        "evade": ("evades", "evasion"),
        "take_hit": ("takes the hit", "hit"),
    }
    unit = "hits"
    bar_size = 5
    assumed_choices = ", with the higher roller always choosing to hit or to evade"

    def steps(self, state: EmoteState) -> tuple[str, ...]:
        attacker, defender = self.roles(state)
        return "Opening", f"{attacker} emotes", "Both roll", "High roll chooses", f"{defender} responds"

    def pending_prompt(self, state: EmoteState, attacker: int) -> ChoosePrompt:
        who, defender = higher(state.last_dice) or 0, self.names[1 - attacker]
        hit, no_hit = f"{defender} takes a hit", "No hit"
        if who == attacker:
            options = (Option("hit", "Hit", "H", hit), Option("spare", "Spare", "S", no_hit))
        else:
            options = (Option("evade", "Evade", "D", no_hit), Option("take_hit", "Take the hit", "H", hit))
        hint = f"{self.names[who]} rolled higher: {max(state.last_dice)} against {min(state.last_dice)}."
        return ChoosePrompt(
            SETTLE, self.moment(state), f"What does {self.names[who]} choose?", hint, who, lambda: options
        )

    def play(self, state: EmoteState, attacker: int, dice: Dice) -> EmoteState:
        if dice[0] == dice[1]:
            return self.end_exchange(state, 1 - attacker, 0)
        return replace(state, pending="choice", last_dice=(dice[0][0], dice[1][0]))

    def choose(self, state: EmoteState, choice: Choose) -> EmoteState:
        attacker = state.attacker or 0
        require_plain_choice(choice, *self.pending_prompt(state, attacker).legal_actions())
        return self.end_exchange(state, 1 - attacker, int(choice.action in _HITS))

    def win_on_points(self, state: EmoteState, winner: int) -> EmoteState:
        return replace(state, decision=won_by(winner, "points"))

    def narrate_exchange(self, before: EmoteState, attacker: int, entry: Roll | Choose, after: EmoteState) -> Passage:
        if isinstance(entry, Choose):
            hit, line = entry.action in _HITS, f"{self.names[entry.who]} {self.choice_words[entry.action][0]}."
            finding = Finding("Hit" if hit else "No hit", line[:-1], "harm" if hit else "plain")
            stop = self.response(before, after, 1 - attacker, "a response to the hit" if hit else "a response: no hit")
            beat = Beat(_BEAT_LABELS[entry.action], (None, None), (finding,), after.taken)
            return self.exchange(before, after, beat, line, line, stop)
        naturals = (entry.dice[0][0], entry.dice[1][0])
        who, told = higher(naturals), self.attack_for_chat(before, attacker, entry)
        dice = shown_dice(entry, who)
        if who is None:
            beat = Beat("Attack", dice, (Finding("No hit", "Equal dice (ruling)"),), after.taken)
            stop = self.response(before, after, 1 - attacker, "a response: no hit")
            return self.exchange(
                before, after, beat, f"Both roll {naturals[0]}: no hit.", f"{told}: no hit (ruling).", stop
            )
        why = f"{max(naturals)} beats {min(naturals)}"
        beat = Beat("Attack", dice, (Finding(f"{self.names[who]} chooses", why),), after.taken)
        return self.exchange(before, after, beat, f"{self.names[who]} rolls higher: {why}.", f"{told}.")

    def rules_in_a_line(self) -> str:
        return (
            f"{self.length_in_words()}. The attacker emotes, then both roll a d20. "
            "The higher roller chooses whether the attack hits. Whoever takes more hits loses."
        )

    def rules_in_brief(self) -> tuple[str, ...]:
        return (
            "Both roll a d20. If the attacker rolls higher, they may choose to hit. If the defender does, they may "
            "choose not to be hit. Equal dice are no hit (ruling).",
            "Whoever has taken more hits after the last round loses.",
        )


def _blank_sheet(setup: Setup, *, filled: bool) -> BlankSheet:
    return free_fight_sheet(setup)


FREE_FIGHT = GameType(METADATA, FreeFight, _blank_sheet)
