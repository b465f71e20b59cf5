"""A task to and from plain data, for a paper that holds no exercises.

Each part is stored under the names of its class and fields, since a block or a cell may be one of
several classes. A field that is left out takes its default.
"""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import msgspec

from handscore.question.task import Task
from handscore.question.text import printable

_CLASS = "is"
_types_in = cache(get_type_hints)


def task_fields(part: Any) -> Any:
    if is_dataclass(part):
        changed = (each.name for each in fields(part) if getattr(part, each.name) != each.default)
        return {_CLASS: type(part).__name__} | {n: task_fields(getattr(part, n)) for n in changed}
    return [*map(task_fields, part)] if isinstance(part, tuple) else part


def task_from_fields(stored: Any) -> Task:
    """Raises `ValueError` if it is no task."""
    try:
        task: Task = _read(stored, Task)
    except (LookupError, TypeError) as error:
        raise ValueError("it is not a task") from error
    return task


def _read(stored: Any, wanted: Any) -> Any:
    if get_origin(wanted) is tuple:
        return tuple(_read(each, get_args(wanted)[0]) for each in stored)
    allowed = get_args(wanted) or (wanted,)
    if isinstance(stored, dict):
        part = {each.__name__: each for each in allowed}[stored[_CLASS]]
        given = {name: value for name, value in stored.items() if name != _CLASS}
        return part(**{name: _read(value, _types_in(part)[name]) for name, value in given.items()})
    if isinstance(stored, str) and str in allowed:
        return printable(stored)
    return msgspec.convert(stored, wanted)
