"""The Vega duel's prompts."""

from collections.abc import Sequence
from functools import partial

from engine.dice.kinds import D20
from engine.games.pairs import SIDES, Pair
from engine.games.vega import turns
from engine.games.vega.arithmetic import Rules
from engine.games.vega.cards import escape_text, item_detail, needs_text
from engine.games.vega.sheet import Attack, Spell
from engine.games.vega.state import Combatant, Declaration, VegaState
from engine.rules.outcome import pay_text
from engine.rules.prompts import ChoosePrompt, Option, OwedDie, Pick, RollPrompt
from engine.rules.setup import Rewards
from engine.words import counted, grouped, signed

INITIATIVE, DECLARES, ANSWERS, ROLL, RESULTS, ROUND_OVER, NEXT_FIRST, CLOSING = range(8)


def prompt_for(rules: Rules, names: Pair[str], rewards: Rewards, state: VegaState) -> RollPrompt | ChoosePrompt:
    if state.awaiting_revival:
        return _revival(names, rewards, state.awaiting_revival[0])
    if state.first is None:
        first, second = ((OwedDie("Initiative", fighter.bonus.initiative),) for fighter in state.combatants)
        title = "Roll for initiative again" if state.initiative_ties else "Roll for initiative"
        moment, why = f"initiative {state.initiative_ties}", "The higher total goes first."
        return RollPrompt(INITIATIVE, moment, title, f"A d20 each. {why}", (first, second), D20, chat_hint=why)
    if len(state.declared) < len(SIDES):
        who = 1 - state.first if state.declared else state.first
        if state.declared:
            title, hint = (
                f"How does {names[who]} answer?",
                action_text(names, state, state.first, state.declared[0]) + ".",
            )
        else:
            title, hint = f"What does {names[who]} do?", f"{names[who]} goes first, and declares first."
        step = ANSWERS if state.declared else DECLARES
        return ChoosePrompt(
            step, f"round {state.round} #{step + 1}", title, hint, who, partial(options_for, rules, state, who)
        )
    owed = [
        tuple(OwedDie(name, bonus, needs_text(bonus)) for name, bonus in turns.rolls_owed(state, who)) for who in SIDES
    ]
    order, declared = (state.first, 1 - state.first), turns.by_fighter(state)
    title = " and ".join(f"{names[who]} rolls {counted(len(owed[who]), 'die', 'dice')}" for who in order if owed[who])
    hint = " ".join(action_text(names, state, who, declared[who]) + "." for who in order)
    return RollPrompt(ROLL, f"round {state.round} #4", title, hint, tuple(owed), D20, state.first)


def action_text(names: Pair[str], state: VegaState, who: int, declaration: Declaration) -> str:
    match declaration.action:
        case "attack":
            return f"{names[who]} attacks with {grouped(declaration.using)}"
        case "cast":
            return f"{names[who]} casts {grouped(declaration.using)}"
        case "defend":
            return f"{names[who]} {turns.defence_name(_incoming(state))}s"
        case action:
            return f"{names[who]} {action}s"


def _incoming(state: VegaState) -> Attack | Spell:
    return turns.declared_items(state.combatants[state.first or 0], state.declared[0])[0]


def options_for(rules: Rules, state: VegaState, who: int) -> tuple[Option, ...]:
    fighter = state.combatants[who]
    attacks = tuple(_pick(rules, state, fighter, attack) for attack in fighter.attacks)
    spells = tuple(pick for pick, attack in zip(attacks, fighter.attacks, strict=True) if attack.kind == "spell")
    spells += tuple(_pick(rules, state, fighter, spell) for spell in fighter.sheet.spells)
    usual = turns.usual_attack(rules, fighter)
    using = tuple(attack.name for attack in usual)
    attack_detail = f"{grouped(using)} · {needs_text(fighter.bonus_with(usual[0]))}" if usual else ""
    spell_names = ", ".join(pick.name for pick in spells if not pick.barred)
    return (
        Option("attack", "Counter attack" if state.declared else "Attack", "A", attack_detail, _bar(attacks), using),
        _defence(rules, state, fighter),
        Option("cast", "Spells…", "S", spell_names, _bar(spells) if spells else "knows no spells", picks=spells),
        Option("attack", "Other attack…", "O", "Choose each swing", _bar(attacks), picks=attacks),
        Option("run", "Run", "R", escape_text(fighter.bonus.run, "loses the duel")),
        Option("wait", "Wait", "W", "No roll"),
    )


def _pick(rules: Rules, state: VegaState, fighter: Combatant, item: Attack | Spell) -> Pick:
    action = "attack" if isinstance(item, Attack) else "cast"
    bar = turns.action_bar(rules, state, action) or turns.item_bar(rules, fighter, item)
    detail = f"{item_detail(item)} · {needs_text(fighter.bonus_with(item))}"
    return Pick(item.name, action, detail, rules.most_rolls(item), bar)


def _bar(picks: Sequence[Pick]) -> str:
    return "; ".join(dict.fromkeys(pick.barred for pick in picks)) if all(pick.barred for pick in picks) else ""


def _defence(rules: Rules, state: VegaState, fighter: Combatant) -> Option:
    if bar := turns.action_bar(rules, state, "defend"):
        return Option("defend", "Dodge or resist", "D", barred=bar)
    name = turns.defence_name(_incoming(state))
    bonus = getattr(fighter.bonus, name)
    return Option("defend", name.title(), "D", f"{signed(bonus)}, {needs_text(bonus)}")


def _revival(names: Pair[str], rewards: Rewards, who: int) -> ChoosePrompt:
    options = (
        Option("revive", "Revives", "Y", f"Gets {pay_text(rewards['lose'])}"),
        Option("stay_dead", "Stays dead", "N", "Gets no reward"),
    )
    title, hint = f"Can {names[who]} revive?", "A loser who died is paid only if they can revive themselves."
    return ChoosePrompt(CLOSING, f"revival {who}", title, hint, who, lambda: options)
