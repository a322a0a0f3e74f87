from random import Random

import pytest

from engine.dice.chat.lines import MOST_LINES
from engine.dice.kinds import DieKind
from engine.duel.duel import Duel
from engine.duel.paste.models import NOBODY
from engine.duel.paste.opening import read_paste
from engine.duel.paste.playing import plan_paste
from engine.duel.wizard_state import to_next_stop, wizard_state
from engine.errors import IllegalError, MalformedError
from engine.formats.duel_file import decode_duel, encode_duel
from engine.report.chat.messages import step_lines
from engine.report.chat.safety import chat_messages
from engine.rules.entries import Choose, Note, Roll
from engine.rules.setup import Fighter, Setup
from tests.chat_logs import BOLSAR, FIGHTERS, FREE_FIGHT, Discord, Warcraft, expected_emotes, stretches
from tests.duels import JON_FIRST, NOW, duel_of, random_duel, roll, swings
from tests.three_way import brawl

HIT = roll([14], [3])
YSOLDE_ATTACKS = "Ysolde rolls 9 (1-20)\nBrannoc rolls 4 (1-20)"


def after(*entries, game="bolsar"):
    duel = duel_of(game=game, fighters=FIGHTERS, gm="Mira")
    for entry in entries:
        duel = duel.enter(entry, NOW)
    return duel


def vega():
    return duel_of(JON_FIRST, swings(0, 2), Choose(1, "defend"))


def planned(duel, text, change=lambda paste: paste, **how):
    return plan_paste(duel, change(read_paste(duel, text, **how)), {}, NOW)


def emotes(duel):
    return [(entry.who, entry.opens, entry.text) for entry in duel.log if isinstance(entry, Note)]


def dice(duel):
    return [entry.dice for entry in duel.log if isinstance(entry, Roll)]


@pytest.mark.parametrize(
    "text",
    [
        "[21:30] * Ysolde reels.\n[21:31] * Ysolde lunges.",
        "Ysolde reels.\nYsolde lunges.",
        "2/15 21:30:45.123  Ysolde-Draenor reels.\n2/15 21:30:46.123  Priya lunges.",
        "[9:30 PM]Ysolde Thornwood: Ysolde reels.\n[9:31 PM]Ysolde Thornwood: Ysolde lunges. (edited)",
        "Priya — 12/25/2026 9:30 PM\nYsolde reels.\ngood roll\n[9:31 PM]\nYsolde lunges.\nDecember 26, 2026",
        "Priya\nRole icon, Knight\n — Yesterday at 21:30\nYsolde reels.\nYsolde lunges.",
        "[1/30/2024, 10:43:07 PM] Priya\nYsolde reels.\n---------\n[1/30/2024, 10:43:09 PM] Priya\nYsolde lunges.",
        "Priya:Ysolde reels.\nMarla:Ouch.\nPriya:Ysolde lunges.",
        "[RP] Priya (she/her) — 9:30 PM\nYsolde reels.\n@Dave\nBrannoc swings.\nPriya — 9:31 PM\nYsolde lunges.",
        "Priya — 9:30 PM\nYsolde reels.\nYsolde lunges.\nPriya\n used\nroll\nDice Maiden\nAPP\n — 9:31 PM",
        "<Priya> Ysolde reels.\n<Dave> lol\n<Priya> ((brb))\n<Marla> ouch\n<Priya> Ysolde lunges.",
    ],
)
def test_a_response_and_the_next_attack_are_two_emotes_with_no_clutter(text):
    plan = planned(after(JON_FIRST, HIT), text)
    filed = [(who, opens, words.replace(" Thornwood", "")) for who, opens, words in emotes(plan.duel)]
    assert filed == [(1, False, "Ysolde reels."), (1, True, "Ysolde lunges.")]
    assert (len(plan.rows), wizard_state(plan.duel).stop) == (len(text.splitlines()), None)
    assert all(row.detail for row in plan.rows)


