from random import Random

import pytest

from engine.presentation.portrait import initials


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Jon", "J"),
        ("Brannoc Ironjaw of the Ninefold", "BI"),
        ("Joan of Arc", "JA"),
        ("ysolde vane", "YV"),
        ("Sir Brannoc", "B"),
        ("The", "T"),
        ("The King", "TK"),
        ("Lord Captain 2", "L2"),
        ("Goblin 12", "G12"),
        ("Unit 40000", "U"),
        ("“Red” (Ann)", "RA"),
        ("e\u0301lodie", "É"),
        ("ßeta", "S"),
        ("Иван Грозный", "ИГ"),
        ("გიორგი ბრწყინვალე", "გ"),
        ("孫 悟空", "孫"),
        ("\u1112\u1161\u11ab\u1100\u1173\u11af", "한"),
        ("الملك صلاح", "م"),
        ("דוד המלך", "ד"),
        ("क्षितिज कुमार", "क्षि"),
        ("เสือ", "สื"),
        ("า", "า"),
        ("🔥Ash🔥 Vane", "AV"),
        ("🐉🔥", "🐉"),
        ("🧙🏽\u200d♀\ufe0f🔥", "🧙🏽\u200d♀\ufe0f"),
        ("🇳🇴🇸🇪", "🇳🇴"),
        ("47", "47"),
        ("\u200f\u202e", "?"),
        ("  ", "?"),
    ],
)
def test_initials(name, expected):
    assert initials(name) == expected


def test_any_name_has_initials_even_while_it_is_half_typed():
    source, parts = Random(1), ["The ", "Sir ", "a ", "of ", "ال", *"Zß12 (.שָׁل٣เาำกิ่ह्🐉🇬漢\u200d\u0301\ufe0f"]
    assert all(initials("".join(source.choices(parts, k=source.randint(1, 5)))) for _ in range(3000))
