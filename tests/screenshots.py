"""Retakes the manual's pictures from the real window."""

import dataclasses
import tempfile
from datetime import datetime
from pathlib import Path
from random import Random

from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

import resources
from engine.club.payments import all_rewards
from engine.club.tournaments.models import Entrant, Tournament
from engine.formats.duel_file import decode_duel
from engine.report.pdf.record import record_pdf
from engine.rules.entries import Concede
from gui.printing.pages import Pages
from tests import parties, quests
from tests.characters import edited
from tests.duels import NOW, SAMPLE_DUEL, duel_of, roll
from tests.gui.cut_names import LONG, ORDINARY
from tests.gui.gm import GM
from tests.gui.play import type_dice
from tests.gui.stored import bout
from tests.gui.tournament_steps import open_page, type_result
from tests.pictures import bust, portrayed

PICTURES = resources.MANUAL / "pictures"
NAMES = (
    *ORDINARY,
    *("Dagna Stonehelm", "Corvin Blackfeather", "Pip Underbough", "Wren Ashdown", "Old Tam Hollowell"),
    *("Mirelle of the Ashen Coast", "Kestrel Marsh", "Oswin Thorne", "Maelis Greywater"),
)
CAST = [
    edited(character, name=name, player=player, sample=False)
    for character, name, player in zip(quests.CAST, NAMES, ("Alex", "Sam", "Kim", "Robin"), strict=False)
]
SPREADSHEET = """Character,Player,Level,Health,Weapon,Damage
Brannoc Ironjaw,Alex,5,130,Sword,30
Pip Underbough,Max,2,80,Sling,15
Wren Ashdown,Ola,3,95,Longbow,22
"""
CHAT = """[20:14] Brannoc Ironjaw swings his axe in a wide arc.
[20:14] Brannoc rolls 17 (1-20)
[20:14] Pip says: Ten gold on the dwarf!
[20:15] Ysolde rolls 9 (1-20)
[20:15] Ysolde Vane staggers back, clutching her shoulder.
"""


def save(picture, name):
    """In 256 colours, which is a third of the size."""
    path = PICTURES / f"{name}.png"
    assert picture.save(str(path))
    with Image.open(path) as full:
        small = full.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    small.save(path, optimize=True)


def snap(gm, name):
    gm.settle()
    save(gm.front.grab(), name)


def retake_roster(gm):
    for number, character in enumerate(CAST):
        gm.store.roster.save(portrayed(gm.store, character, bust(number)))
    gm.press("Ctrl+2")
    snap(gm, "roster")
    gm.click("Portrait…")
    snap(gm, "portrait")
    gm.press("Esc")
    spreadsheet = gm.folder.parent / "Guild roster.csv"
    spreadsheet.write_text(SPREADSHEET, encoding="utf-8")
    gm.press("Ctrl+I")
    gm.choose_file(spreadsheet)
    snap(gm, "import")
    gm.press("Esc", "Ctrl+1")
    for who, name in enumerate(ORDINARY):
        gm.select(f"Fighter {who + 1}", name)
    gm.click("Graded Damage")
    snap(gm, "set-up")


def retake_paste(gm):
    gm.take_up(duel_of(roll([15], [7]), game="bolsar", fighters=[{"name": name} for name in ORDINARY]))
    gm.paste(CHAT)
    snap(gm, "paste")


def retake_house_rules(gm):
    gm.press("Ctrl+4")
    snap(gm, "house-rules")


