"""Damages a good file at random, for the fuzz tests of the readers."""

from random import Random

_PIECES = (
    *(bytes([byte]) for byte in b"\0\xff\"',;\t\r\n[]{}=.-#\\ 0"),
    *(b"9" * 5000, b"1e999", b"-1", b"1.5", b"null", b"true", b"nan", b'""', b"[]", b"{}", b"\\ud800", b"[" * 2000),
    "٣²".encode(),
)


def mangled(content, seed):
    source, damaged = Random(seed), bytearray(content)
    for _ in range(source.randint(1, 3)):
        at, other = (source.randrange(len(damaged) + 1) for _ in range(2))
        piece = source.choice([source.choice(_PIECES), damaged[other : other + source.randint(1, 60)], b""])
        damaged[at : at + source.choice([0, 1, 2, 8])] = piece
    return bytes(damaged)
