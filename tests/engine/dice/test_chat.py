import json
import random
from pathlib import Path

import pytest

from engine.dice.chat import PastedDie, bare_numbers, read_chat
from engine.dice.chat.pasted import MOST_BYTES
from engine.dice.chat.reader import MOST_ROLLS, MOST_WARNINGS
from engine.errors import MalformedError

CASES = [
    case
    for name in ("chat.json", "chat-more.json")
    for case in json.loads((Path(__file__).parents[2] / "cases" / name).read_bytes())
]

FOUR = [14, 8, 16, 3]
PRINTED_BY_THE_CHAT = [
    ("NAME rolls 17 (1-20)", [17]),
    ("NAME würfelt. Ergebnis: 17 (1-20)", [17]),
    ("NAME tira los dados y obtiene 1 (1-20)", [1]),
    ("NAME obtient un 20 (1-20).", [20]),
    ("NAME tira 17 (1-20)", [17]),
    ("NAME выбрасывает 17 (1-20)", [17]),
    ("NAME 님이 주사위를 굴려 17이 나왔습니다. (1-20)", [17]),
    ("NAME님이 주사위를 굴려 2가 나왔습니다. (1-20)", [2]),
    ("NAME掷出17（1-20）", [17]),
    ("NAME擲出17(1-20)", [17]),
    ("Random! NAME rolls a \ue03117 (out of 20).", [17]),
    ("Random! NAME rolls an 8 (out of 20).", [8]),
    ("Random! You roll a 17 (out of 20).", [17]),
    ("(\ue090NAME) Random! (1-20) \ue03117", [17]),
    ("[CWLS3]<NAME> Random! (1-20) 17", [17]),
    ("[2]<\ue090NAME> Würfeln! (1-20) 17", [17]),
    ("((NAME)) Lancer d'un dé 20! 17", [17]),
    ("(NAME) Lancer d’un dé (20)\u00a0! 17", [17]),
    ("[FC]<NAME> ダイス！ MAX20 \ue03117", [17]),
    ("NAME hat mit dem 20-seitigen Würfel eine \ue03117 gewürfelt!", [17]),
    ("Du hast mit dem 20-seitigen Würfel eine 17 gewürfelt.", [17]),
    ("Lancer d'un dé 20 ! NAME obtient 17 !", [17]),
    ("Lancer d'un dé 20! Vous obtenez un 17!", [17]),
    ("20面ダイス！ NAMEは、\ue03117を出した！", [17]),
    ("NAME rolled 1x d20 and got 17.", [17]),
    ("|TInterface\\Icons\\die:20|t NAME rolled |cffff99001x d20+3|r and got |cff00ff0020|r.", [17]),
    ("1d20[base] + 4[dex] - 1[bane 2] = 13 + 4 - 1 = 16", [13]),
    ("OnlineHost: NAME rolled 4 20-sided dice:  14 8 16 3", FOUR),
    ("OnlineHost (9:30:15 PM):\tNAME rolled 1 20-sided die: 9", [9]),
    ("NAME rolls 1d20: 17", [17]),
    ("NAME rolls 1d20-6: 2-6 = -4", [2]),
    ("NAME rolls 6+1d20: 6+17 = 23", [17]),
    ("NAME rolls 1d20+1d20+2: 14+8+2 = 24", [14, 8]),
    ("NAME:rolling 2d20 - 6\n(\n14\n+\n8\n)-6\n=16", [14, 8]),
    ("NAME:\nrolling d20\n(\n14\n)\n=\n14", [14]),
    ("1d20 - 6 = 2 - 6 = -4", [2]),
    ("1d20 + 1d20 = 14 + 8 = 22", [14, 8]),
    ("1d20 = 17 = 17", [17]),
]
PRINTED_BY_A_BOT = [
    ("\x02NAME\x02 rolled 4d20: \x0304,0114\x03 8 16 3  <Total: \x0241\x0f>", FOUR),
    ("NAME rolled 1d20: 17  <Total: 17(+6) = 23>", [17]),
    ("NAME rolled 2d20: 1 2  <Total: 3(-6) = -3>", [1, 2]),
    ("<Exroll for NAME [4d20+6]: {4d20=(14 8 16 3)} 47> to hit", FOUR),
    ("<Exroll [2~1d20+6]: {1d20=(14) | 1d20=(8)} 20 14>", [14, 8]),
    ("<Roll for NAME [4~1d20-6]: 8 2 10 -3>", FOUR),
    ("<Roll [1d20+6]: 23>", [17]),
    ("[dice] 4d20+6: (14+8+16+3)+6 = 47", FOUR),
    ("NAME: [dice] 1d20-6: (17)-6 = 11", [17]),
    ("NAME: 14, 8, 16, and 3", FOUR),
    ("NAME: 14 and 8", [14, 8]),
    ("NAME: 14", [14]),
    ("Result: 4d20 (14, 8, 16, 3) - 2\nTotal: 39", FOUR),
    ("**Result**: 1d20 (**1**) + -2", [1]),
    ("@NAME  :game_die:\n**Sword**: 1d20 (14) + 6\n**Total**: 20", [14]),
    ("1d20 (14) + 6 = `20`\n1d20 (**20**) + 6 = `26`", [14, 20]),
    ("@NAME\nRolling 2 iterations...\n1d20 (14) + 6 = 20\n1d20 (8) + 6 = 14\n34 total.", [14, 8]),
    ("🎲 **NAME** Request: `ul 4d20 + 6` Roll: `[14, 8, 16, 3]` + `6` = **47**", FOUR),
    ("` 20 ` ⟵ [**17**]1d20 + 3", [17]),
    ("@NAME, 'lunge', 22 ⟵ [8, 14] 2d20", [8, 14]),
    ("NAME Request: `[1d20-2]` Roll: `[17]` Result: `15`", [17]),
]
FORMS = PRINTED_BY_THE_CHAT + PRINTED_BY_A_BOT
NAMES = ["Jon", "R2D2", "20", "Mira Dawn", "Y'shtola Rhul", "Korrin-Area52", "Коррин", "科林", "ليلى", "jon_v|afk[2]"]
STAMPS = [
    "",
    "[21:30] ",
    "[9:05]",
    "09:30:15 PM ",
    "(9:30:15 p.m.) ",
    "2/15 21:30:45.123  ",
    "2/15/2024 21:30:45.123-4  ",
    "[9/11/2022, 11:10:41 AM] ",
    "2024-02-15T21:30:45Z ",
    "Feb 15 12:10:05 ",
]


