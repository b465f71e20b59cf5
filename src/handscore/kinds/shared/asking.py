"""The `ask` and `show` fields, which name blanks one by one or in groups."""

from collections.abc import Mapping, Sequence

from handscore.question.errors import InputError, suggestion


def blanks_named(
    names: Sequence[str], groups: Mapping[str, Sequence[str]], field: str
) -> list[str]:
    """The ids that the names stand for. `groups` gives every id, and the groups that it is in."""
    exact: dict[str, list[str]] = {}
    for blank, own in groups.items():
        for each in ("all", blank, *own):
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
