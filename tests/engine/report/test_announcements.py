import pytest
from msgspec.structs import replace

from engine.club.tournaments.bracket import bracket_of
from engine.club.tournaments.models import Entrant, MatchResult
from engine.report.chat.safety import CHATS, chat_messages
from engine.report.tournament.announcements import announcement
from tests.tournaments import played, tournament, with_results


def told(cup):
    return announcement(bracket_of(cup))


def test_next_up_follows_the_last_result():
    cup = tournament(4, best_of=3)
    assert told(cup) == [
        "Midwinter cup begins. Knockout, 4 entrants, best of 3.",
        "Next up: Brannoc Ironjaw of the Ninefold v Jon (Semi-final 1, best of 3).",
        "Get ready: Ysolde Thornwood v Sally.",
    ]
    sally_wins = MatchResult("W1-2", (1, 2), 2)
    cup = with_results(cup, sally_wins)
    assert told(cup)[0] == "Next up: Ysolde Thornwood v Sally (Semi-final 2, best of 3, 0–1 so far)."
    assert told(with_results(cup, MatchResult("W1-2", (1, 2), duel="d")))[0].startswith("Now fighting: Ysolde")
    assert told(with_results(cup, sally_wins))[0] == "Semi-final 2: Sally beat Ysolde Thornwood 2–0."


def test_the_final_places_name_the_prizes():
    assert told(played(tournament(5, prizes=((500, 300), (0, 0), (0, 100))))) == [
        "Midwinter cup is over: Brannoc Ironjaw of the Ninefold wins!",
        "1st: Brannoc Ironjaw of the Ninefold (500 Exp and $300).",
        "2nd: Ysolde Thornwood.",
        "3rd: Sally and Jon ($50 each).",
        "5th: Pip Underbough.",
    ]


@pytest.mark.parametrize("chat", CHATS)
def test_no_name_becomes_a_command_or_a_ping(chat):
    cup = tournament(128, name="/quit")
    cup = replace(cup, entrants=tuple(Entrant(f"/kick @everyone\n/{who}") for who in range(128)))
    for each in (cup, played(cup)):
        messages = chat_messages(told(each), chat)
        assert not any(line.startswith("/") for message in messages for line in message.splitlines())
        assert all(CHATS[chat].size(message) <= (CHATS[chat].limit or 10**6) for message in messages)
        assert chat != "discord" or "@everyone" not in "".join(messages)
    assert all(f"/{who}" in " ".join(messages) for who in range(128))
