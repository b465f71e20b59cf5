"""The samples of a table that a setting draws from."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import structs

from handscore.kinds.shared.setting_files import FEWEST_MEASURED, Points, SettingFile
from handscore.question.errors import InputError, naming, suggestion
from handscore.tables.cells import quoted
from handscore.tables.choices import Choices, Undecided
from handscore.tables.columns import Columns
from handscore.tables.labels import label_in
from handscore.tables.layout import find_columns
from handscore.tables.measurements import MOST_ROWS_PLOTTED, feature_columns
from handscore.tables.reading import labels_and_features


def with_samples(file: SettingFile, path: Path) -> tuple[SettingFile, tuple[Points, ...]]:
    """The file with its columns named, and each class's two measurements."""
    with _reading(path):
        columns = find_columns(path, Choices(), [])
    true = _class_column(columns, file)
    x, y = _feature_columns(columns, file, true)
    with _reading(path):
        table = labels_and_features(columns, true, Choices(feature=(x, y)), lambda _: None, [])
    by_class: dict[str, list[tuple[float, float]]] = {_key(each): [] for each in table.labels}
    for label, (across, up) in zip(table.labels, table.values, strict=True):
        if across is not None and up is not None:
            by_class[_key(label)].append((across, up))
    fix = "Add rows"
    if table.total > MOST_ROWS_PLOTTED:
        fix = f"Only {MOST_ROWS_PLOTTED:,} rows are used: remove some of the other classes'"
    for label in file.classes:
        if _key(label) not in by_class:
            raise InputError(
                f'labels: no row of {path.name} has "{label}" under "{columns.names[true]}".'
                + (suggestion(label, table.labels) or f" It has {quoted(sorted({*table.labels}))}.")
            )
        if (count := len(by_class[_key(label)])) < FEWEST_MEASURED:
            raise InputError(
                f'labels: only {count} of the rows used from {path.name} are "{label}" and have '
                f"both measurements. A class needs {FEWEST_MEASURED}. {fix}, or leave it out."
            )
    named = structs.replace(
        file, x=structs.replace(file.x, column=x), y=structs.replace(file.y, column=y)
    )
    return named, tuple(tuple(by_class[_key(label)]) for label in file.classes)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """A setting has none of the options by which a doubt about a table is settled."""
    with naming(f"table: {path}"):
        try:
            yield
        except Undecided as doubt:
            raise InputError(
                f"{doubt.question} Save it with one sheet, one row of names, and only samples."
            ) from doubt


def _key(label: str) -> str:
    return (label_in(label) or label).casefold()


def _column(columns: Columns, typed: str, field: str) -> int:
    for k, name in enumerate(columns.names):
        if name.casefold() == typed.casefold():
            return k
    raise InputError(
        f'{field}: the table has no column "{typed}".'
        + (suggestion(typed, columns.names) or f" It has {quoted(columns.names)}.")
    )


def _class_column(columns: Columns, file: SettingFile) -> int:
    if file.column:
        return _column(columns, file.column, "column")
    labels = {*map(_key, file.classes)}
    found = [k for k in range(len(columns.names)) if labels & {*map(_key, columns.values(k))}]
    if len(found) != 1:
        raise InputError(
            "column: say which of the table's columns holds the true classes, such as column = "
            f'"{columns.names[found[0] if found else 0]}". It has {quoted(columns.names)}.'
        )
    return found[0]


def _feature_columns(columns: Columns, file: SettingFile, true: int) -> list[str]:
    """Those that the file names, or else the only two that could serve."""
    usable, names = feature_columns(columns, [true]), columns.names
    if len(usable) == 2 and not any(each.column or each.name for each in (file.x, file.y)):
        return [names[k] for k in usable]
    found: list[int] = []
    for axis, feature in (("x", file.x), ("y", file.y)):
        choice = f"Under [{axis}], set column to one of {quoted([names[k] for k in usable])}."
        if len(usable) < 2:
            choice = "The table needs two columns of numbers."
        is_heading = feature.name.casefold() in map(str.casefold, names)
        if not (feature.column or is_heading):
            raise InputError(f"{axis}.column: say which column to plot. {choice}")
        k = _column(columns, feature.column or feature.name, f"{axis}.column")
        if k not in columns.numeric or k in (true, *found):
            raise InputError(f'{axis}.column: "{names[k]}" cannot be plotted here. {choice}')
        found.append(k)
    return [names[k] for k in found]
