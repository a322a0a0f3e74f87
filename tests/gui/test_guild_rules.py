"""The editor of rule sets, as a GM uses it."""

import threading
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QLabel

from engine.club.rule_set_stats import has_stats_for, with_stats_for
from engine.errors import CancelledError
from engine.formats.rule_set_file import bundled_rule_sets
from engine.rule_sets.checks import faults, read_rule_set
from engine.rules.rule_set import Outcome, Range, RuleSet, SetRewards, SpecialMove
from gui.rule_sets import review
from gui.rule_sets.form import RuleSetForm
from tests.characters import vega_character
from tests.gui.forms import faults_of_fit, unnamed_controls
from tests.gui.guild_rules import open_editor, own_sets, wait_to_see
from tests.gui.tabbing import missed_by_tab
from tests.pdfs import pdf_text
from tests.rule_sets import plain_set, random_set

FIRST_TO_THREE, BRAWL, *_ = bundled_rule_sets()
LONG = "Brannoc Ironjaw of the Ninefold"


def test_from_a_guilds_sentence_to_a_printed_record(gm, tmp_path):
    """ "d100 each, the higher hits, three hits win, a 95 or more counts double"."""
    gm.click("Guild duel")
    gm.click("Enter your own rules…")
    gm.fill("Highest face", 100)
    gm.click("Add a critical hit")
    wait_to_see(gm, "If the attacker wins and rolls 95 or more: Critical hit, 2 damage.")
    # Of the 9,900 rolls that are no tie, 94 + 95 + … + 99 are won with a 95 or more.
    wait_to_see(gm, f"Critical hit {sum(range(94, 100)) / 9900:.1%}; Hit 44.2%; Miss 50.0%")
    assert all(words in gm.sees() for words in ("Whoever starts 56.5%", "4.2 rounds", "round 3: 26.5%", "One more HP"))
    gm.fill("Name of the rules", "Ninefold")
    gm.click("Set up a duel")
    gm.fill("Fighter 1's name", "Ysolde")
    gm.fill("Fighter 2's name", "Brannoc")
    gm.click("Start the duel")
    hits = Outcome("Critical hit", Range(1), Range(95), damage=2), Outcome("Hit", Range(1), damage=1)
    assert gm.duel.setup.rule_set == RuleSet(name="Ninefold", sides=100, reroll_ties=True, hp=3, outcomes=hits)
    for _ in range(200):
        if gm.duel.result:
            break
        gm.press("Space" if gm.window.play().tray.asking else "Enter")
    gm.press("Ctrl+S")
    gm.choose_file(tmp_path / "record.pdf")
    assert "95 or more" in " ".join(pdf_text((tmp_path / "record.pdf").read_bytes()).split())


def test_changing_an_example_makes_a_copy_that_is_there_after_a_restart(gm):
    open_editor(gm, "Tavern brawl")
    gm.fill("HP", 8)
    assert gm.find("Name of the rules").text() == "My rules"
    gm.restart()
    assert gm.store.rule_sets.playable()[:3] == [
        replace(BRAWL, name="My rules", hp=8, credit="", notes=""),
        FIRST_TO_THREE,
        BRAWL,
    ]


def test_the_form_gives_back_exactly_what_was_put_in_it(qtbot):
    odd = RuleSet(
        name=" Two\nlines ",
        credit="é" * 200,
        notes="CR LF\r\nhard\xa0space\u2028",
        hp=1_000_000,
        outcomes=(
            *(Outcome(margin=Range(*ends), damage=0) for ends in ((0, 5), (-5, 0), (None, 5), (-5, None), (-9, -2))),
            Outcome(" Pad ", total=Range(-100_000_000, 100_000_000), damage=" 2D6 − 1", backlash="weapon", times=3),
        ),
        moves=(SpecialMove("Nothing", 3, 0, "defence"), SpecialMove("Mend", heal=4)),
        rewards=SetRewards((1, 2), (3, 4), (5, 6), (7, 8)),
    )
    form = RuleSetForm()
    qtbot.addWidget(form)
    assert not any(faults(odd))
    for rules in (odd, *bundled_rule_sets(), *(read_rule_set(random_set(Random(seed))) for seed in range(60))):
        form.put(rules)
        qtbot.waitUntil(lambda: len(form.outcomes.rows) == len(form.outcomes.values))
        assert form.value == rules
        assert tuple(each.value for each in (*form.outcomes.rows, *form.moves.rows)) == rules.outcomes + rules.moves


