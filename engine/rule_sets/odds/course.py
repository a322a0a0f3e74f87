"""Follows the chance of every score through the turns and rounds of a duel, to its verdicts."""

from collections import defaultdict
from collections.abc import Mapping
from heapq import heappop, heappush

from engine.rule_sets.odds.scores import ENDLESS, Change, Scores
from engine.rule_sets.odds.turns import EDGE_STEPS, SCORE_STEPS, Spread, Turn, moved
from engine.rules.forecast import Budget

Position = tuple[int, int, int, bool]  # the round, the turn in it (0 or 1), the score, and whether a move is declared
Positions = dict[Position, float]
Turns = tuple[Turn, Turn]

_POSITION_STEPS = 25


class Course:
    """Rounds from `last_round` on are all alike, and are not told apart."""

    def __init__(self, scores: Scores, last_round: int, budget: Budget) -> None:
        self.scores, self.last_round, self.budget = scores, last_round, budget
        self.verdicts = [0.0] * (ENDLESS + 1)
        self.ended_in: dict[int, float] = defaultdict(float)  # by round, for those before `last_round`
        self.further_rounds = 0.0  # how many are expected to begin
        self._judged_from = scores.limit or last_round + 1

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
                    self._end(verdict, round_, reached * chance * share)
                    continue
                self.further_rounds += closes * reached * chance * share
                next_round = min(round_ + closes, self.last_round)
                after[next_round, turn if again else 1 - turn, score + added, False] += reached * chance
            self.budget.spend(_POSITION_STEPS * (len(after) - stored))
        return after

    # A round at a time

    def play_out(self, positions: Positions, turns: Turns) -> None:
        arrivals, spread = self._arrivals(positions), dict[int, float]()
        for round_ in range(min(arrivals, default=self.last_round), self.last_round):
            spread = self._round(round_, spread, arrivals.pop(round_, None), turns)
        if not self.scores.is_a_lead:
            first, second = arrivals.get(self.last_round, ({}, {}))
            self._solve(_merged(spread, first), second, turns)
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
            self.budget.spend(SCORE_STEPS * len(spread))
            for score in list(spread):
                if (verdict := self.scores.on_points(score)) is not None:
                    self._end(verdict, round_, spread.pop(score))
        self.further_rounds += sum(spread.values())
        return spread

    def _turn(self, round_: int, spread: Spread, turn: Turn) -> Spread:
        if turn.repeating:
            spread = self._with_repeats(round_, spread, turn.repeating)
        for verdict, chance in turn.verdicts.items():
            self._end(verdict, round_, chance * sum(spread.values()))
        if not turn.passing and turn.idle == 1:
            return spread
        spread = moved(spread, turn.idle, turn.passing, self.budget)
        if self.scores.has_hp:
            knockout = self.scores.knockout
            asked = knockout.cache_info().misses if len(spread) > _POSITION_STEPS else None
            for score in [score for score in spread if knockout(score) is not None]:
                self._end(knockout(score) or 0, round_, spread.pop(score))
            if asked is not None:
                self.budget.spend(SCORE_STEPS * (knockout.cache_info().misses - asked))
        return spread

    def _with_repeats(self, round_: int, spread: Spread, repeating: Spread) -> Spread:
        """The chance that the turn has an exchange at each score. Scores only grow, so the lowest is always settled."""
        waiting, order, visits = dict(spread), sorted(spread), {}
        while order:
            score, stored = heappop(order), len(waiting)
            reached = waiting[score]
            if (verdict := self.scores.knockout(score)) is not None:
                self._end(verdict, round_, reached)
            elif reached:
                visits[score] = reached
                for added, chance in repeating.items():
                    if score + added not in waiting:
                        heappush(order, score + added)
                    waiting[score + added] = waiting.get(score + added, 0.0) + reached * chance
            self.budget.spend(20 + 2 * EDGE_STEPS * len(repeating) + SCORE_STEPS * (len(waiting) - stored))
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
        verdicts, knockout, spend = self.verdicts, self.scores.knockout, self.budget.spend
        on_points = self.scores.on_points if self.scores.limit else None
        waiting = {score: [at_first.get(score, 0.0), at_second.get(score, 0.0), 0.0] for score in at_first | at_second}
        order = sorted(waiting)
        edges = [
            (added, chance, at, at + passes)
            for at, turn in enumerate(turns)
            for passes, changes in enumerate((turn.repeating, turn.passing))
            for added, chance in changes.items()
        ]
        leaves = first.active + first.idle * second.active  # the chance that a round does anything
        all_first = all_second = 0.0
        while order:
            score = heappop(order)
            to_first, to_second, to_end = waiting.pop(score)
            if (verdict := knockout(score)) is not None:
                verdicts[verdict] += to_first + to_second + to_end
                continue
            verdict = on_points(score) if on_points else None
            if verdict is None:
                if not leaves:
                    verdicts[ENDLESS] += to_first + to_second + to_end
                    continue
                to_first = (to_first + to_end + second.idle * to_second) / leaves
            to_second += first.idle * to_first
            if verdict is None:
                self.further_rounds += to_end + second.idle * to_second
            else:
                verdicts[verdict] += to_end + second.idle * to_second
            all_first, all_second = all_first + to_first, all_second + to_second
            visits, stored = (to_first, to_second), len(order)
            for added, chance, source, target in edges:
                if flow := visits[source] * chance:
                    if (reached := waiting.get(score + added)) is None:
                        reached = waiting[score + added] = [0.0, 0.0, 0.0]
                        heappush(order, score + added)
                    reached[target] += flow
            spend(EDGE_STEPS * len(edges) + SCORE_STEPS * (len(order) - stored))
        for turn, played in zip(turns, (all_first, all_second), strict=True):
            for verdict, chance in turn.verdicts.items():
                verdicts[verdict] += played * chance

    def _end(self, verdict: int, round_: int, chance: float) -> None:
        self.verdicts[verdict] += chance
        if verdict != ENDLESS:
            self.ended_in[round_] += chance


def _merged(one: Spread, other: Spread) -> Spread:
    return one | {score: chance + one.get(score, 0.0) for score, chance in other.items()}
