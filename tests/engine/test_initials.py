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
