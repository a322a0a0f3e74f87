"""A rule set told in plain sentences."""

from typing import NamedTuple

from engine.dice.kinds import DieKind
from engine.rule_sets.amounts import dice_in
from engine.rule_sets.exchange import reads_the_table
from engine.rules.outcome import pay_text
from engine.rules.rule_set import Amount, Outcome, Range, RuleSet, SpecialMove
from engine.words import counted, figure, listed, one_line, sentence, signed

_ROLES = {"win": "the winner gets", "lose": "the loser gets", "yield": "yielding pays", "flee": "fleeing pays"}
_EITHER = "either "


class Section(NamedTuple):
    title: str
    lines: tuple[str, ...]


def rules_in_words(rules: RuleSet) -> tuple[Section, ...]:
    """For a set with no faults. Its name, notes and credit are left for the caller to place."""
    sections = (
        Section("How to play", course_lines(rules)),
        Section("What a roll does", table_lines(rules)),
        Section("Special moves", move_lines(rules)),
        Section("How it ends", ending_lines(rules)),
        Section("Rewards", _reward_lines(rules)),
    )
    return tuple(section for section in sections if section.lines)


def rules_as_text(rules: RuleSet) -> str:
    """Ready for a forum."""
    head = "\n".join(filter(None, (one_line(rules.name), rules.notes.strip())))
    sections = (
        "\n".join((title, *(f"- {one_line(line)}" for line in lines))) for title, lines in rules_in_words(rules)
    )
    return "\n\n".join(filter(None, (head, *sections, credit_line(rules))))


def credit_line(rules: RuleSet) -> str:
    return sentence(f"Credit: {one_line(rules.credit.strip())}") if rules.credit.strip() else ""


def dice_name(rules: RuleSet, sides: int | None = None) -> str:
    """As on a button: "d100", "2d6", "0-999"."""
    die = DieKind(rules.sides if sides is None else sides, rules.lowest)
    if rules.lowest == 1:
        return f"{rules.dice if rules.dice > 1 else ''}{die}"
    return f"{f'{rules.dice} × ' if rules.dice > 1 else ''}{die.lowest}-{die.sides}"


def dice_phrase(rules: RuleSet, sides: int | None = None) -> str:
    """To follow "rolls": "a d100", "2d6", "a number from 0 to 999"."""
    if rules.lowest == 1:
        return f"{'a ' * (rules.dice == 1)}{dice_name(rules, sides)}"
    numbers = "a number" if rules.dice == 1 else f"{rules.dice} numbers"
    return f"{numbers} from 0 to {rules.sides if sides is None else sides:,}"


def better_word(rules: RuleSet) -> str:
    return "higher" if rules.better == "high" else "lower"


def uses_margin(rules: RuleSet) -> bool:
    """If not, its target counts for nothing."""
    return any(each.margin is not None for each in rules.outcomes) or "margin" in rules.amounts


def course_lines(rules: RuleSet) -> tuple[str, ...]:
    dice, better = dice_phrase(rules), better_word(rules)
    added = " The dice are added up." * (rules.dice > 1)
    lines = []
    if rules.has_opening:
        lines.append(f"Both fighters roll {dice}, and the {better} goes first. A tie is rolled again.")
    elif rules.contest != "clash":
        lines.append("The fighter who is named first goes first.")
    if rules.contest == "opposed":
        lines.append(f"The fighters take turns to attack. Both roll {dice}, and the {better} total wins.{added}")
    elif rules.contest == "clash":
        lines.append(f"In each round both roll {dice}, and the one with the {better} total is the attacker.{added}")
    else:
        target = f", against a target of {figure(rules.target)}, and {better} is better" * uses_margin(rules)
        lines.append(f"The fighters take turns to attack. The attacker alone rolls {dice}{target}.{added}")
    if rules.shrink:
        but = ", except the roll for who goes first" * rules.has_opening
        lines.append(f"Each roll becomes the highest number of the next roll{but}.")
    if rules.reroll_ties:
        lines.append("Equal totals are rolled again.")
    elif rules.contest == "clash":
        lines.append("On equal totals nothing happens in that round.")
    if rules.better == "low":
        lines.append("A bonus is taken off the roll, since lower is better.")
    return tuple(lines)


def table_lines(rules: RuleSet) -> tuple[str, ...]:
    order = ["Only the first of these that matches is used."] * (len(rules.outcomes) > 1)
    otherwise = "Otherwise the attack misses." if rules.amounts else "Otherwise nothing happens."
    misses = [otherwise] * all(outcome.conditions for outcome in rules.outcomes)
    return (*order, *(outcome_sentence(rules, place) for place in range(len(rules.outcomes))), *misses)


def outcome_sentence(rules: RuleSet, place: int) -> str:
    """Such as "If the attacker wins by 11 or more: Crushing blow, 2 damage."."""
    outcome = rules.outcomes[place]
    always = "Otherwise" if place else "Whoever wins the roll" if rules.contest == "clash" else "On every attack"
    when = f"If {conditions_text(rules, outcome)}" if outcome.conditions else always
    return sentence(f"{when}: {', '.join(filter(None, (outcome.label.strip(), effects_text(outcome))))}")


def outcome_name(rules: RuleSet, place: int | None) -> str:
    """What the GM announces."""
    if place is None:
        return "Miss" if rules.amounts else "No effect"
    outcome = rules.outcomes[place]
    if outcome.label.strip():
        return outcome.label.strip()
    if outcome.wins:
        return "Winning roll" if outcome.wins == "attacker" else "Losing roll"
    if outcome.damage is not None:
        return "Hit" if outcome.backlash is None else "Both are hit"
    return "Backlash" if outcome.backlash is not None else "Another attack" if outcome.again else "No effect"


