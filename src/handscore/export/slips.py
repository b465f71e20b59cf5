"""Students' personal codes: as slips to cut out, and as a list for a mail merge."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

import segno

from handscore.catalogue.rosters import Student
from handscore.export.gradebook import csv_bytes
from handscore.export.print_blocks import wording
from handscore.export.typesetting import require_glyphs, typeset_pdf
from handscore.question.errors import InputError
from handscore.question.text import one_line


@dataclass(frozen=True)
class Slip:
    name: str
    lines: tuple[str, ...]
    """Small print, such as the address to open."""
    code: str
    link: str
    """What the QR code holds."""


def slips_pdf(title: str, slips: Sequence[Slip], letter: bool = False) -> bytes:
    """In the order of `codes_csv`. A name that no font can draw gives way to its row there."""
    names = [one_line(slip.name) for slip in slips]
    if not _can_be_drawn("".join(names)):
        names = [n if _can_be_drawn(n) else f"Row {k} of codes.csv" for k, n in enumerate(names, 2)]
    printed = [
        {
            "name": wording(name),
            "lines": [*map(one_line, slip.lines)],
            "code": slip.code,
            "qr": _qr_svg(slip.link),
        }
        for name, slip in zip(names, slips, strict=True)
    ]
    return typeset_pdf("slips", {"title": wording(title), "slips": printed, "letter": letter})


def _can_be_drawn(text: str) -> bool:
    try:
        if not text.isascii():
            require_glyphs(text)
    except InputError:
        return False
    return True


def _qr_svg(link: str) -> str:
    # Trying all eight masks would take most of the time, and any of them can be read.
    segno.make_qr(link, mask=0).save(svg := io.BytesIO(), kind="svg", border=2)
    return svg.getvalue().decode()


def codes_csv(codes: Sequence[tuple[Student, str]]) -> bytes:
    rows = [(who.name, (who.ids or [""])[0], who.email, code) for who, code in codes]
    return csv_bytes([("Name", "ID", "Email", "Code"), *rows])
