"""Which encoding a user's text file is in."""

import math
from typing import BinaryIO

from handscore.question.errors import InputError

_BLOCK = 1 << 16
# The strictest first. Left to choose among all, the library takes short Western files for Chinese.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def encoding_of(file: BinaryIO, way_out: str) -> str:
    from charset_normalizer import from_bytes

    fitting = from_bytes(_sample(file), cp_isolation=_ENCODINGS, threshold=math.inf)
    if not fitting:
        raise InputError(f"this is not text in UTF-8, UTF-16 or Windows-1252. {way_out}")
    # The codec with "sig" drops a byte order mark.
    return min((match.encoding for match in fitting), key=_ENCODINGS.index).replace("_8", "_8_sig")


def _sample(file: BinaryIO) -> bytes:
    """The first block that is not plain ASCII, however far into a large file that is."""
    while (block := file.read(_BLOCK)) and block.isascii():
        pass
    # Never end inside a character. Two bytes at a time keeps UTF-16 whole too.
    while not block[-1:].isascii() and len(block) < 2 * _BLOCK and (more := file.read(2)):
        block += more
    return block