def retake_play(gm):
    text = SAMPLE_DUEL.read_text(encoding="utf-8").replace("Jon", ORDINARY[0]).replace("Sally", ORDINARY[1])
    duel = decode_duel(text.encode())
    gm.take_up(duel.cut_to(8).declaring())
    snap(gm, "declaring")
    gm.press("F5", "D")
    type_dice(gm, "15 11 20 18", "12 4 18 6")
    snap(gm, "results")
    save(gm.window.players_screen.grab(), "players-screen")
    gm.press("Enter")
    snap(gm, "round-over")
    gm.take_up(dataclasses.replace(duel, revision=99))
    snap(gm, "verdict")
    gm.press("F2", "Up")
    next(
        each for each in gm.front.findChildren(QLineEdit) if each.isVisible() and ORDINARY[1] in each.accessibleName()
    ).setFocus()
    gm.press("Ctrl+A")
    gm.type("17 6")
    snap(gm, "correcting")
    save(Pages(record_pdf(duel, "A4").content).picture(0, 1.2), "record")


def retake_season(gm):
    players = dict(zip(NAMES, ("Alex", "Sam", "Kim", "Robin", "Max", "Ola"), strict=False))
    source = Random(4)
    for day in range(1, 25):
        pair = source.sample(sorted(players), 2)
        when = f"2026-03-{day:02}T20:30"
        gm.store.duels.save(bout(*pair, players=[players[name] for name in pair], gm="Mira", started=when))
    gm.press("Ctrl+3")
    snap(gm, "records")
    gm.press("Ctrl+L")
    snap(gm, "standings")
    rewards = all_rewards(gm.store.roster.ledger(), {}, [])
    gm.store.payments.mark_paid([each for each in rewards if each.earned.day < 23], NOW)
    gm.store.duels.save(gm.store.duels.load(gm.store.duels.records()[2].id).cut_to(1).enter(Concede(0, "yield"), NOW))
    gm.press("Ctrl+Shift+L")
    snap(gm, "owed")
    gm.store.backups.make_if_due(datetime.now().astimezone())
    gm.press("Ctrl+Shift+B")
    save(gm.front.grab().copy(0, 0, gm.front.width(), 260), "backups")  # without the path of this computer's folder


def retake_quest(gm):
    gm.store.roster.save(*CAST)
    gm.store.roster.monsters.save(*quests.MONSTERS)
    party = [quests.character(CAST[0]), quests.character(CAST[1], hp=61), quests.character(CAST[2])]
    foes = [quests.monsters(quests.GOBLIN, 4), quests.monsters(quests.TROLL, 2)]
    gm.press("Shift+F3")
    view = gm.window.duel_page().quest
    view.offer(quests.against(party, foes, deadly=True, rewards={"win": (150, 80)}))
    while view.estimate.working:
        gm.settle()
    snap(gm, "quest-set-up")
    record = record_pdf(quests.played_on(view.fight(), seed=3), "A4")
    save(Pages(record.content).picture(0, 1.2), "quest-record")


def retake_party_fight(gm):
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
    gm.press("Ctrl+5")
    gm.fill("Highest face", 100)
    gm.click("Add a critical hit")
    gm.fill("Name of the rules", "The Ninefold's duel")
    gm.press("Enter")
    while "Critical hit 5.8%" not in gm.sees():
        QTest.qWait(20)
    snap(gm, "guild-rules")


def retake_tournament(gm):
    open_page(gm, Tournament("Midwinter cup", "knockout", tuple(map(Entrant, NAMES)), third_place=True))
    for key in "24112":
        type_result(gm, key)
    snap(gm, "tournament")


RETAKES = {  # with the window's height
    retake_roster: 760,
    retake_play: 760,
    retake_paste: 760,
    retake_season: 560,
    retake_quest: 760,
    retake_party_fight: 620,
    retake_guild_rules: 860,
    retake_house_rules: 560,
    retake_tournament: 620,
}

if __name__ == "__main__":
    app = QApplication(["screenshots", "-platform", "offscreen"])
    for retake, height in RETAKES.items():
        with tempfile.TemporaryDirectory() as folder:
            player = GM(None, Path(folder) / "DuelSheet", (1280, height))
            player.session.change_settings(theme="dark", tumble=False, gm="Mira")
            retake(player)
            player.quit()
