import json

import pytest

from engine.errors import DuelSheetError
from engine.formats.duel_file import decode_duel, replay_summary
from tests.duels import rule_cases


@pytest.mark.parametrize("case", rule_cases(), ids=lambda case: f"{case['duel']['game']}: {case['name']}")
def test_rule_case(case):
    content, expect = json.dumps(case["duel"]).encode(), case["expect"]
    if expect.get("refused"):
        with pytest.raises(DuelSheetError) as refusal:
            decode_duel(content)
        assert refusal.value.entry == expect["entry"]
    else:
        summary = replay_summary(decode_duel(content))
        assert {key: summary[key] for key in expect} == expect
