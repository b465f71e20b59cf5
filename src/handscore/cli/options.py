"""Options that several commands share."""

import json
import os
from typing import Annotated

from typer import Argument, Option

from handscore.kinds.shared.kind import Difficulty

Source = Annotated[
    str,
    Argument(
        metavar="SOURCE",
        help="An id from `handscore list`, an exercise file, a table, or - for a piped table.",
    ),
]
Quiz = Annotated[
    str,
    Argument(
        metavar="QUIZ", help="A quiz or an exercise from `handscore list`, or a file of your own."
    ),
]
Plain = Annotated[bool, Option("--plain", help="Line by line, for screen readers and pipes.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Skill = Annotated[
    str, Option(metavar="ID", help="One skill, such as fp-fn, recall, f1 or macro-avg.")
]
Setting = Annotated[
    str, Option(metavar="NAME", help="Such as dolomite, landslides, screening, spam or wine.")
]
Classes = Annotated[int | None, Option(min=2, max=5, metavar="K", help="How many classes.")]
Size = Annotated[int | None, Option(min=8, max=40, metavar="N", help="How many samples.")]
Level = Annotated[Difficulty | None, Option(case_sensitive=False, help="How hard.")]
Shape = Annotated[
    str,
    Option(
        metavar="NAME",
        help="What to ask: a whole report, one class's row, scores from given counts, or tags "
        "(TP, FP, FN or TN) for samples.",
    ),
]
Model = Annotated[
    str, Option(metavar="NAME", help="The classifier, such as knn, logistic, tree or forest.")
]
Edge = Annotated[
    str,
    Option(metavar="NAME", help="An edge case: never-predicted, perfect-class or absent-class."),
]
Seed = Annotated[int | None, Option(metavar="S", help="The same seed gives the same exercises.")]


def seed_or_random(seed: int | None) -> int:
    return int.from_bytes(os.urandom(3)) if seed is None else seed


def print_json(value: object) -> None:
    import msgspec

    print(json.dumps(msgspec.to_builtins(value), indent=2))
