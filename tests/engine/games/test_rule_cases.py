import json

import pytest

from engine.errors import DuelSheetError
from engine.formats.duel_file import decode_duel, replay_summary
from tests.duels import rule_cases


def cut_to_shape(given, expected):
    """A case lists only some of the keys, of `result` and `waiting` too."""
    if isinstance(given, dict) and isinstance(expected, dict):
        return {key: cut_to_shape(given[key], inner) for key, inner in expected.items()}
    return given


@pytest.mark.parametrize("case", rule_cases(), ids=lambda case: f"{case['duel']['game']}: {case['name']}")
def test_rule_case(case):
    content, expect = json.dumps(case["duel"]).encode(), case["expect"]
    if expect.get("refused"):
        with pytest.raises(DuelSheetError) as refusal:
            decode_duel(content)
        assert refusal.value.entry == expect["entry"]
    else:
        summary = replay_summary(decode_duel(content))
        assert cut_to_shape(summary, expect) == expect
