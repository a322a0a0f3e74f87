import pytest
from PySide6.QtWidgets import QApplication

from engine.duel.paste import other_dice
from engine.rules.entries import Note, Roll
from tests.chat_logs import BOLSAR, FIGHTERS, FREE_FIGHT, Discord, Warcraft, expected_emotes, stretches
from tests.duels import JON_FIRST, duel_of, roll
from tests.gui.cut_names import drawn_text
from tests.gui.play import saved_record, scores

GAMES = pytest.mark.parametrize(
    ("game", "exchanges", "taken"), [("bolsar", BOLSAR, (11, 10)), ("free_fight", FREE_FIGHT, (1, 4))]
)


def begin(gm, *entries, game="bolsar", chat="wow"):
    gm.session.change_settings(chat=chat)
    gm.take_up(duel_of(*entries, game=game, fighters=FIGHTERS, gm="Mira"))


def emotes(gm):
    return [(entry.who, entry.opens, entry.text) for entry in gm.duel.log if isinstance(entry, Note)]


def listed(gm):
    model = gm.find("Pasted lines").model()
    return [[model.index(row, column).data() for column in range(4)] for row in range(model.rowCount())]


@GAMES
@pytest.mark.parametrize("make_log", [Warcraft, Discord])
def test_each_exchange_takes_three_keys_and_a_players_own_choice(gm, game, exchanges, taken, make_log):
    log = make_log()
    begin(gm, game=game, chat=log.chat)
    for number, (text, choice) in enumerate(stretches(log, exchanges)):
        gm.paste(text)
        gm.press("Enter", *choice, "Ctrl+C")
        sent = QApplication.clipboard().text()
        if number < len(exchanges):
            if "1 of 2" in gm.window.banner.words.text():
                assert exchanges[number - 1].counter  # two results at once need a further message
                gm.press("Ctrl+C")
                sent = QApplication.clipboard().text()
            assert "your attack" in sent and sent.endswith("Both: /roll 20" if log.chat == "wow" else "Both: !r 1d20")
        assert gm.duel.state.exchanges == min(number, len(exchanges))
    assert (scores(gm), emotes(gm)) == (taken, list(expected_emotes(exchanges)))
    record = saved_record(gm)
    assert "Round 1 · Brannoc Ironjaw attacks · Ysolde Thornwood defends Emote Brannoc swings" in record
    assert "Action Brannoc Ironjaw Ysolde Thornwood Result" in record


@GAMES
def test_a_whole_log_is_read_once_saved_once_and_can_be_undone(gm, monkeypatch, game, exchanges, taken):
    begin(gm, game=game)
    texts, choices = zip(*stretches(Discord(), exchanges), strict=True)
    reads, read_lines, revision = [], other_dice.read_lines, gm.duel.revision
    monkeypatch.setattr(other_dice, "read_lines", lambda *given: reads.append(given) or read_lines(*given))
    gm.paste("".join(texts))
    gm.press(*"".join(choices), "Enter")
    assert (len(reads), gm.duel.revision) == (1, revision + 1)
    assert (scores(gm), emotes(gm)) == (taken, list(expected_emotes(exchanges)))
    whole = gm.duel.log
    gm.press(*["Ctrl+Z"] * len(whole))
    assert gm.duel.log == ()
    gm.press(*["Ctrl+Y"] * len(whole))
    assert gm.duel.log == whole


def test_lines_after_a_choice_come_back_once_it_is_made(gm):
    begin(gm, game="free_fight")
    gm.paste("".join(text for text, _ in stretches(Warcraft(), FREE_FIGHT[:2])))
    assert "wait for a choice" in gm.sees()
    gm.press("Enter")
    assert "What does Brannoc Ironjaw choose?" in gm.sees()
    gm.press("H", "Enter", "D", "Enter")
    assert (scores(gm), emotes(gm)) == ((0, 1), list(expected_emotes(FREE_FIGHT[:2])))


def test_every_line_is_listed_and_each_can_be_changed_by_key(gm):
    begin(gm, JON_FIRST, roll([14], [3]))
    gm.paste("Ysolde swings wide. zz\nMarla: She limps.\nYsolde grins.\nYsolde rolled a 9\nBrannoc rolls 4 (1-20)")
    assert [row[:2] for row in listed(gm)] == [
        ["Ysolde Thornwood", "Emote"],
        ["Marla", "Left out"],
        ["Ysolde Thornwood", "Emote"],
        ["Ysolde Thornwood", "Left out"],
        ["Brannoc Ironjaw", "Roll 4"],
    ]
    assert "“Ysolde rolled a 9” looks like a roll" in gm.sees()
    gm.press("A", "T", *["Backspace"] * 3, "Enter", "Down")
    gm.click("Press a fighter's number to give them every line from this nickname. The nickname is remembered")
    gm.press("2", "E", "Down", "L", "Down", "R", "Enter")
    assert emotes(gm) == [(1, False, "She limps."), (1, True, "Ysolde swings wide.")]
    assert (gm.duel.log[-1], gm.session.settings.nicks) == (Roll(((4,), (9,)), (True, True)), {})


