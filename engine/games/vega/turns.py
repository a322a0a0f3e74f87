"""What a fighter may declare, and which dice that costs."""

from itertools import cycle, islice

from engine.duel.replay import require_plain_choice
from engine.errors import IllegalError
from engine.games.pairs import Pair, ordered
from engine.games.vega.arithmetic import Rules
from engine.games.vega.sheet import Attack, Spell
from engine.games.vega.state import Combatant, Declaration, VegaState
from engine.rules.entries import Choose
from engine.words import quoted

ACTIONS = ("attack", "cast", "defend", "run", "wait")


def action_bar(rules: Rules, state: VegaState, action: str) -> str:
    """Why the fighter whose turn it is may not take this kind of action; empty if they may."""
    answering = state.declared[0].action if state.declared else None
    if action == "defend":
        if rules.quest:
            return "nobody dodges or resists in a quest"
        if answering is None:
            return "only the second fighter defends"
        if answering != "attack":
            return "there is no attack to defend against"
    if action == "attack" and rules.safe_casting and answering not in (None, "attack"):
        return "Safe Casting: the first fighter did not attack"
    return ""


def item_bar(rules: Rules, fighter: Combatant, item: Attack | Spell) -> str:
    if item.quest_only and not rules.quest:
        return f"{item.name} is Quest Only"
    if fighter.mp is not None and item.cost > fighter.mp:
        return f"{item.name} costs {item.cost:,} MP, and {fighter.mp:,} are left"
    return ""


def check_declaration(rules: Rules, state: VegaState, choice: Choose) -> None:
    if choice.action not in ("attack", "cast"):
        require_plain_choice(choice, *ACTIONS)
    if bar := action_bar(rules, state, choice.action):
        raise IllegalError(bar)
    if choice.action in ("attack", "cast"):
        _check_items(rules, state.combatants[choice.who], choice)


def _check_items(rules: Rules, fighter: Combatant, choice: Choose) -> None:
    what = "attack" if choice.action == "attack" else "non-offensive spell"
    if not choice.using:
        raise IllegalError(f"“{choice.action}” needs at least one {what} in “with”")
    items = []
    for name in choice.using:
        item = fighter.item(choice.action, name)
        if item is None:
            raise IllegalError(f"{fighter.sheet.name} has no {what} named {quoted(name)}")
        if bar := item_bar(rules, fighter, item):
            raise IllegalError(bar)
        items.append(item)
        if len(items) > rules.most_rolls(items[0]):
            raise IllegalError(f"a round allows at most {rules.most_rolls(items[0])} rolls of that kind")
    if len({item.kind for item in items if isinstance(item, Attack)}) > 1:
        raise IllegalError("weapons and attack spells cannot be mixed in one round (ruling)")
    cost = sum(item.cost for item in items)
    if fighter.mp is not None and cost > fighter.mp:
        raise IllegalError(f"that costs {cost:,} MP, and {fighter.sheet.name} has {fighter.mp:,}")


def usual_attack(rules: Rules, fighter: Combatant) -> tuple[Attack, ...]:
    """A full round of the attack last used, or else of the first that can be, as far as the MP will pay."""
    usable = {attack.name: attack for attack in fighter.attacks if not item_bar(rules, fighter, attack)}
    pattern = [usable[name] for name in fighter.last_attack if name in usable] or list(usable.values())[:1]
    if not pattern:
        return ()
    attacks = list(islice(cycle(pattern), rules.most_rolls(pattern[0])))
    while fighter.mp is not None and sum(attack.cost for attack in attacks) > fighter.mp:
        attacks.pop()
    return tuple(attacks)


def declared_items(fighter: Combatant, declaration: Declaration) -> list[Attack | Spell]:
    return [item for name in declaration.using if (item := fighter.item(declaration.action, name))]


def by_fighter(state: VegaState) -> Pair[Declaration]:
    return ordered(state.first or 0, *state.declared)


def defence_name(attack: Attack | Spell) -> str:
    return "dodge" if isinstance(attack, Attack) and attack.kind == "weapon" else "resist"


def rolls_owed(state: VegaState, who: int) -> list[tuple[str, int]]:
    """The purpose and the bonus of each die that a fighter owes, once both have declared."""
    fighter, declared = state.combatants[who], by_fighter(state)
    if declared[who].action == "run":
        return [("Run", fighter.bonus.run)]
    if declared[who].action == "defend":
        attacks = declared_items(state.combatants[1 - who], declared[1 - who])
        return [(defence_name(a).title(), fighter.bonus_against(a)) for a in attacks if isinstance(a, Attack)]
    return [(item.name, fighter.bonus_with(item)) for item in declared_items(fighter, declared[who])]
