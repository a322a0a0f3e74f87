import json

import pytest

from engine.cli import main
from tests.duels import SAMPLES

BRAWL = SAMPLES / "tavern-brawl.rules.toml"


def changed(tmp_path, old, new):
    (path := tmp_path / "mine.rules.toml").write_text(BRAWL.read_text().replace(old, new))
    return str(path)


def test_it_tells_the_rules_and_their_odds(capsys):
    assert main(["rules", str(BRAWL)]) == 0
    out, err = capsys.readouterr()
    assert "- If the attacker wins by 11 or more: Crushing blow, 2 damage." in out.splitlines()
    assert "Crushing blow 11.2% · Hit 36.2%" in out and not err


def test_its_json_has_the_chances_and_the_rounds(capsys, tmp_path):
    # Each attack hits half the time, and one hit ends it: 1/2 + 1/8 + … is 2/3, and a round ends 3 duels in 4.
    text = (SAMPLES / "first-to-three.rules.toml").read_text().replace("hp = 3", "hp = 1")
    (tmp_path / "one.toml").write_text(text)
    assert main(["rules", str(tmp_path / "one.toml"), "--json"]) == 0
    told = json.loads(capsys.readouterr().out)
    assert [told[key] for key in ("first_wins", "second_wins", "draw", "rounds")] == pytest.approx(
        [2 / 3, 1 / 3, 0, 4 / 3]
    )
    assert told["warnings"] == []


def test_a_row_that_can_never_apply_is_a_warning_and_no_refusal(capsys, tmp_path):
    assert main(["rules", changed(tmp_path, "min = 11", "min = 1"), "--json"]) == 0
    out, err = capsys.readouterr()
    assert "warning: “outcomes” 2: this outcome can never apply" in err and len(json.loads(out)["warnings"]) == 1


def test_a_bad_file_is_refused_with_its_key(capsys, tmp_path):
    assert main(["rules", changed(tmp_path, "heal = 2", "heel = 2")]) == 2
    out, err = capsys.readouterr()
    assert not out and "mine.rules.toml: “moves” 1: “heel” is not known" in err
