"""Writes files so that none is overwritten unasked or left half written."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from handscore.catalogue.toml_files import naming
from handscore.question.errors import InputError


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
