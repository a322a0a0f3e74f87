"""What came of one die, in words, with its arithmetic."""

from collections import Counter
from collections.abc import Iterable

from engine.games.vega.arithmetic import AUTO_MISS, SELF_HIT_PERCENT, TARGET, Rules, Throw
from engine.games.vega.beats import beats_of
from engine.games.vega.sheet import Attack, Spell
from engine.games.vega.state import Action
from engine.games.vega.turns import defence_name
from engine.presentation.models import Finding, Tone
from engine.words import figure, listed


def finding_of(rules: Rules, round_: int, action: Action, who: int | None) -> Finding:
    tone: Tone = "plain"
    if action.outcome == "void":
        text, why = "Does not count", ["The duel was already over (ruling)"]
    elif isinstance(action.item, Attack):
        text, why = _blow(rules, action, action.item)
        if who is not None and action.outcome == "hit":
            text = f"Hits for {action.amount:,}"  # after a name, "Hit for" would read as a blow taken
        tone = "harm" if action.outcome in ("hit", "self_hit") else "plain"
    elif action.outcome == "fails":
        text, why = f"{action.item.name if action.item else 'Run'} fails", [_failure(action.throw, attack=False)]
    else:
        text, why = _spell(action, action.item, round_) if action.item else ("Gets away", [])
        tone = "help"
    why += [f"{action.paid:,} MP spent"] if action.paid else []
    joined = "; ".join(filter(None, why))
    return Finding(text, joined[:1].upper() + joined[1:], tone, who)


def beat_label(rules: Rules, number: int, action: Action) -> str:
    if action.item is None:
        return "Run"
    kind = "Spell" if isinstance(action.item, Spell) else "Swing" if action.item.kind == "weapon" else "Attack spell"
    return f"{kind} {beats_of(rules, action.item).index(number) + 1}"


def spell_summary(action: Action) -> str:
    spell = action.item
    assert isinstance(spell, Spell)
    works = {"heal": f"heals {action.amount:,}", "ward": "takes effect"}.get(spell.effect, "works")
    return f"{spell.name} {works if action.outcome == 'works' else 'fails'}"


def castings_text(summaries: Iterable[str]) -> str:
    """A round has two castings at most, so a repeat is always "twice"."""
    return ", and ".join(text + " twice" * (times > 1) for text, times in Counter(summaries).items())


def defended_word(attack: Attack) -> str:
    return "dodged" if defence_name(attack) == "dodge" else "resisted"


def _blow(rules: Rules, action: Action, attack: Attack) -> tuple[str, list[str]]:
    if action.outcome == "self_hit":
        share = f"{attack.damage:,} × {SELF_HIT_PERCENT}%{_rounding(attack.damage * SELF_HIT_PERCENT, 100)}"
        return f"Self Hit for {action.amount:,}", [f"a natural 1: {share}"]
    if action.outcome == "miss":
        return "Miss", [_failure(action.throw, attack=True)]
    if action.outcome == "defended":
        return defended_word(attack).title(), [_contest(rules, action)]
    return f"Hit for {action.amount:,}", [_contest(rules, action), _damage(rules, action, attack)]


def _failure(throw: Throw, *, attack: bool) -> str:
    if throw.total < TARGET:
        return f"{figure(throw.total)} is under {TARGET}"
    return f"a natural {throw.natural} always {'misses' if attack else 'fails (ruling)'}"


def _contest(rules: Rules, action: Action) -> str:
    defence, total = action.defence, action.throw.total
    if defence is None or defence.total < TARGET:
        return ""
    if defence.natural <= AUTO_MISS:
        return _failure(defence, attack=False)
    if defence.total == total:
        return f"equal totals go to the {'defender' if rules.defender_wins_ties else 'attacker'} (ruling)"
    return f"{max(total, defence.total)} beats {min(total, defence.total)}"


def _damage(rules: Rules, action: Action, attack: Attack) -> str:
    grade = rules.grade(action.throw.total)
    let_through = 100 - min(100, sum(ward.percent for ward in action.wards))
    text = f"{attack.damage:,}" + (f" × {grade}%" if rules.graded_damage else "")
    if let_through < 100:
        text += f" × {let_through}% for {listed(ward.name for ward in action.wards if ward.percent)}"
    text += _rounding(attack.damage * grade * let_through, 100 * 100)
    less = [f"{ward.amount:,} for {ward.name}" for ward in action.wards if ward.amount]
    less += [f"{action.armor:,} for armor"] if action.armor and attack.kind == "weapon" else []
    text += f", less {listed(less)}" if less else ""
    return f"{attack.name}'s full damage" if text == f"{attack.damage:,}" else text


def _rounding(amount: int, per: int) -> str:
    whole, rest = divmod(amount, per)
    return f" = {whole:,}.{str(per + rest)[1:].rstrip('0')}, rounded (ruling)" if rest else ""


def _spell(action: Action, spell: Spell, round_: int) -> tuple[str, list[str]]:
    match spell.effect:
        case "heal":
            capped = f"{spell.amount:,}, but not above full HP (ruling)" if action.amount < spell.amount else ""
            return f"{spell.name} heals {action.amount:,}", [capped]
        case "ward":
            return f"{spell.name} takes effect", [
                f"through round {round_ + spell.rounds}" if spell.rounds else "for the duel"
            ]
        case "escape":
            return "Gets away", [f"by {spell.name}"]
        case "other":
            return f"{spell.name} works", ["the GM applies its effect with Adjust"]
