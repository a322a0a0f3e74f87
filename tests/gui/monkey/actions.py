"""What the monkey does next. It knows few screens by name, and leans toward whatever it has tried least."""

import re
import shutil
from collections import Counter
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit, QMenu
from shiboken6 import isValid

from gui.shell.commands import MENUS
from gui.widgets.dialogs import Dialog
from gui.widgets.key_button import KeyButton
from tests.duels import SAMPLES
from tests.gui.gm import GM
from tests.gui.monkey import confinement, hands, pastes, stored_data
from tests.gui.monkey.files import Files
from tests.gui.monkey.reach import finished
from tests.gui.tabbing import missed_by_tab
from tests.stores import unplug

TURNS_IN_A_FOLDER = 600  # so that the checks stay quick, and empty pages come round again
KEYS = ("Tab", "Shift+Tab", "Enter", "Space", "Escape", "Up", "Down", "Left", "Right", "Backspace", "A", "S", "1", "Y")
PASTES = ("Ash rolled 1d20: 14", "12 7 3 20", "*grins*", "", "\0<b>", "[17, 4] + 3 = 24")
RICH_COMMANDS = (
    "Ctrl+1",
    "Ctrl+2",
    "Ctrl+3",
    "Ctrl+4",
    "Ctrl+5",
    "Ctrl+6",
    "Ctrl+F3",
    "Ctrl+O",
    "Shift+F3",
)  # each leads to many screens, so it is tried more
SLOW_COMMANDS = ("Ctrl++", "Ctrl+=", "Ctrl+-")  # each styles every widget again, so it is tried less
SENT_FILES = ("roster.csv", "club.xlsx", "hundred.rules.toml", "jon-v-sally.duel.json")
SIZES = ((1366, 700), (700, 700), (480, 400), (1000, 560), (1920, 1080))


class _GM(GM):
    beside = None  # a window that does not block the main one, while the monkey is in it

    @property
    def front(self):
        beside = self.beside if self.beside and hands.usable(self.beside) else None
        return QApplication.activeModalWidget() or beside or self.window


