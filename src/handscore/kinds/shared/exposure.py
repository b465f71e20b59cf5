"""Whether a learner who makes a mistake on an exercise would find out."""

from collections.abc import Collection
from fractions import Fraction

from handscore.kinds.shared.exercise import Exercise
from handscore.question.key import Expected, Key, Mistake
from handscore.question.marking import mark_one
from handscore.question.task import Task


def least_gap(places: int) -> float:
    """Further apart than this, two numbers cannot round to one answer, even from rounded inputs."""
    return 1.25 / 10.0**places if places else 0.5


APART = least_gap(2)


def exposes(exercise: Exercise, mistake_id: str) -> list[str]:
    """The blanks on which a learner with this habit would be told of it."""
    key = exercise.key()
    return [
        blank
        for blank in exercise.task().blanks
        if any(
            mistake_id in mark_one(key, {blank: mistake.answer}, blank).mistakes
            for mistake in key[blank].mistakes
            if mistake.type.id == mistake_id
        )
    ]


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
    return abs(float(value) - float(other)) > least_gap(step.places)
