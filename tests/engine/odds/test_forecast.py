import json
from collections import defaultdict
from fractions import Fraction
from itertools import count, product
from random import Random

import pytest
from msgspec.structs import replace

from engine.duel.replay import advance
from engine.errors import CancelledError, IllegalError, MalformedError
from engine.formats.duel_file import decode_duel
from engine.games import every_tactic
from engine.games.vega.beats import beats_of
from engine.games.vega.state import Declaration
from engine.odds.budget import TooLargeError
from engine.odds.forecasting import forecast
from engine.rules.entries import Adjust, Call, Choose, Concede, Roll
from engine.rules.prompts import ChoosePrompt
from tests.duels import CASES, JON_FIRST, duel_of, fighter, roll, swings

FACES = range(1, 21)
ODDS_CASES = json.loads((CASES / "odds.json").read_bytes())


def figures(duel, tactics="trade"):
    result = forecast(duel, tactics)
    return [*result.win, result.draw]


def near(expected):
    return pytest.approx([float(figure) for figure in expected], abs=1e-11)


def armed(name, hp, damage, kind="weapon", **stats):
    return fighter(name, hp=hp, attacks=[{"name": "Sword", "damage": damage, "kind": kind}], **stats)


@pytest.mark.parametrize("case", ODDS_CASES, ids=lambda case: case["name"])
def test_the_exact_figures_of_the_cases(case):
    duel = decode_duel(json.dumps(case["duel"]).encode())
    assert figures(duel, case["tactics"]) == near([*case["expect"]["win"], case["expect"]["draw"]])


# A Vega round has too many dice to try them all at once. So the referee plays each beat with every die, in a round
# whose other dice are harmless misses, and the beats are chained over every pair of HP.


class BruteForce:
    MISS = 2

    def __init__(self, duel, tactics):
        self.game, self.start, self.tactics = duel.game, replace(duel.state, declared=()), tactics
        self.rounds = {first: self.declared(first) for first in (0, 1)}
        self.beats = {first: self.planned(state) for first, state in self.rounds.items()}

    def declared(self, first):
        state = replace(self.start, first=first)
        for who in (first, 1 - first):
            attack = state.combatants[who].attacks[0]
            wishes = [swings(who, self.game.rules.most_rolls(attack), attack.name), Choose(who, "wait")]
            if who != first and self.tactics == "guard" and not self.game.rules.quest:
                wishes[0] = Choose(who, "defend")
            try:
                state = advance(self.game, state, wishes[0])
            except IllegalError:
                state = advance(self.game, state, wishes[1])
        return state

    def planned(self, state):
        """For each beat, its rolls with their chances. Of those that do the same, one stands for all."""
        beats = defaultdict(list)
        for who, declaration in zip((state.first, 1 - state.first), state.declared, strict=False):
            for place in range(len(declaration.using)):
                beat = beats_of(self.game.rules, state.combatants[who].attacks[0])[place]
                beats[beat] += [(who, place), *([(1 - who, place)] * (Declaration("defend") in state.declared))]
        return [self.grouped(state, dice) for _, dice in sorted(beats.items())]

    def grouped(self, state, places):
        groups = defaultdict(list)
        for naturals in product(FACES, repeat=len(places)):
            entry = self.dice(state, dict(zip(places, naturals, strict=True)))
            groups[self.game.scores(advance(self.game, state, entry))].append(entry)
        return [(entries[0], len(entries) / 20 ** len(places)) for entries in groups.values()]

    def dice(self, state, naturals):
        counts = self.game.prompt(state).counts
        return Roll(tuple(tuple(naturals.get((who, at), self.MISS) for at in range(counts[who])) for who in (0, 1)))

    def figures(self, first):
        outcomes, live, known = {0: 0, 1: 0, None: 0}, {self.game.scores(self.start): 1.0}, {}
        while sum(live.values()) > 1e-13:
            state = self.rounds[first]
            for number, beat in enumerate(self.beats[first]):
                before, live = live, defaultdict(float)
                for hp, chance in before.items():
                    if (first, number, hp) not in known:
                        known[first, number, hp] = self.played(state, hp, beat)
                    for decision, hp_after, share in known[first, number, hp]:
                        if decision:
                            outcomes[decision.winner] += chance * share
                        else:
                            live[hp_after] += chance * share
            first = (advance(self.game, state, self.dice(state, {})) if state.declared else state).first
        return list(outcomes.values())

    def played(self, state, hp, beat):
        state = replace(
            state, combatants=tuple(replace(c, hp=left) for c, left in zip(state.combatants, hp, strict=True))
        )
        results = ((advance(self.game, state, entry), share) for entry, share in beat)
        return [(after.decision, self.game.scores(after), share) for after, share in results]


