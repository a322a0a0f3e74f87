"""Times forecasts, and icepool beside them on the 500 HP case and the bundled rule sets: python -m tests.bench.odds

icepool comes with the `bench` extra. It works in exact fractions; the forecast works in floats.
"""

import json
import time
from functools import cache
from statistics import median

from engine.formats.duel_file import decode_duel
from engine.odds.budget import TooLargeError
from engine.odds.forecasting import forecast
from tests.bench import rule_set_odds
from tests.duels import CASES, JON_FIRST, duel_of, fighter, swings

LEAST_SPEED_UP = 20
ADVANCED = ["counter_penalty", "safe_casting", "self_hit", "graded_damage"]


def with_icepool(hp, damage, bonus):
    """Two like fighters trade blows under Self Hit and Graded Damage: the chances of each winning, and of a draw."""
    import icepool

    def harm(natural):
        """To the other fighter, and to oneself."""
        total = natural + bonus
        if natural == 1:
            return 0, damage // 2
        if natural <= 3 or total < 15:
            return 0, 0
        return damage * min(10, total - 10) // 10, 0

    def losses(first, second):
        return first[1] + second[0], second[1] + first[0]

    swing = icepool.d20.map(harm)
    beat = icepool.map(losses, swing, swing, star=False).reroll([(0, 0)], depth="inf")

    # Remembered recursion is ten times as fast here as map(repeat=n), and map(repeat="inf") is slower still.
    @cache
    def still_standing(first, second):
        if min(first, second) <= 0:
            return icepool.Die([(first > 0, second > 0)])
        return beat.map(lambda one, other: still_standing(first - one, second - other), star=True)

    end = still_standing(hp, hp)
    return [float(end.probability(standing)) for standing in ((True, False), (False, True), (False, False))]


def timed(job, runs):
    """The median processor time of the job in seconds, and its answer."""
    seconds = []
    for _ in range(runs):
        start = time.process_time()
        answer = job()
        seconds.append(time.process_time() - start)
    return median(seconds), answer


def beside_icepool():
    case = next(case for case in json.loads((CASES / "odds.json").read_bytes()) if case["name"].startswith("500 HP"))
    duel = decode_duel(json.dumps(case["duel"]).encode())
    sheet = duel.setup.fighters[0]
    ours, result = timed(lambda: forecast(duel, case["tactics"]), 9)
    theirs, figures = timed(lambda: with_icepool(sheet.hp, sheet.attacks[0].damage, sheet.bonus.hit), 3)
    gap = max(abs(a - b) for a, b in zip((*result.win, result.draw), figures, strict=True))
    print(f"{case['name']}\n  forecast {ours * 1000:,.0f} ms, icepool {theirs * 1000:,.0f} ms")
    print(f"  {theirs / ours:,.0f} times as fast; the answers differ by {gap:.0e}")
    if gap > 1e-9 or theirs < LEAST_SPEED_UP * ours:
        raise SystemExit(f"The answers must agree to 1e-9, and the forecast be {LEAST_SPEED_UP} times as fast.")


def match(hp, options):
    fighters = [
        fighter(name, hp=hp, armor=3, bonus={"hit": 6, "dodge": 6}, attacks=[{"name": "Sword", "damage": damage}])
        for name, damage in (("Jon", 48), ("Sally", 53))
    ]
    return duel_of(JON_FIRST, fighters=fighters, options=options)


def outlook(duel, tactics):
    try:
        return "{:.4f} to {:.4f}".format(*forecast(duel, tactics).win)
    except TooLargeError:
        return "too large"


def main():
    beside_icepool()
    rule_set_odds.beside_icepool(timed)
    duels = [
        (f"{hp:,} HP, {label}, {tactics}", match(hp, options), tactics)
        for label, options in (("Simple", []), ("Advanced", ADVANCED))
        for hp in (100, 1200, 3000, 10_000, 1_000_000)
        for tactics in ("trade", "guard")
    ]
    duels += [(f"Bolsar, {n} rounds", duel_of(game="bolsar", rulings={"rounds": n}), "trade") for n in (5, 100)]
    for name, duel, tactics in duels:
        seconds, answer = timed(lambda duel=duel, tactics=tactics: outlook(duel, tactics), 1)
        print(f"{seconds * 1000:8,.0f} ms  {name}: {answer}")
    answering = match(100, ADVANCED).played([swings(0)])
    seconds, _ = timed(lambda: [answering.game.choice_odds(answering.state) for _ in range(1000)], 1)
    print(f"{seconds:8.2f} ms  the chances beside each choice")


if __name__ == "__main__":
    main()