@pytest.mark.parametrize(
    ("text", "filed"),
    [
        ("staggers back", [(1, False, "staggers back")]),
        ("staggers back\nswings again", [(1, False, "staggers back"), (1, True, "swings again")]),
        ("She snarls: never!", [(1, False, "She snarls: never!")]),
        ("Ysolde snarls: never!", [(1, False, "Ysolde snarls: never!")]),
        ("Brannoc's axe bites deep.", [(1, False, "Brannoc's axe bites deep.")]),
        ("Ysolde reels.\nHer shield cracks.", [(1, False, "Ysolde reels. Her shield cracks.")]),
        ("Ysolde reels.\nYsolde says: Ow!\nMarla cheers.", [(1, False, "Ysolde reels. “Ow!”")]),
        ("[21:30] Ysolde reels, and >>\n[21:30] Ysolde: >> falls.", [(1, False, "Ysolde reels, and falls.")]),
        (f"Ysolde lunges.\n{YSOLDE_ATTACKS}", [(1, True, "Ysolde lunges.")]),
        (f"{YSOLDE_ATTACKS}\nBrannoc winces.", [(0, False, "Brannoc winces.")]),
        ("Ysolde rolls 9 (1-20)\nYsolde lunges.\nBrannoc rolls 4 (1-20)", [(1, True, "Ysolde lunges.")]),
        ("Brannoc grins.\n<Dave> that went well\n[Party] Ysolde: Hang on.", [(0, False, "Brannoc grins.")]),
        ("Ysolde lunges.\nYsolde rolls 64 (1-100)", [(1, False, "Ysolde lunges.")]),
    ],
)
def test_each_emote_goes_to_its_fighter_and_its_attack(text, filed):
    assert emotes(planned(after(JON_FIRST, HIT), text).duel) == filed


def test_an_emote_pasted_on_the_openings_result_is_the_first_attack():
    assert emotes(planned(after(JON_FIRST), "swings low").duel) == [(0, True, "swings low")]


def test_one_emote_goes_to_the_step_that_the_wizard_shows():
    assert emotes(planned(to_next_stop(after(JON_FIRST, HIT)), "lunges").duel) == [(1, True, "lunges")]


def test_a_late_response_is_put_before_the_next_attack():
    duel = after(JON_FIRST, roll([4], [17]), roll([], [8]))
    assert emotes(planned(duel, "Ysolde lunges.\nBrannoc winces.").duel) == [
        (0, False, "Brannoc winces."),
        (1, True, "Ysolde lunges."),
    ]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Brannoc Ironjaw swings.", "Brannoc Ironjaw swings."),
        ("*Brannoc's axe falls*", "*Brannoc's axe falls*"),
        ("Brannock swings.", "Brannoc Ironjaw: Brannock swings."),
        ("Ysolde is too slow.", "Brannoc Ironjaw: Ysolde is too slow."),
    ],
)
def test_an_emote_names_its_fighter_once(text, line):
    assert after(Note(text, 0)).moves[0].passage.lines == (line,)


def test_the_wrong_die_alone_is_refused_and_beside_an_emote_is_a_warning():
    with pytest.raises(MalformedError, match="1-100"):
        read_paste(after(JON_FIRST), "Brannoc rolls 64 (1-100)")
    plan = planned(after(JON_FIRST), "Brannoc swings.\nBrannoc rolls 17 (1-100)", lambda p: p.with_line(1, use="roll"))
    assert "/roll 20" in plan.warnings[0] and not any(plan.duel.draft.held)


@pytest.mark.parametrize(
    "text",
    [
        "Priya — Today at 9:30 PM\n1d20\nDave — Today at 9:30 PM\nd20\n"
        "Rollem APP — Today at 9:30 PM\n9 ⟵ [9]1d20\n4 ⟵ [4]1d20",
        "<Priya> .roll 1d20\n<Sopel> [dice] 1d20: (9) = 9\n<Dave> .roll 1d20\n<Sopel> [dice] 1d20: (4) = 4",
        "[1/30/2024, 10:43:07 PM] Priya\nLunge\n9\n1d20 = 9 = 9\n[1/30/2024, 10:43:09 PM] Dave\n4\n1d20 = 4 = 4",
    ],
)
def test_a_roll_with_no_name_is_for_whoever_asked_for_it(text):
    assert dice(planned(after(), text).duel) == [((4,), (9,))]


def test_an_unknown_roller_is_asked_about_unless_the_roll_is_whole_without_them():
    text = "Thorn rolls 9 (1-20)\nBrannoc rolls 4 (1-20)"
    assert planned(after(), text).problem.startswith("Who is Thorn?")
    assert dice(planned(after(), text, lambda paste: paste.with_nick("Thorn", 1)).duel) == [((4,), (9,))]
    assert planned(after(), text, lambda paste: paste.with_nick("Thorn", NOBODY)).duel.draft.held == ((4,), ())
    onlooker = planned(after(), f"{text}\nYsolde rolls 2 (1-20)")
    assert (onlooker.problem, dice(onlooker.duel)) == ("", [((4,), (2,))]) and "Thorn" in onlooker.warnings[0]


