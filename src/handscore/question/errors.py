"""The one error that users see."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the cause and the way out."""


def require_known(what: str, typed: str, known: Collection[str]) -> None:
    """Refuse a name that is not among the known ones, and list them."""
    if typed not in known:
        raise InputError(
            f'There is no {what} called "{typed}".{suggestion(typed, known)} '
            f"Choose from: {', '.join(known)}."
        )


def suggestion(typed: str, known: Iterable[str]) -> str:
    """Return " Did you mean …?" for the nearest known name, or "" when none is near."""
    by_folded = {name.casefold(): name for name in known}
    folded = typed.casefold()
    near = get_close_matches(folded, by_folded, n=1) or [
        name for name in by_folded if folded and folded in name
    ]
    return f' Did you mean "{by_folded[near[0]]}"?' if near else ""
