"""Follows the chance of every score through the turns and rounds of a duel, to its verdicts."""

from collections import defaultdict
from collections.abc import Mapping
from heapq import heappop, heappush
from itertools import chain

from engine.rule_sets.odds.scores import ENDLESS, Change, Scores
from engine.rule_sets.odds.turns import SCORE_STEPS, Spread, Turn, moved
from engine.rules.forecast import Budget

Position = tuple[int, int, int, bool]  # the round, the turn in it (0 or 1), the score, and whether a move is declared
Positions = dict[Position, float]
Turns = tuple[Turn, Turn]

_POSITION_STEPS = 25
_JUDGING_STEPS = 40  # to ask the rules who is ahead
_SMALL_ROW_STEPS = 100  # such a row stores too little to be worth counting


class Course:
    """Rounds from `last_round` on are all alike, and are not told apart."""

    def __init__(self, scores: Scores, last_round: int, budget: Budget) -> None:
        self.scores, self.last_round, self.budget = scores, last_round, budget
        self.verdicts = [0.0] * (ENDLESS + 1)
        self.ended_in: dict[int, float] = defaultdict(float)  # by round, for those before `last_round`
        self.further_rounds = 0.0  # how many are expected to begin
        self._judged_from = scores.limit or last_round + 1
        self._standing: set[int] = set()  # scores that are known to be no knockout

    # An exchange at a time

    def exchange(
        self, positions: Positions, changes: Mapping[tuple[int, bool], list[Change]], share: float
    ) -> Positions:
        """`changes` goes by turn and declared move. What ends or begins is counted at `share` of its chance."""
        after: Positions = defaultdict(float)
        for (round_, turn, score, declared), reached in positions.items():
            self.budget.spend(_POSITION_STEPS * (1 + len(changes[turn, declared])))
            stored = len(after)
            for added, again, winner, chance in changes[turn, declared]:
                verdict = self.scores.knockout(score + added) if winner is None else winner
                closes = turn == 1 and not again
                if verdict is None and closes and round_ >= self._judged_from:
                    verdict = self.scores.on_points(score + added)
                if verdict is not None:
                    self.end(verdict, round_, reached * chance * share)
                    continue
                self.further_rounds += closes * reached * chance * share
                next_round = min(round_ + closes, self.last_round)
                after[next_round, turn if again else 1 - turn, score + added, False] += reached * chance
            self.budget.spend(_POSITION_STEPS * (len(after) - stored))
        return after

    # A round at a time

    def play_out(self, positions: Positions, turns: Turns) -> None:
        arrivals = self._arrivals(positions)
        spread: Spread = {}
        for round_ in range(min(arrivals) if arrivals else self.last_round, self.last_round):
            spread = self._round(round_, spread, arrivals.pop(round_, None), turns)
        if not self.scores.is_a_lead:
            first, second = arrivals.get(self.last_round, ({}, {}))
            self._solve(_merged(spread, first) if spread else first, second, turns)
        elif level := self._round(self.last_round, spread, arrivals.get(self.last_round), turns):
            self._extra_rounds(level[0], turns)

    def play_until(self, positions: Positions, turns: Turns, enough: float) -> float:
        """Stops before `last_round`, or once the duel has ended with that chance. Gives the chance still in play."""
        arrivals, spread = self._arrivals(positions), dict[int, float]()
        for round_ in range(min(arrivals, default=self.last_round), self.last_round):
            spread = self._round(round_, spread, arrivals.pop(round_, None), turns)
            if not arrivals and (not spread or sum(self.verdicts[:ENDLESS]) >= enough):
                break
        return sum(spread.values()) + sum(sum(part.values()) for parts in arrivals.values() for part in parts)

    def _arrivals(self, positions: Positions) -> dict[int, tuple[Spread, Spread]]:
        arrivals: dict[int, tuple[Spread, Spread]] = {}
        for (round_, turn, score, _), chance in positions.items():
            arrivals.setdefault(round_, ({}, {}))[turn][score] = chance
        return arrivals

    def _round(self, round_: int, spread: Spread, arriving: tuple[Spread, Spread] | None, turns: Turns) -> Spread:
        for at, turn in enumerate(turns):
            spread = self._turn(round_, _merged(spread, arriving[at]) if arriving else spread, turn)
        if round_ >= self._judged_from:
            self.budget.spend(_JUDGING_STEPS * len(spread))
            for score in list(spread):
                if (verdict := self.scores.on_points(score)) is not None:
                    self.end(verdict, round_, spread.pop(score))
        self.further_rounds += sum(spread.values())
        return spread

    def _turn(self, round_: int, spread: Spread, turn: Turn) -> Spread:
        if turn.repeating:
            spread = self._with_repeats(round_, spread, turn.repeating)
        for verdict, chance in turn.verdicts.items():
            self.end(verdict, round_, chance * sum(spread.values()))
        if not turn.passing and turn.idle == 1:
            return spread
        spread = moved(spread, turn.idle, turn.passing, self.budget)
        if self.scores.has_hp:
            for score in spread.keys() - self._standing:
                if (knockout := self.scores.knockout(score)) is None:
                    self._standing.add(score)
                else:
                    self.end(knockout, round_, spread.pop(score))
        return spread

    def _with_repeats(self, round_: int, spread: Spread, repeating: Spread) -> Spread:
        """The chance that the turn has an exchange at each score. Scores only grow, so the lowest is always settled."""
        waiting, order, visits = dict(spread), sorted(spread), {}
        while order:
            score, stored = heappop(order), len(waiting)
            reached = waiting[score]
            if (verdict := self.scores.knockout(score)) is not None:
                self.end(verdict, round_, reached)
            elif reached:
                visits[score] = reached
                for added, chance in repeating.items():
                    if score + added not in waiting:
                        heappush(order, score + added)
                    waiting[score + added] = waiting.get(score + added, 0.0) + reached * chance
            self.budget.spend(20 + 2 * len(repeating) + SCORE_STEPS * (len(waiting) - stored))
        return visits

    # Any number of rounds at once

    def _extra_rounds(self, reached: float, turns: Turns) -> None:
        """With no HP each starts level, so they end as the first of them that decides does."""
        one = Course(self.scores, self.last_round, self.budget)
        one._round(self.last_round, {0: 1.0}, None, turns)
        decides = sum(one.verdicts)
        if not decides:
            self.verdicts[ENDLESS] += reached
            return
        self.further_rounds += reached * one.further_rounds / decides
        for verdict, chance in enumerate(one.verdicts):
            self.verdicts[verdict] += reached * chance / decides

    def _solve(self, at_first: Spread, at_second: Spread, turns: Turns) -> None:
        """Settles each score once, from the lowest up. Its idle turns go round in a geometric series."""
        first, second = turns
        scores, verdicts = self.scores, self.verdicts
        # The chance of coming to each score from a lower one: before the first turn, the second, and the round's end.
        to_first, to_second = at_first.copy(), at_second.copy()
        to_end: Spread = {}
        from_first = _edges(first, to_first, to_second)
        from_second = _edges(second, to_second, to_end)
        additions = [edge[0] for edge in from_first + from_second]
        rows, columns = scores.standing(at_first | at_second, additions, self.budget)
        row_steps = len(columns) * (12 + 3 * len(additions) // 2 + (_JUDGING_STEPS if scores.limit else 0))
        self.budget.spend(len(rows) * row_steps)
        leaves = first.active + first.idle * second.active  # the chance that a round does anything
        first_idle, second_idle, has_limit = first.idle, second.idle, scores.limit
        all_first = all_second = rounds = 0.0
        stored = 0
        for row in rows:
            for column in columns:
                score = row + column
                one, two, ended = to_first.pop(score, 0.0), to_second.pop(score, 0.0), to_end.pop(score, 0.0)
                if has_limit and (verdict := scores.on_points(score)) is not None:
                    two += first_idle * one
                    verdicts[verdict] += ended + second_idle * two
                elif leaves:
                    one = (one + ended + second_idle * two) / leaves
                    two += first_idle * one
                    rounds += ended + second_idle * two
                else:
                    verdicts[ENDLESS] += one + two + ended
                    continue
                if one:
                    all_first += one
                    for added, chance, into in from_first:
                        to = score + added
                        into[to] = into.get(to, 0.0) + one * chance
                if two:
                    all_second += two
                    for added, chance, into in from_second:
                        to = score + added
                        into[to] = into.get(to, 0.0) + two * chance
            if row_steps > _SMALL_ROW_STEPS:
                grown = max(0, len(to_first) + len(to_second) + len(to_end) - stored)
                self.budget.spend(SCORE_STEPS * grown)
                stored += grown
        for score, chance in chain(to_first.items(), to_second.items(), to_end.items()):  # only knockouts are left
            verdicts[scores.knockout(score) or 0] += chance
        for turn, played in ((first, all_first), (second, all_second)):
            for verdict, chance in turn.verdicts.items():
                verdicts[verdict] += played * chance
        self.further_rounds += rounds

    def end(self, verdict: int, round_: int, chance: float) -> None:
        self.verdicts[verdict] += chance
        if verdict != ENDLESS:
            self.ended_in[round_] += chance


def _edges(turn: Turn, same_turn: Spread, next_turn: Spread) -> list[tuple[int, float, Spread]]:
    """What each change adds to the score, its chance, and where it leads."""
    edges = [(added, chance, next_turn) for added, chance in turn.passing.items()]
    if turn.repeating:
        edges += [(added, chance, same_turn) for added, chance in turn.repeating.items()]
    return edges


def _merged(one: Spread, other: Spread) -> Spread:
    return one | {score: chance + one.get(score, 0.0) for score, chance in other.items()}
