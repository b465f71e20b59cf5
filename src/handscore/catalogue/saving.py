"""Writes files so that none is overwritten unasked or left half written."""

import os
import sys
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from handscore.question.errors import InputError, naming


def require_free(paths: Iterable[Path], overwrite: bool = False, way_out: str = "") -> None:
    for path in paths:
        if path.is_dir() or (path.exists() and not overwrite):
            raise InputError(f"{path} exists already. {way_out or 'Choose another place.'}")


def save_files(files: Mapping[Path, bytes], overwrite: bool = False, way_out: str = "") -> None:
    """Write every file in full beside its place, and only then move them all in."""
    require_free(files, overwrite, way_out)
    partial = {path: path.with_name(f".{path.name}.{os.getpid()}.part") for path in files}
    written = []
    try:
        for path, content in files.items():
            with naming(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                written.append(partial[path])
                partial[path].write_bytes(content)
        for path in files:
            with naming(path):
                partial[path].replace(path)
    finally:
        for leftover in filter(os.path.exists, written):
            leftover.unlink()


def save_as_new(path: Path, content: bytes) -> Path:
    """Under a numbered name, if a different file has this one already."""
    numbered = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    free = next(
        p for p in numbered if not p.exists() or (p.is_file() and p.read_bytes() == content)
    )
    save_files({free: content}, overwrite=True)
    return free


def file_stem(*parts: str) -> str:
    """A name that is safe on every file system, from any text."""
    text = os.fsdecode(" ".join(parts).encode(sys.getfilesystemencoding(), "replace"))
    words = "".join(c if c.isalnum() else " " for c in text).split()
    # A file name holds 255 bytes, and a character takes up to four.
    return "-".join(words).lower()[:50].rstrip("-") or "quiz"


def require_writable(folder: Path, what: str) -> None:
    """Better found out now than when the work is done."""
    nearest = next(each for each in (folder.resolve(), *folder.resolve().parents) if each.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise InputError(f"{what} cannot be saved in {nearest}. Choose a folder with --out.")