@pytest.mark.parametrize(
    ("rollers", "words"),
    [("Jon", "Ask for 1 more"), ("Jon Jon Jon", "needs only 2"), ("Jon Jon Sally Sally Sally", "Too many")],
)
def test_a_wrong_count_stops_the_paste_at_a_marked_line(rollers, words):
    plan = planned(vega(), "".join(f"{name} rolls 6 (1-20)\n" for name in rollers.split()))
    assert words in plan.problem and [row.needs_answer for row in plan.rows][-1]


def test_talk_in_a_duel_without_emotes_is_left_out():
    plan = planned(vega(), "Jon swings.\nJon rolls 6 (1-20)\nJon rolls 7 (1-20)")
    assert (plan.rows[0].detail, emotes(plan.duel), plan.duel.draft.held) == ("No emote is expected", [], ((6, 7), ()))
    with pytest.raises(IllegalError, match="a choice must be made first"):
        read_paste(duel_of(JON_FIRST), "Jon rolls 6 (1-20)")


def test_a_total_that_no_die_gives_is_explained():
    assert "1 to 20, not 31" in planned(vega(), "31 2", totals=True).problem


def test_three_fighters_roll_another_die():
    game = brawl(die=DieKind(6))(Setup("brawl", tuple(map(Fighter, ("Al", "Bo", "Cy")))))
    duel = Duel(game).played(Choose(who, "punch", target=(who + 1) % 3) for who in game.sides)
    plan = planned(duel, "Cy rolls 3 (1-6)\nAl rolls 5 (1-20)\nAl rolls 6 (1-6)\nBo rolls 1 (1-6)")
    assert dice(plan.duel) == [((6,), (1,), (3,))] and "/roll 6" in plan.warnings[0]


@pytest.mark.parametrize("make_log", [Warcraft, Discord])
@pytest.mark.parametrize("step", [1, 2, 3, 5])
def test_pasting_the_whole_growing_log_each_time_enters_nothing_twice(make_log, step):
    log, duel = make_log(), after()
    texts = [text for text, _ in stretches(log, BOLSAR)]
    for count in (*range(1, len(texts), step), len(texts)):
        duel = decode_duel(encode_duel(planned(duel, "".join(texts[:count])).duel, local=True))
    assert (emotes(duel), duel.state.taken) == (list(expected_emotes(BOLSAR)), (11, 10))
    assert b'"version": 1' in encode_duel(duel) and b"pasted" not in encode_duel(duel)


@pytest.mark.parametrize("growing", [False, True])
def test_a_log_pasted_line_by_line_comes_out_the_same(growing):
    lines, duel = "".join(text for text, _ in stretches(Warcraft(), BOLSAR)).splitlines(), after()
    for count, line in enumerate(lines):
        plan = planned(duel, "\n".join(lines[: count + 1]) if growing else line)
        duel = duel if plan.problem else plan.duel
    assert (emotes(duel), duel.state.taken) == (list(expected_emotes(BOLSAR)), (11, 10))


def test_an_undone_roll_may_be_pasted_again():
    text, _ = next(stretches(Warcraft(), BOLSAR))
    once = planned(after(), text).duel
    assert "nothing to enter" in planned(once, text).problem
    assert dice(planned(once.undo(NOW), text).duel) == dice(once)


def test_a_roll_twice_in_one_paste_counts_once_unless_its_roll_needs_both():
    twice = "2/15 21:30:45.123  NAME rolls 6 (1-20)\n" * 2
    single, macro = planned(after(), twice.replace("NAME", "Brannoc")), planned(vega(), twice.replace("NAME", "Jon"))
    assert (single.duel.draft.held, macro.duel.draft.held) == (((6,), ()), ((6, 6), ()))
    assert "twice" in single.warnings[0] and "twice" in macro.warnings[0]


@pytest.mark.parametrize("make_log", [Warcraft, Discord])
@pytest.mark.parametrize(("game", "exchanges"), [("bolsar", BOLSAR), ("free_fight", FREE_FIGHT)])
def test_the_gms_own_messages_in_a_paste_are_left_out_quietly(make_log, game, exchanges):
    log, duel = make_log(), duel_of(game=game, fighters=FIGHTERS)
    for text, key in stretches(log, exchanges):
        said = "".join(map(log.from_the_gm, chat_messages(step_lines(duel, log.chat), log.chat)))
        plan = planned(duel, said + text)
        assert (plan.problem, plan.warnings) == ("", ())
        duel = plan.duel
        if key:
            option = next(each for each in duel.prompt.options() if each.key == key)
            duel = duel.enter(Choose(duel.prompt.who, option.action), NOW)
    assert emotes(duel) == list(expected_emotes(exchanges))


