"""What came of one die, in words, with its arithmetic."""

from engine.games.vega.arithmetic import AUTO_MISS, SELF_HIT_PERCENT, TARGET, Rules, Throw
from engine.games.vega.sheet import Attack, Spell
from engine.games.vega.state import Deed
from engine.games.vega.turns import defence_name
from engine.presentation.models import Finding, Tone
from engine.words import figure, listed


def finding_of(rules: Rules, round_: int, deed: Deed, who: int | None) -> Finding:
    tone: Tone = "plain"
    if deed.outcome == "void":
        text, why = "Does not count", ["The duel had stopped (ruling)"]
    elif isinstance(deed.item, Attack):
        text, why = _blow(rules, deed, deed.item)
        if who is not None and deed.outcome == "hit":
            text = f"Hits for {deed.amount:,}"  # after a name, "Hit for" would read as a blow taken
        tone = "harm" if deed.outcome in ("hit", "self_hit") else "plain"
    elif deed.outcome == "fails":
        text, why = f"{deed.item.name if deed.item else 'Run'} fails", [_failure(deed.throw, attack=False)]
    else:
        text, why = _spell(deed, deed.item, round_) if deed.item else ("Gets away", [])
        tone = "help"
    why += [f"{deed.paid:,} MP spent"] if deed.paid else []
    joined = "; ".join(filter(None, why))
    return Finding(text, joined[:1].upper() + joined[1:], tone, who)


def defended_word(attack: Attack) -> str:
    return "dodged" if defence_name(attack) == "dodge" else "resisted"


def _blow(rules: Rules, deed: Deed, attack: Attack) -> tuple[str, list[str]]:
    if deed.outcome == "self_hit":
        share = f"{attack.damage:,} × {SELF_HIT_PERCENT}%{_rounding(attack.damage * SELF_HIT_PERCENT, 100)}"
        return f"Self Hit for {deed.amount:,}", [f"a natural 1: {share}"]
    if deed.outcome == "miss":
        return "Miss", [_failure(deed.throw, attack=True)]
    if deed.outcome == "defended":
        return defended_word(attack).title(), [_contest(rules, deed)]
    return f"Hit for {deed.amount:,}", [_contest(rules, deed), _damage(rules, deed, attack)]


def _failure(throw: Throw, *, attack: bool) -> str:
    if throw.total < TARGET:
        return f"{figure(throw.total)} is under {TARGET}"
    return f"a natural {throw.natural} always {'misses' if attack else 'fails (ruling)'}"


def _contest(rules: Rules, deed: Deed) -> str:
    defence, total = deed.defence, deed.throw.total
    if defence is None or defence.total < TARGET:
        return ""
    if defence.natural <= AUTO_MISS:
        return _failure(defence, attack=False)
    if defence.total == total:
        return f"equal totals go to the {'defender' if rules.defender_wins_ties else 'attacker'} (ruling)"
    return f"{max(total, defence.total)} beats {min(total, defence.total)}"


def _damage(rules: Rules, deed: Deed, attack: Attack) -> str:
    grade = rules.grade(deed.throw.total)
    let_through = 100 - min(100, sum(ward.percent for ward in deed.wards))
    text = f"{attack.damage:,}" + (f" × {grade}%" if rules.graded_damage else "")
    if let_through < 100:
        text += f" × {let_through}% for {listed(ward.name for ward in deed.wards if ward.percent)}"
    text += _rounding(attack.damage * grade * let_through, 100 * 100)
    less = [f"{ward.amount:,} for {ward.name}" for ward in deed.wards if ward.amount]
    less += [f"{deed.armor:,} for armor"] if deed.armor and attack.kind == "weapon" else []
    text += f", less {listed(less)}" if less else ""
    return f"{attack.name}'s full damage" if text == f"{attack.damage:,}" else text


def _rounding(amount: int, per: int) -> str:
    whole, rest = divmod(amount, per)
    return f" = {whole:,}.{str(per + rest)[1:].rstrip('0')}, rounded (ruling)" if rest else ""


def _spell(deed: Deed, spell: Spell, round_: int) -> tuple[str, list[str]]:
    match spell.effect:
        case "heal":
            capped = f"{spell.amount:,}, but not above the starting HP (ruling)" if deed.amount < spell.amount else ""
            return f"{spell.name} heals {deed.amount:,}", [capped]
        case "ward":
            return f"{spell.name} holds", [f"through round {round_ + spell.rounds}" if spell.rounds else "for the duel"]
        case "escape":
            return "Gets away", [f"by {spell.name}"]
        case "other":
            return f"{spell.name} works", ["the GM applies it with an adjustment"]