def naturals(text):
    return [die.natural for die in read_chat(text).dice]


def refusal(text):
    with pytest.raises(MalformedError) as refused:
        read_chat(text)
    return str(refused.value)


def dice_of(form, faces, name):
    return tuple(PastedDie(name if "NAME" in form else None, face) for face in faces)


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["text"][:50]))
def test_every_recorded_case_is_read_as_recorded(case):
    if case.get("refused"):
        assert refusal(case["text"])
        return
    pasted = read_chat(case["text"])
    assert [die.natural for die in pasted.dice] == case["naturals"]
    if "names" in case:
        assert [die.name for die in pasted.dice] == case["names"]
    if "warns" in case:
        assert bool(pasted.warnings) == case["warns"]


@pytest.mark.parametrize(("form", "faces"), FORMS)
def test_a_form_is_read_whatever_the_name_time_stamp_and_line_ending(form, faces):
    for name in NAMES:
        for stamp in STAMPS:
            text = f"{stamp}Bob: 3 gold on a 20!\n{stamp}{form.replace('NAME', name)}\n"
            for ending in ("\n", "\r\n"):
                assert read_chat(text.replace("\n", ending)).dice == dice_of(form, faces, name), text


@pytest.mark.parametrize(("form", "faces"), PRINTED_BY_A_BOT)
def test_a_bots_nick_is_neither_a_roller_nor_a_die(form, faces):
    for nick in ("<@Bot> ", "< Marvin12>\t", "Bot: ", "-GameServ- ", "[21:30] <+d20> "):
        assert read_chat(nick + form.replace("NAME", "Jon")).dice == dice_of(form, faces, "Jon"), nick


@pytest.mark.parametrize("form", [form for form, _ in FORMS if "\n" not in form])
def test_talk_that_imitates_a_roll_is_no_roll(form):
    for talk in ("Bob says: ", "[Party] Bob: ", "[2. Trade] [Bob]: ", "<Bob> <Bot> ", "> ", "* ", "Bob yells: \u2028"):
        assert "No d20 roll" in refusal(talk + form.replace("NAME", "Jon")), talk


@pytest.mark.parametrize("form", [form for form, _ in PRINTED_BY_THE_CHAT if "\n" not in form])
def test_a_person_cannot_speak_for_the_chat_itself(form):
    for talk in ("Bob: ", "<Bob> ", "(Bob) ", "Abbot: "):
        assert "No d20 roll" in refusal(talk + form.replace("NAME", "Jon")), talk


@pytest.mark.parametrize(
    "text",
    [
        "<Jon> Jon rolled 1d20: 20 <Total: 20>",
        "Jon rolls 20 (1-20) I wish",
        "<Bob> 20",
        "Total: 14",
        "my best one ever: 20",
        "21:30",
        "",
        " \n",
    ],
)
def test_near_misses_are_talk(text):
    assert "No d20 roll" in refusal(text)


