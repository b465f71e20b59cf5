"""Reads the TOML that people type, and writes it as they would."""

import io
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from handscore.catalogue.toml_slips import explained, mended
from handscore.kinds.shared.bundled import bundled_folder
from handscore.question.errors import InputError
from handscore.question.text import printable
from handscore.tables.decoding import encoding_of

LARGEST_FILE = 2_000_000
_DEEPEST_NESTING = 12


def read_toml(path: Path) -> dict[str, Any]:
    """The file's fields, with their names in lower case and their text safe to print."""
    with path.open("rb") as file:
        raw = file.read(LARGEST_FILE + 1)
    if len(raw) > LARGEST_FILE:
        raise InputError(f"the file is larger than the limit of {LARGEST_FILE // 10**6} MB.")
    way_out = "Save it again as UTF-8."
    # Home reads many of our own files, whose encoding is known.
    encoding = (
        "utf_8" if path.is_relative_to(bundled_folder()) else encoding_of(io.BytesIO(raw), way_out)
    )
    try:
        text = mended(raw.decode(encoding))
        fields: dict[str, Any] = _tidied(tomllib.loads(text))
    except UnicodeDecodeError as error:
        raise InputError(f"part of the file is not UTF-8 text. {way_out}") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(explained(str(error), text)) from error
    except RecursionError as error:
        raise InputError("its lists are nested too deeply.") from error
    except InputError:
        raise
    except ValueError as error:
        raise InputError("it holds a number with thousands of digits. Shorten it.") from error
    return fields


def _tidied(value: Any, depth: int = 0) -> Any:
    if depth > _DEEPEST_NESTING:
        raise RecursionError
    if isinstance(value, dict):
        fields = {}
        for typed, each in value.items():
            if (name := printable(typed).lower().replace("-", "_")) in fields:
                raise InputError(f"{name}: this field is there twice. Keep one of them.")
            fields[name] = _tidied(each, depth + 1)
        return fields
    if isinstance(value, list):
        return [_tidied(each, depth + 1) for each in value]
    if isinstance(value, str):
        # A picture's first line keeps its indent.
        text = unicodedata.normalize("NFC", printable(value)).rstrip()
        return text.lstrip("\n") if "\n" in text else text.lstrip()
    return value


def toml_text(fields: Mapping[str, Any]) -> str:
    """TOML in which a list of lists has one line for each inner list, as people would type it."""
    import tomli_w

    def inline(value: Any) -> str:
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(inline, value))}]"
        if isinstance(value, dict):
            return f"{{ {', '.join(f'{name} = {inline(v)}' for name, v in value.items())} }}"
        return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")

    def lines(table: Mapping[str, Any], prefix: str) -> Iterator[str]:
        for name, value in table.items():
            if isinstance(value, dict):
                continue
            line = f"{name} = {inline(value)}"
            if len(line) > 100 and isinstance(value, list | tuple):
                line = "\n".join([f"{name} = [", *(f"  {inline(v)}," for v in value), "]"])
            yield line
        for name, value in table.items():
            if isinstance(value, dict):
                yield f"\n[{prefix}{name}]"
                yield from lines(value, f"{prefix}{name}.")

    return "\n".join(lines(fields, "")) + "\n"
