"""A stored duel in a few words."""

from engine.club.summary import Summary
from engine.duel.duel import Duel
from engine.rules.outcome import pay_text
from engine.words import listed


def occasion(duel: Summary) -> str:
    when = f"{duel.day} {duel.started:%H:%M}" if duel.started else ""
    return " · ".join(
        filter(None, (when, *duel.tags, duel.gm and f"GM {duel.gm}", duel.room, "Corrected" * duel.corrected))
    )


def outcome(duel: Summary) -> str:
    return duel.headline or "Unfinished"


def short_outcome(duel: Summary) -> str:
    """For a row that names both sides already."""
    if duel.result is None or duel.result.winner is None or duel.disputed or duel.quest:
        return outcome(duel)
    return f"{duel.names[duel.result.winner]} wins"


def dispute(duel: Duel, summary: Summary) -> str:
    """Nothing, unless the replay disagrees with the result that was declared."""
    if not (duel.declared and duel.disputed):
        return ""
    paid = listed(
        f"{duel.game.names[who]} {pay_text(duel.declared.rewards[who])}"
        for who in duel.game.sides
        if not duel.game.monsters[who]
    )
    replay = "gives a different result, shown below" if duel.replayed_result else "does not finish the duel"
    return f"Disputed. {summary.headline}, paying {paid}. That result still counts, but replaying the dice {replay}."
