"""Runs Typst on our templates. Users' text reaches them as JSON, so it is never markup."""

import re
from functools import cache
from pathlib import Path

import msgspec
import typst

from handscore.question.errors import InputError

_TEMPLATES = Path(__file__).parent / "templates"
_PIXELS_PER_INCH = 120
_MISSING_GLYPH = re.compile(r'the text `"(.*)"` could not be displayed', re.DOTALL)


def typeset_pdf(template: str, data: object) -> bytes:
    try:
        # Only under an archival standard is a missing glyph an error, and not a silent box.
        pdf = _compiler(template, data).compile(
            format="pdf", pdf_standards=["a-2b"], pdf_tags=False
        )
    except typst.TypstError as error:
        if missing := _MISSING_GLYPH.search(error.message):
            raise InputError(
                f'No font on this computer can draw "{missing[1]}". Install one that can, such '
                "as a Noto font for that script, or reword the exercise, and export again."
            ) from None
        raise
    assert isinstance(pdf, bytes)
    return pdf


def typeset_pngs(template: str, data: object) -> list[bytes]:
    """A picture of each page."""
    if unusual := sorted({sign for sign in _json(data) if not sign.isascii()}):
        _require_glyphs("".join(unusual))
    pages = _compiler(template, data).compile(format="png", ppi=_PIXELS_PER_INCH)
    assert pages is not None
    return pages if isinstance(pages, list) else [pages]


@cache
def _require_glyphs(signs: str) -> None:
    """A PNG has no standard to break, so its signs are tried in a PDF."""
    typeset_pdf("glyphs", list(signs))


def _compiler(template: str, data: object) -> typst.Compiler:
    return typst.Compiler(
        _TEMPLATES / f"{template}.typ", font_paths=_fonts(), sys_inputs={"data": _json(data)}
    )


def _json(data: object) -> str:
    return msgspec.json.encode(data).decode()


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()
