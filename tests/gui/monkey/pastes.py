"""Stretches of chat about the duel on the table, and keys in their preview."""

from functools import partial

from tests.gui.monkey import hands

LINES = (
    *["{stamp} {name} rolls {face} (1-20)"] * 5,
    *["{stamp} {name} swings <b>wide</b>."] * 3,
    "{name} — Today at 9:{face:02} PM\n*ducks* (edited)",
    "{name} — Today at 9:{face:02} PM\n!r 1d20\nRollem\nAPP\n — Today at 9:30 PM\n{face} ⟵ [{face}]1d20",
    "{name} says: Have at you!",
    "[Party] {name}: brb",
    "{name} rolls 64 (1-100)",
    "{name} rolled a {face}",
    "W" * 5000,
)
PREVIEW_KEYS = ("Down", "Down", "Up", "End", "1", "2", "0", "R", "E", "A", "L", "T", "H", "D", "M", "Enter")


def paste_and_change(gm, source):
    if gm.duel is None:
        return
    names = [*gm.duel.game.names * 4, "xX_slayer"]
    lines = (
        line.format(stamp=f"21:30:{source.randrange(60):02}", name=source.choice(names), face=source.randint(1, 20))
        for line in source.choices(LINES, k=source.choice([1, 3, 6, 20]))
    )
    text = "\n".join(lines)
    yield hands.press(gm, "Ctrl+1")
    yield f"paste {text[:200]!r}", partial(gm.paste, text)
    for key in [*source.choices(PREVIEW_KEYS, k=source.choice([0, 2, 8])), "Enter"]:
        if gm.front is not gm.window:
            yield hands.press(gm, key)
