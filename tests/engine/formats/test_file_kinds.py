"""Files are told apart by content, and one that comes to the wrong reader is named for what it is."""

import pytest

from engine.club.house_rules import HouseRules
from engine.club.samples import sample_characters
from engine.club.tournaments.bracket import bracket_of
from engine.errors import MalformedError
from engine.formats.duel_file import encode_duel
from engine.formats.file_kinds import FileKind, kind_of, kind_of_file
from engine.formats.house_rules import house_rules_toml, read_house_rules
from engine.formats.opening import open_duel
from engine.formats.roster.export import roster_json
from engine.formats.roster.roster_file import ImportOptions, RosterFile
from engine.formats.rule_set_file import bundled_rule_sets, open_rule_set, rule_set_toml
from engine.formats.tournament_file import encode_tournament, open_tournament
from engine.report.pdf.record import record_pdf
from engine.report.pdf.tournament.document import tournament_pdf
from engine.storage.archive import contents_of
from engine.storage.data_store import DataStore
from tests.duels import SAMPLES, sample_duel
from tests.tournaments import tournament

TEXTS = {
    FileKind.DUEL: lambda: encode_duel(sample_duel()),
    FileKind.TOURNAMENT: lambda: encode_tournament(tournament(4)),
    FileKind.RULE_SET: lambda: rule_set_toml(bundled_rule_sets()[0]),
    FileKind.HOUSE_RULES: lambda: house_rules_toml(HouseRules()),
    FileKind.ROSTER: lambda: roster_json(sample_characters()),
}
READERS = {
    FileKind.DUEL: ("duel file", open_duel),
    FileKind.TOURNAMENT: ("tournament file", open_tournament),
    FileKind.RULE_SET: ("rule-set file", open_rule_set),
    FileKind.HOUSE_RULES: ("house-rules file", lambda path: read_house_rules(path.read_bytes())),
    FileKind.ROSTER: ("roster file", lambda path: RosterFile(path.read_bytes(), ImportOptions()).read()),
    FileKind.BACKUP: ("backup", contents_of),
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Every kind of file, under a name that says nothing."""
    folder = tmp_path_factory.mktemp("kinds")
    contents = [(kind, make()) for kind, make in TEXTS.items()]
    contents.append((FileKind.DUEL, record_pdf(sample_duel()).content))
    contents.append((FileKind.TOURNAMENT, tournament_pdf(bracket_of(tournament(4)), "A4").content))
    kinds = {folder / "backup.duelsheet": FileKind.BACKUP}
    with DataStore.open(folder / "data") as store:
        store.backups.save_to(folder / "backup.duelsheet", None)
    for number, (kind, content) in enumerate(contents):
        (path := folder / f"{number}.duelsheet").write_bytes(content)
        kinds[path] = kind
    return kinds


def test_each_file_is_known_by_its_content(files):
    assert {path: kind_of_file(path) for path in files} == files


@pytest.mark.parametrize("wanted", FileKind)
def test_each_reader_takes_its_own_kind_and_names_any_other(files, wanted):
    noun, read = READERS[wanted]
    for path, kind in files.items():
        if kind is wanted:
            read(path)
            continue
        lacks_rules = (wanted, kind) == (FileKind.RULE_SET, FileKind.DUEL)
        cause = "this duel holds no rule set" if lacks_rules else f"this is not a {noun} but a {READERS[kind][0]}; "
        with pytest.raises(MalformedError, match=cause):
            read(path)


@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_that_was_saved_again_and_cut_short_is_still_known(kind, encoding, line_end):
    content = TEXTS[kind]().decode().replace("\n", line_end).encode(encoding)
    assert kind_of(content[:-31]) is kind


def test_a_format_that_is_only_mentioned_inside_does_not_count():
    assert kind_of(b'{"from": {"format": "duelsheet-roster"}, "format": "duelsheet-duel"}') is FileKind.DUEL
    assert kind_of(b'# format = "duelsheet-house-rules"\nformat = "duelsheet-rule-set"') is FileKind.RULE_SET
    assert kind_of(rb'{"note": "\"format\": \"duelsheet-duel\""}') is None


@pytest.mark.parametrize(
    "content", [b"", b"\0", b"%PDF-1.4 torn", b"PK\x03\x04torn", b'{"format": "other"}', b"\xff\xfe\0"]
)
def test_other_files_are_of_no_kind(content):
    assert kind_of(content) is None


def test_a_workbook_is_no_backup():
    assert kind_of_file(SAMPLES / "club.xlsx") is None