def test_a_very_long_paste_gives_its_rolls_and_counts_the_rest():
    plan = planned(after(JON_FIRST), "Brannoc waits.\n" * MOST_LINES + YSOLDE_ATTACKS)
    assert (plan.rows[0].text, len(dice(plan.duel))) == (f"{MOST_LINES:,} lines of talk", 2)
    assert "only its rolls" in plan.warnings[0]


def test_an_emote_too_long_for_the_record_waits_to_be_trimmed():
    text = "Brannoc " + "roars " * 700
    assert "shortened" in planned(after(JON_FIRST), text).warnings[0]
    assert emotes(planned(after(JON_FIRST), text, lambda p: p.with_line(0, text="roars")).duel) == [(0, True, "roars")]


@pytest.mark.parametrize("game", ["vega", "bolsar", "free_fight"])
def test_any_mix_of_lines_and_changes_gives_a_row_for_each_line_and_a_duel_that_can_be_stored(game):
    source, entered = Random(12), 0
    scraps = [
        *["NAME rolls FACE (1-20)"] * 4,
        "NAME lunges.",
        "<NAME> hit",
        "NAME — 9:30 PM",
        "FACE",
        "reels",
        "!r d20",
    ]
    changes = [{"use": "roll"}, {"use": "left_out"}, {"who": 1}, {"who": NOBODY}, {"text": ""}, {"text": "7"}]
    changes += [{"use": "emote", "opens": opens} for opens in (False, True)]
    for _ in range(300):
        duel = random_duel(game, source.randrange(20))
        duel = duel.cut_to(source.randrange(len(duel.log) + 1))
        text = "\n".join(
            source.choice(["", "21:30:01 "])
            + scrap.replace("NAME", source.choice(["Ash", "Bryn"] * 4 + ["Cy"])).replace(
                "FACE", str(source.randint(1, 20))
            )
            for scrap in source.choices(scraps, k=source.randint(1, 9))
        )
        try:
            paste = read_paste(duel, text, totals=source.random() < 0.2)
        except (IllegalError, MalformedError):
            continue
        for change in source.choices(changes, k=source.randrange(4)):
            paste = paste.with_line(source.randrange(len(paste.lines)), **change)
        plan = plan_paste(duel, paste, {}, NOW)
        assert [row.place for row in plan.rows if row.use != "choice"] == list(range(len(paste.lines)))
        assert decode_duel(encode_duel(plan.duel, local=True)).log == plan.duel.log
        said = " ".join(words for _, _, words in emotes(plan.duel))
        assert all(row.text in said for row in plan.rows if row.use == "emote")
        assert step_lines(plan.duel)
        entered += not plan.problem
    assert entered > 10


@pytest.mark.parametrize(
    "between",
    [
        "[9:31 PM]Friday, December 25, 2026 9:31 PM",
        "Wednesday, December 23, 2026 at 9:31 PM",
        "Friday, 25 December 2026 21:31",
        "(edited)Friday, December 25, 2026 9:31 PM",
        "Priya — 9:31 PMFriday, December 25, 2026 9:31 PM",
        "Priya — Friday, December 25, 2026 9:31 PM",
        "Okay",
    ],
)
def test_discords_long_date_and_a_bare_okay_stay_off_the_record(between):
    plan = planned(after(JON_FIRST, HIT), f"Priya — 9:30 PM\nYsolde reels.\n{between}\nYsolde lunges.")
    assert emotes(plan.duel) == [(1, False, "Ysolde reels."), (1, True, "Ysolde lunges.")]


@pytest.mark.parametrize(
    "notice",
    [
        "Ysolde has come online.",
        "[Ysolde-Draenor] has come online.",
        "Ysolde has gone offline.",
        "Ysolde is Away: making tea",
        "Ysolde is Away From Keyboard: AFK",
        "Ysolde does not wish to be disturbed: busy",
        "Ysolde joins the party.",
        "* Priya (~p@host) has quit (Ping timeout)",
    ],
)
def test_a_notice_about_a_player_is_no_emote(notice):
    plan = planned(after(JON_FIRST, HIT), f"Ysolde reels.\nYsolde lunges.\n{notice}")
    assert emotes(plan.duel) == [(1, False, "Ysolde reels."), (1, True, "Ysolde lunges.")]


