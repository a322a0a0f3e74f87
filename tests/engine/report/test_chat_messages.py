import pytest

from engine.dice.chat import read_chat
from engine.dice.chat.formats import FORMATS
from engine.dice.kinds import D20, DieKind
from engine.duel.pending_roll import hold
from engine.report.chat.messages import step_lines
from engine.report.chat.roll_commands import COMMANDS, roll_command
from engine.rules.entries import Choose, Note
from tests.duels import JON_FIRST, NOW, duel_of, roll, swings


def after(*entries, game="bolsar", **keys):
    duel = duel_of(game=game, **keys)
    for entry in entries:
        duel = duel.enter(entry, NOW)
    return duel


def said(duel):
    return " ".join(step_lines(duel, "wow"))


@pytest.mark.parametrize(
    ("count", "die", "chat", "source", "words"),
    [
        (1, D20, "wow", "", "/roll 20"),
        (4, D20, "wow", "Dice Maiden", "/roll 20, 4 times"),
        (4, D20, "discord", "", "/roll ul 4d20"),
        (2, DieKind(6), "discord", "Avrae, one roll", "!r 2d6"),
        (1, DieKind(100), "irc", "", "!roll 1d100"),
        (2, D20, "plain", "F-Chat", "/roll 1d20+1d20"),
        (1, DieKind(999, 0), "wow", "", "/roll 0-999"),
        (1, DieKind(999, 0), "plain", "Final Fantasy XIV, /random", "/random"),
        (2, DieKind(999, 0), "irc", "", "roll 0-999, twice"),
    ],
)
def test_a_roll_is_asked_for_in_the_chats_own_words(count, die, chat, source, words):
    assert roll_command(count, die, chat, source) == words


def test_every_command_belongs_to_a_format_and_is_not_mistaken_for_a_roll():
    assert COMMANDS.keys() <= {form.source for form in FORMATS}
    requests = "".join(f"\nMira: Both: {roll_command(2, D20, 'plain', source)}" for source in COMMANDS)
    assert read_chat("Ash rolls 6 (1-20)" + requests).warnings == ()


@pytest.mark.parametrize(("game", "rule"), [("bolsar", "counterattacks"), ("free_fight", "higher roller chooses")])
def test_the_opening_gives_the_rules_in_a_line(game, rule):
    line = step_lines(after(game=game, rulings={"rounds": 3}))[1]
    assert line.startswith("3 rounds, with one attack each (ruling).") and rule in line and len(line.encode()) <= 255


def test_only_those_who_still_owe_dice_are_asked():
    assert said(hold(after(), 0, (9,), typed=True)) == "Bryn: /roll 20"


def test_a_tie_is_told_once_and_asks_for_a_new_roll():
    assert said(after(roll([9], [9]))) == "Ash 9, Bryn 9: a tie, so it is rolled again (ruling). Both: /roll 20"
    vega = said(after(roll([9], [9]), game="vega"))
    assert vega.count("tie") == 1 and "(ruling)" in vega and "/roll 20" in vega


def test_a_counter_is_told_once_and_asks_for_its_roll():
    text = said(after(JON_FIRST, roll([4], [17])))
    assert text.count("counterattacks") == 1 and "(ruling)" in text and text.endswith("Bryn: /roll 20")


def test_the_attacker_is_named_first():
    assert said(after(roll([7], [15]), roll([3], [14]))).startswith("Round 1: Bryn attacks with 14 against 3: 3 damage")
    vega = said(after(roll([7], [15]), swings(1, 1), Choose(0, "defend"), roll([3], [19]), game="vega"))
    assert vega.startswith("Round 1: Sally attacks with Sword; Jon dodges. Swing 1 (Sally 19, Jon 3)")
    assert vega.count("80 HP") == 1


def test_a_choice_is_told_in_a_sentence():
    assert said(after(JON_FIRST, roll([3], [14]), Choose(1, "evade"), game="free_fight")) == (
        "Round 1: Ash attacks with 3 against 14. Bryn evades. Hits taken: Ash 0 · Bryn 0 "
        "Bryn, emote your response, then your attack. Both: /roll 20"
    )


def test_an_emote_on_the_record_is_not_asked_for_again():
    assert said(after(JON_FIRST, roll([14], [3]), Note("reels", 1))).endswith("Bryn, emote your attack. Both: /roll 20")


def test_an_extra_round_is_marked_as_a_ruling():
    duel = after(JON_FIRST, roll([9], [9]), rulings={"rounds": 1, "attacks_per_round": 1})
    assert "an extra round (ruling)" in said(duel)


@pytest.mark.parametrize("game", ["bolsar", "free_fight"])
def test_a_roll_is_asked_for_once(game):
    attack = after(JON_FIRST, Note("swings", 0, True), game=game).with_draft(stop=None)
    assert said(attack) == "Ash attacks, Bryn defends. Both: /roll 20"
    assert said(after(game=game)).endswith("attacks first. The higher roll attacks first (ruling). Both: /roll 20")
