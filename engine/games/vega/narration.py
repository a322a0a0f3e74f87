"""A Vega duel's entries, told."""

from collections import Counter
from dataclasses import dataclass

from msgspec.structs import replace

from engine.dice.kinds import D20
from engine.games.pairs import SIDES, Pair
from engine.games.vega import prompts
from engine.games.vega.arithmetic import TARGET, Rules
from engine.games.vega.die_narration import beat_label, castings_text, defended_word, finding_of, spell_summary
from engine.games.vega.endings import gets_away
from engine.games.vega.sheet import Spell
from engine.games.vega.state import Declaration, PlayedBeat, PlayedRound, VegaState
from engine.games.vega.turns import by_fighter, usual_attack
from engine.presentation.models import Beat, Die, Finding, Passage, Stop
from engine.rules.entries import Choose, Roll
from engine.rules.outcome import Decision
from engine.words import counted, figure, listed


@dataclass(frozen=True)
class Narrator:
    rules: Rules
    names: Pair[str]

    def passage(self, before: VegaState, entry: Roll | Choose, after: VegaState) -> Passage:
        if isinstance(entry, Roll):
            if before.first is None:
                return self._initiative(before, entry, after)
            return self._round(before, after, entry.typed)
        if before.awaiting_revival:
            return Passage((f"{self.names[entry.who]} {'revives' if entry.action == 'revive' else 'stays dead'}.",))
        declaration = Declaration(entry.action, entry.using)
        if after.declared:
            line = prompts.action_text(self.names, before, entry.who, declaration) + "."
            return Passage((line,), f"Round {before.round}", declaration=True)
        return self._round(replace(before, declared=(*before.declared, declaration)), after, (False, False))

    def tally(self, state: VegaState) -> str:
        return " · ".join(f"{self.names[who]} {figure(state.combatants[who].hp)} HP" for who in SIDES)

    def account(self, state: VegaState, decision: Decision) -> str:
        when = f"in round {state.round}"
        if decision.winner is None:
            what = "got away" if decision.ending == "fled" else "fell"
            text = f"Both {what} at once {when}, so nobody wins (ruling)."
            return " ".join(
                [text, *(f"{self.names[who]} {fate}." for who in SIDES if (fate := self._fate(decision, who)))]
            )
        loser = 1 - decision.winner
        if decision.ending == "fled":
            return f"{self.names[loser]} got away by {decision.cause} {when}."
        fell = "was knocked out by" if decision.ending == "knockout" else "fell to"
        fate = self._fate(decision, loser)
        text = f"{self.names[loser]} {fell} {decision.cause} {when}{', and ' + fate if fate else ''}."
        if state.combatants[decision.winner].hp <= 0:
            text += " Both fell at once, and the round's first fighter wins (ruling)."
        return text

    def _fate(self, decision: Decision, who: int) -> str:
        if not (decision.died and decision.died[who]):
            return ""
        if self.rules.stakes != "lethal":
            return "is dead, as the quest was deadly" if decision.stayed_dead[who] else ""
        return "stayed dead" if decision.stayed_dead[who] else "was able to revive"

    def _initiative(self, before: VegaState, roll: Roll, after: VegaState) -> Passage:
        first, second = (
            Die(roll.dice[who][0], before.combatants[who].bonus.initiative, after.first == who, roll.typed[who])
            for who in SIDES
        )
        if after.first is None:
            finding, button = Finding("A tie", "It is rolled again (ruling)"), "Roll again"
        else:
            high, low = sorted((first.total, second.total), reverse=True)
            finding = Finding(f"{self.names[after.first]} goes first", f"{figure(high)} beats {figure(low)}", "help")
            button = "Begin round 1"
        totals = f"{self.names[0]} {figure(first.total)}, {self.names[1]} {figure(second.total)}."
        hp = (before.combatants[0].hp, before.combatants[1].hp)
        return Passage(
            (f"{totals} {finding.text}.",),
            "Initiative",
            beats=(Beat("Initiative", (first, second), (finding,), hp),),
            stops=(Stop(prompts.INITIATIVE, f"{finding.text}.", button, after, shows_beats=True),),
        )

    def _round(self, before: VegaState, after: VegaState, typed: Pair[bool]) -> Passage:
        played = after.played
        assert played is not None
        declared = by_fighter(before)
        both_act = len({action.who for beat in played.beats for action in beat.actions}) > 1
        first, second = (prompts.action_text(self.names, before, who, declared[who]) for who in SIDES)
        order = (before.first or 0, 1 - (before.first or 0))
        lines = tuple(line for who in order if (line := self._summary(who, played)))
        return Passage(
            lines or ("Both wait; the round passes without a roll.",),
            f"Round {before.round}",
            (first, second),
            tuple(self._beat(before.round, beat, typed, both_act=both_act) for beat in played.beats),
            self.tally(after),
            self._stops(before, after, played, lines),
        )

    def _beat(self, round_: int, beat: PlayedBeat, typed: Pair[bool], *, both_act: bool) -> Beat:
        dice: list[Die | None] = [None, None]
        for action in beat.actions:
            for who, throw in ((action.who, action.throw), (1 - action.who, action.defence)):
                if throw:
                    dice[who] = Die(throw.natural, throw.bonus, throw.succeeds, typed[who])
        counts = beat.actions[0].outcome != "void"
        findings = tuple(
            finding_of(self.rules, round_, action, action.who if both_act and counts else None)
            for action in (beat.actions if counts else beat.actions[:1])
        )
        label = " / ".join(dict.fromkeys(beat_label(self.rules, beat.number, action) for action in beat.actions))
        return Beat(label, (dice[0], dice[1]), findings, beat.hp, counts, beat.actions[0].who)

    def _summary(self, who: int, played: PlayedRound) -> str:
        name = self.names[who]
        actions = [
            action for beat in played.beats for action in beat.actions if action.who == who and action.outcome != "void"
        ]
        if not actions:
            return ""
        item = actions[0].item
        if item is None:
            return f"{name} gets away." if gets_away(actions[0]) else f"{name} fails to get away."
        if isinstance(item, Spell):
            return f"{name}'s {castings_text(map(spell_summary, actions))}."
        hits = [figure(action.amount) for action in actions if action.outcome == "hit"]
        outcomes = Counter(action.outcome for action in actions)
        text = f"{name} hits for {listed(hits)}" if hits else f"{name} lands no hit"
        if outcomes["defended"]:
            text += f"; {counted(outcomes['defended'], 'attack is', 'attacks are')} {defended_word(item)}"
        if outcomes["self_hit"]:
            text += (
                f"; Self Hit for {listed(figure(action.amount) for action in actions if action.outcome == 'self_hit')}"
            )
        return text + "."

    def _stops(
        self, before: VegaState, after: VegaState, played: PlayedRound, lines: tuple[str, ...]
    ) -> tuple[Stop, ...]:
        this_round = replace(after, round=before.round, first=before.first)
        news = " ".join(filter(None, (self._news(who, before, after, played) for who in SIDES)))
        news = news or ("Nobody is hurt." if played.beats else "Nobody needs to roll.")
        results = Stop(
            prompts.RESULTS, news, "Continue" if after.decision else "End round", this_round, shows_beats=True
        )
        if after.decision:
            return (results,)
        ended = [
            " ".join(
                f"{self.names[who]}'s {ward.spell.name} ends."
                for ward in after.combatants[who].wards
                if ward.last_round == before.round
            )
            for who in SIDES
        ]
        standing = " ".join(filter(None, (*lines, *ended, f"{self.tally(after)}.")))
        deeds = tuple(f"{self._deed(who, before, played)} {ended[who]}".strip() for who in SIDES)
        leader = self.names[after.first or 0]
        if after.first == before.first:
            text = f"{leader} goes first again."
            why = f"Counter Penalty: {self.names[1 - (after.first or 0)]} counter attacked."
        else:
            text, why = f"{leader} goes first.", "The fighters take turns to go first."
        over = Stop(prompts.ROUND_OVER, f"Round {before.round} is over.", "Continue", this_round, standing)
        lead = Stop(prompts.NEXT_FIRST, text, f"Begin round {after.round}", replace(this_round, first=after.first), why)
        return (
            results,
            replace(over, shows="changes", notes=deeds),
            replace(lead, shows="order", about=after.first, notes=tuple(self._threat(who, after) for who in SIDES)),
        )

    def _deed(self, who: int, before: VegaState, played: PlayedRound) -> str:
        """What this fighter's round came to."""
        if by_fighter(before)[who].action != "defend":
            return self._summary(who, played) or f"{self.names[who]} waits."
        outcomes = Counter(action.outcome for beat in played.beats for action in beat.actions)
        blows = outcomes["defended"] + outcomes["hit"]
        action = prompts.action_text(self.names, before, who, by_fighter(before)[who])
        if not blows:
            return f"{self.names[who]} has no hit to defend against."
        return f"{action} {outcomes['defended']} of {counted(blows, 'blow')} on target."

    def _threat(self, who: int, state: VegaState) -> str:
        """How near this fighter is to winning, with their usual attack and the best roll that they can make."""
        fighter, foe, name = state.combatants[who], state.combatants[1 - who], self.names[1 - who]
        attack = next(iter(usual_attack(self.rules, fighter)), None)
        if attack is None:
            return "There is no attack left to use."
        best = D20.sides + fighter.bonus_with(attack)
        damage = self.rules.damage(attack, best, foe.armor, foe.wards_against(attack, state.round))
        if not damage or best < TARGET:
            return f"{attack.name} cannot hurt {name} now."
        hits = counted(-(-foe.hp // damage), "such hit")
        return f"{attack.name} hits for up to {damage:,}. {name} would fall after {hits}."

    def _news(self, who: int, before: VegaState, after: VegaState, played: PlayedRound) -> str:
        name, now = self.names[who], after.combatants[who]
        actions = [action for beat in played.beats for action in beat.actions if action.who == who]
        healed = sum(action.amount for action in actions if isinstance(action.item, Spell))
        lost = before.combatants[who].hp + healed - played.beats[-1].hp[who] if played.beats else 0
        parts = [f"takes {lost:,}"] if lost else []
        parts += [f"heals {healed:,}"] if healed else []
        if any(gets_away(action) for action in actions):
            parts.append("gets away")
        elif now.hp <= 0:
            parts.append("stays up (ruling)" if after.decision and after.decision.winner == who else "falls")
        elif parts:
            parts.append(f"has {now.hp:,} HP left")
        return f"{name} {listed(parts)}." if parts else ""
