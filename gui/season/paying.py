"""Marking rewards as paid, from wherever they are listed."""

from collections.abc import Sequence

from engine.club.payments import Reward
from engine.report.chat.safety import CHATS, chat_messages
from engine.storage.folder import Data
from engine.words import counted
from gui.session import Session, now
from gui.widgets.progress import progress


def mark_paid(session: Session, rewards: Sequence[Reward]) -> None:
    owed = [reward for reward in rewards if reward.owed]

    def save() -> None:
        with session.batch(), progress("Marking the rewards") as shown:
            session.store.payments.mark_paid(owed, now(), shown)

    if owed and session.attempt(save):
        session.tell(
            f"Marked {_named(owed)} as {paid_or_settled(owed)}. To undo that, find it under “Paid” in Rewards owed."
        )


def paid_or_settled(rewards: Sequence[Reward]) -> str:
    """What marking them makes them: nobody pays an overpayment."""
    return "settled" if any(min(reward.owed) < 0 for reward in rewards) else "paid"


def take_back(session: Session, rewards: Sequence[Reward]) -> None:
    paid = [reward for reward in rewards if reward.payments]

    def save() -> None:
        with session.batch(), progress("Marking the rewards as not paid") as shown:
            session.store.payments.take_back(paid, shown)

    if paid and session.attempt(save):
        session.tell(f"Removed the last payment of {_named(paid)}.")


def repair(session: Session) -> None:
    session.attempt(
        lambda: session.tell(f"The damaged file is now at {session.store.recover(Data.PAYMENTS)}", stays=True)
    )


def for_chat(session: Session, lines: Sequence[str]) -> str:
    chat = session.settings.chat
    return "\n".join(chat_messages(lines, chat if chat in CHATS else "plain"))


def _named(rewards: Sequence[Reward]) -> str:
    return f"{rewards[0].name}'s reward" if len(rewards) == 1 else counted(len(rewards), "reward")
