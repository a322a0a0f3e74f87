import random
from collections import Counter
from types import SimpleNamespace

import pytest

from engine.club.tournaments import edits
from engine.club.tournaments.bracket import bracket_of
from engine.club.tournaments.models import Entrant, MatchResult, check_tournament
from engine.club.tournaments.names import schedule_of
from engine.club.tournaments.pairing import fixtures_of
from engine.errors import IllegalError
from tests.tournaments import played, tournament, with_results, won

SIZES = range(2, 129)


def pairs(cup, round_number, section="winners"):
    found = bracket_of(cup).matches.values()
    in_round = [m for m in found if (m.fixture.section, m.fixture.round) == (section, round_number)]
    return " ".join("–".join(str(who + 1) for who in match.entrants) for match in in_round)


def at_random(dice, size):
    def result_for(match):
        luck = dice.random()
        if luck < 0.03:
            return MatchResult(withdraw=dice.randrange(size))
        if luck < 0.12:
            return MatchResult(match.id, match.pair, absent=dice.choice([match.pair[:1], match.pair[1:], match.pair]))
        if luck < 0.2:
            return MatchResult(match.id, match.pair, draw=True)
        return MatchResult(match.id, match.pair[:: dice.choice((1, -1))], dice.choice(match.pair))

    return result_for


def assert_sound(bracket):
    fighting = [who for match in bracket.ready for who in match.pair]
    assert None not in fighting and bracket.withdrawn.isdisjoint(fighting)
    assert len(set(fighting)) == len(fighting)
    for match in bracket.matches.values():
        if match.state == "waiting":  # for a real match, and never for a bye
            feeders = [bracket.matches[source.match] for source in match.fixture.sources]
            assert not any(match.vacant)
            assert any(not each.decided or len(each.entrants) + sum(each.vacant) < 2 for each in feeders)


@pytest.mark.parametrize("system", ["knockout", "double_knockout"])
def test_a_knockout_of_any_size_ends_whatever_happens_and_places_everyone_once(system):
    for size in SIZES:
        dice = random.Random(size)
        third = system == "knockout" and dice.random() < 0.5
        cup = tournament(size, system, best_of=dice.choice((1, 1, 1, 3, 5, 7)), third_place=third)
        for _ in range(400):
            bracket = bracket_of(cup)
            assert_sound(bracket)
            if bracket.is_over:
                break
            assert bracket.places is None
            cup = with_results(cup, *map(at_random(dice, size), bracket.ready))
        check_tournament(cup)
        assert all(match.decided for match in bracket.matches.values())
        assert sorted(who for place in bracket.places for who in place) == list(range(size))


def test_a_round_robin_of_any_size_has_each_pair_once_and_nobody_twice_in_a_round():
    for size in SIZES:
        fixtures = fixtures_of(tournament(size, "round_robin"))
        met = [(each.round, each.sources[0].entrant, each.sources[1].entrant) for each in fixtures]
        assert len({1 << one | 1 << other for _, one, other in met}) == len(met) == size * (size - 1) // 2
        assert len({number * 128 + who for number, *pair in met for who in pair}) == 2 * len(met)


def test_a_round_robin_of_any_size_ends_and_places_everyone_once():
    for size in SIZES:
        dice, cup = random.Random(size), tournament(size, "round_robin")
        meetings = [(each.id, (each.sources[0].entrant, each.sources[1].entrant)) for each in fixtures_of(cup)]
        results = [MatchResult(key, pair, pair[dice.getrandbits(1)]) for key, pair in meetings]
        for place in dice.choices(range(len(results)), k=20):
            odd = at_random(dice, size)(SimpleNamespace(id=meetings[place][0], pair=meetings[place][1]))
            results.insert(place, odd)
        places = bracket_of(with_results(cup, *results)).places
        assert sorted(who for place in places for who in place) == list(range(size))


