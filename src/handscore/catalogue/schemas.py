"""Checks a file's fields against its format, with errors that name the field and the fix."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from handscore.question.errors import InputError, suggestion

_TYPE_WORDS = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "array": "a list in square brackets",
    "object": "a table",
    "bool": "true or false",
}
Schema = TypeVar("Schema", bound=msgspec.Struct)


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
