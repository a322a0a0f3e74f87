"""What the players are told of a tournament: who is next up, or the final places."""

from engine.club.payments import Amount
from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.match import Match
from engine.club.tournaments.models import Tournament
from engine.club.tournaments.prizes import prizes_won
from engine.report.tournament.wording import (
    match_name,
    outcome_text,
    pair_text,
    place_lines,
    progress_text,
    system_text,
    terms_tags,
)
from engine.words import listed

_CALLED = 3  # matches: the next, and two that should get ready


def announcement(bracket: Bracket) -> list[str]:
    """As sentences for `chat_messages`, which makes them safe."""
    tournament = bracket.tournament
    lead = _latest_result(bracket) if tournament.results else f"{tournament.name} begins. {system_text(tournament)}."
    return [*([lead] if lead and not bracket.is_over else []), *what_follows(bracket)]


def what_follows(bracket: Bracket) -> list[str]:
    """For those who have just been told of a result."""
    return _final_places(bracket) if bracket.is_over else _next_up(bracket)


def terms_text(tournament: Tournament) -> str:
    """Such as "Knockout, 11 entrants · Vega duel"."""
    return " · ".join((system_text(tournament), *terms_tags(tournament)))


def call_word(match: Match) -> str:
    return "Now fighting" if match.open_duel else "Next up"


def match_detail(bracket: Bracket, match: Match) -> str:
    """Such as "Semi-final 1, best of 3, 1–0 so far"."""
    best_of = bracket.tournament.best_of
    so_far = f"{match.wins[0]}–{match.wins[1]} so far" * any(match.wins)
    return ", ".join(
        filter(None, (match_name(bracket.tournament, match.id), f"best of {best_of}" * (best_of > 1), so_far))
    )


def _latest_result(bracket: Bracket) -> str:
    """Of the match that has the last entry, if that decided it."""
    last = max(bracket.matches.values(), key=lambda match: max(match.results, default=-1))
    return f"{match_name(bracket.tournament, last.id)}: {outcome_text(bracket, last)}" if last.state == "played" else ""


def _next_up(bracket: Bracket) -> list[str]:
    first, *later = bracket.ready[:_CALLED]
    lines = [f"{call_word(first)}: {pair_text(bracket, first)} ({match_detail(bracket, first)})."]
    if later:
        lines.append(f"Get ready: {'; then '.join(pair_text(bracket, match) for match in later)}.")
    return lines


def _final_places(bracket: Bracket) -> list[str]:
    won, entrants = prizes_won(bracket), bracket.tournament.entrants
    lines = [f"{bracket.tournament.name} is over: {progress_text(bracket)}!"]
    for place, sharing in place_lines(bracket):
        paid = [who for who in sharing if who in won]
        line = f"{place}: {listed(entrants[who].name for who in sharing)}"
        if paid:
            to_whom = (
                " each" * (len(paid) > 1)
                if len(paid) == len(sharing)
                else f" for {listed(entrants[who].name for who in paid)}"
            )
            line += f" ({Amount(*won[paid[0]])}{to_whom})"
        lines.append(f"{line}.")
    return lines
