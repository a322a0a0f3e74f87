"""A club with the given names in it, and a walk through every page outside play and their dialogs."""

from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton

from engine.club.tournaments.models import Entrant, Tournament
from engine.rules.entries import Concede
from gui.tournament_controller import TournamentController
from tests import quests
from tests.characters import vega_character
from tests.duels import JON_FIRST, duel_of, fighter
from tests.gui.stored import as_file
from tests.gui.tournament_steps import NON_LETHAL
from tests.tournaments import played

IN_PLAY = "a duel in play"


def stock(gm, names):
    """The first two `names` are characters, who are each other's players. The next two are a GM and a monster."""
    first, second, referee, monster = names
    sword = quests.JON.stats["vega"].attacks
    pair = (first, second), (second, first)
    cast = [vega_character(name, f"c{n}", player, hp=100, attacks=sword) for n, (name, player) in enumerate(pair)]
    gm.store.roster.save(*cast)
    gm.store.roster.monsters.save(replace(quests.GOBLIN, name=monster))
    gm.session.change_settings(gm=referee, nicks={"nick": first})
    fighters = [fighter(name, player=player) for name, player in pair]
    for day, ending in ((1, [Concede(1, "yield")]), (2, [Concede(0, "yield")]), (3, [])):
        started = f"2026-03-0{day}T20:00"
        gm.store.duels.save(duel_of(JON_FIRST, *ending, fighters=fighters, gm=referee, started=started, id=f"d{day}"))
    return cast


def pages(gm, names):
    """Yields a title at each stop."""
    cast = stock(gm, names)
    for walk in (_set_ups, _roster, _records, _rules, _tournaments, _corrections):
        for title in walk(gm, names, cast):
            gm.settle()
            yield title


def _dialog(gm, *keys):
    gm.press(*keys)
    assert gm.dialogs(), keys
    yield gm.front.windowTitle().removesuffix(" – Duel Sheet")
    gm.press("Escape")


def _behind(gm, button):
    next(each for each in gm.front.findChildren(QPushButton) if each.isVisible() and each.text() == button).click()
    gm.settle()
    yield from _dialog(gm)


def _set_ups(gm, names, cast):
    gm.fill("Fighter 1's name", names[2])
    gm.fill("Fighter 2's name", names[3])
    yield "set-up of guests"
    for who in range(2):
        gm.select(f"Fighter {who + 1}", f"{names[who]} (")
    yield "set-up"
    yield from _dialog(gm, "Ctrl+R")
    yield from _dialog(gm, "Ctrl+B")
    gm.press("Shift+F3")
    monsters = quests.monsters(replace(quests.GOBLIN, name=names[3]), 2)
    gm.window.duel_page().quest.offer(quests.against([quests.character(each) for each in cast], [monsters]))
    yield "quest set-up"
    gm.store.roster.line_ups.save(replace(gm.window.duel_page().quest.line_up, name=names[0]))
    yield from _behind(gm, "Saved line-ups…")
    yield from _dialog(gm, "Ctrl+B")
    gm.press("Ctrl+N")


def _roster(gm, names, cast):
    gm.press("Ctrl+2")
    yield "roster"
    for tab in ("Ledger", "History"):
        gm.click(tab)
        yield f"roster {tab}"
    gm.click("Delete")
    if gm.dialogs():
        gm.front.confirm()
    gm.settle()
    yield from _behind(gm, "Deleted…")
    gm.store.roster.save(*cast)
    gm.press("Ctrl+Shift+M")
    yield "monsters"


def _records(gm, names, cast):
    gm.press("Ctrl+3")
    yield "records"
    gm.window.records_page().open_duel("d1")
    yield "a record"
    yield from _behind(gm, "Delete…")
    other = gm.store.duels.load("d1").cut_to(1).played([Concede(0, "yield")]).declaring()
    gm.window.open_file(as_file(other, gm.folder.parent))
    gm.settle()
    yield from _dialog(gm)
    gm.press("Ctrl+L")
    yield "standings"
    gm.window.records_page().show_history(cast[0].id)
    yield "history"
    gm.press("Ctrl+Shift+L")
    yield "rewards owed"


def _rules(gm, names, cast):
    gm.press("Ctrl+4")
    yield "house rules"
    gm.press("Ctrl+5")
    gm.fill("Name of the rules", names[0])
    gm.press("Enter")
    yield "guild rules"
    gm.press("Ctrl+1")
    gm.click("Guild duel")
    gm.select("Rule set", names[0])
    yield "set-up under guild rules"


def _tournaments(gm, names, cast):
    entrants = (*(Entrant(each.name, each.player, each.id) for each in cast), Entrant(names[2]), Entrant(names[3]))
    controller = TournamentController.of(gm.window.controller)
    for system, waves in (("round_robin", 2), ("knockout", 9), ("double_knockout", 1)):
        controller.begin(played(Tournament(names[0], system, entrants, terms=NON_LETHAL), waves=waves))
        gm.press("Ctrl+6")
        yield system
    yield from _dialog(gm, "Shift+F12")
    gm.press("Ctrl+F3")
    yield from _behind(gm, "Rename…")
    yield from _dialog(gm)
    yield from _dialog(gm, "Ctrl+Shift+F12")
    gm.press("Ctrl+F2")
    yield "tournament set-up"
    gm.press("Ctrl+F6")
    yield "tournaments"


def _corrections(gm, names, cast):
    gm.window.controller.resume("d3")
    gm.settle()
    yield IN_PLAY
    for keys in ("F2", "Shift+F2", "F4", "Ctrl+J", "Ctrl+K"):
        yield from _dialog(gm, keys)
