"""Line-ups, and quest fights played to their end."""

from dataclasses import replace
from random import Random

from engine.club.house_rules import HouseRules
from engine.club.line_up import LineUp, Member, Team
from engine.club.monsters import sample_monsters
from engine.club.quest_plan import Lists, plan_quest
from engine.rules.entries import Roll
from engine.rules.prompts import RollPrompt
from tests.characters import SAMPLE_CHARACTERS, edited

JON, SALLY = SAMPLE_CHARACTERS
BRANNOC = edited(JON, id="brannoc", name="Brannoc Ironjaw of the Ninefold", player="Alexandra", hp=90, sample=False)
MAELIS = edited(SALLY, id="maelis", name="Maelis of the Western Marches", player="Sam", sample=False)
CAST = (JON, SALLY, BRANNOC, MAELIS)
MONSTERS = GOBLIN, WOLF, SHAMAN, TROLL = sample_monsters()
LISTS = Lists({each.id: each for each in CAST}, {each.id: each for each in MONSTERS}, HouseRules())
PAY = {"win": (150, 80), "lose": (40, 30), "yield": (20, 10), "flee": (5, 3)}


def character(who, **keys):
    return Member("character", who.name, who.id, **keys)


def monsters(kind, count=1, **keys):
    return Member("monster", kind.name, kind.id, count=count, **keys)


def against(party, foes, **terms):
    return LineUp((Team("Party", tuple(party)), Team("Foes", tuple(foes))), **{"rewards": PAY} | terms)


def fight(party, foes, **terms):
    plan = plan_quest(against(party, foes, **terms), LISTS)
    assert plan.duel, plan.problem
    return replace(plan.duel, id="quest")


def played_on(duel, seed=1, until_round=99):
    dice, last = Random(seed), {}
    while not duel.result and not (duel.state.round >= until_round and duel.game.between_rounds(duel.state)):
        prompt = duel.prompt
        if isinstance(prompt, RollPrompt):
            entry = Roll(tuple(tuple(dice.randint(1, 20) for _ in owed) for owed in prompt.owed))
        else:
            entry = last[prompt.who] = duel.game.trial_choice(
                duel.state, prompt.who, last.get(prompt.who), dice.random()
            )
        duel = duel.played([entry])
    return duel.declaring()
