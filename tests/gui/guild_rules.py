"""What the tests of the Guild rules page share."""

from gui.widgets.forms import Autosave


def open_editor(gm, rule_set=""):
    gm.press("Ctrl+5")
    if rule_set:
        gm.select("Rule set", rule_set)


def wait_to_see(gm, words):
    gm.qtbot.waitUntil(lambda: words in gm.sees(), timeout=30_000)


def own_sets(gm):
    """As stored, once the page has saved."""
    autosave = gm.window.guild_rules_page().findChild(Autosave)
    gm.qtbot.waitUntil(lambda: not autosave.owed)
    return gm.store.rule_sets.own
