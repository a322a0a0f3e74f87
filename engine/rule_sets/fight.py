"""The course of a duel under a rule set: moves, exchanges, turns, rounds and endings."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.rule_sets.amounts import amount_taken, base_amount, dice_in
from engine.rule_sets.exchange import lead_of, move_fits, reading_of, reads_the_table, row_for
from engine.rule_sets.fighter import RuleSetFighter
from engine.rule_sets.state import Blow, FightState
from engine.rules.outcome import Decision, won_by
from engine.rules.rule_set import Outcome, RuleSet
from engine.rules.setup import with_side

SIDES = (0, 1)


class Fight:
    """A set's rules, bound to two fighters. Each method takes a state and gives the next."""

    def __init__(self, rules: RuleSet, fighters: Sequence[RuleSetFighter]) -> None:
        self.rules, self.fighters = rules, tuple(fighters)
        self.full_hp = None if rules.hp is None else (fighters[0].hp or rules.hp, fighters[1].hp or rules.hp)

    def start(self) -> FightState:
        rules = self.rules
        uses, rolls = tuple(move.uses for move in rules.moves), rules.sides if rules.shrink else 0
        state = FightState("opening", rules.sides, (uses, uses), last_rolls=(rolls, rolls))
        if rules.has_opening:
            return state
        return self._begin_exchange(replace(state, first=None if rules.contest == "clash" else 0))

    def hp_left(self, taken: Sequence[int]) -> tuple[int, ...] | None:
        return self.full_hp and (self.full_hp[0] - taken[0], self.full_hp[1] - taken[1])

    # Moves

    def is_attacking(self, state: FightState, who: int) -> bool:
        return who == state.attacker or self.rules.contest == "clash"

    def moves_for(self, state: FightState, who: int) -> list[int]:
        """The places of the moves that this fighter may use now."""
        attacking = self.is_attacking(state, who)
        left = zip(self.rules.moves, state.uses[who], strict=True)
        return [at for at, (move, uses) in enumerate(left) if uses and move_fits(self.rules, move, attacking=attacking)]

    def declare(self, state: FightState, place: int | None) -> FightState:
        """The fighter who was asked uses the move at `place`, or none."""
        who = state.asked
        if place is not None:
            uses = with_side(state.uses, who, with_side(state.uses[who], place, state.uses[who][place] - 1))
            state = replace(state, uses=uses, declared=with_side(state.declared, who, place))
            if (heal := self.rules.moves[place].heal) is not None:
                return self.end_turn(self.adjust(state, who, -heal))
        return self._ask(state, (1 - who,) if who == state.attacker else ())

    def _begin_exchange(self, state: FightState) -> FightState:
        return self._ask(replace(state, declared=(None, None), ties=0), (state.attacker, 1 - state.attacker))

    def _ask(self, state: FightState, in_turn: Sequence[int]) -> FightState:
        asked = next((who for who in in_turn if self.moves_for(state, who)), None)
        return replace(state, phase="roll") if asked is None else replace(state, phase="move", asked=asked)

    # Dice

    def own_bonus(self, state: FightState, who: int) -> int:
        bonus = self.fighters[who].bonus
        return bonus.attack if self.is_attacking(state, who) else bonus.defence

    def bonus(self, state: FightState, who: int) -> int:
        """With the move that they have declared."""
        place = state.declared[who]
        return self.own_bonus(state, who) + (0 if place is None else self.rules.moves[place].bonus or 0)

    def roll(self, state: FightState, rolls: Sequence[int]) -> FightState:
        """`rolls` holds the sum of each fighter's dice."""
        if state.phase == "opening":
            return self._open(state, lead_of(self.rules, *rolls))
        if state.phase == "roll":
            return self._exchange(state, rolls)
        assert state.blow
        return self._settle(state, replace(state.blow, **{f"{state.phase}_roll": sum(rolls)}))

    def _open(self, state: FightState, lead: int) -> FightState:
        if lead == 0:
            return replace(state, ties=state.ties + 1)
        first = 0 if lead > 0 else 1
        return self._begin_exchange(replace(state, first=first, attacker=first))

    def read(self, state: FightState, rolls: Sequence[int]) -> Blow:
        """What the dice of an exchange come to, before any dice for an amount."""
        rules, attacker = self.rules, state.attacker
        sides = [(rolls[who], self.bonus(state, who)) for who in SIDES]
        reading = reading_of(rules, *sides[attacker], *sides[1 - attacker])
        if rules.contest == "clash" and reading.margin < 0:
            attacker, reading = 1 - attacker, reading_of(rules, *sides[1 - attacker], *sides[attacker])
        return Blow(attacker, reading, row_for(rules, reading) if reads_the_table(rules, reading.margin) else None)

    def _exchange(self, state: FightState, rolls: Sequence[int]) -> FightState:
        rules, blow = self.rules, self.read(state, rolls)
        if blow.reading.margin == 0 and rules.reroll_ties:
            return replace(state, ties=state.ties + 1, blow=blow)
        last = with_side(state.last_rolls, blow.attacker, blow.reading.roll) if rules.contest == "solo" else rolls
        sides = blow.reading.roll if rules.shrink and not self.outcome_of(blow).wins else state.sides
        return self._settle(replace(state, sides=sides, last_rolls=tuple(last)), blow)

    def _settle(self, state: FightState, blow: Blow) -> FightState:
        """Asks for the dice that the row's amounts still need, and then lands the blow."""
        outcome, state = self.outcome_of(blow), replace(state, blow=blow)
        if state.phase == "roll" and dice_in(outcome.damage):
            return replace(state, phase="damage")
        if state.phase != "backlash" and dice_in(outcome.backlash):
            return replace(state, phase="backlash")
        if decision := self.outright(blow):
            return replace(state, decision=decision)
        losses = self.losses(blow)
        taken = tuple(state.taken[who] + losses[who] for who in SIDES)
        state = replace(state, taken=taken, last_loss=losses, decision=self.knockout(taken))
        if state.decision:
            return state
        return (
            self._begin_exchange(replace(state, repeats=state.repeats + 1)) if outcome.again else self.end_turn(state)
        )

    def outcome_of(self, blow: Blow) -> Outcome:
        return Outcome() if blow.row is None else self.rules.outcomes[blow.row]

    def outright(self, blow: Blow) -> Decision | None:
        if (wins := self.outcome_of(blow).wins) is None:
            return None
        return won_by(blow.attacker if wins == "attacker" else 1 - blow.attacker, len(SIDES), "outright")

    def dealer(self, blow: Blow, key: str) -> int:
        """Who deals a row's "damage" or "backlash"."""
        return blow.attacker if key == "damage" else 1 - blow.attacker

    def base(self, blow: Blow, key: str) -> int:
        """The row's "damage" or "backlash", before `times` and armor."""
        return base_amount(
            self.outcome_of(blow).amounts.get(key, 0),
            margin=blow.reading.margin,
            roll=blow.reading.roll,
            weapon=self.fighters[self.dealer(blow, key)].damage,
            rolled=blow.damage_roll if key == "damage" else blow.backlash_roll,
        )

    def loss(self, blow: Blow, key: str) -> int:
        """What the row's "damage" or "backlash" costs its victim."""
        victim = self.fighters[1 - self.dealer(blow, key)]
        return amount_taken(self.base(blow, key), self.outcome_of(blow).times, victim.armor)

    def losses(self, blow: Blow) -> tuple[int, ...]:
        """What each fighter takes from it."""
        return tuple(self.loss(blow, "backlash" if who == blow.attacker else "damage") for who in SIDES)

    # Turns and endings

    def adjust(self, state: FightState, who: int, by: int) -> FightState:
        taken = with_side(state.taken, who, max(0, state.taken[who] + by))
        return replace(state, taken=taken, last_loss=(0, 0), decision=self.knockout(taken))

    def knockout(self, taken: Sequence[int]) -> Decision | None:
        fallen = [who for who, left in enumerate(self.hp_left(taken) or ()) if left <= 0]
        if len(fallen) == len(SIDES):
            return Decision(None, "knockout", ("lose", "lose"))
        return won_by(1 - fallen[0], len(SIDES), "knockout") if fallen else None

    def on_points(self, round_ended: int, taken: Sequence[int]) -> Decision | None:
        """How the duel ends with that round, if it does."""
        if self.rules.rounds is None or round_ended < self.rules.rounds:
            return None
        standing = self.hp_left(taken) or [-lost for lost in taken]
        if standing[0] != standing[1]:
            return won_by(0 if standing[0] > standing[1] else 1, len(SIDES), "points")
        return Decision(None, "draw") if self.rules.level_score == "draw" else None

    def end_turn(self, state: FightState) -> FightState:
        is_clash = self.rules.contest == "clash"
        round_is_over = is_clash or state.attacker != state.first
        if round_is_over and (decision := self.on_points(state.round, state.taken)):
            return replace(state, decision=decision)
        attacker = 0 if is_clash else 1 - state.attacker
        return self._begin_exchange(replace(state, attacker=attacker, repeats=0, round=state.round + round_is_over))
