"""A party fight's prompts."""

from functools import partial

from msgspec.structs import replace

from engine.dice.kinds import D20
from engine.games.vega.arithmetic import Rules
from engine.games.vega.cards import escape_text, needs_text
from engine.games.vega.party.rounds import rolled_for
from engine.games.vega.party.state import PartyState
from engine.games.vega.prompts import ANSWERS, DECLARES, INITIATIVE, ROLL, options_for
from engine.games.vega.state import Declaration
from engine.rules.prompts import ChoosePrompt, Option, OwedDie, RollPrompt
from engine.rules.setup import PerFighter
from engine.words import counted, grouped


def prompt_for(rules: Rules, names: PerFighter[str], state: PartyState) -> RollPrompt | ChoosePrompt:
    if state.first is None:
        return _initiative(state)
    who = state.asked
    if who is None:
        return _roll(state)
    hint = f"{names[who]} is number {state.order.index(who) + 1} of {len(state.order)} in this round's order."
    return ChoosePrompt(
        ANSWERS if state.declared else DECLARES,
        f"round {state.round} fighter {who}",
        f"What does {names[who]} do?",
        hint,
        who,
        partial(_options, rules, state, who),
    )


def deed_text(names: PerFighter[str], declaration: Declaration) -> str:
    """A declaration, to follow its fighter's name."""
    target = "" if declaration.target in (None, declaration.who) else names[declaration.target or 0]
    match declaration.action:
        case "attack":
            return f"attacks {target} with {grouped(declaration.using)}"
        case "cast":
            return f"casts {grouped(declaration.using)}{f' on {target}' if target else ''}"
        case action:
            return f"{action}s"


def _initiative(state: PartyState) -> RollPrompt:
    owed = tuple(
        () if left else (OwedDie("Initiative", fighter.bonus.initiative),)
        for fighter, left in zip(state.combatants, state.exits, strict=True)
    )
    why = "The highest total goes first, and a tie goes to the higher bonus (ruling)."
    return RollPrompt(INITIATIVE, "initiative", "Roll for initiative", f"A d20 each. {why}", owed, D20, chat_hint=why)


def _roll(state: PartyState) -> RollPrompt:
    owed: list[tuple[OwedDie, ...]] = [()] * len(state.combatants)
    for declaration in state.standing_declarations:
        rolled = rolled_for(state.combatants[declaration.who], declaration)
        dice = [OwedDie(item.name if item else "Run", bonus, needs_text(bonus)) for item, bonus in rolled]
        owed[declaration.who] = tuple(dice)
    title, count = f"Roll for round {state.round}", counted(sum(map(len, owed)), "die is", "dice are")
    return RollPrompt(ROLL, f"round {state.round} #4", title, f"{count} needed.", tuple(owed), D20, chat_hint="")


def _options(rules: Rules, state: PartyState, who: int) -> tuple[Option, ...]:
    targets = {"attack": state.enemies_of(who), "cast": state.allies_of(who)}
    fighter = state.combatants[who]
    escapes = {spell.name for spell in fighter.sheet.spells if spell.effect == "escape"}

    def aimed(option: Option) -> Option:
        if option.picks:
            picks = (
                each if each.name in escapes else replace(each, targets=targets[each.action]) for each in option.picks
            )
            return replace(option, picks=tuple(picks))
        if option.action == "run":
            return replace(option, detail=escape_text(fighter.bonus.run, "leaves the fight"))
        return replace(option, targets=targets.get(option.action, ()))

    # As for a duel's first fighter: nobody here answers, so nobody counter attacks.
    offered = options_for(rules, replace(state, declared=()), who)
    return tuple(aimed(option) for option in offered if option.action != "defend")
