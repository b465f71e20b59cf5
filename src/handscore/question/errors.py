"""The errors that users see."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the cause and the way out."""


class Unreadable(Exception):
    """The text is not an answer; the message says why."""


@contextmanager
def naming(place: Path | str) -> Iterator[None]:
    """Put the name of a file, or of a part of one, on whatever goes wrong with it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error
    except OSError as error:
        raise InputError(
            f"{place}: {error.strerror}. Check the path, its permissions and free space."
        ) from error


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
