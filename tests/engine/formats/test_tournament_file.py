import json
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from engine.cli import main
from engine.club.tournaments.models import Entrant, MatchResult
from engine.errors import DuelSheetError
from engine.formats.tournament_file import decode_tournament, encode_tournament
from engine.rules.setup import Setup
from tests.tournaments import tournament

SAMPLE = {
    "format": "duelsheet-tournament",
    "version": 1,
    "name": "Midwinter cup",
    "system": "knockout",
    "entrants": [{"name": "Sally"}, {"name": "Jon"}, {"name": "Pip"}],
    "results": [{"match": "W1-2", "pair": [1, 2], "winner": 2}],
}


def content(**changes):
    return json.dumps(SAMPLE | changes).encode()


def result(**keys):
    return {"results": [*SAMPLE["results"], {"match": "W2-1", "pair": [0, 2]} | keys]}


def test_every_key_comes_back():
    cup = replace(
        tournament(3, best_of=3, third_place=True, id="cup", prizes=((100, 50), (10, 0)), counts_daily=True),
        entrants=(Entrant("Sally", "Sam", "c1"), Entrant("<b>Jon"), Entrant("Pip", seed=4)),
        results=(MatchResult("W1-1", (2, 0), 0, duel="d1"), MatchResult(withdraw=0)),
        terms=Setup("bolsar", (), "Ann", "The yard"),
        started=datetime(2026, 3, 14, 20, 5, tzinfo=UTC),
    )
    assert decode_tournament(encode_tournament(cup)) == cup


def test_a_file_without_an_id_gets_the_same_one_however_it_was_saved():
    assert decode_tournament(content()).id == decode_tournament(content().decode().encode("utf-16")).id != ""


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": "duelsheet-duel"}, "this is not a tournament file"),
        ({"version": 2}, "made by a newer Duel Sheet"),
        ({"system": "swiss"}, "“system” must be knockout, double_knockout or round_robin, not “swiss”"),
        ({"best_of": 2}, "“best_of” must be 1, 3, 5 or 7"),
        ({"entrants": [{"name": "Sally"}]}, "the number of “entrants” is 1; it must be from 2 to 128"),
        ({"entrants": [{"name": "Sally"}, {"name": " "}]}, "“entrants” 2: the name is empty"),
        ({"entrants": [{"name": "Sally"}, {}]}, "“entrants” 2: “name” is missing"),
        ({"terms": {"game": "chess"}}, "“terms”: the game must be"),
        ({"terms": {"game": "vega", "stakes": "high"}}, "“terms”: the stakes must be"),
        ({"prizes": [[-1, 0]]}, "“prizes” 1: the Exp is -1"),
        (result(winner=1), "“results” 2: “winner” must be one of the pair, 0 or 2"),
        (result(winner="Pip"), "“results” 2 “winner”: must be a whole number, not text"),
        (result(winner=0, pair=[0, 3]), "“results” 2: “pair” must name two different entrants"),
        (result(winner=0, draw=True), "“results” 2: it must have exactly one of"),
        (result(), "“results” 2: it must have exactly one of"),
        (result(absent=[1]), "“results” 2: “absent” must list one or both of the pair"),
        (result(winner=0, match="W9-1"), "“results” 2: this tournament has no match “W9-1”"),
        ({"results": [{"withdraw": 3}]}, "“results” 1: “withdraw” must name an entrant"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(changes, message):
    with pytest.raises(DuelSheetError) as refusal:
        decode_tournament(content(**changes))
    assert message in str(refusal.value)


def test_the_command_line_tells_each_file_and_goes_on_past_a_bad_one(tmp_path, capsys):
    good, bad = tmp_path / "good.json", tmp_path / "bad.json"
    good.write_bytes(content(**result(absent=0)))
    bad.write_bytes(content(best_of=4))
    assert main(["tournament", str(bad), str(good), "--json"]) == 2
    refused, told = map(json.loads, capsys.readouterr().out.splitlines())
    assert "best_of" in refused["error"]
    assert (told["places"], told["set_aside"]) == ([[2], [0], [1]], [])
    assert told["matches"][0] == {"id": "W1-1", "round": 1, "pair": [0, None], "winner": 0, "state": "bye"}
    assert main(["tournament", str(good)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert {"Semi-final: Pip beat Jon.", "Final: Pip wins, as Sally did not come.", "3rd: Jon"} <= set(lines)
