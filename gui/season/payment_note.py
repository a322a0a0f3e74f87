"""Whether one duel's rewards are paid, and the difference if it has changed since."""

from engine.club.payments import Reward, balance_text, rewards_from
from engine.club.summary import Summary
from engine.errors import DuelSheetError
from engine.words import listed
from gui.season import paying
from gui.session import Session
from gui.widgets.controls import Button
from gui.widgets.layout import Panel, row
from gui.widgets.text import Text


class PaymentNote(Panel):
    def __init__(self, session: Session) -> None:
        self._words = Text()
        self._pay = Button("Mark as paid", lambda: paying.mark_paid(session, self._rewards), "small")
        self._take_back = Button("Mark as not paid", lambda: paying.take_back(session, self._rewards), "small")
        super().__init__(row((self._words, 1), self._pay, self._take_back), "group", (12, 5, 8, 5))
        self._session = session
        self._rewards: list[Reward] = []
        self.hide()

    def present(self, duel: Summary) -> None:
        rewards = self._rewards = rewards_of_duel(self._session, duel)
        owed, changed = [each for each in rewards if each.owed], any(each.changed for each in rewards)
        if changed:
            self._words.setText(difference_text(rewards))
        elif owed:
            self._words.setText(f"Not yet paid: {listed(f'{each.name} ({each.owed})' for each in owed)}.")
        else:
            self._words.setText("The rewards are paid.")
        self._pay.setText(f"Mark as {paying.paid_or_settled(owed)}")
        had_focus = self._pay.hasFocus() or self._take_back.hasFocus()
        self._take_back.setVisible(any(each.payments for each in rewards))
        self._pay.setVisible(bool(owed))
        if had_focus:
            (self._pay if owed else self._take_back).setFocus()
        self.setProperty("role", "trouble" if changed else "group")
        self.style().polish(self)
        self.setVisible(bool(rewards))


def rewards_of_duel(session: Session, duel: Summary) -> list[Reward]:
    """None if the paid marks cannot be read, which the list of rewards owed explains."""
    store = session.store
    try:
        payments = store.payments.by_source()
    except DuelSheetError:
        return []
    return rewards_from(duel, store.roster.matcher(), store.house_rules.current.tables, payments)


def difference_text(rewards: list[Reward]) -> str:
    """Nothing, unless the duel has changed since it was paid."""
    if not any(each.changed for each in rewards):
        return ""
    balances = (f"{each.name} {balance_text(each.owed)}." for each in rewards if each.owed)
    return " ".join(["This duel has changed since its rewards were paid.", *balances])