@pytest.mark.parametrize(
    "attack",
    [
        'Ysolde lunges and shouts: "Die!"',
        "Ysolde Thornwood grins and says: my turn.",
        "Ysolde, glaring at Brannoc, whispers: Die.",
        "Ysolde is away in a flash.",
        "Ysolde rolls to her feet.",
        "Ysolde rolls 2 times across the floor.",
        "Ysolde rolls 10 feet and strikes.",
    ],
)
def test_an_emote_that_resembles_something_else_is_kept_whole(attack):
    plan = planned(after(JON_FIRST, HIT), f"[21:30] Ysolde reels.\n[21:31] {attack}")
    assert (emotes(plan.duel), plan.warnings) == ([(1, False, "Ysolde reels."), (1, True, attack)], ())


@pytest.mark.parametrize(
    ("text", "attack"),
    [
        (
            "Ysolde lunges.\nYsolde rolls 9 (1-20)\nYsolde grins.\nBrannoc rolls 4 (1-20)",
            "Ysolde lunges. Ysolde grins.",
        ),
        ("Brannoc rolls 4 (1-20)\nYsolde lunges.\nYsolde rolls 9 (1-20)", "Ysolde lunges."),
        ("Ysolde says: Have at you! *lunges*", "“Have at you! *lunges*”"),
        (f"Ysolde says: Have at you!\n{YSOLDE_ATTACKS}", "“Have at you!”"),
        (f"Ysolde lunges.\nYsolde says: Die!\n{YSOLDE_ATTACKS}", "Ysolde lunges. “Die!”"),
    ],
)
def test_the_attack_starts_at_the_last_message_before_its_fighters_roll(text, attack):
    plan = planned(after(JON_FIRST, HIT), f"Ysolde reels.\n{text}")
    assert emotes(plan.duel) == [(1, False, "Ysolde reels."), (1, True, attack)]


@pytest.mark.parametrize(
    "words",
    [
        "rolls a d20 and gets 14 for his attack",
        "rolled 14 + 2",
        "rolled 14/20",
        "rolls [14]",
        "rolled 14 lol",
        "rolled a 14 this time",
        "rolls and gets 14",
        "got a 14",
    ],
)
def test_a_roll_in_a_players_own_words_is_a_warning_and_the_gm_may_count_it(words):
    plan = planned(after(JON_FIRST), f"Brannoc {words}")
    assert not emotes(plan.duel) and "looks like a roll" in plan.warnings[0]
    counted = planned(after(JON_FIRST), f"Brannoc {words}", lambda paste: paste.with_line(0, use="roll"))
    assert counted.duel.draft.held == ((14,), ())


def in_one_minute(*lines):
    return "".join(f"[21:30] {line}\n" for line in lines)


TIE = in_one_minute("Brannoc rolls 11 (1-20)", "Ysolde rolls 11 (1-20)")
AFTER_THE_TIE = in_one_minute("Ysolde lunges.", "Brannoc rolls 11 (1-20)", "Ysolde rolls 5 (1-20)")


def test_the_same_face_in_the_same_minute_is_a_new_roll_under_a_new_emote():
    plan = planned(planned(after(JON_FIRST), TIE).duel, AFTER_THE_TIE)
    assert (emotes(plan.duel), dice(plan.duel)[2:]) == ([(1, True, "Ysolde lunges.")], [((11,), (5,))])
    assert "check that it is a new roll" in plan.warnings[0]


@pytest.mark.parametrize("change", [{}, {"text": "swings"}, {"use": "left_out"}])
def test_an_emote_that_was_pasted_before_does_not_make_its_roll_new(change):
    text = in_one_minute("Brannoc swings wide.") + TIE
    once = planned(after(JON_FIRST), text, lambda paste: paste.with_line(0, **change)).duel
    assert "nothing to enter" in planned(once, text).problem
    assert dice(planned(once, text + AFTER_THE_TIE).duel)[1:] == [((11,), (11,)), ((11,), (5,))]


def test_an_emote_that_an_add_on_split_is_one_without_the_marks():
    plan = planned(after(JON_FIRST), "Brannoc takes a step >>\nBrannoc >> and swings.\nBrannoc rolls 4 (1-20)")
    assert emotes(plan.duel) == [(0, True, "Brannoc takes a step and swings.")]


def test_who_used_a_slash_command_may_stand_on_one_line_and_the_command_on_the_next():
    roll_of = "{0} used\nroll\nDice Maiden\nAPP\n — 9:44 PM\n{0} Request: [1d20] Roll: [9] Result: 9"
    text = "Priya — 9:43 PM\nYsolde reels.\nYsolde lunges.\n" + roll_of.format("Priya")
    plan = planned(after(JON_FIRST, HIT), text)
    assert emotes(plan.duel) == [(1, False, "Ysolde reels."), (1, True, "Ysolde lunges.")]
    assert plan.duel.draft.held == ((), (9,))
