"""Reads and writes the TOML that people type, with errors that name the field and the fix."""

import io
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from handscore.catalogue.decoding import encoding_of
from handscore.catalogue.toml_slips import explained, mended
from handscore.question.errors import InputError, suggestion
from handscore.question.text import printable

LARGEST_FILE = 2_000_000
_DEEPEST_NESTING = 12
_TYPE_WORDS = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "array": "a list in square brackets",
    "object": "a table",
    "bool": "true or false",
}
Schema = TypeVar("Schema", bound=msgspec.Struct)


@contextmanager
def naming(path: Path | str) -> Iterator[None]:
    """Put a file's name on whatever goes wrong with it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    except OSError as error:
        raise InputError(
            f"{path}: {error.strerror}. Check the path, its permissions and free space."
        ) from error


def read_toml(path: Path) -> dict[str, Any]:
    """The file's fields, with their names in lower case and their text safe to print."""
    with path.open("rb") as file:
        raw = file.read(LARGEST_FILE + 1)
    if len(raw) > LARGEST_FILE:
        raise InputError(f"the file is larger than the limit of {LARGEST_FILE // 10**6} MB.")
    way_out = "Save it again as UTF-8."
    try:
        text = mended(raw.decode(encoding_of(io.BytesIO(raw), way_out)))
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


def without_format(fields: Mapping[str, Any], newest: int) -> dict[str, Any]:
    """The fields other than `format`, once that is known to be one that this release reads."""
    version = fields.get("format", 1)
    if str(version) not in map(str, range(1, newest + 1)):
        raise InputError(
            f"format: this handscore reads formats up to {newest}, not {version}. Upgrade "
            f"handscore, or write format = {newest}."
        )
    return {name: value for name, value in fields.items() if name != "format"}


def converted(fields: Mapping[str, Any], schema: type[Schema]) -> Schema:
    try:
        return msgspec.convert(fields, schema, strict=False)
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, InputError):
            raise error.__cause__ from None
        raise InputError(_in_plain_words(str(error), schema)) from error


def _in_plain_words(message: str, schema: type[msgspec.Struct]) -> str:
    problem, _, path = message.partition(" - at `$")
    where = re.sub(r"\[(\d+)]", lambda at: f", item {int(at[1]) + 1}", path.strip(".`"))
    prefix = f"{where}." if where else ""
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        fields = schema.__struct_fields__
        if where and found[1] in fields:
            advice = f" Move it above the [{where.partition(',')[0]}] heading."
        else:
            advice = "" if where else suggestion(found[1], fields)
        return f"{prefix}{found[1]}: there is no such field.{advice or ' Remove or rename it.'}"
    if found := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f"{prefix}{found[1]}: this field is missing. Add a line that starts {found[1]} = "
    problem = re.sub(
        r"`([\w |]+)`",
        lambda types: " or ".join(
            _TYPE_WORDS.get(name, name) for name in types[1].split(" | ") if name != "null"
        ),
        problem,
    )
    return f"{where}: {problem.replace('Expected', 'give').replace(', got ', ', not ')}."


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
