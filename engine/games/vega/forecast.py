"""The forecast of a Vega duel: what each fighter is assumed to do, and in which beats."""

from collections import defaultdict
from itertools import chain, cycle

from msgspec.structs import replace

from engine.games.pairs import SIDES, ordered
from engine.games.vega import endings, turns
from engine.games.vega.arithmetic import Rules
from engine.games.vega.attack_odds import attack_odds
from engine.games.vega.beats import beats_of
from engine.games.vega.sheet import Attack
from engine.games.vega.state import Declaration, VegaState
from engine.odds.attrition import Attacker, AttackOdds, Clash, fight_out
from engine.odds.openings import openers
from engine.rules.forecast import Budget, Forecast, Outcomes
from engine.rules.game import Game
from engine.words import listed

_Round = tuple[Clash, ...]


def vega_forecast(game: Game[VegaState], rules: Rules, state: VegaState, budget: Budget, *, guard: bool) -> Forecast:
    defended = guard and not _barred(rules, state, "defend", answering="attack")
    (first, first_swing), (second, second_swing) = (_best_attack(rules, state, who, defended) for who in SIDES)
    attacks = (first, second)
    assumes = _assumes(game, state, attacks, guard, defended)
    hp = game.scores(state)
    attackers = (Attacker(first_swing, hp[0], hp[1], budget), Attacker(second_swing, hp[1], hp[0], budget))
    if all(attacker.harmless for attacker in attackers):
        return Forecast.of(len(game.names), {None: 1.0}, assumes, "Nobody can be hurt, so neither can win this way.")
    orders: dict[tuple[_Round, ...], float] = defaultdict(float)  # who goes first often makes no difference
    for opener, chance in openers(game, state, "first").items():
        orders[_three_rounds(rules, replace(state, first=opener), attacks, defended)] += chance
    outcomes: Outcomes = defaultdict(float)
    for (opening, *repeating), chance in orders.items():
        for winner, share in fight_out(attackers, chain(opening, cycle(chain(*repeating))), budget).items():
            outcomes[winner] += chance * share
    remarks = (f"{game.names[who]} cannot hurt {game.names[1 - who]}." for who in SIDES if not attackers[who].hurts)
    return Forecast.of(len(game.names), outcomes, assumes, " ".join(remarks))


def _barred(rules: Rules, state: VegaState, action: str, *, answering: str) -> bool:
    return bool(turns.action_bar(rules, replace(state, declared=(Declaration(answering),)), action))


def _best_attack(rules: Rules, state: VegaState, who: int, defended: bool) -> tuple[Attack | None, AttackOdds]:
    """The attack with the most expected damage a round; of equals, the first on the sheet."""
    fighter, victim = replace(state.combatants[who], mp=None), state.combatants[1 - who]
    usable = [attack for attack in fighter.attacks if not turns.item_bar(rules, fighter, attack)]
    if not usable:
        return None, AttackOdds({}, 0, 0)
    swings = {attack: attack_odds(rules, fighter, attack, victim, defended=defended) for attack in usable}
    best = max(swings, key=lambda attack: rules.most_rolls(attack) * swings[attack].expected_damage)
    return best, swings[best]


def _three_rounds(
    rules: Rules, state: VegaState, attacks: tuple[Attack | None, ...], defended: bool
) -> tuple[_Round, ...]:
    """Who goes first depends only on who did before, so the second and third rounds repeat for ever."""
    rounds = []
    for _ in range(3):
        first = state.first or 0
        opening = "attack" if attacks[first] else "wait"
        wanted = "defend" if defended else "attack" if attacks[1 - first] else "wait"
        answer = "wait" if _barred(rules, state, wanted, answering=opening) else wanted
        beats = [
            beats_of(rules, attack) if action == "attack" else ()
            for attack, action in zip(attacks, ordered(first, opening, answer), strict=True)
        ]
        survivor = _winner_if_both_fall(rules, state)
        rounds.append(tuple(Clash((n in beats[0], n in beats[1]), survivor) for n in sorted({*beats[0], *beats[1]})))
        state = replace(state, first=rules.goes_first_next(first, answer))
    return tuple(rounds)


def _winner_if_both_fall(rules: Rules, state: VegaState) -> int | None:
    ended = endings.after_beat(rules, state, [replace(fighter, hp=0) for fighter in state.combatants], ())
    assert ended and ended.decision
    return ended.decision.winner


def _assumes(
    game: Game[VegaState], state: VegaState, attacks: tuple[Attack | None, ...], guard: bool, defended: bool
) -> str:
    start = "Whoever goes first" if state.first is None else "From the start of the round"
    tactics = "the second fighter always defends" if defended else "both always attack"
    if guard and not defended:
        tactics += ", as nobody defends in a quest"
    arms = listed(
        f"{name} uses {attack.name}" if attack else f"{name} has no attack to use"
        for name, attack in zip(game.names, attacks, strict=True)
    )
    return f"{start}, {tactics}: {arms}. Nothing else is cast, and MP and wards are ignored."
