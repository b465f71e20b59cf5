"""What a user may say about a table, and the error that asks them to say it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from handscore.question.errors import InputError


class Side(StrEnum):
    TRUE = "true"
    PREDICTED = "predicted"


class Spellings(StrEnum):
    MERGE = "merge"
    KEEP = "keep"


@dataclass(frozen=True)
class Choices:
    """Each field is the command-line option of the same name."""

    true: str = ""
    pred: tuple[str, ...] = ()
    threshold: float | None = None
    positive: str = ""
    rows: Side | None = None
    counts: str = ""
    case: Spellings | None = None
    missing: tuple[str, ...] = ()
    sheet: str = ""
    encoding: str = ""

    def answering(self, option: str, answer: str) -> "Choices":
        """These choices, and the answer to an `Undecided`."""
        read: Any = {
            "pred": lambda name: (name,),
            "threshold": float,
            "rows": Side,
            "case": Spellings,
        }.get(option, str)
        return replace(self, **{option: read(answer)})


class Undecided(InputError):
    """The table can be read in several ways. The app asks; the command line names the option."""

    def __init__(self, option: str, question: str, answers: Sequence[str], way_out: str) -> None:
        super().__init__(f"{question} {way_out}")
        self.option, self.question = option, question
        self.answers = list(answers)
        """Empty when the answer is a number to type."""
        self.likeliest = 0
        """The answer on which the app's cursor starts."""
        self.preview: list[list[str]] = []
        """The top of the table, from its header down."""
