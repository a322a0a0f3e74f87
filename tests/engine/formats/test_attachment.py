import subprocess
import sys
import tracemalloc
import zlib
from io import BytesIO
from random import Random

import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.generic import IndirectObject

from engine import limits
from engine.errors import MalformedError
from engine.formats.duel_file import encode_duel
from engine.formats.pdf_attachment import MOST_PDF_BYTES, duel_file_in
from engine.report.pdf.pages import Pages
from engine.report.pdf.record import record_pdf
from tests.duels import sample_duel


def carrying(name, content):
    return Pages("A4").printed("", "", attached=(name, content)).content


def test_a_record_carries_its_duel_file_where_any_reader_finds_it():
    pdf = record_pdf(sample_duel()).content
    assert duel_file_in(pdf) == encode_duel(sample_duel())
    assert dict(PdfReader(BytesIO(pdf), strict=True).attachments) == {"record.duel.json": [encode_duel(sample_duel())]}


def test_the_attachment_is_described_in_an_object_of_its_own():
    catalog = PdfReader(BytesIO(carrying("a.duel.json", b"{}"))).root_object
    assert isinstance(catalog["/Names"]["/EmbeddedFiles"]["/Names"][1], IndirectObject)


def test_the_duel_is_found_after_another_program_has_added_a_file():
    writer, saved = PdfWriter(clone_from=BytesIO(record_pdf(sample_duel()).content)), BytesIO()
    writer.add_attachment("a note.txt", b"hello")
    writer.write(saved)
    assert duel_file_in(saved.getvalue()) == encode_duel(sample_duel())


@pytest.mark.parametrize("attached", [None, ("notes.txt", b"{}")])
def test_a_pdf_without_a_duel_is_refused(attached):
    with pytest.raises(MalformedError, match="no duel inside"):
        duel_file_in(Pages("A4").printed("", "", attached=attached).content)


def test_sizes_past_the_limits_are_refused():
    with pytest.raises(MalformedError, match="5 MB"):
        duel_file_in(carrying("big.duel.json", b" " * (2 * limits.FILE_BYTES)))
    with pytest.raises(MalformedError, match="50 MB"):
        duel_file_in(bytes(MOST_PDF_BYTES + 1))


def test_a_small_attachment_is_not_unpacked_far_past_the_limit():
    pdf = carrying("big.duel.json", bytes(10 * limits.FILE_BYTES))
    tracemalloc.start()
    try:
        with pytest.raises(MalformedError, match="5 MB"):
            duel_file_in(pdf)
        assert tracemalloc.get_traced_memory()[1] < 4 * limits.FILE_BYTES
    finally:
        tracemalloc.stop()


def test_an_attachment_with_a_wrong_checksum_is_refused():
    pdf, packed = carrying("a.duel.json", b"{}"), zlib.compress(b"{}")
    assert duel_file_in(pdf) == b"{}"
    with pytest.raises(MalformedError, match="damaged"):
        duel_file_in(pdf.replace(packed, packed[:-4] + bytes(4)))


def test_a_damaged_pdf_gives_the_true_duel_or_a_refusal():
    source, pdf = Random(1), carrying("a.duel.json", encode_duel(sample_duel()))
    refused = 0
    for _ in range(60):
        at = source.randrange(len(pdf))
        damaged = source.choice([pdf[:at], pdf[:at] + source.randbytes(40) + pdf[at + 40 :], pdf[at:]])
        try:
            assert duel_file_in(damaged) == encode_duel(sample_duel())
        except MalformedError:
            refused += 1
    assert refused


def test_a_damaged_pdf_makes_no_noise():
    script = """
from engine.errors import MalformedError
from engine.formats.pdf_attachment import duel_file_in
try:
    duel_file_in(b"no PDF at all")
except MalformedError as error:
    print(error)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert (run.stdout, run.stderr) == ("the PDF is damaged or locked, and cannot be read\n", "")
