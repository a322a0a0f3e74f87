import pytest

from engine.presentation.direction import isolated
from engine.presentation.graphemes import graphemes


@pytest.mark.parametrize(
    "marked",
    [
        "Jon hits Sally for 25.",
        "<علي> hits <שרה כהן> for 25.",
        "Jon hits <علي>. <שרה> falls.",
        "<علي> 15, <محمد> 12",
        "Initiative: <علي> 15, <محمد> 12, Bob 3",
        "<علي> 100 → 75; <שרה> −10",
        "<علي> 3 – 1 <محمد> 2",
        "<علي> → <محمد>",
        "Round 2 · <علي> attacks with <سيف> ×4 · <שרה> dodges",
        "<علي>:",
        "<علي>: 0 of 2 duels today",
        "<علي99> wins",
        "<علي> (2): Hit",
        "<علي>'s HP",
        "<שרה>, for <علي>",
        "Winner: <علي>.",
        "<ذئب 2>",
        "<🐉 علي 🔥>",
        "<علي: *يبتسم*>",
        "Note: <דני פגע ב-Brannoc (15 נזק), ואז ברח!>",
        "The reason was “<הוא נפל, ואז קם.>” at 20:30",
        "<" + "הוא נפל, ואז קם. " * 4 + "זה crit של 20>",
    ],
)
def test_names_are_set_apart_and_someones_own_words_are_kept_whole(marked):
    text = marked.replace("<", "").replace(">", "")
    expected = "\u200e" * ("<" in marked) + marked.replace("<", "\u2067").replace(">", "\u2069")
    assert isolated(text) == expected
    assert isolated(expected) == expected


@pytest.mark.parametrize("parts", ["क्ष त्रि य", "น้ำ ผึ้ ง ให ญ่", "שָׂ רָ ה", "🧙🏽‍♀️ 🇬🇧 🇫🇷 a"])
def test_a_letter_keeps_its_marks(parts):
    assert graphemes(parts.replace(" ", "")) == parts.split()
