"""The seven steps of a party fight."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from engine.duel.wizard_state import WizardState, next_stop, to_next_stop
from engine.presentation.models import Passage, Stop
from engine.rules.prompts import ChoosePrompt, RollPrompt
from gui.duel.choices import press_matching
from gui.duel.party.declaring import Declaring
from gui.duel.party.table import FighterTable, result_lines
from gui.duel.party.tray import PartyTray
from gui.duel.quick_pace import QuickPace
from gui.duel.scenes.cast import gm_cast
from gui.duel.scenes.steps import stop_scene
from gui.duel.scenes.view import SceneView
from gui.duel.step_bar import StepBar
from gui.duel.verdict_view import VerdictView
from gui.duel_controller import DuelController
from gui.widgets.key_button import KeyButton
from gui.widgets.layout import Panel, Scroll, column, fill, holder, row, stack_if
from gui.widgets.text import Text
from gui.widgets.theme import px


class PartyWizard(Panel):
    copy_wanted = Signal()

    def __init__(self, controller: DuelController, ending_buttons: QWidget) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session
        self.step_bar, self.declaring, self.tray = StepBar(), Declaring(controller), PartyTray(controller)
        self._scene, self._pace = SceneView(), QuickPace(self._session)
        self._words = Scroll(self._scene)
        self._results, self._verdict = FighterTable("Results"), VerdictView()
        self._results_page, self._verdict_page = Scroll(self._results), Scroll(self._verdict)
        self._declaring_page = Scroll(self.declaring)
        # Stacked, so that a step changes no size and nothing is laid out again.
        self._pages = QStackedLayout()
        for page in (self._words, self._declaring_page, self.tray, self._results_page, self._verdict_page):
            self._pages.addWidget(page)
        self._ending_buttons, self._sentence = ending_buttons, Text()
        self._copy = KeyButton("Copy for chat", "Ctrl+C", self.copy_wanted.emit)
        self._next = KeyButton("", "", self._go_on, primary=True)
        self._footer = row(
            (row(self._pace, (self._sentence, 1)), 1), (ending_buttons, 100), row(None, self._copy, self._next), gap=6
        )
        self.declaring.targets_changed.connect(lambda: self._sentence.setText(self.declaring.hint))
        self._body = holder(self._pages)
        body, footer = holder(column(self._body), (10, 6, 10, 2)), holder(self._footer, (16, 4, 10, 8))
        fill(self, column(self.step_bar, (body, 1), footer, gap=0))

    def arrange(self, *, narrow: bool) -> None:
        self.declaring.arrange(narrow=narrow)
        self.tray.arrange(narrow=narrow)
        stack_if(self._footer, narrow)
        self._body.setMinimumHeight(px(230 if narrow else 160))

    @property
    def is_declaring(self) -> bool:
        return self._pages.currentWidget() is self._declaring_page

    def present(self, position: WizardState) -> None:
        prompt = position.duel.prompt
        self.step_bar.present(position.steps, position.step)
        self.tray.asking = position.stop is None and isinstance(prompt, RollPrompt)
        if position.stop and position.passage:
            page, footer = self._present_stop(position, position.stop, position.passage)
        elif isinstance(prompt, ChoosePrompt):
            self.declaring.present()
            page, footer = self._declaring_page, self.declaring.hint
        elif isinstance(prompt, RollPrompt):
            self.tray.present()
            draft = position.duel.draft
            self._next.present("Roll the rest" if any(draft.held) or any(draft.typing) else "Roll for all", "Space")
            page, footer = self.tray, f"{prompt.title} here, or type or paste the dice."
        else:
            self._verdict.present(position.duel, gm_cast(self._session, position.duel))
            page, footer = self._verdict_page, ""
        self._pages.setCurrentWidget(page)
        self._sentence.setText(footer)
        self._pace.present(position)
        self.offer_copy("")
        self._ending_buttons.setVisible(page is self._verdict_page)
        self._next.setVisible(page not in (self._verdict_page, self._declaring_page))

    def _present_stop(self, position: WizardState, stop: Stop, passage: Passage) -> tuple[QWidget, str]:
        following = next_stop(position.duel, quickly=self._session.settings.quick_pace)
        self._next.present(passage.stops[(following or 0) - 1].button, "Enter")  # as the last stop passed words it
        if stop.shows_beats and passage.beats:
            self._results.present(result_lines(position.duel.game, passage))
            if self._pages.currentWidget() is not self._results_page:
                self._results_page.verticalScrollBar().setValue(0)
            return self._results_page, stop.text
        self._scene.show_scene(stop_scene(position, stop, gm_cast(self._session, position.duel)))
        return self._words, ""

    def offer_copy(self, next_message: str) -> None:
        self._copy.present(next_message or "Copy for chat", "Ctrl+C")

    def offered(self) -> list[KeyButton]:
        if self.is_declaring:
            return self.declaring.offered()
        return [button for button in (self._next, self.tray.monsters) if button.isVisibleTo(self)]

    def take_key(self, event: QKeyEvent) -> bool:
        if self.declaring.take_key(event) if self.is_declaring else press_matching(self.offered(), event):
            return True
        page = self._pages.currentWidget()
        return page.take_scroll_key(event) if isinstance(page, Scroll) else self.tray.take_key(event)

    def _go_on(self) -> None:
        if self.tray.asking:
            self.tray.roll_all()
        else:
            duel = to_next_stop(self._controller.current, quickly=self._session.settings.quick_pace)
            self._session.attempt(lambda: self._controller.save(duel))