def test_every_key_can_be_set_by_hand(gm):
    open_editor(gm)
    for name, text in (("Number of dice", 2), ("Highest face", 6), ("The winner gets Exp", 50), ("Credit", "Mira")):
        gm.fill(name, text)
    gm.fill("Notes", "No magic.")
    for name, label in (("Lowest face", "0"), ("Who rolls", "only the"), ("Better total", "lower")):
        gm.select(name, label)
    gm.select("Who attacks first", "named first")
    gm.fill("Target", 7)
    gm.click("The score decides the duel after")
    gm.select("On equal scores", "draw")
    gm.select("Outcome 1, condition 1", "misses the target by")
    gm.fill("Outcome 1, condition 1: number", 2)
    gm.select("Outcome 1, condition 1: range", "up to")
    gm.fill("Outcome 1, condition 1: highest number", 4)
    gm.fill("Outcome 1, effect 1: amount", "1d4+1")
    for _ in range(3):
        gm.click("Add to the effects of outcome 1")
    gm.select("Outcome 1, effect 2: kind of damage", "difference")
    gm.click("Add a special move")
    gm.type("Mend")
    gm.select("Move 1: effect", "heals")
    gm.fill("Move 1: uses", 2)
    assert own_sets(gm) == (
        RuleSet(
            name="My rules", credit="Mira", notes="No magic.", dice=2, sides=6, lowest=0, contest="solo", better="low",
            target=7, first="listed", hp=3, rounds=5, level_score="draw",
            outcomes=(Outcome("Hit", Range(-4, -2), damage="1d4+1", backlash="margin", times=2, again=True),),
            moves=(SpecialMove("Mend", 2, heal=3),), rewards=SetRewards(win=(50, 0)),
        ),
    )  # fmt: skip


def test_what_does_not_apply_is_hidden_and_comes_back_as_it_was(gm):
    open_editor(gm)
    gm.select("Who rolls", "only the attacker")
    assert "Equal totals are rolled again" not in gm.sees().splitlines() and not own_sets(gm)[0].reroll_ties
    gm.select("Who rolls", "and the defender")
    assert "Target" not in gm.sees().splitlines() and own_sets(gm)[0].reroll_ties


def test_a_mistake_shows_beside_its_field_and_is_saved_but_cannot_be_played(gm):
    open_editor(gm)
    gm.fill("Outcome 1, effect 1: amount", "lots")
    wait_to_see(gm, "until you fix 1 mistake")
    line = gm.find("Outcome 1, effect 1: amount").parentWidget()
    assert "The damage must be a whole number, or dice such as 2d6+1." in [x.text() for x in line.findChildren(QLabel)]
    for button in ("Practice duel", "Set up a duel", "Export…"):
        gm.click(button)
        assert "marked in red" in gm.window.banner.words.text() and "The dice" in gm.sees()
    gm.restart()
    open_editor(gm)
    assert gm.find("Outcome 1, effect 1: amount").text() == "lots"
    assert gm.store.rule_sets.playable() == list(bundled_rule_sets())


def test_a_row_that_can_never_apply_offers_its_cure(gm):
    open_editor(gm, "Tavern brawl")
    gm.click("Move outcome 1 down")
    gm.click("Move outcome 2 down")
    wait_to_see(gm, "can never apply, as outcome 1 (“Hit”) comes first")
    gm.click("Move it up")
    assert [each.label for each in own_sets(gm)[0].outcomes] == ["Crushing blow", "Hit", "Riposte"]
    wait_to_see(gm, "Crushing blow 11.2%")
    assert "can never apply" not in gm.sees()


def test_undo_and_redo_take_a_field_a_row_and_a_deletion_as_one_step_each(gm):
    open_editor(gm)
    states = [()]
    for step in (
        lambda: gm.fill("Highest face", 1000),
        lambda: gm.click("Add to the effects of outcome 1"),
        lambda: gm.click("Add a fumble"),
        lambda: gm.click("Remove outcome 2"),
        lambda: gm.click("Duplicate"),
        lambda: gm.click("Delete"),
    ):
        step()
        states.append(own_sets(gm))
    for state in reversed(states[:-1]):
        gm.press("Ctrl+Z")
        assert own_sets(gm) == state
    assert not gm.find("Undo").isEnabled() and gm.find("Highest face").text() == "20"
    for state in states[1:]:
        gm.click("Redo")
        assert own_sets(gm) == state


def test_characters_stats_follow_a_new_name_and_its_undo(gm):
    gm.store.rule_sets.save(replace(BRAWL, name="Old"))
    gm.store.roster.save(with_stats_for(vega_character("Jon", "jon"), "Old", {"attack": 2}))
    open_editor(gm)
    gm.fill("Name of the rules", "Ninefold")
    assert has_stats_for(gm.store.roster.characters["jon"], "Old")
    gm.press("Ctrl+1")
    assert has_stats_for(gm.store.roster.characters["jon"], "Ninefold")
    open_editor(gm)
    gm.press("Ctrl+Z")
    assert own_sets(gm)[0].name == "Old" and has_stats_for(gm.store.roster.characters["jon"], "Old")


def test_a_name_that_is_taken_is_refused_and_the_other_changes_are_kept(gm):
    open_editor(gm)
    gm.click("New")
    gm.type("DEATHROLL")
    gm.fill("HP", 9)
    wait_to_see(gm, "There is already a rule set named “DEATHROLL”.")
    assert [(each.name, each.hp) for each in own_sets(gm)] == [("My rules", 9)]


