"""What a change would do to a bracket, in words."""

from collections import Counter

from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.edits import newly_set_aside
from engine.club.tournaments.models import Tournament
from engine.report.tournament.wording import match_name, outcome_text, result_text, system_text
from engine.words import counted

_MOST_LISTED = 20


def moved_text(before: Bracket, after: Bracket, duel_id: str) -> str:
    """How the match of a changed duel would stand. Empty if it would stand as it does."""
    was = before.match_of_duel(duel_id)
    if was is None or outcome_text(before, was) == outcome_text(after, match := after.matches[was.id]):
        return ""
    state = outcome_text(after, match) if match.decided or not was.decided else "it is undecided again."
    return f"In {after.tournament.name}, {match_name(after.tournament, match.id).lower()}: {state}"


def set_aside_text(before: Bracket, after: Bracket) -> str:
    """The results that would no longer count. Empty if there are none."""
    results = newly_set_aside(before, after)
    if not results:
        return ""
    lines = [f"• {result_text(after.tournament, result)}" for result in results[:_MOST_LISTED]]
    more = [f"And {len(results) - _MOST_LISTED:,} more."] if len(results) > _MOST_LISTED else []
    heading = f"{counted(len(results), 'later result')} in {after.tournament.name} will be set aside:"
    return "\n".join([heading, *lines, *more])


def copies_differ(mine: Tournament, theirs: Tournament) -> list[str]:
    """A line for each difference between two copies of one tournament."""
    lines = [f"The name: {mine.name} → {theirs.name}"] if mine.name != theirs.name else []
    if system_text(mine) != system_text(theirs):
        lines.append(f"{system_text(mine)} → {system_text(theirs)}")
    elif mine.entrants != theirs.entrants:
        lines.append("The entrants or their seeds differ.")
    if any(getattr(mine, key) != getattr(theirs, key) for key in ("terms", "prizes", "third_place", "counts_daily")):
        lines.append("The rules or the prizes differ.")
    my_results, their_results = (Counter(result_text(t, result) for result in t.results) for t in (mine, theirs))
    lines += [f"Only in your copy: {text}" for text in my_results - their_results]
    lines += [f"Only in the file: {text}" for text in their_results - my_results]
    return lines or ["They hold the same results, in another order or from other duels."]
