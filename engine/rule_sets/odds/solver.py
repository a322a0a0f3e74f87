"""The odds of one duel from where it stands, with no further move used."""

from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from engine.rule_sets.fight import SIDES, Fight
from engine.rule_sets.odds.course import Course, Positions, Turns
from engine.rule_sets.odds.effects import Exchanges
from engine.rule_sets.odds.race import Race
from engine.rule_sets.odds.regions import ROLL
from engine.rule_sets.odds.scores import DRAW, ENDLESS, Scores
from engine.rule_sets.odds.shrinking import Band, through_band
from engine.rule_sets.odds.table import ROW_STEPS, Table
from engine.rule_sets.odds.turns import NO_TURN, Turn, turn_of, without_repeats
from engine.rule_sets.state import FightState
from engine.rules.forecast import Budget

_BAND_STEPS = 300


class Chances(NamedTuple):
    wins: tuple[float, float]
    draw: float  # with `never_ends`
    never_ends: float


class Lengths(NamedTuple):
    by_round: tuple[float, ...]  # the chance of ending in round 1, in round 2, and so on
    tail: float  # of ending later, or never


class Solver:
    def __init__(self, fight: Fight, state: FightState, table: Table, budget: Budget) -> None:
        self._fight, self._rules, self._state, self._table = fight, fight.rules, state, table
        self._scores = Scores(fight, state.taken, table.knockouts)
        self._turns: dict[int, Turn] = {}
        self.spend_from(budget)

    def spend_from(self, budget: Budget) -> None:
        self._budget, self._exchanges = budget, Exchanges(self._fight, self._table, self._scores.caps, budget)

    def chances(self) -> Chances:
        if self._state.phase != "opening":
            return self.outcome(self._state.first or 0)[0]
        # Both roll the same dice with no bonus, so each is as likely to start.
        if self._rules.rounds is None:  # then nothing hangs on where a round ends, and one pass takes both orders
            course = Course(self._scores, 1, self._budget)
            course.play_out(*self._begin(course, 0, {(1, turn, self._scores.start, False): 0.5 for turn in SIDES}))
            return _chances(course.verdicts)
        one = self.outcome(0)[0]
        own, other = (replace(fighter, name="", player="", level=None, id="") for fighter in self._fight.fighters)
        is_even = own == other and self._state.taken[0] == self._state.taken[1]
        two = one._replace(wins=(one.wins[1], one.wins[0])) if is_even else self.outcome(1)[0]
        wins = (one.wins[0] + two.wins[0]) / 2, (one.wins[1] + two.wins[1]) / 2
        return Chances(wins, (one.draw + two.draw) / 2, (one.never_ends + two.never_ends) / 2)

    def outcome(self, first: int) -> tuple[Chances, float | None]:
        """If that fighter starts each round: the chances, and the round in which the duel is expected to end."""
        course = Course(self._scores, self._rules.rounds or 1, self._budget)
        positions, turns = self._begin(course, first, self._start(course, first))
        if course.last_round > 1 and (race := Race.of(course, positions, turns)):
            race.play(course.last_round)
            positions = race.positions()
        course.play_out(positions, turns)
        rounds = None if course.verdicts[ENDLESS] else self._state.round + course.further_rounds
        return _chances(course.verdicts), rounds

    def lengths(self, first: int, most_rounds: int, enough: float) -> Lengths:
        """Round by round, until the duel has ended with the chance `enough`. `most_rounds` is not under the limit."""
        course = Course(self._scores, most_rounds + 1, self._budget)
        positions, turns = self._begin(course, first, self._start(course, first))
        if race := Race.of(course, positions, turns):
            in_play = race.play(self._rules.rounds or course.last_round, enough)
            positions = race.positions() if self._rules.rounds and in_play > 1 - enough else {}
        if positions or not race:
            in_play = course.play_until(positions, turns, enough)
        by_round: list[float] = []
        ended = 0.0
        while ended < enough and course.ended_in and len(by_round) < most_rounds:
            by_round.append(course.ended_in.pop(len(by_round) + 1, 0.0))
            ended += by_round[-1]
        return Lengths(tuple(by_round), in_play + course.verdicts[ENDLESS] + sum(course.ended_in.values()))

    def _start(self, course: Course, first: int) -> Positions:
        state = self._state
        turn = int(state.phase != "opening" and state.attacker != first)
        start = {(min(state.round, course.last_round), turn, self._scores.start, state.declared != (None, None)): 1.0}
        return self._finish_exchange(course, start, state) if state.phase in ("damage", "backlash") else start

    def _finish_exchange(self, course: Course, positions: Positions, state: FightState) -> Positions:
        changes = self._scores.changes(self._exchanges.effects(state))
        return course.exchange(positions, {(turn, declared): changes for _, turn, _, declared in positions}, 1.0)

    def _begin(self, course: Course, first: int, positions: Positions) -> tuple[Positions, Turns]:
        """Plays whatever is unlike the turns that follow: a shrinking die, and an exchange with a declared move."""
        sides = self._state.sides
        if self._rules.shrink:
            positions, sides = self._shrink(course, first, positions), self._rules.lowest
        if declared := {position: chance for position, chance in positions.items() if position[-1]}:
            positions = {position: chance for position, chance in positions.items() if not position[-1]}
            for position, chance in self._finish_exchange(course, declared, replace(self._state, sides=sides)).items():
                positions[position] = positions.get(position, 0.0) + chance
        second = NO_TURN if self._rules.contest == "clash" else self._turn(1 - first, sides)
        return positions, (self._turn(first, sides), second)

    def _plain(self, attacker: int, sides: int) -> FightState:
        return replace(self._state, phase="roll", attacker=attacker, declared=(None, None), sides=sides)

    def _turn(self, attacker: int, sides: int) -> Turn:
        if attacker not in self._turns:
            turn = turn_of(self._scores.changes(self._exchanges.effects(self._plain(attacker, sides))))
            self._turns[attacker] = without_repeats(turn, self._budget) if self._scores.is_a_lead else turn
        return self._turns[attacker]

    def _shrink(self, course: Course, first: int, positions: Positions) -> Positions:
        """Until the die has only its lowest face."""
        sides, lowest = self._state.sides, self._rules.lowest
        states = {(turn, False): self._plain(who, sides) for turn, who in enumerate((first, 1 - first))}
        states |= {(turn, True): self._state for _, turn, _, declared in positions if declared}
        starts = {region[ROLL] for state in states.values() for region, _, _ in self._exchanges.blows(state)}
        for above, least in pairwise(sorted((starts | {lowest + 1, sides + 1}) - {lowest}, reverse=True)):
            self._budget.spend(len(states) * (_BAND_STEPS + ROW_STEPS * len(self._rules.outcomes)))
            blows = {key: self._fight.read(state, (least, least)) for key, state in states.items()}
            changes = {key: self._scores.changes(self._exchanges.of_blow(blow)) for key, blow in blows.items()}
            positions = through_band(course, positions, Band(least - lowest + 1, above - lowest), changes)
        return positions


def _chances(verdicts: list[float]) -> Chances:
    """Scaled to add up to 1, so that what is certain comes out as 1."""
    whole = sum(verdicts)
    draw = verdicts[DRAW] + verdicts[ENDLESS]
    return Chances((verdicts[0] / whole, verdicts[1] / whole), draw / whole, verdicts[ENDLESS] / whole)
