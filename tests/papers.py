"""One of every kind of PDF, with the names that a test chooses."""

from random import Random

from msgspec.structs import replace

from engine.club.history import Streak
from engine.club.standings import Standing
from engine.club.tournaments.bracket import bracket_of
from engine.club.tournaments.models import Entrant
from engine.games import GAMES
from engine.report.pdf.duel_sheet import blank_sheet_pdf, character_sheet_pdf
from engine.report.pdf.party_sheet import party_sheet_pdf
from engine.report.pdf.record import record_pdf
from engine.report.pdf.tournament.document import tournament_pdf
from engine.report.standings import standings_pdf
from engine.rules.entries import Call, Concede, Join
from engine.rules.prompts import Finished
from engine.rules.tables import Tables
from tests.characters import vega_character
from tests.duels import NOW, duel_of, fighter, random_entry
from tests.tournaments import played, tournament


def fought(duel, entries=24):
    source = Random(3)
    while len(duel.log) < entries and not isinstance(duel.prompt, Finished):
        if not isinstance(entry := random_entry(duel, source), Join | Call | Concede):
            duel = duel.enter(entry, NOW)
    return duel


def _duel(game, names, **keys):
    kit = {"attacks": [{"name": names[-1], "damage": 20}], "spells": [{"name": names[0], "effect": "other"}]}
    fighters = [fighter(name, player=names[-1], **kit) for name in names[:2]]
    return duel_of(game=game, fighters=fighters, gm=names[1], room=names[0], **keys)


def _party(names):
    fighters = [fighter(name, player=names[-1], team=names[place % 2]) for place, name in enumerate(names)]
    return duel_of(version=2, stakes="quest", fighters=fighters, gm=names[1])


def _cup(system, names):
    cup = tournament(len(names), system)
    return tournament_pdf(bracket_of(played(replace(cup, name=names[0], entrants=tuple(map(Entrant, names))))), "A4")


def _standings(names):
    rows = [
        Standing(name, names[-1], 9, 5, 3, 1, 2, 0, 1200, 750, Streak("Won", 2), rank=rank)
        for rank, name in enumerate(names, 1)
    ]
    return standings_pdf(rows, [f"GM {names[0]}"], "A4")


# Each takes four names or more, and prints at least the first.
PAPERS_WITH = {
    **{f"{game} record": lambda names, game=game: record_pdf(fought(_duel(game, names)), "A4") for game in GAMES},
    **{
        f"{game} sheet": lambda names, game=game: blank_sheet_pdf(GAMES[game], _duel(game, names).setup, "Letter")
        for game in GAMES
    },
    "party record": lambda names: record_pdf(fought(_party(names)), "A4"),
    "party sheet": lambda names: party_sheet_pdf(_party(names), len(names), "A4"),
    "character sheet": lambda names: character_sheet_pdf(
        replace(vega_character(names[0]), player=names[1]), Tables(), (0, 0), "A4"
    ),
    "knockout": lambda names: _cup("double_knockout", names),
    "round robin": lambda names: _cup("round_robin", names),
    "standings": _standings,
}