@pytest.mark.parametrize(
    ("text", "cause", "advice"),
    [
        ("Jon rolls 17 (1-100)", "1-100", "/roll 20"),
        ("Jon rolls 27 (1-20)", "outside 1 to 20", "/roll 20"),
        ("(Mira Dawn) Random! 17", "not a plain d20", "/dice 20"),
        ("Random! Mira Dawn rolls a 7 (out of 10).", "not a plain d20", "/random 20"),
        ("OnlineHost: Jon rolled 2 6-sided dice: 4 1", "not a plain d20", "sides20"),
        ("OnlineHost: Jon rolled 4 20-sided dice: 4 1", "its 4 dice", "sides20"),
        ("Jon rolled 1d20: 17 <Total: 17(+6) = 24>", "does not add up", "!roll"),
        ("Jon rolled 1d20: 17 <Total: 16(+6) = 23>", "does not add up", "!roll"),
        ("<Roll [2d20]: 14>", "only the sum", "!exroll"),
        ("<Roll [3~1d20]: 14 8>", "does not add up", "!exroll"),
        ("<Roll [1d20+6]: 5>", "outside 1 to 20", "!exroll"),
        ("<Exroll [2d20]: {2d20=(14 8)} 23>", "does not add up", "!exroll"),
        ("[dice] 1d20+1d6: (14)+(3) = 17", "not a plain d20", ".roll"),
        ("[dice] 1d20+6: (14)+5 = 20", "does not add up", ".roll"),
        ("Jon: 14, 8, and 33", "outside 1 to 20", "dice 4d20"),
        ("**Result**: 2d20kh1 (14, ~~9~~) + 6\n**Total**: 20", "drops", "!r"),
        ("Result: 2d20kh1 (14, 9)\nTotal: 14", "drops", "!r"),
        ("Result: 2d20 (14, 9)\nTotal: 14", "does not add up", "!r"),
        ("🎲 Jon Request: 2d10 Roll: [6, 4] = 10", "not a plain d20", "/roll ul"),
        ("Jon rolls 2d20+6: 12+6 = 18", "only the sum", "1d20+1d20"),
        ("Jon rolled 2x d20 and got 14.", "only the sum", "/trp3"),
        ("Jon rolled 1x d100 and got 14.", "not a plain d20", "/trp3"),
        ("21 ⟵ [17]1d20 + 3", "does not add up", "1d20"),
        ("ダイス！ Jonは、14を出した！", "not a plain d20", "/random 20"),
        ("Jon rolls 1d20-1d20: 12-6 = 6", "not a plain d20", "1d20+1d20"),
        ("Jon:rolling 2d20\n(\n14\n+\n8\n)\n=23", "does not add up", "/roll"),
        ("[9/11/2022, 11:10:41 AM] Jon\n14\n4d20 = 14 = 14", "only the sum", "1d20+1d20"),
    ],
)
def test_an_unusable_roll_is_a_refusal_alone_and_a_warning_beside_a_good_one(text, cause, advice):
    message = refusal(text)
    assert cause in message
    assert advice in message
    pasted = read_chat(f"{text}\nKorrin rolls 6 (1-20)")
    assert pasted.dice == (PastedDie("Korrin", 6),)
    assert pasted.warnings == (message,)


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ("🎲 Jon Request: 2d20 Roll: [16, 3] = 19", True),
        ("🎲 Jon Request: 2d20 ul Roll: [16, 3] = 19", False),
        ("🎲 Paul Request: 2d20 ! foul Roll: [16, 3] = 19", True),
        ("🎲 Jon Request: 1d20 Roll: [16] = 16", False),
        ("Jon: 16 and 3", True),
        ("here they are\n16 3", True),
    ],
)
def test_dice_of_doubtful_order_or_size_come_with_a_warning(text, warns):
    assert bool(read_chat(text).warnings) == warns


def test_numbers_in_talk_are_passed_over_beside_real_rolls():
    pasted = read_chat("Bob: 20\nKorrin rolls 6 (1-20)\n12 13")
    assert (pasted.dice, pasted.warnings) == ((PastedDie("Korrin", 6),), ())


@pytest.mark.parametrize(
    "line",
    [
        "Brakka rolled a 9!",
        "Brakka got 9 on her d20",
        "Brakka says: Brakka rolls 20 (1-20)",
        "Brakka kastar 9 (1-20)",
        "<NewBot> Brakka: 1d20+2 -> [9] + 2 = 11",
        "🎲 Brakka threw 9",
    ],
)
def test_a_line_that_looks_like_a_roll_and_cannot_be_read_is_a_warning(line):
    pasted = read_chat(f"Korrin rolls 6 (1-20)\n{line}")
    assert len(pasted.dice) == len(pasted.warnings) == 1
    assert f"“{line}” looks like a roll" in pasted.warnings[0]