def test_in_a_double_knockout_everyone_but_the_champion_loses_twice_and_every_match_fought_has_a_name():
    for size in SIZES:
        dice = random.Random(size)
        bracket = bracket_of(played(tournament(size, "double_knockout"), lambda m, d=dice: won(m, d.choice(m.pair))))
        losses = Counter(who for match in bracket.matches.values() for who in match.losers)
        assert losses.pop(bracket.champion, 0) < 2
        assert list(losses.values()) == [2] * (size - 1)
        named = schedule_of(bracket.tournament).matches
        assert len({match.name for match in named.values()}) == len(named) == 2 * size - 1
        assert {result.match for result in bracket.tournament.results} <= named.keys()


def test_the_better_seed_meets_the_worst_left_in_every_round():
    assert pairs(tournament(8), 1) == "1–8 4–5 2–7 3–6"
    assert pairs(tournament(5), 1) == "1 4–5 2 3"
    for match in bracket_of(played(tournament(128))).matches.values():
        assert sum(match.pair) + 2 == 2 ** (8 - match.fixture.round) + 1


def test_berger_tables():
    rounds = ["1–6 2–5 3–4", "6–4 5–3 1–2", "2–6 3–1 4–5", "6–5 1–4 2–3", "3–6 4–2 5–1"]
    assert [pairs(tournament(6, "round_robin"), n, "table") for n in range(1, 6)] == rounds
    assert [pairs(tournament(5, "round_robin"), n, "table") for n in range(1, 6)] == [each[4:] for each in rounds]


def test_places_are_shared_by_those_who_go_out_in_the_same_round():
    assert bracket_of(played(tournament(6))).places == ((0,), (1,), (2, 3), (4, 5))
    assert bracket_of(played(tournament(6, third_place=True))).places == ((0,), (1,), (2,), (3,), (4, 5))
    assert bracket_of(played(tournament(3, third_place=True))).places == ((0,), (1,), (2,))
    assert bracket_of(played(tournament(8, "double_knockout"))).places == ((0,), (1,), (2,), (3,), (4, 5), (6, 7))


@pytest.mark.parametrize("size", [8, 16, 32, 64, 128])
def test_the_first_losers_to_drop_meet_nobody_again(size):
    dice = random.Random(size)
    cup = played(tournament(size, "double_knockout"), lambda match: won(match, dice.choice(match.pair)))
    early = [frozenset(result.pair) for result in cup.results if result.match[:3] in ("W1-", "W2-", "L1-", "L2-")]
    assert len(set(early)) == len(early)


def test_the_final_is_fought_again_only_if_the_losers_champion_wins_it():
    assert bracket_of(played(tournament(4, "double_knockout"))).matches["F2"].state == "bye"
    cup = played(tournament(4, "double_knockout"), lambda match: won(match, 1 if match.id[0] == "F" else None))
    assert [result.match for result in cup.results[-2:]] == ["F1", "F2"]
    assert bracket_of(cup).places[:2] == ((1,), (0,))


def test_a_draw_counts_only_in_a_round_robin_of_single_duels():
    for system, best_of, state in (("round_robin", 1, "played"), ("round_robin", 3, "ready"), ("knockout", 1, "ready")):
        cup = tournament(2, system, best_of=best_of)
        [match] = bracket_of(cup).ready
        after = bracket_of(with_results(cup, MatchResult(match.id, match.pair, draw=True)))
        assert (after.matches[match.id].state, after.set_aside) == (state, ())


def test_a_match_is_won_by_more_than_half_and_a_duel_too_many_is_set_aside():
    duels = [MatchResult("W1-1", (0, 1), winner) for winner in (1, 0, 0, 1, 1, 0)]
    assert bracket_of(tournament(2, best_of=5, results=tuple(duels[:4]))).places is None
    bracket = bracket_of(tournament(2, best_of=5, results=tuple(duels)))
    assert (bracket.matches["W1-1"].wins, bracket.champion, bracket.set_aside) == ((2, 3), 1, (5,))


