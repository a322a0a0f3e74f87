"""Steps of a tournament, by the keys that a GM would press."""

from msgspec.structs import replace

from engine.rules.setup import Setup
from gui.tournament_controller import TournamentController
from tests.gui.play import read_through

NON_LETHAL = Setup("vega", (), "Mira", stakes="non_lethal")


def bracket(gm):
    return TournamentController.of(gm.window.controller).current


def picked(gm):
    return gm.find("Bracket").match


def open_page(gm, cup, terms=NON_LETHAL):
    TournamentController.of(gm.window.controller).begin(replace(cup, terms=terms))
    gm.press("Ctrl+6")
    gm.settle()


def type_result(gm, key):
    gm.press("R", key)
    gm.settle()


def give_up(gm, loser):
    """The duel on the table ends as that side yields."""
    gm.press("F4")
    gm.select("Who gives up", gm.duel.game.names[loser])
    gm.click("End the duel")
    read_through(gm)