def conditions_text(rules: RuleSet, outcome: Outcome) -> str:
    subjects = {"roll": "the attacker rolls", "total": "the attacker's total is", "defence_roll": "the defender rolls"}
    clauses = [
        _margin_text(rules, limit) if key == "margin" else f"{subjects[key]} {range_text(limit.min, limit.max)}"
        for key, limit in outcome.conditions.items()
    ]
    clauses.sort(key=lambda clause: clause.startswith(_EITHER))  # or an "and" would seem to go with its last case alone
    if len(clauses) == 2 and all(clause.startswith("the attacker ") for clause in clauses):
        clauses[1] = clauses[1].removeprefix("the attacker ")
    return listed(clauses)


def range_text(least: int | None, most: int | None) -> str:
    if least is None or most is None:
        return f"{figure(most or 0)} or less" if least is None else f"{figure(least)} or more"
    return figure(least) if least == most else f"{figure(least)} to {figure(most)}"


def _margin_text(rules: RuleSet, limit: Range) -> str:
    least, most = limit.min, limit.max
    wins, ties, loses = (
        ("the attacker beats the target", "the attacker meets the target", "the attacker misses the target")
        if rules.contest == "solo"
        else ("the attacker wins", "the totals are equal", "the defender wins")
    )
    if least is not None and least > 0:
        return _by(wins, least, most)
    if most is not None and most < 0:
        return _by(loses, -most, None if least is None else -least)
    ahead = [_by(wins, 1, most)] * (most != 0)
    behind = [_by(loses, 1, None if least is None else -least)] * (least != 0)
    possible = [*ahead, *[ties] * reads_the_table(rules, 0), *behind * (rules.contest != "clash")]
    cases = possible or [ties, *behind]  # with none, the row has a warning
    return f"{_EITHER * (len(cases) > 1)}{listed(cases, 'or')}"


def _by(what: str, least: int, most: int | None) -> str:
    return what if (least, most) == (1, None) else f"{what} by {range_text(least, most)}"


def effects_text(outcome: Outcome) -> str:
    if outcome.wins:
        return f"the attacker {'wins' if outcome.wins == 'attacker' else 'loses'} the duel"
    effects = [
        f"{'the attacker takes ' * (key == 'backlash')}{_amount_text(amount, outcome.times, key)}"
        for key, amount in outcome.amounts.items()
    ]
    return ", and ".join([*effects, *["the attacker attacks again"] * outcome.again]) or "nothing happens"


def _amount_text(amount: Amount, times: int, key: str) -> str:
    if isinstance(amount, int):
        return f"{amount * times:,} damage"
    if dice := dice_in(amount):
        return f"{dice} damage" if times == 1 else f"({dice}) × {times:,} damage"
    multiple = "" if times == 1 else "twice " if times == 2 else f"{times:,} times "
    weapon = f"the {'attacker' if key == 'damage' else 'defender'}'s weapon"
    measure = {"margin": "the difference", "roll": "the attack roll", "weapon": weapon}[amount]
    return f"damage equal to {multiple}{measure}"


def move_lines(rules: RuleSet) -> tuple[str, ...]:
    if not rules.moves:
        return ()
    uses = {move.uses: f"{move.uses:,} times" for move in rules.moves} | {1: "once", 2: "twice"}
    moves = (
        f"{move.name}, {uses[move.uses]} a duel for each fighter: {move_effect(rules, move)}." for move in rules.moves
    )
    order = {"opposed": ", the attacker first", "clash": ", the one who is named first before the other", "solo": ""}
    who = "The attacker" if rules.contest == "solo" else "A fighter"
    return f"{who} may declare one move before the dice are rolled{order[rules.contest]}.", *moves


def move_effect(rules: RuleSet, move: SpecialMove) -> str:
    if move.bonus is None:
        return f"heals {move.heal or 0:,} instead of attacking"
    either = "one attack or defence" if rules.contest == "opposed" else "one roll"
    return f"a bonus of {signed(move.bonus)} on {either if move.on == 'any' else f'one {move.on}'}"


def ending_lines(rules: RuleSet) -> tuple[str, ...]:
    lines = []
    if rules.hp is not None:
        both = " If both are, nobody wins." * any(len(outcome.amounts) > 1 for outcome in rules.outcomes)
        lines.append(f"Each fighter starts with {rules.hp:,} HP, and is knocked out at 0.{both}")
    if rules.rounds is not None:
        loser = "has less HP left" if rules.hp is not None else "has taken more damage"
        level = "it is a draw" if rules.level_score == "draw" else "rounds are added until they differ"
        turns = " of one turn each" * (rules.contest != "clash")
        lines.append(f"After {counted(rules.rounds, 'round')}{turns}, whoever {loser} loses. On equal scores {level}.")
    if deciding := [f"“{outcome_name(rules, at)}”" for at, outcome in enumerate(rules.outcomes) if outcome.wins]:
        lines.append(f"{listed(dict.fromkeys(deciding), 'or')} ends the duel at once.")
    return tuple(lines)


def _reward_lines(rules: RuleSet) -> tuple[str, ...]:
    paid = (f"{_ROLES[role]} {pay_text(pay)}" for role, pay in rules.rewards.by_role().items() if any(pay))
    return tuple(map(sentence, paid))
