"""Blanks worked out by hand, and what turns them into a key.

A step holds the value of our own formula, which is quick enough to search for telling numbers
with. A key holds scikit-learn's.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from fractions import Fraction

from handscore.question.key import Expected, Form, Key, Mistake, MistakeType
from handscore.question.rounding import shown
from handscore.question.task import Task

Steps = dict[str, Expected]
"""By blank id."""


def with_values(steps: Steps, values: Mapping[str, float]) -> Key:
    return steps | {blank: replace(steps[blank], value=value) for blank, value in values.items()}


def mistake_types(*rows: tuple[str, str, str]) -> dict[str, MistakeType]:
    return {row[0]: MistakeType(*row) for row in rows}


def comes_to(value: Fraction | float, digits: int = 2) -> str:
    """The end of a worked step: "= 0.75" or "≈ 0.67"."""
    rounded = shown(value, digits)
    sign = "=" if abs(float(rounded) - value) < 1e-9 else "≈"
    return f"{sign} {rounded.replace('-', '−')}"


def tells(task: Task, steps: Key, skill: str, mistake_ids: Collection[str]) -> bool:
    """Whether each mistake gives an answer of its own on some blank of the skill."""
    told = set()
    for step in (steps[blank] for blank in task.blanks if steps[blank].skill == skill):
        wanted = [mistake for mistake in step.mistakes if mistake.type.id in mistake_ids]
        for mistake in wanted:
            rivals = [other.value for other in wanted if other.type != mistake.type]
            if all(_apart(step, mistake, rival) for rival in (step.value, *rivals)):
                told.add(mistake.type.id)
    return told >= set(mistake_ids)


def _apart(step: Expected, mistake: Mistake, other: Fraction | float | str | None) -> bool:
    value = mistake.value
    if value is None or other is None or isinstance(value, str) or isinstance(other, str):
        return value != other
    # Further apart than this, two numbers cannot round to one answer, even from rounded inputs.
    gap = 0.5 if step.form is Form.COUNT or not step.digits else 1.25 / 10**step.digits
    return abs(float(value) - float(other)) > gap
