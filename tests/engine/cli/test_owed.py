import json

from engine.cli import main
from engine.club.payments import all_rewards
from tests.duels import NOW
from tests.stores import JON_YIELDS, bout


def test_owed_lists_what_is_unpaid_and_the_difference_after_a_correction(store, monkeypatch, capsys):
    def printed(*flags):
        assert main(["owed", *flags]) == 0
        return capsys.readouterr().out

    monkeypatch.setenv("DUELSHEET_DATA", str(store.folder.path))
    assert printed() == "Nothing is owed.\n"
    store.duels.save(bout("a"))
    assert "Jon (Alex) is owed 100 Exp and $100." in printed()
    store.payments.mark_paid(all_rewards(store.roster.ledger(), {}, [])[:1], NOW)
    store.duels.save(bout("a", JON_YIELDS))
    assert "Jon (Alex) was overpaid by 75 Exp and $75." in printed()
    assert "Paid 100 Exp and $100. It now pays 25 Exp and $25." in printed()
    rows = [[row[key] for key in ("character", "duel", "due", "paid", "owed")] for row in json.loads(printed("--json"))]
    assert rows == [["jon", "a", [25, 25], [100, 100], [-75, -75]], ["sally", "a", [100, 100], [0, 0], [100, 100]]]
