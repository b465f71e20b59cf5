"""Runs Typst on our templates. Users' text reaches them as JSON, so it is never markup."""

import re
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Generic, NamedTuple, Self, TypeVar

import msgspec
import typst

from handscore.question.errors import InputError

Result = TypeVar("Result")

_TEMPLATES = Path(__file__).parent / "templates"
_PIXELS_PER_INCH = 100
_BATCH = 16
_MISSING_GLYPH = re.compile(r'the text `"(.*)"` could not be displayed', re.DOTALL)


class Press(Generic[Result]):
    """Sets items in batches on another thread, while the next ones are being made.

    Typst lets go of the interpreter's lock, and small batches keep its memory in bounds.
    """

    def __init__(self, typeset: Callable[[list[object]], Result]) -> None:
        self._typeset = typeset
        self._pool = ThreadPoolExecutor(2)
        self._waiting: list[object] = []
        self._batches: list[Future[Result]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def add(self, item: object) -> None:
        self._waiting.append(item)
        if len(self._waiting) == _BATCH:
            self._start()
            # Staying close behind keeps a progress bar true, and brings an error up early.
            for batch in self._batches[-3:-2]:
                batch.result()

    def results(self) -> list[Result]:
        """One for each batch, in order."""
        if self._waiting:
            self._start()
        return [batch.result() for batch in self._batches]

    def _start(self) -> None:
        self._batches.append(self._pool.submit(self._typeset, self._waiting))
        self._waiting = []


class Booklet(NamedTuple):
    pdf: bytes
    pages: int


def typeset_pdf(template: str, data: object) -> bytes:
    return _pdf(_compiler(template, data))


def typeset_booklet(template: str, data: object) -> Booklet:
    compiler = _compiler(template, data)
    return Booklet(_pdf(compiler), int(compiler.eval("query(<footer>).len()")))


def joined(booklets: Sequence[Booklet], title: str) -> bytes:
    if len(booklets) == 1:
        return booklets[0].pdf
    with tempfile.TemporaryDirectory() as folder:
        parts = [(f"{number}.pdf", booklet.pages) for number, booklet in enumerate(booklets)]
        for (name, _), booklet in zip(parts, booklets, strict=True):
            Path(folder, name).write_bytes(booklet.pdf)
        source = Path(folder, "joined.typ")
        source.write_bytes((_TEMPLATES / source.name).read_bytes())
        inputs = {"data": _json({"title": title, "parts": parts})}
        return typst.compile(source, font_paths=_fonts(), sys_inputs=inputs, pdf_tags=False)


def typeset_pngs(template: str, data: object) -> list[bytes]:
    """A picture of each page."""
    require_glyphs(_json(data))
    pages = _compiler(template, data).compile(format="png", ppi=_PIXELS_PER_INCH)
    assert pages is not None
    return pages if isinstance(pages, list) else [pages]


def require_glyphs(text: str) -> None:
    # Only a PDF can tell of a missing glyph.
    typeset_pdf("glyphs", sorted(sign for sign in set(text) if not sign.isascii()))


def _pdf(compiler: typst.Compiler) -> bytes:
    try:
        # Only under an archival standard is a missing glyph an error, and not a silent box.
        pdf = compiler.compile(format="pdf", pdf_standards=["a-2b"], pdf_tags=False)
    except typst.TypstError as error:
        if missing := _MISSING_GLYPH.search(error.message):
            raise InputError(
                f'No font on this computer can draw "{missing[1]}". Install one that can, such '
                "as a Noto font for that script, or reword the exercise, and export again."
            ) from None
        raise
    assert isinstance(pdf, bytes)
    return pdf


def _compiler(template: str, data: object) -> typst.Compiler:
    return typst.Compiler(
        _TEMPLATES / f"{template}.typ", font_paths=_fonts(), sys_inputs={"data": _json(data)}
    )


def _json(data: object) -> str:
    return msgspec.json.encode(data).decode()


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()
