"""The menu bar, made from the table of commands."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from gui.duel_controller import DuelController
from gui.session import Session
from gui.shell.commands import MENUS, Command, CommandTarget, Selector, Switch
from gui.shell.help_key import give_dialogs_f1
from gui.widgets.key_names import key_sequence, with_key_names
from gui.widgets.keyboard_layouts import ShortcutTranslator
from gui.widgets.text import caption_text

# Left to guess, Qt on macOS moves any entry that begins like one of these to the app's menu: an attack named Exit, say.
_NO_ROLE = QAction.MenuRole.NoRole
_MACOS_ROLES = {"Quit": QAction.MenuRole.QuitRole, "About Duel Sheet": QAction.MenuRole.AboutRole}


class Menus:
    def __init__(self, bar: QMenuBar, session: Session, controller: DuelController, window: CommandTarget) -> None:
        self._session, self._controller, self._window = session, controller, window
        self._commands: dict[str, tuple[Command, QAction]] = {}
        self._switches: list[tuple[Switch, QAction]] = []
        self._shown: dict[str, tuple[bool, str]] = {}
        self._duel_in_sight = True
        ShortcutTranslator(bar)
        give_dialogs_f1()
        for title, items in MENUS.items():
            menu = bar.addMenu(title)
            if not items:
                _add_placeholder(menu)  # macOS hides an empty menu, which then is never filled
                menu.aboutToShow.connect(partial(self._fill_page if title == "&Page" else self._fill_round, menu))
            for item in items:
                match item:
                    case Command():
                        self._commands[item.text] = item, self._action(menu, item, partial(item.run, window))
                    case Switch():
                        action = self._action(menu, item, partial(self._flip, item))
                        action.setCheckable(True)
                        self._switches.append((item, action))
                    case Selector():
                        submenu = menu.addMenu(item.text)
                        submenu.menuAction().setMenuRole(_NO_ROLE)
                        submenu.aboutToShow.connect(partial(self._fill_selector, submenu, item))
                        self._action(submenu, item, partial(self._next_choice, item)).setText("Switch to the next one")
                    case None:
                        menu.addSeparator()

    def follow_duel(self, *, in_sight: bool, tournament_in_sight: bool, own_steps: tuple[str, str] | None) -> None:
        """`own_steps` name what Undo and Redo would do on a page in sight that has a history of its own."""
        duel, self._duel_in_sight = self._controller.duel, in_sight
        own = dict(zip(("Undo", "Redo"), own_steps or (), strict=False))
        names = {"Undo": duel.undo_name, "Redo": duel.redo_name} if duel else {}
        for text, (command, action) in self._commands.items():
            at_hand = in_sight if command.duel_page_only else tournament_in_sight or not command.tournament_page_only
            state = command.available(duel) and at_hand, names.get(text, "")
            if text in own:
                state = bool(own[text]), own[text]
            if self._shown.get(text) != state:
                self._shown[text] = state
                action.setEnabled(state[0])
                action.setText(caption_text(f"{text} {state[1]}".strip()))

    def follow_settings(self) -> None:
        for switch, action in self._switches:
            action.setChecked(getattr(self._session.settings, switch.setting))

    def _action(self, menu: QMenu, item: Command | Switch | Selector, run: Callable[[], object]) -> QAction:
        action = menu.addAction(item.text)
        action.setMenuRole(_MACOS_ROLES.get(item.text, _NO_ROLE))
        action.setShortcuts([key_sequence(keys) for keys in item.keys.split("|")])
        action.triggered.connect(lambda: self._session.attempt(run))
        return action

    def _flip(self, switch: Switch) -> None:
        on = not getattr(self._session.settings, switch.setting)
        self._session.tell(f"{switch.text}: {'on' if on else 'off'}")
        self._session.change_settings(**{switch.setting: on})
        self.follow_settings()  # Qt has ticked it, even if the save failed

    def _next_choice(self, selector: Selector) -> None:
        values, current = list(selector.choices()), getattr(self._session.settings, selector.setting)
        self._select(selector, values[(values.index(current) + 1) % len(values) if current in values else 0])

    def _select(self, selector: Selector, value: str) -> None:
        self._session.tell(f"{selector.text}: {selector.choices()[value]}")
        self._session.change_settings(**{selector.setting: value})

    def _fill_selector(self, menu: QMenu, selector: Selector) -> None:
        if len(menu.actions()) == 1:
            group, separator = QActionGroup(menu), menu.insertSeparator(menu.actions()[0])
            for value, label in selector.choices().items():
                action = QAction(label, group, checkable=True, menuRole=_NO_ROLE)
                action.triggered.connect(lambda _=False, value=value: self._select(selector, value))
                menu.insertAction(separator, action)
        for action, value in zip(menu.actions(), selector.choices(), strict=False):
            action.setChecked(value == getattr(self._session.settings, selector.setting))

    def _fill_page(self, menu: QMenu) -> None:
        from gui.shell.page_menu import fill_page_menu

        fill_page_menu(menu, cast(QWidget, self._window))

    def _fill_round(self, menu: QMenu) -> None:
        menu.clear()
        if self._controller.duel and not self._duel_in_sight:  # passing over the menu must not turn the page
            self._action(menu, Command("Go to the duel", "", lambda w: w.play()), self._window.play)
            return
        buttons = self._window.play().wizard.offered() if self._controller.duel else []
        for button in buttons:
            action = menu.addAction(f"{caption_text(button.label)}\t{with_key_names(button.key)}")
            action.setMenuRole(_NO_ROLE)
            action.setEnabled(button.isEnabled())
            action.triggered.connect(button.click)
        if not buttons:
            _add_placeholder(menu)


def _add_placeholder(menu: QMenu) -> None:
    menu.addAction("No duel is in progress").setEnabled(False)