def small_duel(seed):
    source, metadata = Random(seed), duel_of().game.metadata
    fighters = [
        armed(
            name,
            source.randint(8, 18),
            source.randint(9, 15),
            source.choice(["weapon", "spell"]),
            armor=source.choice([0, 0, 1, 2]),
            bonus={key: source.randint(3, 12) for key in ("hit", "cast", "dodge", "resist")},
        )
        for name in ("Jon", "Sally")
    ]
    if seed % 5 == 4:
        fighters[seed % 2]["attacks"][0] |= {"kind": "spell", "quest_only": True}
    return duel_of(
        source.choice([JON_FIRST, roll([1], [2])]),
        Adjust(seed % 2, source.choice(["hp", "armor", "damage", "hit", "dodge"]), -1, "a gust of wind"),
        fighters=fighters,
        stakes=source.choice(["lethal", "lethal", "non_lethal", "quest"]),
        options=[option.key for place, option in enumerate(metadata.options) if seed >> place & 1],
        rulings={ruling.key: source.choice(list(ruling.choices)) for ruling in metadata.rulings},
    )


@pytest.mark.parametrize("tactics", every_tactic())
@pytest.mark.parametrize("seed", range(16))
def test_a_vega_forecast_agrees_with_every_die_played_by_the_referee(seed, tactics):
    duel = small_duel(seed)
    assert figures(duel, tactics) == near(BruteForce(duel, tactics).figures(duel.state.first))


@pytest.mark.parametrize("options", [[], ["counter_penalty"]])
def test_before_initiative_both_orders_are_weighed_by_their_chances(options):
    fighters = [armed("Jon", 20, 15, bonus={"initiative": 3}), armed("Sally", 25, 20)]
    duel = duel_of(roll([5], [8]), fighters=fighters, options=options, rulings={"double_fall": "first_wins"})
    orders, jon_first = BruteForce(duel, "trade"), 247 / (400 - 17)
    expected = [jon_first * a + (1 - jon_first) * b for a, b in zip(orders.figures(0), orders.figures(1), strict=True)]
    assert figures(duel) == near(expected)
    assert forecast(duel).draw == 0


def test_a_forecast_is_from_the_start_of_the_round_with_present_hp_and_ignores_mp_and_wards():
    shield = {"name": "Shield", "effect": "ward", "percent": 100}
    fire = {"name": "Fire", "kind": "spell", "damage": 30, "cost": 9}
    entries = (JON_FIRST, Choose(0, "cast", ("Shield",)), swings(1, 1, "Fire"), roll([20], [20]), Choose(1, "wait"))
    played = duel_of(*entries, fighters=[fighter("Jon", spells=[shield]), fighter("Sally", mp=9, attacks=[fire])])
    fresh = duel_of(roll([1], [2]), fighters=[fighter("Jon", hp=70), armed("Sally", 100, 30, "spell")])
    assert figures(played, "guard") == near(figures(fresh, "guard"))


@pytest.mark.parametrize(
    ("tactics", "sally", "best"),
    [("trade", {}, "Axe"), ("trade", {"armor": 6}, "Fire"), ("guard", {"bonus": {"dodge": 12}}, "Fire")],
)
def test_each_uses_the_attack_with_the_most_expected_damage_a_round(tactics, sally, best):
    attacks = [{"name": "Fire", "kind": "spell", "damage": 30}, {"name": "Axe", "damage": 20}]
    both = duel_of(fighters=[fighter("Jon", attacks=attacks), fighter("Sally", **sally)])
    only = duel_of(
        fighters=[fighter("Jon", attacks=[a for a in attacks if a["name"] == best]), fighter("Sally", **sally)]
    )
    assert forecast(both, tactics) == forecast(only, tactics)
    assert f"Jon uses {best}" in forecast(both, tactics).assumes


def test_in_a_quest_guarding_is_taken_as_trading_and_says_so():
    quest = duel_of(stakes="quest")
    assert figures(quest, "guard") == figures(quest, "trade")
    assert "both always attack, as nobody defends in a quest" in forecast(quest, "guard").assumes


def test_if_nobody_can_be_hurt_it_says_so():
    result = forecast(duel_of(fighters=[fighter("Jon", armor=20), fighter("Sally", bonus={"hit": 50}, armor=99)]))
    assert (result.win, result.draw) == ((0, 0), 1)
    assert "Nobody can be hurt" in result.remark


def test_one_who_cannot_be_hurt_is_certain_to_win():
    result = forecast(duel_of(fighters=[fighter("Jon", armor=20), fighter("Sally")]))
    assert (result.win, result.draw, result.remark) == ((1, 0), 0, "Sally cannot hurt Jon.")


def test_self_hits_alone_can_decide_a_duel():
    fighters = [armed("Jon", 10, 20, armor=99), armed("Sally", 10, 20, armor=99)]
    assert figures(duel_of(fighters=fighters, options=["self_hit"])) == near([19 / 39, 19 / 39, 1 / 39])


