"""How two who are about to duel have fared against each other."""

from collections.abc import Sequence

from engine.club.history import head_to_head_text, key_of, meetings, outcome_of, tally_of
from engine.club.ledger import Ledger
from engine.rules.setup import Fighter


def head_to_head_line(ledger: Ledger, fighters: Sequence[Fighter]) -> str:
    """Nothing if they have not met."""
    if len(fighters) != 2:
        return ""
    one, other = fighters
    if not (parts := meetings(ledger, key_of(ledger, one), key_of(ledger, other))):
        return ""
    last = parts[-1]
    won = {
        "Won": f"{one.name} won their last duel",
        "Lost": f"{other.name} won their last duel",
        "Drew": "Their last duel was a draw",
    }
    when = f", on {last.duel.day}" if last.duel.day else ""
    return f"Head-to-head: {head_to_head_text(one.name, other.name, tally_of(parts))} {won[outcome_of(last)]}{when}."
