"""One thing has one name. The list of names is in resources/manual/reference/developing.md."""

import ast
import re

import pytest

import resources

CHECKOUT = resources.FOLDER.parent
RETIRED = {  # a pattern, and what to write in its place
    r"\b(we|our|ours)\b": "Duel Sheet, or “ruling”",
    r"on the table": "the current duel",
    r"\bput\b.{0,12} aside": "pause",
    r"\b(take|taken|taking) up\b": "open, or resume",
    r"\b(bring|brings|bringing|brought|get|getting|had)( it| them| a duel| entries| duels)? back\b": "restore",
    r"\b(take|takes|taken|taking|took)( it| that)? back\b": "undo",
    r"\b(take|taken|taking)( it| them| this entry)? out\b": "remove",
    r"\bput( it| that)? right\b": "fix",
    r"second cop(y|ies)": "conflicting copy",
    r"\b(gives?|gave|given) way\b": "is replaced",
    r"\bstands\b(?! for)": "is kept, or still counts",
    r"declared (result|rewards)|result (first |as )?declared": "recorded result",
    r"\b(die|dice) (is |are |still )?owed|owes (a die|no dice)": "needed, or to roll",
    r"\bnicks?\b": "nickname",
    r"\bfigures?\b": "stat, amount or number",
    r" forecast|forecasts? ": "odds",
    r"trial fights?": "simulated fight",
    r"\boutright\b": "set to",
    r"\btumble\b": "animate dice",
    r"typing totals|typed dice are totals": "type dice as totals",
    r"\bbooks\b": "the Manage menu",
    r"next first|more rounds$|\* assumed|\bgo on$": "a label that says what it means",
    r"^unregistered$|^not on the roster$": "guest",
    r"goes to points|, by seed": "everyday words, not a sport's",
    r"\bis due\b|level due": "has enough Exp",
    r"\bafresh\b|\bmends?\b.* (it|the app)|all the same|counts? for no(thing|body)": "everyday words",
}


def texts_in(source):
    """Every label and sentence. Docstrings, keys such as "nicks" and flags such as --figures are for programmers."""
    tree = ast.parse(source)
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
            text = re.sub(r"--\w+", "", node.value)
            if " " in text or text[:1].isupper():
                yield node.lineno, text


def retired_in(source):
    for line, text in texts_in(source):
        for pattern, better in RETIRED.items():
            if found := re.search(pattern, text, re.IGNORECASE):
                yield f"line {line}: “{found[0]}”; use {better}"


@pytest.mark.parametrize("package", ["gui", "engine"])
def test_no_retired_term_is_shown_or_printed(package):
    files = sorted((CHECKOUT / package).rglob("*.py"))
    found = [f"{path.name} {each}" for path in files for each in retired_in(path.read_text(encoding="utf-8"))]
    assert files and found == []


@pytest.mark.parametrize("text", ['"Put aside"', '"&Books menu"', 'f"{name} is on the table"', '"Outright"'])
def test_a_retired_term_is_noticed_in_a_label_or_a_message(text):
    assert len(list(retired_in(f"show({text})"))) == 1


def test_docstrings_keys_and_flags_keep_their_words():
    assert list(retired_in('"""On the table."""\nshow("nicks", "Use --figures totals")')) == []
