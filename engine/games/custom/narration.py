"""What each entry of a duel under a rule set did, in words."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.games.custom import findings
from engine.games.custom.steps import has_attack_emotes, step_keys
from engine.games.pairs import SIDES, Pair, ordered
from engine.presentation.models import Beat, Die, Finding, Passage, Stop
from engine.rule_sets.amounts import dice_in
from engine.rule_sets.exchange import added_to_roll
from engine.rule_sets.fight import Fight
from engine.rule_sets.state import Blow, FightState
from engine.rule_sets.wording import better_word, move_effect, outcome_name
from engine.rules.entries import Choose, Roll
from engine.rules.outcome import Decision
from engine.words import figure, listed, sentence


class Narrator:
    def __init__(
        self,
        fight: Fight,
        names: Pair[str],
        scores: Callable[[FightState], Pair[int]],
        tally: Callable[[FightState], str],
    ) -> None:
        self._fight, self._rules, self._names = fight, fight.rules, names
        self._scores, self._tally = scores, tally
        self._step = {key: place for place, key in enumerate(step_keys(fight.rules))}

    def passage(self, before: FightState, entry: Roll | Choose, after: FightState) -> Passage:
        """`after` may hold the GM's later adjustments, so what the entry itself did is played again from `before`."""
        if isinstance(entry, Choose):
            return self._choice(before, entry, after)
        played = self._fight.roll(before, [sum(dice) for dice in entry.dice])
        if before.phase == "opening":
            return self._opening(entry, played.first, after)
        assert played.blow
        has_landed = bool(played.decision) or not (played.phase in ("damage", "backlash") or played.ties > before.ties)
        if before.phase == "roll":
            return self._exchange(before, entry, played.blow, after, has_landed=has_landed)
        return self._amount(before, entry, played.blow, after, has_landed=has_landed)

    def actions(self, state: FightState) -> Pair[str]:
        def action(who: int) -> str:
            attacking, place = self._fight.is_attacking(state, who), state.declared[who]
            if self._rules.contest == "solo" and not attacking:
                return ""
            verb = "defends" if not attacking else "attacks" if has_attack_emotes(self._rules) else "rolls"
            return f"{self._names[who]} {verb}{'' if place is None else f' with {self._rules.moves[place].name}'}"

        return () if state.phase == "opening" else tuple(map(action, SIDES))

    def account(self, state: FightState, decision: Decision) -> str:
        if decision.winner is None:
            if decision.ending == "knockout":
                return f"Both were knocked out at once in round {state.round}, so nobody wins."
            return f"The scores were equal after round {state.round}, so it is a draw."
        winner, loser, scores = decision.winner, 1 - decision.winner, self._scores(state)
        if decision.ending == "outright":
            assert state.blow
            roll = f"{self._names[state.blow.attacker]}'s roll of {state.blow.reading.roll:,}"
            return f"{roll} decided it in round {state.round} (“{outcome_name(self._rules, state.blow.row)}”)."
        if decision.ending == "knockout":
            left = f"{self._names[winner]} had {scores[winner]:,} HP left"
            return f"{self._names[loser]} was knocked out in round {state.round}. {left}."
        worse = "had taken more damage" if self._rules.hp is None else "had less HP left"
        return f"{self._names[loser]} {worse} after round {state.round}: {scores[loser]:,} against {scores[winner]:,}."

    def _opening(self, roll: Roll, first: int | None, after: FightState) -> Passage:
        sums = ", ".join(f"{self._names[who]} {sum(roll.dice[who]):,}" for who in ordered(first or 0, 0, 1))
        if first is None:
            finding, button = Finding("A tie", "It is rolled again"), "Roll again"
        else:
            why = f"The {better_word(self._rules)} roll starts"
            finding, button = Finding(f"{self._names[first]} goes first", why, "help"), "Begin round 1"
        beat = self._beat("Opening", roll, self._rules.sides, first, finding, after)
        stops = (Stop(0, f"{finding.text}.", button, after, shows_beats=True), *self.next_emote(after))
        for_chat = f"{sums}: {'a tie, so it is rolled again' if first is None else finding.text}."
        return Passage((f"{sums}. {finding.text}.",), "Opening", beats=(beat,), stops=stops, for_chat=for_chat)

    def _choice(self, before: FightState, choice: Choose, after: FightState) -> Passage:
        name, heading = self._names[choice.who], f"Round {before.round}"
        move = next((move for move in self._rules.moves if (move.name,) == choice.using), None)
        if move is None:
            return Passage((f"{name} uses no move.",), declaration=True)
        if move.heal is None:
            return Passage((f"{name} uses {move.name}: {move_effect(self._rules, move)}.",), declaration=True)
        healed = min(move.heal, before.taken[choice.who])
        line = f"{name} uses {move.name}, {f'and heals {healed:,}' if healed else 'but has nothing to heal'}."
        stop = Stop(self._step["result"], line, self._button(after), self._as_played(before, after), about=choice.who)
        actions, stops = ordered(choice.who, f"{name} heals", ""), (stop, *self.next_emote(after))
        return Passage((line,), heading, actions, (), self._tally(after), stops, for_chat=f"{heading}: {line}")

    def _exchange(self, before: FightState, roll: Roll, blow: Blow, after: FightState, *, has_landed: bool) -> Passage:
        fight, rules, margin = self._fight, self._rules, blow.reading.margin
        finding = findings.landed(fight, self._names, blow) if has_landed else Finding(findings.unsettled(fight, blow))
        why = "; ".join(filter(None, (findings.why_read(fight, before, roll.dice, blow), finding.why)))
        sums = [
            findings.working(fight, before, roll.dice, who) for who in ordered(blow.attacker, 0, 1) if roll.dice[who]
        ]
        better = blow.attacker if margin > 0 or rules.contest == "solo" else 1 - blow.attacker if margin else None
        added = tuple(added_to_roll(rules, fight.bonus(before, who)) for who in SIDES)
        label = "Attack" if has_attack_emotes(rules) else "Clash" if rules.contest == "clash" else "Roll"
        beat = self._beat(label, roll, before.sides, better, replace(finding, why=why), after, added)
        verb = "attacks with" if has_attack_emotes(rules) else "rolls"
        rolled = f"{self._names[blow.attacker]} {verb} {' against '.join(sums)}"
        return self._passage(before, blow, after, beat, f"{rolled}. {sentence(finding.text)}", has_landed=has_landed)

    def _amount(self, before: FightState, roll: Roll, blow: Blow, after: FightState, *, has_landed: bool) -> Passage:
        key = before.phase
        dealer, dice = self._fight.dealer(blow, key), dice_in(self._fight.outcome_of(blow).amounts[key])
        assert dice
        amount = f"{figure(self._fight.base(blow, key))} {key}"
        finding = findings.landed(self._fight, self._names, blow) if has_landed else Finding(amount, f"From {dice}")
        beat = self._beat(key.title(), roll, dice.sides, dealer, finding, after)
        line = f"{self._names[dealer]} rolls {listed(roll.dice[dealer])} for the {key}. {sentence(finding.text)}"
        return self._passage(before, blow, after, beat, line, has_landed=has_landed)

    def _passage(
        self, before: FightState, blow: Blow, after: FightState, beat: Beat, line: str, *, has_landed: bool
    ) -> Passage:
        heading, rules = f"Round {before.round}", self._rules
        for_chat = f"{heading}: {line}"
        if rules.rounds and after.round > max(before.round, rules.rounds):
            for_chat += " The scores are equal, so there is an extra round."
        if has_landed:
            stops = (*self._responses(before, blow, after, beat.findings[0]), *self.next_emote(after))
        else:
            button = "Roll again" if after.phase == "roll" else f"Continue to the {after.phase} roll"
            step = self._step["roll" if before.phase == "roll" else "damage"]
            stops = (Stop(step, sentence(beat.findings[0].text), button, after, shows_beats=True),)
        tally = self._tally(after) if has_landed and rules.keeps_score else ""
        return Passage((line,), heading, self.actions(before), (beat,), tally, stops, for_chat=for_chat)

    def _responses(self, before: FightState, blow: Blow, after: FightState, finding: Finding) -> tuple[Stop, ...]:
        """The result is read out, and whoever it falls on emotes. In a clash the attacker first emotes the blow."""
        shown = Stop(self._step["result"], sentence(finding.text), self._button(after), self._as_played(before, after))
        shown, outcome = replace(shown, shows_beats=True), self._fight.outcome_of(blow)
        is_blow_in_clash = self._rules.contest == "clash" and bool(outcome.amounts)
        if not (is_blow_in_clash or has_attack_emotes(self._rules)):
            return (shown,)
        recoils = outcome.wins == "defender" or list(outcome.amounts) == ["backlash"]
        victim = blow.attacker if recoils else 1 - blow.attacker
        response = replace(shown, text=f"{self._names[victim]} emotes a response.", speaker=victim, emote="response")
        if not is_blow_in_clash:
            return (response,)
        text = f"{self._names[1 - victim]} emotes the blow."
        return replace(shown, text=text, button="Continue to the response", speaker=1 - victim, emote="blow"), response

    def _as_played(self, before: FightState, after: FightState) -> FightState:
        """The new scores, while the cards and the steps still show this exchange."""
        return replace(
            after, round=before.round, attacker=before.attacker, sides=before.sides, declared=before.declared
        )

    def _button(self, after: FightState) -> str:
        if after.decision:
            return "Show the result"
        return "Next attack" if has_attack_emotes(self._rules) else "Next roll"

    def next_emote(self, state: FightState) -> tuple[Stop, ...]:
        if state.decision or state.phase == "opening" or not has_attack_emotes(self._rules):
            return ()
        is_extra = self._rules.rounds is not None and state.round > self._rules.rounds
        hint = "The scores are equal, so this is an extra round." * is_extra
        text = f"{self._names[state.attacker]} emotes {'another' if state.repeats else 'an'} attack."
        button = "Continue to the moves" if state.phase == "move" else "Continue to the roll"
        return (
            Stop(self._step["emote"], text, button, state, hint, speaker=state.attacker, opens=True, emote="attack"),
        )

    def _beat(
        self,
        label: str,
        roll: Roll,
        sides: int,
        better: int | None,
        finding: Finding,
        after: FightState,
        added: Pair[int] = (0, 0),
    ) -> Beat:
        """Several dice are shown as their sum, and the finding says how that comes about."""

        def die(who: int) -> Die | None:
            own, shown = roll.dice[who], Die(sum(roll.dice[who]), added[who] or None, who == better, roll.typed[who])
            return None if not own else replace(shown, summed=own) if len(own) > 1 else replace(shown, sides=sides)

        sums = listed(f"{' + '.join(map(figure, own))} = {sum(own):,}" for own in roll.dice if len(own) > 1)
        why = ". ".join(filter(None, (sums, finding.why[:1].upper() + finding.why[1:])))
        return Beat(label, tuple(map(die, SIDES)), (replace(finding, why=why),), self._scores(after))
