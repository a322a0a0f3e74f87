"""What came of the dice of an exchange, with the arithmetic that a player can check."""

from engine.presentation.models import Die, Finding, Tone
from engine.rule_sets.amounts import dice_in
from engine.rule_sets.exchange import added_to_roll, reads_the_table
from engine.rule_sets.fight import Fight
from engine.rule_sets.state import Blow, FightState
from engine.rule_sets.wording import outcome_name, range_text
from engine.rules.entries import Dice
from engine.rules.setup import PerFighter
from engine.words import figure, listed


def total_of(fight: Fight, state: FightState, dice: Dice, who: int) -> int:
    return sum(dice[who]) + added_to_roll(fight.rules, fight.bonus(state, who))


def working(fight: Fight, state: FightState, dice: Dice, who: int) -> str:
    """A total, with its bonus and the move that was declared, if any: "7 +2 = 9 (Feint)"."""
    roll, added = sum(dice[who]), added_to_roll(fight.rules, fight.bonus(state, who))
    total, move = str(Die(roll, added)) if added else figure(roll), state.declared[who]
    return total if move is None else f"{total} ({fight.rules.moves[move].name})"


def why_read(fight: Fight, state: FightState, dice: Dice, blow: Blow) -> str:
    """Why the dice come to this row."""
    rules, margin, outcome = fight.rules, blow.reading.margin, fight.outcome_of(blow)
    asked = [outcome] if blow.row is not None else rules.outcomes
    parts = []
    if rules.contest != "solo" or any("margin" in (*each.conditions, *each.amounts.values()) for each in asked):
        own = figure(blow.reading.total)
        other = figure(rules.target if rules.contest == "solo" else total_of(fight, state, dice, 1 - blow.attacker))
        against = f"the target of {other}" if rules.contest == "solo" else other
        lead = f"{own} beats {against} by {margin:,}" if margin > 0 else f"{own} loses to {against} by {-margin:,}"
        parts.append(lead if margin else f"{own} ties with {against}")
    names = {"roll": "the roll", "total": "the total", "defence_roll": "the defence roll"}
    for key, limit in outcome.conditions.items():
        if key in names:
            parts.append(f"{names[key]} is {range_text(limit.min, limit.max)}")
    return "; ".join(parts)


def unsettled(fight: Fight, blow: Blow) -> str:
    """The name of a blow that has not landed: it is rolled again, or its amount is still to be rolled."""
    is_read = reads_the_table(fight.rules, blow.reading.margin)
    return outcome_name(fight.rules, blow.row) if is_read else "A tie, so it is rolled again"


def landed(fight: Fight, names: PerFighter[str], blow: Blow) -> Finding:
    """What a blow did. `why` is empty where the amounts need no explaining."""
    rules, outcome = fight.rules, fight.outcome_of(blow)
    if not reads_the_table(rules, blow.reading.margin):
        return Finding("A tie, so nothing happens")
    name = outcome_name(rules, blow.row)
    if outcome.wins:
        return Finding(
            f"{name}: {names[blow.attacker]} {'wins' if outcome.wins == 'attacker' else 'loses'}", "", "special"
        )
    if blow.row is None and rules.shrink and not rules.amounts:
        return Finding(f"The next roll is out of {blow.reading.roll:,}")
    losses, victims = fight.losses(blow), [1 - fight.dealer(blow, key) for key in outcome.amounts]
    effects = [f"{names[who]} takes {f'{losses[who]:,}' if losses[who] else 'no damage'}" for who in victims]
    effects += [f"{names[blow.attacker]} attacks again"] * outcome.again
    tone: Tone = "special" if outcome.again else "harm" if any(losses) else "plain"
    sums = "; ".join(filter(None, (_amount_working(fight, blow, key) for key in outcome.amounts)))
    return Finding(": ".join(filter(None, (name, listed(effects)))), sums, tone)


def _amount_working(fight: Fight, blow: Blow, key: str) -> str:
    outcome, armor = fight.outcome_of(blow), fight.fighters[1 - fight.dealer(blow, key)].armor
    amount, base = outcome.amounts[key], figure(fight.base(blow, key))
    if isinstance(amount, int) and outcome.times == 1 and not armor:
        return ""
    source = dice_in(amount) or {"margin": "the difference", "roll": "the roll", "weapon": "the weapon"}.get(
        str(amount)
    )
    text = f"{key} {base}{f' from {source}' if source else ''}"
    return text + f", × {outcome.times:,}" * (outcome.times != 1) + f", less {armor:,} for armor" * bool(armor)