class Monkey:
    def __init__(self, source, folder, reach):
        self._source, self._reach = source, reach
        self._files = Files(folder / "files", source)
        self._tried = Counter()
        stored_data.furnish(folder / "data")
        self.gm = _GM(None, folder / "data")

    @property
    def place(self):
        return type(self.gm.front).__name__

    def actions(self):
        """Without end. Each must be done before the next is asked for."""
        # The club's next match is past the daily limit for a few hours only, which chance would seldom meet.
        for key in ("Ctrl+6", "Enter"):
            yield hands.press(self.gm, key)
        while True:
            for _ in range(TURNS_IN_A_FOLDER):
                yield from self._turn()
            furnished = self._source.random() < 0.6
            yield f"start on a new {'furnished' if furnished else 'empty'} folder", partial(self._start_anew, furnished)

    def _start_anew(self, furnished):
        self.gm.quit()
        shutil.rmtree(self.gm.folder)
        if furnished:
            stored_data.furnish(self.gm.folder)
        self.gm.launch()

    def _turn(self):
        gm = self.gm
        if popup := QApplication.activePopupWidget():
            return [("close the list that a key opened", popup.close)]
        if isinstance(gm.front, QFileDialog):
            return self._answer_file_dialog()
        if isinstance(gm.front, QDialog) and not isinstance(gm.front, Dialog):
            return [("cancel", gm.front.reject)]  # the system's own, such as Print: nothing in it is touched
        ways = {self._key: 5, self._wait: 4, self._resize: 1.5, self._check_tab: 2}
        if gm.front is gm.window:
            ways |= {self._use_a_control: 60, self._command: 22, self._menu: 1, self._play: 2, self._undo: 1.5}
            ways |= {self._go_beside: 3, self._change_pace: 1, self._add_and_remove: 6}
            ways |= {self._sync: 2, self._move_folder: 0.4, self._cancel_work: 1, self._paste_a_stretch: 3}
            ways |= {self._open_a_file: 1}
        else:
            untried = any(not self._tried[self._kind_of(each)] for each in hands.controls(gm.front) if _opens(each))
            ways |= {self._use_a_control: 45, self._confirm: 2 if untried else 20, self._leave: 1 if untried else 15}
        return self._source.choices(list(ways), list(ways.values()))[0]()

    def _least_tried(self, things, key):
        keys = [key(thing) for thing in things]
        alike = Counter(keys)
        weights = [1 / alike[each] / (0.3 + self._tried[each]) ** 2 for each in keys]
        place = self._source.choices(range(len(things)), weights)[0]
        self._tried[keys[place]] += 1
        return things[place]

    def _kind_of(self, widget):
        """Fields are told apart only by their class, or the long forms would take all the time."""
        named = isinstance(widget, QAbstractButton) and not widget.inherits("QCheckBox")
        return self.place, re.sub(r"\d+", "", hands.name_of(widget)) if named else type(widget).__name__

    def _use_a_control(self):
        controls = hands.controls(self.gm.front)
        untried = [each for each in controls if _opens(each) and not self._tried[self._kind_of(each)]]
        if controls:
            yield from hands.work(self.gm, self._least_tried(untried or controls, self._kind_of), self._source)

    def _paste_a_stretch(self):
        yield from pastes.paste_and_change(self.gm, self._source)

    def _add_and_remove(self):
        """Again and again, as memory that is freed wrongly does harm only once it is used again."""

        def buttons(verb):
            found = (each for each in hands.controls(self.gm.window) if isinstance(each, QAbstractButton))
            return [each for each in found if hands.name_of(each).startswith(verb)]

        if buttons("Add") and buttons("Remove"):
            for verb in ("Add", "Remove") * self._source.randint(2, 12):
                if self.gm.front is self.gm.window and (found := buttons(verb)):
                    yield hands.click(found[-1] if verb == "Remove" else self._source.choice(found))

    def _command(self):
        actions = [action for action in self.gm.window.menuBar().findChildren(QAction) if action.isEnabled()]
        enabled = {keys.toString() for action in actions for keys in action.shortcuts()}
        every = [keys for menu in MENUS.values() for item in menu if item for keys in item.keys.split("|")]
        keys = self._least_tried([keys for keys in every if keys in enabled], str)
        if keys == "Ctrl+Q":
            yield "quit and start again", self.gm.restart
            return
        if keys == "Ctrl+V":
            QApplication.clipboard().setText(self._source.choice(PASTES))
        yield hands.press(self.gm, keys)
        if keys in RICH_COMMANDS:
            self._tried[keys] -= 0.6
        elif keys in SLOW_COMMANDS:
            self._tried[keys] += 4

    def _menu(self):
        bar = self.gm.window.menuBar()
        menu = self._source.choice(bar.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly))
        chance = self._source.random()

        def act():
            menu.popup(bar.mapToGlobal(bar.rect().bottomLeft()))
            items = [each for each in menu.actions() if each.isEnabled() and each.text() not in ("", "Quit")]
            if items:
                spot = menu.actionGeometry(items[int(chance * len(items))]).center()
                QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=spot)
            if (inner := QApplication.activePopupWidget()) not in (None, menu):
                QTest.keyClick(inner, Qt.Key.Key_Down)
                QTest.keyClick(inner, Qt.Key.Key_Return)
            while popup := QApplication.activePopupWidget():
                popup.close()

        yield f"click {chance:.0%} of the way down the menu {menu.title()}", act

    def _key(self):
        yield hands.press(self.gm, self._source.choice(KEYS))

    def _undo(self):
        for key in ["Ctrl+Z"] * self._source.randint(1, 4) + ["Ctrl+Y"] * self._source.randint(0, 3):
            yield hands.press(self.gm, key)

    def _wait(self):
        def run_out_timers():
            for timer in self.gm.window.findChildren(QTimer):
                if isValid(timer) and timer.isActive() and timer.interval() == confinement.NEVER_MS:
                    timer.stop()
                    timer.timeout.emit()

        yield "wait", run_out_timers

    def _open_a_file(self):
        """As by a drop or a double-click, on whatever page is showing."""
        name = self._least_tried(SENT_FILES, str)
        yield f"open {name} from outside", partial(self.gm.window.open_file, SAMPLES / name)

    def _change_pace(self):
        slow = self._source.random() < 0.6
        yield f"let work be {'slow' if slow else 'quick'}", partial(confinement.make_work_slow, slow)

    def _cancel_work(self):
        yield "make ready to cancel the next work that shows progress", confinement.cancel_next_progress

    def _sync(self):
        gm, source = self.gm, self._source

        def replace_and_type():
            stored_data.replace_file_of(gm.store, gm.duel, source)
            gm.press("Ctrl+1", "Ctrl+T", "X")

        if gm.duel and source.random() < 0.3:
            yield "have the file of the duel on the table replaced, and type a note", replace_and_type
        else:
            yield "have a sync program leave a second copy", partial(stored_data.leave_second_copy, gm.store, source)
            yield hands.press(gm, "Ctrl+Shift+K")

    def _move_folder(self):
        gm, keys = self.gm, self._source.choices(("Enter", "Space", "A", "Ctrl+2", "Ctrl+3", "Ctrl+Z", "F7"), k=4)

        def act():
            gm.folder = unplug(gm.store, gm.folder.with_name("data" if gm.folder.name == "moved" else "moved"))
            gm.press(*keys)
            while popup := QApplication.activePopupWidget():  # Space opens a list that has the focus
                popup.close()
            while gm.front is not gm.window:
                gm.press("Escape")
            gm.press("Ctrl+Shift+K")
            gm.click("Find the folder…")
            gm.choose_file(gm.folder)
            assert gm.store.folder.path == gm.folder, gm.sees()

        yield f"move the data folder away, press {keys}, and find it", act

    def _resize(self):
        size = self._source.choice(SIZES)
        yield f"resize to {size}", partial(self.gm.front.resize, *size)

    def _check_tab(self):
        def act():
            missed = missed_by_tab(self.gm.front)
            assert not missed, f"Tab does not reach {missed}"

        yield "go round with Tab and Shift+Tab", act

    def _go_beside(self):
        shown = [each for each in QApplication.topLevelWidgets() if each.isVisible() and each is not self.gm.window]
        if shown:
            window = self._source.choice(sorted(shown, key=lambda each: each.windowTitle()))
            yield f"go to {type(window).__name__}", partial(setattr, self.gm, "beside", window)

    def _leave(self):
        front = self.gm.front
        if front is self.gm.beside and self._source.random() < 0.3:
            yield "go back to the main window", partial(setattr, self.gm, "beside", None)
        elif isinstance(front, QDialog) and self._source.random() < 0.7:
            yield hands.press(self.gm, "Escape")
        else:
            yield "close it", front.close

    def _confirm(self):
        front = self.gm.front
        for field in hands.controls(front):
            if isinstance(field, QLineEdit) and hands.usable(field) and not field.text():
                yield hands.fill(self.gm, field, "12")
        if isinstance(front, Dialog) and hands.usable(front.confirm_button):
            yield hands.click(front.confirm_button)

    def _answer_file_dialog(self):
        gm = self.gm
        if self._source.random() < 0.1:
            yield "cancel", gm.front.reject
        else:
            path = self._files.path_for(gm.front, gm.store)
            yield f"choose {path.name}", partial(gm.choose_file, path)

    def _play(self):
        """Plays on for a while, and to the end if no duel of some game has yet been finished."""
        gm = self.gm
        yield hands.press(gm, "Ctrl+1")
        wanted = [game for game in stored_data.GAME_KEYS if finished(game) not in self._reach.reached]
        if gm.duel is None or gm.duel.result or (wanted and stored_data.standing(gm.duel)[1] not in wanted):
            yield from self._start_duel(self._source.choice(wanted or stored_data.GAME_KEYS))
        for _ in range(150 if wanted else self._source.randint(3, 50)):
            if gm.front is not gm.window or gm.duel is None:
                return
            if not (buttons := [each for each in hands.controls(gm.window) if _is_step(each)]):
                if gm.duel.result:
                    return
                yield hands.press(gm, "F6")  # a narrow window may be showing the log instead
            elif self._wants_to_join(wanted):
                self._tried["join"] += 1  # the moment for it is brief, so a command at random would seldom find it
                yield hands.press(gm, "Ctrl+Shift+J")
            elif not wanted and self._source.random() < 0.1:
                yield from self._paste_a_stretch()
            else:
                yield from self._step(buttons)

    def _wants_to_join(self, unfinished_games):
        """The dialog ends a stretch of play, so it is tried only once until a party fight has been finished."""
        if not stored_data.can_be_joined(self.gm.duel) or (
            stored_data.PARTY in unfinished_games and self._tried["join"]
        ):
            return False
        return self._source.random() < 0.6 / (1 + self._tried["join"]) ** 0.5

    def _start_duel(self, game):
        gm = self.gm
        if game == stored_data.PARTY:
            yield from self._start_party_fight()
            return
        yield hands.press(gm, "Ctrl+N")
        for button in hands.controls(gm.window):
            if hands.usable(button) and button.accessibleName() == stored_data.title_of(game):
                yield hands.click(button)
        yield hands.press(gm, "Enter")

    def _start_party_fight(self):
        """Guests are always to be had, and goblins if they are on the list."""
        gm, source = self.gm, self._source

        def named(name):
            return [
                each for each in hands.controls(gm.window) if each.accessibleName() == name and gm.front is gm.window
            ]

        yield hands.press(gm, "Shift+F3")
        guests = [f"Add a guest to team {team}" for team in (1, 1, 2)]
        for name in (
            "Clear",
            "Use sample characters",
            "Add sample monsters",
            *guests,
            source.choice(["Deadly", "Self Hit"]),
        ):
            yield from map(hands.click, named(name))
        for field in named("Add to team 2"):
            yield hands.fill(gm, field, f"Goblin x {source.randint(1, 3)}")
            yield hands.press(gm, "Enter")
        yield from map(hands.click, named("Start the fight"))

    def _step(self, buttons):
        gm, source = self.gm, self._source
        button = source.choices(buttons, [6, *[1] * (len(buttons) - 1)])[0]
        if button.key == "Space" and source.random() < 0.25:
            dice = " ".join(str(source.randint(1, 20)) for _ in range(stored_data.dice_owed(gm.duel)))
            if source.random() < 0.3:
                yield f"paste {dice}", partial(gm.paste, dice)
            else:
                yield f"type {dice}", partial(gm.type, dice)
                yield hands.press(gm, "Enter")
        elif button.key and source.random() < 0.7:
            yield hands.press(gm, button.key)
        else:
            yield hands.click(button)


def _opens(widget):
    return widget.accessibleName().endswith("…")


def _is_step(widget):
    return isinstance(widget, KeyButton) and "Ctrl" not in widget.key