def test_equal_points_are_parted_by_the_points_among_those_tied():
    winners = {(0, 1): 1, (0, 2): 0, (0, 3): 0, (1, 2): 2, (1, 3): 1, (2, 3): 3}
    cup = played(tournament(4, "round_robin"), lambda match: won(match, winners[tuple(sorted(match.pair))]))
    assert bracket_of(cup).places == ((1,), (0,), (3,), (2,))
    circle = played(tournament(3, "round_robin"), lambda match: won(match, {1: 0, 3: 1, 2: 2}[sum(match.pair)]))
    assert bracket_of(circle).places == ((0, 1, 2),)


def test_two_who_both_stay_away_are_out_of_a_double_knockout_and_one_alone_drops():
    both = bracket_of(played(tournament(4, "double_knockout", results=(MatchResult("W1-1", (0, 3), absent=(0, 3)),))))
    assert both.places == ((1,), (2,), (0, 3))
    one = bracket_of(tournament(4, "double_knockout", results=(MatchResult("W1-1", (0, 3), absent=(0,)),)))
    assert (one.matches["W2-1"].pair, one.matches["L1-1"].pair) == ((3, None), (0, None))


def test_one_who_withdraws_keeps_what_they_won_and_loses_the_rest():
    cup = with_results(played(tournament(4), waves=1), MatchResult(withdraw=0))
    assert bracket_of(cup).places == ((1,), (0,), (2, 3))
    league = tournament(4, "round_robin", results=(MatchResult("R1-1", (0, 3), 0), MatchResult(withdraw=0)))
    assert [row.won for row in bracket_of(league).table] == [1, 1, 1, 0]


def test_a_withdrawal_takes_an_unfinished_duel_out_of_the_tournament():
    begun = bracket_of(tournament(4, results=(MatchResult("W1-1", (0, 3), duel="d"),)))
    assert edits.with_withdrawal(begun, 3).results == (MatchResult(withdraw=3),)
    assert edits.with_withdrawal(begun, 1).duel_ids == ["d"]


def test_a_changed_result_sets_aside_what_followed_and_credits_it_to_nobody_else():
    before = bracket_of(played(tournament(8)))
    after = bracket_of(edits.with_entry_replaced(before, 0, MatchResult("W1-1", (0, 7), 7)))
    assert [result.match for result in edits.newly_set_aside(before, after)] == ["W2-1", "W3-1"]
    assert [(match.id, match.pair) for match in after.ready] == [("W2-1", (7, 3))]
    with pytest.raises(IllegalError):
        edits.with_result(after, MatchResult("W2-1", (0, 3), 0))


def test_results_that_were_set_aside_count_again_when_their_pair_comes_back():
    whole = bracket_of(played(tournament(8)))
    cleared = bracket_of(edits.with_entry_replaced(whole, 0))
    again = bracket_of(edits.with_result(cleared, won(cleared.ready[0])))
    assert (len(cleared.set_aside), again.set_aside, again.places) == (2, (), whole.places)


def test_a_latecomer_takes_any_bye_that_no_result_depends_on():
    cup = tournament(5)
    assert edits.free_seeds(bracket_of(cup)) == [6, 7, 8]
    begun = bracket_of(with_results(cup, MatchResult("W2-2", (1, 2), 1)))
    assert edits.free_seeds(begun) == [8]
    joined = edits.with_latecomer(begun, Entrant("Late"), 8)
    check_tournament(joined)
    assert (bracket_of(joined).matches["W1-1"].pair, bracket_of(joined).set_aside) == ((0, 5), ())
    assert edits.free_seeds(bracket_of(tournament(8))) == []
    league = tournament(5, "round_robin", results=(MatchResult("R1-2", (1, 4), 1),))
    assert edits.free_seeds(bracket_of(league)) == [6]
