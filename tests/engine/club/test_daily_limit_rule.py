"""The daily limit as a house rule: in its file, in its store and at set-up."""

import json
from datetime import date

import pytest

from engine.club.admission import admission
from engine.club.house_rule_changes import differences
from engine.club.house_rules import HouseRules
from engine.club.summary import summary_of
from engine.errors import MalformedError
from engine.formats.house_rules import house_rules_toml, read_house_rules
from engine.rules.setup import Fighter
from engine.storage.data_store import DataStore
from tests.stores import bout

HEAD = 'format = "duelsheet-house-rules"\nversion = 1\n'


@pytest.mark.parametrize(
    ("had", "limit", "remarks", "over_limit"),
    [
        (1, 2, ("Alex: 1 of 2 duels today with this GM.",), ""),
        (2, 2, (), "Alex has had 2 duels today with this GM. The limit is 2."),
        (3, 2, (), "Alex has had 3 duels today with this GM. The limit is 2."),
        (3, 4, ("Alex: 3 of 4 duels today with this GM (house rule).",), ""),
        (1, 1, (), "Alex has had 1 duel today with this GM. The limit is 1 (house rule)."),
        (9, 0, (), ""),
    ],
)
def test_set_up_words_the_count_by_the_limit_in_force(had, limit, remarks, over_limit):
    records = [summary_of(bout(str(number))) for number in range(had)]
    found = admission(Fighter("Jon", "Alex"), None, records, "Mira", date(2026, 3, 14), limit)
    assert (found.remarks, found.over_limit) == (remarks, over_limit)


@pytest.mark.parametrize(("limit", "version"), [(2, 1), (0, 2), (1, 2), (99, 2)])
def test_only_another_limit_takes_the_version_that_an_older_app_refuses(tmp_path, limit, version):
    rules = HouseRules(daily_limit=limit)
    content = house_rules_toml(rules)
    assert read_house_rules(content).daily_limit == limit
    assert f"\nversion = {version}\n" in content.decode()
    assert ("\ndaily_limit" in content.decode()) == (version == 2)
    with DataStore.open(tmp_path) as store:
        store.house_rules.save(HouseRules(daily_limit=7))
        store.house_rules.save(rules)
    assert json.loads((tmp_path / "books" / "house-rules.json").read_bytes())["about"]["1"]["version"] == version
    assert DataStore.open(tmp_path, write=False).house_rules.current.daily_limit == limit


@pytest.mark.parametrize(
    ("line", "limit"), [("", 2), ("daily_limit = 5", 5), ('daily_limit = "Off"', 0), ("daily_limit = false", 0)]
)
def test_the_limit_is_read_as_people_write_it(line, limit):
    assert read_house_rules((HEAD + line).encode()).daily_limit == limit


@pytest.mark.parametrize("value", ["0", "-1", "100", "2.5", '"two"', "true", "[2]", "9" * 400])
def test_a_bad_limit_is_refused_by_name(value):
    with pytest.raises(MalformedError, match='“daily_limit” must be a whole number from 1 to 99, or "off"'):
        read_house_rules(f"{HEAD}daily_limit = {value}".encode())


def test_another_limit_is_a_difference():
    assert HouseRules(daily_limit=0) != HouseRules()
    assert differences(HouseRules(), HouseRules(daily_limit=0)) == [
        ("Daily limit", "For each player and GM: 2 duels a day → no limit")
    ]
