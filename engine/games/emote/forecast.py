"""The forecast of an emote game, by playing every die through the game itself. Only the lead matters, not the score."""

from collections import defaultdict
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from engine.games.emote.state import EmoteState
from engine.odds.budget import NEGLIGIBLE
from engine.odds.openings import every_roll, openers
from engine.rules.entries import Choose
from engine.rules.forecast import Budget, Outcomes
from engine.rules.game import Game
from engine.rules.prompts import RollPrompt

EndExchange = Callable[[EmoteState, int, int], EmoteState]


class _Exchange(Struct):
    shifts: dict[int, float]  # the chance of each change in the lead
    wins: Outcomes  # outright


class _Position(Struct):
    """All the ways in which a duel is still open at one point. They differ only in the lead."""

    state: EmoteState
    leads: dict[int, float]


def emote_outcomes(
    game: Game[EmoteState], end_exchange: EndExchange, rounds: int, state: EmoteState, budget: Budget
) -> Outcomes:
    player = _Player(game, end_exchange, budget)
    outcomes: Outcomes = defaultdict(float)
    for attacker, chance in openers(game, state, "attacker").items():
        position = _Position(replace(state, attacker=attacker), {_lead(state): chance})
        position = player.play_through(max(rounds, state.round), position, outcomes)
        if position.leads:
            # The scores are level, and two extra rounds on the same fighter attacks at the same score: a geometric
            # series, in which each winner keeps their share of the first two rounds.
            extra: Outcomes = defaultdict(float)
            player.play_through(position.state.round + 1, position, extra)
            for winner, share in extra.items():
                outcomes[winner] += sum(position.leads.values()) * share / sum(extra.values())
    return outcomes


def _lead(state: EmoteState) -> int:
    """Fighter 0's."""
    return state.taken[1] - state.taken[0]


class _Player:
    def __init__(self, game: Game[EmoteState], end_exchange: EndExchange, budget: Budget) -> None:
        self._game, self._end_exchange, self._budget = game, end_exchange, budget
        self._exchanges: dict[EmoteState, _Exchange] = {}

    def play_through(self, last_round: int, position: _Position, outcomes: Outcomes) -> _Position:
        """Adds to `outcomes` what is decided by the end of that round, and returns the rest."""
        while position.leads and position.state.round <= last_round:
            position = self._after_exchange(position, outcomes)
        return position

    def _after_exchange(self, position: _Position, outcomes: Outcomes) -> _Position:
        state = position.state
        exchange = self._exchange(state)
        self._budget.spend(len(position.leads) * len(exchange.shifts))
        for winner, chance in exchange.wins.items():
            outcomes[winner] += chance * sum(position.leads.values())
        leads: dict[int, float] = defaultdict(float)
        for shift, shift_chance in exchange.shifts.items():
            for lead, chance in position.leads.items():
                leads[lead + shift] += chance * shift_chance
        following = _Position(state, {})
        for lead, chance in leads.items():
            after = self._end_exchange(replace(state, taken=(max(0, -lead), max(0, lead))), 0, 0)
            if after.decision:
                outcomes[after.decision.winner] += chance
            elif chance > NEGLIGIBLE:
                following.state, following.leads[lead] = after, chance
        return following

    def _exchange(self, state: EmoteState) -> _Exchange:
        # Tried out from a score of nothing in round 0, which is never the last, so that only the blow shows.
        trial = replace(state, taken=(0, 0), exchanges=0, round=0)
        if trial not in self._exchanges:
            self._exchanges[trial] = self._played_out(trial)
        return self._exchanges[trial]

    def _played_out(self, trial: EmoteState) -> _Exchange:
        exchange = _Exchange(defaultdict(float), defaultdict(float))
        open_states = {trial: 1.0}
        while open_states:
            state, chance = open_states.popitem()
            following = self._following(state)
            for after in following:
                if after.decision:
                    exchange.wins[after.decision.winner] += chance / len(following)
                elif after.exchanges:
                    exchange.shifts[_lead(after)] += chance / len(following)
                else:
                    open_states[after] = open_states.get(after, 0.0) + chance / len(following)
        return exchange

    def _following(self, state: EmoteState) -> list[EmoteState]:
        """The next states, all equally likely."""
        prompt = self._game.prompt(state)
        if isinstance(prompt, RollPrompt):
            return [self._game.roll(state, dice) for dice in every_roll(prompt)]
        return [self._game.choose(state, Choose(prompt.who, prompt.options()[0].action))]
