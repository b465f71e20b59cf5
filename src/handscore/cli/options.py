"""Arguments and options that several commands share, and the ways to declare them."""

import functools
import os
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Any

import click

from handscore.kinds.shared.spec import Difficulty

Decorator = Callable[[Callable[..., None]], Callable[..., None]]
PATH = click.Path(path_type=Path, readable=False)
"""Whoever opens the path says what is wrong with it."""


class Between(click.IntRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return super().convert(value, param, ctx)
        except click.BadParameter:
            span = f"from {self.min} " + (f"to {self.max}" if self.max else "up")
            self.fail(f'give a whole number {span}, not "{value}".', param, ctx)


class OneOf(click.Choice[StrEnum]):
    """A member of an enum, by its value in any letter case."""

    def __init__(self, members: type[StrEnum]) -> None:
        super().__init__([*members], case_sensitive=False)

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).casefold()


def flag(name: str, help: str, *names: str) -> Decorator:
    return click.option(name, *names, is_flag=True, help=help)


def text(name: str, metavar: str, help: str, *names: str) -> Decorator:
    """An option that is "" when it is left out."""
    return click.option(name, *names, default="", show_default=False, metavar=metavar, help=help)


def gathered(name: str, make: Callable[..., object], *declared: Decorator) -> Decorator:
    """Options that reach the command as one parameter, `make` of those that were given."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def run(**values: Any) -> None:
            given = {f: v for f in fields if (v := values.pop(f)) not in (None, "", ())}
            command(**values, **{name: make(**given)})

        # Click lists a function's parameters here, the last declared first.
        earlier = len(vars(run).setdefault("__click_params__", []))
        for option in reversed(declared):
            option(run)
        fields = [each.name for each in vars(run)["__click_params__"][earlier:]]
        return run

    return decorate


plain = flag("--plain", "Line by line, for screen readers and pipes.")
as_json = flag("--json", "Print JSON.", "as_json")
restart = flag("--restart", "Start afresh, not where you left.")
seed = click.option("--seed", type=int, metavar="S", help="The same seed gives the same exercises.")


def _with_setting(**given: Any) -> dict[str, Any]:
    if "setting" in given:
        from handscore.catalogue.settings import named_setting

        given["setting"] = named_setting(given["setting"])
    return given


drill = gathered(
    "drill_options",
    _with_setting,
    text("--skill", "ID", "One skill, such as fp-fn, recall, f1 or macro-avg."),
    text("--setting", "NAME", "Such as dolomite, landslides, spam or wine, or your own file."),
    click.option("--classes", type=Between(2, 5), metavar="K", help="How many classes."),
    click.option("--size", type=Between(8, 40), metavar="N", help="How many samples."),
    click.option("--difficulty", type=OneOf(Difficulty), help="How hard."),
    text(
        "--shape",
        "NAME",
        "What to ask: a whole report, one class's row, scores from given counts, or tags "
        "(TP, FP, FN or TN) for samples. Some skills have shapes of their own.",
    ),
    text("--model", "NAME", "The classifier, such as knn, logistic, tree or forest."),
    text("--edge", "NAME", "An edge case: never-predicted, perfect-class or absent-class."),
)
"""Fields of a `DrillSpec`."""


def seed_or_random(seed: int | None) -> int:
    return int.from_bytes(os.urandom(3)) if seed is None else seed


def print_json(value: object) -> None:
    import json

    import msgspec

    print(json.dumps(msgspec.to_builtins(value), indent=2))
