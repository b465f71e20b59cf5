"""Keeps what is printed meaningful where a pipe's encoding lacks a sign, as Windows' does."""

import codecs
import io
import sys

_IN_ASCII = {
    "≈": "~", "≠": "!=", "≤": "<=", "≥": ">=", "−": "-", "–": "-", "—": "-", "×": "x", "÷": "/",
    "²": "^2", "√": "sqrt", "Σ": "sum ", "½": "1/2", "±": "+/-", "→": "->", "←": "<-", "…": "...",
    "✓": "+", "✗": "x", "↳": ">", "·": ".", "³": "^3", "°": " deg", "‘": "'", "’": "'",
    "“": '"', "”": '"', "─": "-", "│": "|", "↑": "up", "↓": "down", "█": "#", "░": ".",
    "β": "beta",
}  # fmt: skip
_HANDLER = "handscore-ascii"


def prepare_streams() -> None:
    codecs.register_error(_HANDLER, _spelt_in_ascii)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, _HANDLER), (sys.stderr, _HANDLER)):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _spelt_in_ascii(error: UnicodeError) -> tuple[str, int]:
    """Any other character is given by its code, so that two labels never become the same."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_IN_ASCII.get(each) or ascii(each)[1:-1] for each in lacking), error.end
