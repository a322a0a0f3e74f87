"""A party fight's entries, told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from engine.games.vega import prompts
from engine.games.vega.arithmetic import Rules
from engine.games.vega.die_narration import beat_label, castings_text, finding_of, spell_summary
from engine.games.vega.endings import gets_away
from engine.games.vega.party.prompts import deed_text
from engine.games.vega.party.state import PartyState
from engine.games.vega.sheet import Attack, Spell
from engine.games.vega.state import Action, Declaration, PlayedBeat
from engine.presentation.models import Beat, Die, Finding, Passage, Stop
from engine.rules.entries import Choose, Roll
from engine.rules.setup import PerFighter
from engine.words import figure, listed, ordinal

NO_ROLL = "Nobody needs to roll, so the round is over."


@dataclass(frozen=True)
class PartyNarrator:
    rules: Rules
    names: PerFighter[str]

    def passage(self, before: PartyState, entry: Roll | Choose, after: PartyState) -> Passage:
        if isinstance(entry, Roll):
            told = self._initiative if before.first is None else self._round
            return told(before, after, entry)
        declaration = after.last_declared[entry.who]
        assert declaration
        if after.round == before.round:
            return Passage((f"{self._action(declaration)}.",), f"Round {before.round}", declaration=True)
        return self._round(replace(before, declared=(*before.declared, declaration)), after, Roll(()))

    def tally(self, state: PartyState) -> str:
        hp = (f"{self.names[who]}: {figure(state.combatants[who].hp)} HP" for who in state.in_fight)
        out = [self.names[who] for who, left in enumerate(state.exits) if left]
        return " · ".join([*hp, *([f"Out: {listed(out)}"] if out else [])])

    def order_text(self, state: PartyState) -> str:
        return f"The order is {listed(self.names[who] for who in state.order)}."

    def _action(self, declaration: Declaration) -> str:
        return f"{self.names[declaration.who]} {deed_text(self.names, declaration)}"

    def _initiative(self, before: PartyState, after: PartyState, roll: Roll) -> Passage:
        dice = tuple(
            Die(own[0], before.combatants[who].bonus.initiative, True, roll.typed[who]) if own else None
            for who, own in enumerate(roll.dice)
        )
        totals = {who: die.total for who, die in enumerate(dice) if die}
        order = [who for who in after.order if who in totals]
        findings = []
        for place, who in enumerate(order, 1):
            tied = list(totals.values()).count(totals[who]) > 1
            why = (
                "A tie goes to the higher bonus, then to whoever is listed first in the set-up (ruling)" if tied else ""
            )
            findings.append(Finding(f"{ordinal(place)} in the turn order", why, "help" if place == 1 else "plain", who))
        line = f"Initiative: {', '.join(f'{self.names[who]} ({figure(totals[who])})' for who in order)}."
        leader = f"{self.names[after.order[0]]} goes first."
        return Passage(
            (line, leader),
            "Initiative",
            beats=(Beat("Initiative", dice, tuple(findings), tuple(each.hp for each in before.combatants)),),
            stops=(Stop(prompts.INITIATIVE, leader, "Begin round 1", after, self.order_text(after), shows_beats=True),),
            for_chat=f"{line} {leader}",
        )

    def _round(self, before: PartyState, after: PartyState, roll: Roll) -> Passage:
        assert after.played is not None
        beats = after.played.beats
        actions = [""] * len(before.combatants)
        own: dict[int, list[Action]] = {who: [] for who in before.order}
        for declaration in before.standing_declarations:
            actions[declaration.who] = self._action(declaration)
        for beat in beats:
            for action in beat.actions:
                own[action.who].append(action)
        lines = (*(self._summary(who, done) for who, done in own.items() if done), *self._exits(before, after))
        return Passage(
            lines or (NO_ROLL,),
            f"Round {before.round}",
            tuple(actions),
            tuple([self._beat(before.round, beat, roll.typed, after) for beat in beats]),
            self.tally(after),
            self._stops(before, after, beats),
            for_chat=f"Round {before.round}: {' '.join(lines or (NO_ROLL,))}",
        )

    def _beat(self, round_: int, beat: PlayedBeat, typed: PerFighter[bool], after: PartyState) -> Beat:
        dice: list[Die | None] = [None] * len(typed)
        for action in beat.actions:
            good = action.throw.succeeds and action.outcome not in ("void", "lost")
            dice[action.who] = Die(action.throw.natural, action.throw.bonus, good, typed[action.who])
        label = " / ".join(dict.fromkeys([beat_label(self.rules, beat.number, action) for action in beat.actions]))
        counts = any(action.outcome != "void" for action in beat.actions)
        findings = tuple([self._finding(round_, each, after) for each in beat.actions])
        return Beat(label, tuple(dice), findings, beat.hp, counts)

    def _finding(self, round_: int, action: Action, after: PartyState) -> Finding:
        who, target = action.who, action.target
        if action.outcome == "void":
            # The table on screen has no room for the reason, so the text itself must give it.
            text = "Already out" if after.exits[who] else "Fight is over"
            return Finding(text, "The die does not count (ruling)", who=who)
        if action.outcome == "lost":
            return Finding("Target is out", "The die is lost (ruling)", who=who, target=target)
        found = finding_of(self.rules, round_, action, who)
        return found if target == who else replace(found, target=target)

    def _summary(self, who: int, actions: Sequence[Action]) -> str:
        name, item = self.names[who], actions[0].item
        counted = [action for action in actions if action.outcome != "void"]
        if not counted:
            return f"{name}'s dice come too late to count."
        if item is None:
            return f"{name} gets away." if gets_away(counted[0]) else f"{name} fails to get away."
        if isinstance(item, Spell):
            told = [self._spell(action) for action in counted]
            return f"{name}'s {castings_text([*dict.fromkeys(told)] if counted[0].outcome == 'lost' else told)}."
        target = self.names[counted[0].target]
        if all(action.outcome == "lost" for action in counted):
            return f"{name}'s attack is lost, as {target} is out."
        hits, self_hits = (
            [figure(action.amount) for action in counted if action.outcome == outcome]
            for outcome in ("hit", "self_hit")
        )
        text = f"{name} hits {target} for {listed(hits)}" if hits else f"{name} lands no hit on {target}"
        return f"{text}; Self Hit for {listed(self_hits)}." if self_hits else f"{text}."

    def _spell(self, action: Action) -> str:
        assert action.item
        target = self.names[action.target]
        if action.outcome == "lost":
            return f"{action.item.name} is lost, as {target} is out"
        return spell_summary(action) + (f" on {target}" if action.target != action.who else "")

    def _exits(self, before: PartyState, after: PartyState) -> Iterator[str]:
        fell = [self.names[who] for who in before.order if (left := after.exits[who]) and left.how == "fell"]
        if fell:
            yield f"{listed(fell)} {'falls' if len(fell) == 1 else 'fall'}."

    def _stops(self, before: PartyState, after: PartyState, beats: Sequence[PlayedBeat]) -> tuple[Stop, ...]:
        order = tuple(dict.fromkeys(who for who in (*before.order, *after.order) if not after.exits[who]))
        this_round = replace(after, round=before.round, first=before.first, order=order, declared=before.declared)
        news = self._news(before, after, beats) if beats else "Nobody needs to roll."
        results = Stop(
            prompts.RESULTS, news, "Continue" if after.decision else "End round", this_round, shows_beats=True
        )
        if after.decision:
            return (results,)
        ended = [
            f"{self.names[who]}'s {ward.spell.name} ends."
            for who in after.order
            for ward in after.combatants[who].wards
            if ward.last_round == before.round
        ]
        standing = " ".join([*ended, f"Still in the fight: {listed(self.names[who] for who in after.in_fight)}."])
        leader = f"{self.names[after.order[0]]} goes first."
        next_round = replace(after, round=before.round)
        over = Stop(prompts.ROUND_OVER, f"Round {before.round} is over.", "Continue", this_round, standing)
        lead = Stop(prompts.NEXT_FIRST, leader, f"Begin round {after.round}", next_round, self.order_text(after))
        return results, replace(over, shows="changes", notes=tuple(ended)), replace(lead, shows="order")

    def _news(self, before: PartyState, after: PartyState, beats: Sequence[PlayedBeat]) -> str:
        actions = [action for beat in beats for action in beat.actions]
        hits = sum(action.outcome == "hit" for action in actions)
        landed = "No hit lands." if not hits else "1 hit lands." if hits == 1 else f"{hits} hits land."
        gone = [self.names[action.who] for action in actions if gets_away(action)]
        news = [landed] if any(isinstance(action.item, Attack) for action in actions) else []
        news += [
            *self._exits(before, after),
            *([f"{listed(gone)} {'gets' if len(gone) == 1 else 'get'} away."] if gone else []),
        ]
        return " ".join(news) or "Nobody is hurt."
