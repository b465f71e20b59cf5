"""The `ask` and `show` fields, which name blanks one by one or in groups."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from handscore.question.errors import InputError, suggestion
from handscore.question.task import Block, Cell, Swatch, Table


def blanks_named(
    names: Sequence[str],
    groups: Mapping[str, Sequence[str]],
    field: str,
    by_name_only: Collection[str] = (),
) -> list[str]:
    """The ids that the names stand for. `groups` gives every id, and the groups that it is in."""
    exact: dict[str, list[str]] = {}
    for blank, own in groups.items():
        for each in (blank, *own, *["all"] * (blank not in by_name_only)):
            exact.setdefault(each, []).append(blank)
    folded = {name.casefold(): members for name, members in exact.items()}
    found: set[str] = set()
    for name in names:
        members = exact.get(name) or folded.get(name.casefold())
        if not members:
            known = dict.fromkeys(each for blank, own in groups.items() for each in own or [blank])
            raise InputError(
                f'{field}: "{name}" is not a blank.{suggestion(name, [*known, *groups])} '
                f"Use a blank's id, all, or any of: {', '.join(known)}."
            )
        found.update(members)
    return [blank for blank in groups if blank in found]


def used_part(header: Sequence[str | Swatch], rows: Iterable[Sequence[Cell]]) -> list[Block]:
    """A table of the rows and columns that have something in them, if any do."""
    filled = [row for row in rows if any(row[1:])]
    used = [0, *(at for at in range(1, len(header)) if any(row[at] for row in filled))]
    cells = tuple(tuple(row[at] for at in used) for row in filled)
    return [Table(tuple(header[at] for at in used), cells)] if filled else []
