"""Retakes the manual's pictures from the real window."""

import dataclasses
import tempfile
from pathlib import Path
from random import Random

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import resources
from engine.club.payments import all_rewards
from engine.formats.duel_file import decode_duel
from engine.report.pdf.record import record_pdf
from engine.rules.entries import Concede
from gui.printing.pages import Pages
from tests import parties, quests
from tests.duels import NOW, SAMPLE_DUEL, sample_duel
from tests.gui.cut_names import LONG, ORDINARY
from tests.gui.gm import GM
from tests.gui.play import type_dice
from tests.gui.stored import bout
from tests.gui.tournament_steps import open_page, type_result
from tests.pictures import bust, portrayed
from tests.tournaments import tournament

PICTURES = resources.MANUAL / "pictures"


def snap(gm, name):
    gm.settle()
    assert gm.front.grab().save(str(PICTURES / f"{name}.png"))


def retake(gm):
    gm.session.change_settings(theme="dark", tumble=False)
    gm.fill("GM", "Mira")
    for name in ("Use sample characters", "Graded Damage"):
        gm.click(name)
    for number, character in enumerate(gm.store.roster.characters.values()):
        gm.store.roster.save(portrayed(gm.store, character, bust(number)))
    gm.press("Ctrl+2")
    snap(gm, "roster")
    gm.click("Portrait…")
    snap(gm, "portrait")
    gm.press("Esc")
    gm.press("Ctrl+1")
    snap(gm, "set-up")
    duel = sample_duel()
    gm.take_up(dataclasses.replace(duel, revision=99))
    gm.press("F2", "Up")
    gm.fill("Sally's dice", "17 6")
    snap(gm, "correcting")
    assert Pages(record_pdf(duel, "A4").content).picture(0, 1.2).save(str(PICTURES / "record.png"))


def retake_play(gm):
    gm.session.change_settings(theme="dark", tumble=False, gm="Mira")
    text = SAMPLE_DUEL.read_text(encoding="utf-8").replace("Jon", ORDINARY[0]).replace("Sally", ORDINARY[1])
    duel = decode_duel(text.encode())
    gm.take_up(duel.cut_to(8).declaring())
    snap(gm, "declaring")
    gm.press("F5", "D")
    type_dice(gm, "15 11 20 18", "12 4 18 6")
    snap(gm, "results")
    assert gm.window.players_screen.grab().save(str(PICTURES / "players-screen.png"))
    gm.press("Enter")
    snap(gm, "round-over")
    gm.take_up(dataclasses.replace(duel, revision=99))
    snap(gm, "verdict")


def retake_season(gm):
    gm.session.change_settings(theme="dark")
    players = {"Brannoc Ironjaw": "Alex", "Ysolde": "Sam", "Jon": "Kim", "Sally": "Robin", "Pip": "Max", "Wren": "Ola"}
    source = Random(4)
    for day in range(1, 25):
        pair = source.sample(sorted(players), 2)
        when = f"2026-03-{day:02}T20:30"
        gm.store.duels.save(bout(*pair, players=[players[name] for name in pair], gm="Mira", started=when))
    gm.press("Ctrl+L")
    snap(gm, "standings")
    rewards = all_rewards(gm.store.roster.ledger(), {}, [])
    gm.store.payments.mark_paid([each for each in rewards if each.earned.day < 23], NOW)
    gm.store.duels.save(gm.store.duels.load(gm.store.duels.records()[2].id).cut_to(1).enter(Concede(0, "yield"), NOW))
    gm.press("Ctrl+Shift+L")
    snap(gm, "owed")


def retake_quest(gm):
    gm.session.change_settings(theme="dark", gm="Mira")
    gm.store.roster.save(*quests.CAST)
    gm.store.roster.monsters.save(*quests.MONSTERS)
    party = [quests.character(quests.JON), quests.character(quests.SALLY, hp=61), quests.character(quests.BRANNOC)]
    foes = [quests.monsters(quests.GOBLIN, 4), quests.monsters(quests.TROLL, 2)]
    gm.press("Shift+F3")
    view = gm.window.duel_page().quest
    view.offer(quests.against(party, foes, deadly=True, rewards={"win": (150, 80)}))
    while view.estimate.working:
        gm.settle()
    snap(gm, "quest-set-up")
    record = record_pdf(quests.played_on(view.fight(), seed=3), "A4")
    assert Pages(record.content).picture(0, 1.2).save(str(PICTURES / "quest-record.png"))


def retake_party_fight(gm):
    gm.session.change_settings(theme="dark", gm="Mira")
    fighters = parties.line_up(4, 4, hp=60)
    for member, name in zip(fighters, (*ORDINARY, LONG[0]), strict=False):
        member["name"] = name
    first = [parties.attack(who, 5 if who < 4 else who - 4, 2) for who in range(1, 8)]
    dice = parties.dice([17], [16, 4], [15, 9], [3, 19], [18, 2], [5, 16], [7, 11], [20, 6])
    initiative = parties.dice(*([20 - who] for who in range(8)))
    gm.take_up(parties.party_of(initiative, parties.cast(0, "Shell", 1), *first, dice, fighters=fighters))
    gm.press("1", "3", "3", "Enter")
    snap(gm, "party-fight")


def retake_guild_rules(gm):
    gm.session.change_settings(theme="dark")
    gm.press("Ctrl+5")
    gm.fill("Highest face", 100)
    gm.click("Add a critical hit")
    gm.fill("Name of the rules", "The Ninefold's duel")
    gm.press("Enter")
    while "Critical hit 5.8%" not in gm.sees():
        QTest.qWait(20)
    snap(gm, "guild-rules")


def retake_tournament(gm):
    gm.session.change_settings(theme="dark")
    open_page(gm, tournament(11, third_place=True))
    for key in "24112":
        type_result(gm, key)
    snap(gm, "tournament")


if __name__ == "__main__":
    app = QApplication(["screenshots", "-platform", "offscreen"])
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        player = GM(None, Path(folder), (1280, 760))
        retake(player)
        player.quit()
    with tempfile.TemporaryDirectory() as folder:
        player = GM(None, Path(folder), (1280, 760))
        retake_play(player)
        player.quit()
    with tempfile.TemporaryDirectory() as folder:
        player = GM(None, Path(folder), (1280, 560))
        retake_season(player)
        player.quit()
    with tempfile.TemporaryDirectory() as folder:
        player = GM(None, Path(folder), (1280, 760))
        retake_quest(player)
        player.quit()
    with tempfile.TemporaryDirectory() as folder:
        player = GM(None, Path(folder), (1280, 620))
        retake_party_fight(player)
        player.quit()
    with tempfile.TemporaryDirectory() as folder:
        player = GM(None, Path(folder), (1280, 860))
        retake_guild_rules(player)
        player.quit()
    with tempfile.TemporaryDirectory() as folder:
        player = GM(None, Path(folder), (1280, 620))
        retake_tournament(player)
        player.quit()
