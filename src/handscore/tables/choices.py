"""What a user may say about a table, and the error that asks them to say it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from handscore.question.errors import InputError
from handscore.question.text import as_argument
from handscore.tables.cells import quoted


class Side(StrEnum):
    TRUE = "true"
    PREDICTED = "predicted"

    @property
    def other(self) -> "Side":
        return Side.PREDICTED if self is Side.TRUE else Side.TRUE


class Spellings(StrEnum):
    MERGE = "merge"
    KEEP = "keep"


class Answer(NamedTuple):
    wording: str
    option: str
    value: object
    remark: str = ""


@dataclass(frozen=True)
class Choices:
    """Each field is the command-line option of the same name."""

    true: str = ""
    pred: tuple[str, ...] = ()
    feature: tuple[str, ...] = ()
    threshold: float | None = None
    positive: str = ""
    rows: Side | None = None
    counts: str = ""
    case: Spellings | None = None
    missing: tuple[str, ...] = ()
    header: str = ""
    skip: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    sheet: str = ""
    encoding: str = ""

    def answering(self, answer: Answer) -> "Choices":
        before = getattr(self, answer.option)
        value: Any = (*before, answer.value) if isinstance(before, tuple) else answer.value
        return replace(self, **{answer.option: value})


class Preview(NamedTuple):
    header: Sequence[str] = ()
    rows: Sequence[tuple[int, list[str]]] = ()
    """Each with its line."""
    marked: Sequence[int] = ()
    """The lines that the question is about."""


class Undecided(InputError):
    """The table can be read in several ways. The app asks; the command line names the option."""

    def __init__(
        self,
        option: str,
        question: str,
        way_out: str,
        answers: Sequence[Answer] = (),
        preview: Preview | None = None,
    ) -> None:
        super().__init__(f"{question} {way_out}")
        self.option, self.question, self.preview = option, question, preview
        self.answers = answers
        """Empty when the answer is a number to type."""
        self.likeliest = 0
        """The answer on which the app's cursor starts."""


def one_of(option: str, question: str, values: Sequence[str], way_out: str = "") -> Undecided:
    way_out = f"There is {quoted(values)}. {way_out or f'Name it with --{option}.'}"
    return Undecided(option, question, way_out, [Answer(each, option, each) for each in values])


def either(question: str, one: Answer, other: Answer, preview: Preview | None = None) -> Undecided:
    """A question with two answers, worded once for the app and for the command line."""
    first, second = (
        f"--{each.option} {as_argument(each.value)} ({each.remark or each.wording.lower()})"
        for each in (one, other)
    )
    return Undecided(one.option, question, f"Give {first} or {second}.", [one, other], preview)