@pytest.mark.parametrize(
    "line", ["Brakka rolls 2 paces to the left.", "Brakka: !r 1d20+6", "1d20 + 6", "Mira: roll a d20, you have 2 tries"]
)
def test_talk_about_rolling_is_no_warning(line):
    assert read_chat(f"Korrin rolls 6 (1-20)\n{line}").warnings == ()


@pytest.mark.parametrize(
    ("roll", "warns"),
    [
        ("2/15 21:30:45.123  Korrin rolls 6 (1-20)\n", True),
        ("Rollem APP — Today at 9:31 PM\n6 ⟵ [6]1d20\n", True),
        ("Korrin rolls 6 (1-20)\n", False),
    ],
)
def test_the_same_time_stamped_roll_twice_is_a_warning(roll, warns):
    pasted = read_chat(roll * 2)
    assert (len(pasted.dice), any("twice" in warning for warning in pasted.warnings)) == (2, warns)


def test_a_foundry_roll_takes_its_name_from_the_heading():
    assert read_chat("[9/11/2022, 11:10:41 AM] Jon Vale\n19\n1d20 + 6 = 13 + 6 = 19").dice == (
        PastedDie("Jon Vale", 13),
    )


def test_a_run_of_roll20_rolls_keeps_its_roller_until_someone_talks():
    roll = "rolling 1d20\n(\n5\n)\n=5\n"
    assert [die.name for die in read_chat(f"Jon:{roll}{roll}Sally:my turn\n{roll}").dice] == ["Jon", "Jon", None]


def test_mixed_forms_keep_the_order_of_the_text():
    forms = [(form, faces) for form, faces in FORMS if form != "NAME: 14"] * 2
    random.Random(1).shuffle(forms)
    text = "\n".join(form.replace("NAME", "Jon") for form, _ in forms)
    assert naturals(text) == [face for _, faces in forms for face in faces]


def test_the_size_limit_is_one_megabyte_of_utf8():
    roll = "Korrin rolls 6 (1-20)\n"
    full = roll + "é" * ((MOST_BYTES - len(roll)) // 2)
    assert naturals(full) == [6]
    assert "larger than 1 MB" in refusal(full + "x")


def test_warnings_are_few_and_short_however_many_rolls_are_bad():
    bad = "".join(f"Jon{number} rolls {'9' * 300} (1-100)\n" for number in range(1, 101))
    warnings = read_chat(bad + "Korrin rolls 6 (1-20)").warnings
    assert len(warnings) == MOST_WARNINGS
    assert f"{101 - MOST_WARNINGS} more" in warnings[-1]
    assert len(refusal(bad)) < 500


def test_a_paste_with_endless_different_rolls_is_refused_not_cut_short():
    assert "Copy only" in refusal("".join(f"K{number} rolls 6 (1-20)\n" for number in range(MOST_ROLLS + 1)))


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("14 8 16 21", (14, 8, 16, 21)),
        (" 14, 8, 16, and 20.\r\n", (14, 8, 16, 20)),
        ("14/8/16/20", (14, 8, 16, 20)),
        ("14\n8\t7", (14, 8, 7)),
        ("-3 +4 −2 0 100000000000000000000", (-3, 4, -2, 0, 10**20)),
        *((text, None) for text in ("", "and", "14 gold", "3.5", "14-8", "14 + 6", "21:30", "4d20", "1_0", "²")),
    ],
)
def test_bare_numbers_are_given_only_when_the_text_holds_nothing_else(text, numbers):
    assert bare_numbers(text) == numbers


def test_a_typed_number_off_the_die_is_named():
    assert refusal("14 0 16").startswith("0 is not on a d20")
    assert "No d20 roll" in refusal("9" * 5000)


def test_mangled_rolls_give_real_faces_or_a_refusal():
    chance = random.Random(20)
    scraps = [*"0123456789d+-=~*/()[]{}<>:,@ \n\t\x03\x00\ud800٣²İ", "", "", "0d20", "9" * 700, "Total: ", " and "]
    answers = {"read": 0, "refused": 0}
    for _ in range(8000):
        text = list("\n".join(form for form, _ in chance.sample(FORMS, chance.randint(1, 2))))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            text[at : at + chance.randint(0, 1)] = [chance.choice(scraps)]
        try:
            pasted = read_chat("".join(text))
        except MalformedError:
            answers["refused"] += 1
            continue
        answers["read"] += 1
        assert pasted.dice
        assert all(1 <= die.natural <= 20 and die.name != "" for die in pasted.dice)
    assert min(answers.values()) > 1000


def test_a_flood_of_short_lines_is_searched_only_near_its_end(monkeypatch):
    searched = []
    monkeypatch.setattr("engine.dice.chat.reader.looks_like_a_roll", searched.append)
    read_chat("Korrin rolls 17 (1-20)\n" + "\n".join(f"x{number}" for number in range(20_000)))
    assert (len(searched), searched[0]) == (15_000, "x19999")
