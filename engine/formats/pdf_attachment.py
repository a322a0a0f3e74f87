"""Reads the duel file or the tournament file that a PDF carries."""

import logging
import zlib
from io import BytesIO
from typing import Any

from engine import limits
from engine.errors import MalformedError
from engine.formats.duel_file import SUFFIX
from engine.formats.parsing import check_size

MOST_PDF_BYTES = 50 * 1024 * 1024  # a record is far larger than the duel file inside it

_SILENCE = logging.NullHandler()


def duel_file_in(pdf: bytes) -> bytes:
    content = file_in(pdf, SUFFIX)
    if content is None:
        raise MalformedError("the PDF has no duel inside; only a record saved by Duel Sheet has one")
    return content


def file_in(pdf: bytes, suffix: str) -> bytes | None:
    if len(pdf) > MOST_PDF_BYTES:
        raise MalformedError(f"the PDF is over the limit of {MOST_PDF_BYTES // 1024**2} MB")
    # Without a handler, what pypdf thinks of a damaged file goes to standard error.
    logging.getLogger("pypdf").addHandler(_SILENCE)
    try:
        content = _attached(pdf, suffix)
    except Exception:  # pypdf lets errors of every kind out of a damaged file
        raise MalformedError("the PDF is damaged or locked, and cannot be read") from None
    check_size(content or b"")
    return content


def _attached(pdf: bytes, suffix: str) -> bytes | None:
    from pypdf import PdfReader

    catalog: Any = PdfReader(BytesIO(pdf)).root_object
    if "/Names" not in catalog or "/EmbeddedFiles" not in catalog["/Names"]:
        return None
    branches = [catalog["/Names"]["/EmbeddedFiles"]]
    branches += [kid.get_object() for kid in _listed(branches[0], "/Kids")]
    for branch in branches:
        for reference in _listed(branch, "/Names")[1::2]:
            file = reference.get_object()
            if str(file.get("/UF") or file.get("/F")).endswith(suffix):
                return _unpacked(file["/EF"]["/F"])
    return None


def _listed(node: Any, key: str) -> list[Any]:
    return list(node[key]) if key in node else []


def _unpacked(stream: Any) -> bytes:
    from pypdf.generic import ArrayObject, NameObject

    if stream.get("/Filter") in ("/FlateDecode", ["/FlateDecode"]) and "/DecodeParms" not in stream:
        # pypdf would unpack far past our limit, and passes over a wrong checksum.
        stream[NameObject("/Filter")] = (
            ArrayObject()
        )  # with no filter to undo, pypdf gives the bytes as they are stored
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(stream.get_data(), limits.FILE_BYTES + 1)
        if not unpacker.eof and len(content) <= limits.FILE_BYTES:
            raise zlib.error("the attachment is incomplete")
        return content
    return bytes(stream.get_data())
