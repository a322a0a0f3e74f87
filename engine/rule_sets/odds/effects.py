"""All that one exchange can do, with the chance of each."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from engine.rule_sets.amounts import dice_in
from engine.rule_sets.exchange import reading_of
from engine.rule_sets.fight import SIDES, Fight
from engine.rule_sets.odds.counting import DiceSum
from engine.rule_sets.odds.regions import DIFFERENCE, ROLL, Box, Contest, some_rolls, within
from engine.rule_sets.odds.table import REGION_STEPS, Effect, Effects, Table
from engine.rule_sets.state import Blow, FightState
from engine.rules.forecast import Budget

NOTHING: Effect = (0, 0, False, None)
_LOSS_STEPS = 70  # to ask the rules what a blow costs
_EFFECT_STEPS = 100  # to store one, and later make a turn of it


class Exchanges:
    """`caps` holds the loss of each fighter beyond which more makes no difference. Greater ones may be cut to it."""

    def __init__(self, fight: Fight, table: Table, caps: tuple[int, ...], budget: Budget) -> None:
        self._fight, self._table, self._caps, self._budget = fight, table, caps, budget
        self._rolled: dict[tuple[int, int | None, str], list[tuple[int, float]]] = {}

    def effects(self, state: FightState) -> Effects:
        """Of the exchange that is in hand, from where it stands, with no further move."""
        if state.phase in ("damage", "backlash"):
            assert state.blow
            return self.of_blow(state.blow, has_damage_roll=state.phase == "backlash")
        if self._fight.rules.contest == "clash":
            return self._rolled_now(state)
        # What an attack does hangs on these figures alone, so it is counted once for fighters who share them.
        fight, attacker, defender = self._fight, state.attacker, 1 - state.attacker
        own, other = fight.fighters[attacker], fight.fighters[defender]
        bonuses = fight.bonus(state, attacker), fight.bonus(state, defender)
        key: tuple[int, ...] = state.sides, *bonuses, own.armor, own.damage, other.armor, other.damage
        if self._table.has_varying_amounts:
            key += self._caps[attacker], self._caps[defender]
        known = self._table.attacks.setdefault(key, {})
        if attacker not in known:
            known[attacker] = _mirrored(known[defender]) if known else self._rolled_now(state)
        return known[attacker]

    def _rolled_now(self, state: FightState) -> Effects:
        ways: dict[Effect, float] = defaultdict(float)
        whole = 0
        if self._fight.rules.contest == "clash":
            whole = self._table.level_ways(self._fight.bonus(state, 0), self._fight.bonus(state, 1), self._budget)
        if whole:
            ways[NOTHING] = whole
        for _, count, blow in self.blows(state):
            whole += count
            for effect, chance in self.of_blow(blow).items():
                ways[effect] += count * chance
        # Ties that are rolled again are not in `whole`, which shares their chance among the rest.
        return {effect: count / whole for effect, count in ways.items()}

    def blows(self, state: FightState) -> Iterator[tuple[Box, int, Blow]]:
        """Regions whose rolls all do the same, each with its ways and one of its blows."""
        fight, rules = self._fight, self._fight.rules
        for attacker in SIDES if rules.contest == "clash" else (state.attacker,):
            bonuses = fight.bonus(state, attacker), fight.bonus(state, 1 - attacker)
            for region, ways, row, reading in self._table.pieces(state.sides, *bonuses, self._budget):
                blow = Blow(attacker, reading, row)
                varying = self._table.has_varying_amounts and [
                    key for key, amount in fight.outcome_of(blow).amounts.items() if amount in ("margin", "roll")
                ]
                if not varying:
                    yield region, ways, blow
                    continue
                parts = [region]
                for key in varying:
                    parts = [part for whole in parts for part in self._by_loss(whole, blow, key, bonuses)]
                for part in parts:
                    self._budget.spend(REGION_STEPS)
                    roll, defence_roll = some_rolls(part)
                    reading = reading_of(rules, roll, bonuses[0], defence_roll, bonuses[1])
                    yield part, self._table.ways(part, self._budget), Blow(attacker, reading, row)

    def of_blow(self, blow: Blow, *, has_damage_roll: bool = False) -> Effects:
        if blow.row is None:
            return {NOTHING: 1.0}
        if self._table.has_varying_amounts:
            return self._landed(blow, has_damage_roll=has_damage_roll)
        one, other = self._fight.fighters
        key = blow.row, blow.attacker, one.armor, one.damage, other.armor, other.damage
        if key not in self._table.fixed_blows:
            self._table.fixed_blows[key] = self._landed(blow, has_damage_roll=False)
        return self._table.fixed_blows[key]

    def _landed(self, blow: Blow, *, has_damage_roll: bool) -> Effects:
        if decision := self._fight.outright(blow):
            return {(0, 0, False, decision.winner): 1.0}
        outcome = self._fight.outcome_of(blow)
        damage = [(self._loss(blow, "damage"), 1.0)] if has_damage_roll else self._losses(blow, "damage")
        backlash = self._losses(blow, "backlash")
        self._budget.spend(_EFFECT_STEPS * len(damage) * len(backlash))
        first, second = (backlash, damage) if blow.attacker == 0 else (damage, backlash)
        return {(one, other, outcome.again, None): p * q for one, p in first for other, q in second}

    def _loss(self, blow: Blow, key: str) -> int:
        self._budget.spend(_LOSS_STEPS)
        return min(self._fight.loss(blow, key), self._caps[1 - self._fight.dealer(blow, key)])

    def _losses(self, blow: Blow, key: str) -> list[tuple[int, float]]:
        """What the row's "damage" or "backlash" may cost, over any dice that it asks for."""
        amount = getattr(self._fight.outcome_of(blow), key)
        if amount is None:
            return [(0, 1.0)]
        if not (dice := dice_in(amount)):
            self._budget.spend(_LOSS_STEPS)
            return [(self._fight.loss(blow, key), 1.0)]
        known = blow.attacker, blow.row, key
        if known not in self._rolled:
            sums = DiceSum(dice.number, 1, dice.sides)
            runs = _runs(lambda total: self._loss(replace(blow, **{f"{key}_roll": total}), key), sums.least, sums.most)
            self._rolled[known] = [(loss, sums.between(*run, self._budget) / sums.all_ways) for run, loss in runs]
        return self._rolled[known]

    def _by_loss(self, region: Box, blow: Blow, key: str, bonuses: tuple[int, int]) -> Iterator[Box]:
        """Cuts the region wherever an amount of "margin" or "roll" comes to another loss."""
        rules = self._fight.rules

        def loss(figure: int) -> int:
            # Against a defence roll of 0, the roll is also the difference.
            return self._loss(replace(blow, reading=reading_of(rules, figure, bonuses[0], 0, bonuses[1])), key)

        at = ROLL if self._fight.outcome_of(blow).amounts[key] == "roll" else DIFFERENCE
        least, most = region[at : at + 2]
        level = Contest(rules, rules.sides, *bonuses).level
        turns = at == DIFFERENCE and least < level < most  # a margin's size falls, and then rises
        for span in ((least, level), (level + 1, most)) if turns else ((least, most),):
            for run, _ in _runs(loss, *span):
                self._budget.spend(REGION_STEPS)
                if part := within(region, ((at, *run),)):
                    yield part


def _mirrored(effects: Effects) -> Effects:
    return {
        (other, one, again, None if winner is None else 1 - winner): chance
        for (one, other, again, winner), chance in effects.items()
    }


def _runs(function: Callable[[int], int], least: int, most: int) -> Iterator[tuple[tuple[int, int], int]]:
    """The stretches over which a function that only rises, or only falls, keeps one value. Found by halving."""
    start, at, value = least, least, function(least)
    ahead = [(most, function(most))]
    while ahead:
        end, end_value = ahead[-1]
        if end_value != value and end > at + 1:
            middle = (at + end) // 2
            ahead.append((middle, function(middle)))
            continue
        if end_value != value:
            yield (start, at), value
            start, value = end, end_value
        at = ahead.pop()[0]
    yield (start, most), value