def test_typing_goes_on_while_the_odds_are_worked_out_and_calls_them_off(gm, monkeypatch):
    started, called_off, analyse = threading.Event(), threading.Event(), review.analyse

    def endless(rules, cancelled):
        if rules.hp != 7:
            return analyse(rules, cancelled)
        started.set()
        while not cancelled():
            called_off.wait(0.005)
        called_off.set()
        raise CancelledError("cancelled")

    monkeypatch.setattr(review, "analyse", endless)
    open_editor(gm)
    gm.fill("HP", 7)
    wait_to_see(gm, "Working out the odds…")
    assert started.wait(5) and "Whoever starts" not in gm.sees()
    gm.fill("HP", 1)
    assert called_off.wait(5)
    wait_to_see(gm, "Whoever starts 66.7%")


def test_past_the_work_limit_it_says_so_and_gives_no_figure(gm):
    open_editor(gm)
    gm.fill("Outcome 1, effect 1: amount", "100d1000")
    gm.fill("HP", 1_000_000)
    wait_to_see(gm, "too many possibilities")
    assert "Whoever starts" not in gm.sees()


def test_the_words_can_be_copied_and_printed(gm, tmp_path):
    open_editor(gm, "Tavern brawl")
    gm.click("Copy")
    assert "- If the attacker wins by 11 or more: Crushing blow, 2 damage." in QApplication.clipboard().text()
    gm.click("Print a handout…")
    assert "1 page" in gm.sees().splitlines()
    gm.click("Save PDF…")
    gm.choose_file(tmp_path / "handout.pdf")
    gm.press("Escape")
    assert "Crushing blow, 2 damage" in pdf_text((tmp_path / "handout.pdf").read_bytes())


@pytest.mark.parametrize(("width", "percent"), [(700, 100), (1366, 150)])
def test_it_fits_and_every_control_has_a_name_and_is_reached_by_tab(gm, width, percent):
    wide = Outcome(LONG, Range(-5, 5), Range(2, 9), Range(3, 9), Range(1, 9), "weapon", "roll", 2, True)
    gm.store.rule_sets.save(replace(BRAWL, name="W" * 80, rounds=3, outcomes=(wide, *BRAWL.outcomes)))
    gm.session.change_settings(text_percent=percent)
    gm.window.resize(width, 700)
    open_editor(gm)
    assert not faults_of_fit(gm, width) and not unnamed_controls(gm) and not missed_by_tab(gm.window)
    gm.click("In plain words, and the odds")
    wait_to_see(gm, "Whoever starts")
    assert not faults_of_fit(gm, width)


def menu_of(gm, title):
    menu = next(action for action in gm.window.menuBar().actions() if action.text() == title).menu()
    menu.aboutToShow.emit()
    return menu.actions()


def test_the_menus_undo_and_redo_the_rules_and_leave_the_duel_and_the_page_alone(gm):
    gm.press("Enter", "Space")
    log = gm.duel.log
    open_editor(gm)
    undo, redo = menu_of(gm, "&Duel")[:2]
    assert not undo.isEnabled()
    gm.fill("HP", 9)
    assert (undo.text(), undo.isEnabled()) == ("Undo the change", True)
    undo.trigger()
    assert own_sets(gm) == () and not undo.isEnabled()
    redo.trigger()
    assert own_sets(gm)[0].hp == 9 and gm.duel.log == log
    assert [each.text() for each in menu_of(gm, "&Round")] == ["Go to the duel"] and "In plain words" in gm.sees()
    gm.press("Ctrl+1")
    assert undo.text() == "Undo roll"


def test_typing_goes_to_the_mistake_that_was_scrolled_to(gm):
    open_editor(gm)
    gm.fill("Outcome 1, effect 1: amount", "2d")
    gm.fill("HP", 20)
    gm.click("Set up a duel")
    gm.type("5")
    rules = own_sets(gm)[0]
    assert (rules.hp, rules.outcomes[0].damage) == (20, 5)


def test_a_lone_roll_starts_with_a_target_that_can_be_missed(gm):
    open_editor(gm)
    gm.select("Who rolls", "only the attacker rolls, and then they swap")
    assert own_sets(gm)[0].target == 10
    gm.press("Ctrl+Z")
    assert own_sets(gm) == ()


def test_a_long_table_is_not_built_on_while_the_gm_types(gm):
    outcomes = [{"margin": {"min": 20 - n}, "damage": 1} for n in range(12)]
    form = RuleSetForm()
    gm.qtbot.addWidget(form)
    form.put(read_rule_set(plain_set(outcomes=outcomes)))
    built = len(form.outcomes.rows)
    form.name.setText("Typed")
    QApplication.processEvents()
    assert len(form.outcomes.rows) == built < 12 == len(form.value.outcomes)
    gm.qtbot.waitUntil(lambda: len(form.outcomes.rows) == 12, timeout=30_000)
