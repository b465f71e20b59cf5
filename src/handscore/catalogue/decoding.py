"""Which encoding a user's text file is in."""

import math
from contextlib import suppress
from typing import BinaryIO

from handscore.question.errors import InputError

_BLOCK = 1 << 16
_ENCODINGS = ["utf_16", "cp1252"]


def encoding_of(file: BinaryIO, way_out: str) -> str:
    """Judged on the first block that is not plain ASCII, however far into the file that is."""
    while (block := file.read(_BLOCK)) and block.isascii():
        pass
    if not block:
        return "utf_8"
    # Never end inside a character. Two bytes at a time keeps UTF-16 whole too.
    while block[-1] > 127 and len(block) < 2 * _BLOCK and (more := file.read(2)):
        block += more
    # What decodes as UTF-8 is UTF-8, though the detector may rank Windows-1252 above it.
    with suppress(UnicodeDecodeError):
        block.decode("utf_8")
        return "utf_8_sig"
    from charset_normalizer import from_bytes

    # Left to choose among all encodings, it takes short Western files for Chinese.
    fitting = from_bytes(block, cp_isolation=_ENCODINGS, threshold=math.inf)
    if not fitting:
        raise InputError(f"this is not text in UTF-8, UTF-16 or Windows-1252. {way_out}")
    return min((match.encoding for match in fitting), key=_ENCODINGS.index)
