"""Times the editor's figures for each bundled rule set, and icepool's for the same questions."""

from functools import cache, partial
from itertools import pairwise

from engine.formats.rule_set_file import bundled_rule_sets
from engine.rule_sets.analysis import PLOTTED_SHARE, analyse

LEAST_SPEED_UP = 100


def with_icepool(rules, *, by_hand):
    """Enough of the rules for the bundled sets, with a step of the chain for each round.

    icepool solves the chain itself, or `by_hand` it only mixes the dice of a remembered recursion, which is quicker.
    """
    import icepool

    def row_of(**figures):
        fits = (all(limit.holds(figures[key]) for key, limit in row.conditions.items()) for row in rules.outcomes)
        return next((at for at, does in enumerate(fits) if does), len(rules.outcomes))

    harms = [(row.damage or 0, row.backlash or 0) for row in rules.outcomes] + [(0, 0)]
    die = icepool.Die(range(rules.lowest, rules.sides + 1))

    @cache
    def difference():
        return die - die

    @cache
    def margins(edge):
        margin = difference() + edge
        return margin.reroll([0], depth="inf") if rules.reroll_ties else margin

    @cache
    def attack(edge):
        return margins(edge).map(lambda margin: harms[row_of(margin=margin)])

    def clash(margin):
        damage, backlash = harms[row_of(margin=abs(margin))] if margin else (0, 0)
        return (damage, backlash) if margin > 0 else (backlash, damage)

    def chain(first=(0, 0, 0), second=(0, 0, 0)):
        """For fighters with this attack, defence and extra HP. A state is what each has left; 0 has lost."""
        if rules.shrink:

            @cache
            def roll_on(sides, _):
                answer = lambda roll: icepool.d(roll).map(lambda back: (back, 1) if back > 1 else (1, 0))  # noqa: E731
                return icepool.d(sides).map(lambda roll: answer(roll) if roll > 1 else (0, 1))

            return (rules.sides, 1), roll_on
        if rules.contest == "clash":
            turns = margins(first[0] - second[0]).map(clash), icepool.Die([(0, 0)])
        else:
            turns = attack(first[0] - second[1]), attack(second[0] - first[1])

        @cache
        def second_turn(one, other):
            if not (one and other):
                return one, other
            return turns[1].map(lambda dealt, back: (max(0, one - dealt), max(0, other - back)), star=True)

        @cache
        def fight_on(one, other):
            return turns[0].map(lambda dealt, back: second_turn(max(0, one - back), max(0, other - dealt)), star=True)

        return (rules.hp + first[2], rules.hp + second[2]), fight_on

    def absorbing(play):
        return lambda *state: play(*state) if all(state) else state

    def ending(start, play):
        @cache
        def standing(*state):
            if not all(state):
                return icepool.Die([tuple(map(bool, state))])
            return play(*state).reroll([state], depth="inf").map(standing, star=True)

        end = (
            standing(*start)
            if by_hand
            else icepool.Die([start]).map(absorbing(play), star=True, repeat="inf").map(standing, star=True)
        )
        return [end.probability(who) for who in ((True, False), (False, True), (False, False))]

    def lengths(start, play):
        @cache
        def to_come(state):
            if not all(state):
                return 0
            after = play(*state)
            ahead = sum(after.probability(other) * to_come(other) for other in after if other != state)
            return (1 + ahead) / (1 - after.probability(state))

        states, ended = icepool.Die([start]), [0]
        while ended[-1] < PLOTTED_SHARE:
            states = states.map(lambda *state: play(*state) if all(state) else (0, 0), star=True)
            ended.append(states.map(all, star=False).probability(False))
        rounds = to_come(start) if by_hand else icepool.Die([start]).mean_time_to_absorb(absorbing(play), star=True)
        return rounds, *(after - before for before, after in pairwise(ended))

    def gain(edge):
        return (ending(*chain(first=edge))[0] + ending(*chain(second=edge))[1] - sum(chances[:2])) / 2

    plain = chain()
    chances = ending(*plain)
    if rules.shrink:
        read, gains = die.map(lambda roll: row_of(roll=roll)), [0]  # no row looks at a bonus
    else:
        is_clash = rules.contest == "clash"
        read = margins(0).map(
            lambda margin: -1 if is_clash and not margin else row_of(margin=abs(margin) if is_clash else margin)
        )
        gains = [gain(edge) for edge in ((1, 0, 0), *[(0, 1, 0)] * (not is_clash), (0, 0, 1))]
    rows = [read.probability(row) for row in range(len(harms))]
    return [float(figure) for figure in (*rows, *chances, *gains, *lengths(*plain))]


def with_analysis(rules):
    found = analyse(rules)
    gains = [gain for gain in (found.worth.attack, found.worth.defence, found.worth.hp) if gain is not None]
    chances = found.first_wins, found.second_wins, found.draw
    return [*found.rows, found.miss, *chances, *gains, found.rounds, *found.lengths.by_round]


def beside_icepool(timed):
    print(f"A set's figures beside icepool's, to be {LEAST_SPEED_UP} times as fast")
    for rules in bundled_rule_sets():
        ours, found = timed(lambda rules=rules: with_analysis(rules), 201)
        print(f"  {rules.name}: {ours * 1000:.2f} ms")
        for by_hand in (False, True):
            job = partial(with_icepool, rules, by_hand=by_hand)
            theirs, figures = timed(job, 1 if rules.shrink else 5)
            gap = max(abs(a - b) for a, b in zip(found, figures, strict=True))
            way = "a recursion by hand over icepool's dice" if by_hand else "icepool's own solver"
            missed = ", MISSED" * (theirs < LEAST_SPEED_UP * ours)
            print(f"    {way}: {theirs * 1000:,.0f} ms, {theirs / ours:,.0f} times{missed}; differing by {gap:.0e}")
            if gap > 1e-9:
                raise SystemExit("The answers must agree to 1e-9.")