def test_a_long_line_is_listed_at_the_size_of_the_others(gm):
    begin(gm)
    gm.paste(f"Jon says: Have at you{', and again' * 30}!\nJon rolls 7 (1-20)\nStranger rolls 9 (1-20)")
    runs = drawn_text(gm.find("Pasted lines"))
    long, short = (next(run for run in runs if words in run.text) for words in ("Have at you", "rolls 7"))
    assert long.pixels == short.pixels
    gm.press("Escape")


def test_a_nick_is_changed_and_forgotten_in_the_preview(gm):
    begin(gm)
    gm.session.change_settings(nicks={"Thorn": "Dave"})
    gm.paste("thorn rolls 9 (1-20)")
    gm.press("2", "Enter")
    assert (gm.duel.draft.held, gm.session.settings.nicks) == (((), (9,)), {"thorn": "Priya"})
    gm.paste("Thorn rolls 3 (1-20)\nBrannoc rolls 12 (1-20)")
    gm.press("0", "Enter")
    assert (gm.duel.log[-1].dice, gm.session.settings.nicks) == (((12,), (9,)), {})


def test_nicks_are_changed_and_forgotten_in_their_own_dialog(gm):
    gm.session.change_settings(nicks={"axe": "Dave", "thorn": "Dave"})
    gm.press("Ctrl+K", "Delete")
    gm.fill("Player or character", "")
    gm.click("Save")
    assert "The name for “thorn” is empty." in gm.sees()
    gm.fill("Player or character", "Priya")
    gm.click("Save")
    gm.restart()
    assert gm.session.settings.nicks == {"thorn": "Priya"}


def test_rolls_pasted_before_a_restart_are_known_again(gm):
    begin(gm)
    first, second = (text for text, _ in list(stretches(Warcraft(), BOLSAR))[:2])
    gm.paste(first)
    gm.press("Enter")
    gm.restart()
    gm.paste(first + second)
    assert "pasted before" in gm.sees()
    gm.press("Enter")
    assert [entry.dice for entry in gm.duel.log if isinstance(entry, Roll)] == [((15,), (7,)), ((14,), (3,))]


def test_a_half_typed_emote_is_kept_and_plain_words_can_be_pasted_into_it(gm):
    begin(gm)
    gm.paste("Brannoc rolls 15 (1-20)\nYsolde rolls 7 (1-20)")
    gm.press("Enter", "Enter")
    gm.type("swings at ")
    gm.paste("the knee")
    gm.paste("Brannoc rolls 14 (1-20)\nYsolde rolls 3 (1-20)")
    gm.press("Enter")
    assert (emotes(gm), gm.duel.draft.emote) == ([(0, True, "swings at the knee")], "")


def test_each_press_copies_one_message_and_says_which(gm):
    begin(gm)
    sent = []
    for number in (1, 2, 3, 1):
        gm.press("Ctrl+C")
        assert f"Copied message {number} of 3" in gm.sees()
        assert number == 3 or gm.find(f"Copy {number + 1} of 3").isVisible()
        sent.append(QApplication.clipboard().text())
    assert len(set(sent)) == 3 and all(len(text.encode()) <= 255 and "\n" not in text for text in sent)


def test_the_results_of_a_paste_that_waited_for_choices_are_all_copied(gm):
    begin(gm, game="free_fight", chat="plain")
    text = "".join(text for text, _ in stretches(Warcraft(), FREE_FIGHT[:2]))
    gm.session.change_settings(dice_source="World of Warcraft")
    gm.paste(text)
    gm.press("H", "D", "Enter", "Ctrl+C")
    at_once = QApplication.clipboard().text()
    gm.take_up(duel_of(game="free_fight", fighters=FIGHTERS, gm="Mira", id="second"))
    gm.paste(text)
    gm.press("Enter", "H", "D", "Enter", "Ctrl+C")
    assert QApplication.clipboard().text() == at_once


def test_copying_follows_the_chat_that_was_pasted_until_the_gm_picks_another(gm):
    begin(gm, chat="plain")
    gm.paste("Brannoc rolls 15 (1-20)")
    gm.press("Enter")
    assert (gm.session.settings.chat, "copies for World of Warcraft" in gm.sees()) == ("wow", True)
    gm.session.change_settings(chat="irc")
    gm.paste("Ysolde rolls 4 (1-20)")
    gm.press("Enter")
    assert gm.session.settings.chat == "irc"