def test_huge_figures_are_no_harder_than_small_ones():
    huge, small = (duel_of(fighters=[armed("Jon", 5 * n, n), armed("Sally", 4 * n, n + n // 2)]) for n in (199_999, 20))
    assert figures(huge) == near(figures(small))


@pytest.mark.parametrize(
    ("entry", "expected"), [(Concede(0, "yield"), [0, 1, 0]), (Call("draw", "late"), [0, 0, 1])], ids=["won", "drawn"]
)
@pytest.mark.parametrize("game", ["vega", "bolsar"])
def test_a_decided_duel_gives_its_certain_result(game, entry, expected):
    assert figures(duel_of(entry, game=game)) == expected


def test_unknown_tactics_are_refused():
    with pytest.raises(MalformedError, match="trade or guard, not “flee”"):
        forecast(duel_of(), "flee")


ENDLESS = duel_of(fighters=[armed(name, 1_000_000, 1) for name in ("Jon", "Sally")])


def test_a_match_too_large_says_so():
    with pytest.raises(TooLargeError, match="cannot be worked out"):
        forecast(ENDLESS)


@pytest.mark.parametrize("duel", [ENDLESS, duel_of(game="bolsar", rulings={"rounds": 100})], ids=["vega", "bolsar"])
def test_a_forecast_stops_as_soon_as_it_is_cancelled(duel):
    asked = count(1)
    with pytest.raises(CancelledError):
        forecast(duel, cancelled=lambda: next(asked) >= 20)
    assert next(asked) == 21


def every_way_played(duel):
    """An emote game's result, by giving the referee every die until next to nothing is undecided."""
    game, outcomes, live, known = duel.game, {0: 0, 1: 0, None: 0}, {duel.state: 1.0}, {}
    while sum(live.values()) > 1e-13:
        before, live = live, defaultdict(float)
        for state, chance in before.items():
            if state not in known:
                known[state] = next_states(game, state)
            for after, share in known[state].items():
                if after.decision:
                    outcomes[after.decision.winner] += chance * share
                else:
                    live[after] += chance * share
    return list(outcomes.values())


def next_states(game, state):
    prompt = game.prompt(state)
    if isinstance(prompt, ChoosePrompt):
        entries = [Choose(prompt.who, "hit" if prompt.who == state.attacker else "evade")]
    else:
        entries = [Roll(dice) for dice in product(*(product(FACES, repeat=owed) for owed in prompt.counts))]
    shares = defaultdict(float)
    for entry in entries:
        after = advance(game, state, entry)
        # States that play alike are merged, or extra rounds would never come round to one that is known.
        taken, higher = tuple(own - min(after.taken) for own in after.taken), after.last_dice[1] > after.last_dice[0]
        dice = ((1, 2) if higher else (2, 1)) if after.pending else (0, 0)
        after = replace(after, taken=taken, last_dice=dice, opening_ties=0, exchanges=after.exchanges % 2)
        shares[replace(after, round=min(after.round, game.rounds))] += 1 / len(entries)
    return shares


POSITIONS = {
    "before the opening": (),
    "behind": (JON_FIRST, Adjust(0, "taken", 1, "a trap")),
    "a counter or a choice pending": (JON_FIRST, roll([2], [19])),
    "the attacker higher": (roll([1], [2]), roll([4], [9])),
}


@pytest.mark.parametrize("position", POSITIONS)
@pytest.mark.parametrize(("attacks", "level"), [(1, "extra_round"), (2, "extra_round"), (2, "draw")])
@pytest.mark.parametrize(("game", "own"), [("bolsar", "new_roll"), ("bolsar", "same_roll"), ("free_fight", None)])
def test_an_emote_forecast_agrees_with_every_die_played_by_the_referee(game, own, attacks, level, position):
    rulings = {"rounds": 3 - attacks, "attacks_per_round": attacks, "level_score": level}
    duel = duel_of(*POSITIONS[position], game=game, rulings=rulings | ({"counter": own} if own else {}))
    assert figures(duel) == near(every_way_played(duel))


def test_extra_rounds_are_summed_exactly():
    # Turn about, each hits 19 times in 40, and the first hit wins.
    level = roll([5], [5])
    duel = duel_of(JON_FIRST, level, level, game="free_fight", rulings={"rounds": 1, "attacks_per_round": 1})
    hit = Fraction(19, 40)
    first = hit / (1 - (1 - hit) ** 2)
    assert figures(duel) == pytest.approx([first, 1 - first, 0], abs=1e-15)


def test_the_longest_emote_game_is_not_too_large():
    assert figures(duel_of(game="bolsar", rulings={"rounds": 100})) == near([0.5, 0.5, 0])
