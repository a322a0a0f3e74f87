import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import MalformedError
from engine.report.chat.safety import CHATS, GUARD, chat_messages

SCRAPS = [
    *"/!.|{}%@<>#*_~`\\[]()-+: \n\r\t\x00\x01\x03\x85\u2028\u200b\u202e\ud800tfT1é科🎲",
    *("everyone", "here", "<@123>", "{skull}", "https://x.test", "1. ", "-# ", "/quit ", "word "),
]
pieces = st.one_of(st.sampled_from(SCRAPS), st.text(max_size=3))
runs = st.builds(
    lambda parts, times: "".join(parts) * times, st.lists(pieces, max_size=5), st.sampled_from([1, 1, 90, 450])
)
sentences = st.lists(st.lists(runs, max_size=3).map("".join), max_size=3)
seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)


def for_chat(lines, chat):
    return ("\n\n" if CHATS[chat].many_lines else "\n").join(chat_messages(lines, chat))


def safe_lines(lines, chat):
    """The lines for a chat, checked for what holds in all of them: no word is lost and no control code is kept."""
    text = for_chat(lines, chat)
    assert list(filter(str.isalnum, text)) == list(filter(str.isalnum, "".join(lines)))
    assert all(unicodedata.category(sign) not in ("Cc", "Cs", "Zl", "Zp") for sign in set(text) - {"\n"})
    assert not re.search(r"^[/ ]", text, re.MULTILINE)
    return text.split("\n")


@seeded
@given(sentences)
def test_plain_text_is_one_line_a_sentence(lines):
    assert len(safe_lines(lines, "plain")) <= max(len(lines), 1)


@seeded
@given(sentences)
def test_irc_lines_fit_and_are_never_commands(lines):
    for line in safe_lines(lines, "irc"):
        assert len(line.encode("utf-8")) <= 380
        assert not line.startswith(("!", "."))


@seeded
@given(sentences)
def test_warcraft_lines_fit_and_hold_no_codes(lines):
    for line in safe_lines(lines, "wow"):
        assert len(line.encode("utf-8")) <= 255
        assert not re.search(r"[|{}]|%[tfTF]", line)


@seeded
@given(sentences)
def test_discord_messages_fit_and_hold_no_pings_or_markup(lines):
    safe = safe_lines(lines, "discord")
    for message in "\n".join(safe).split("\n\n"):
        assert len(message.encode("utf-16-le")) <= 4000
    for line in safe:
        assert not re.search(r"@(?!\u200b)", line)
        assert not re.search(r"[\\*_~`|\[\]<]|://|^(?:[>!]|#+ |-#? |\d+\. )", re.sub(r"\\[\W_]", "x", line))


@pytest.mark.parametrize("chat", CHATS)
def test_our_own_wording_goes_through_unchanged(chat):
    lines = ["#4 Jon wins $100 (70% of 3 × 50), +3 XP.", "+3 to hit: roll 4d20, needs 12+. HP 40 − 7 = 33/40 at 21:30."]
    assert for_chat(iter(lines), chat) == ("\n" if CHATS[chat].many_lines else " ").join(lines)


@pytest.mark.parametrize(
    ("chat", "sentence", "safe"),
    [
        ("plain", "Jon\r\n/quit *now*", "Jon /quit *now*"),
        ("irc", " \x02!kick wins", "» !kick wins"),
        ("wow", "/gquit {skull} %\x00t |cff", "» /gquit (skull) % t ¦cff"),
        ("discord", "@\x00everyone <@1> #general", "@\u200beveryone \\<@\u200b1> #\u200bgeneral"),
        ("discord", "# *Jon* [a](https://x.test) :x:", r"» # \*Jon\* \[a\](https\://x.test) \:x:"),
    ],
)
def test_a_dangerous_name_stays_readable(chat, sentence, safe):
    assert for_chat([sentence], chat) == safe


def test_a_line_is_split_between_words_and_its_continuation_is_guarded():
    full = "a" * 250 + " hits"
    assert for_chat([f"{full} /dance now"], "wow") == f"{full}\n{GUARD}/dance now"


@pytest.mark.parametrize("character", ["科", "e\u0301", "👩🏽\u200d🚀", "🇫🇷"])
def test_a_long_word_is_split_between_whole_characters(character):
    lines = for_chat([character * 200], "wow").split("\n")
    assert "".join(lines) == character * 200
    assert {line.replace(character, "") for line in lines} == {""}


def test_discord_lines_share_a_message_until_it_is_full():
    messages = for_chat(["x" * 666] * 4, "discord").split("\n\n")
    assert [len(message) for message in messages] == [2000, 666]


def test_sentences_share_a_warcraft_message_until_it_is_full():
    assert chat_messages(["a" * 200, "b" * 53, "Next."], "wow") == [f"{'a' * 200}. {'b' * 53}", "Next."]


def test_empty_sentences_make_no_messages():
    assert for_chat(["a", "", "\x00 ", "b"], "discord") == "a\nb"


def test_an_unknown_chat_is_refused_with_the_choices():
    with pytest.raises(MalformedError, match="plain, irc, wow, discord"):
        chat_messages(["a"], "fax")
