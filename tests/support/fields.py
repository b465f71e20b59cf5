"""Exercises from the fields of a file, and short ways to say how an answer is marked."""

from handscore.catalogue.exercise_files import exercise_from_fields
from handscore.question.marking import mark


def exercise(kind, **fields):
    return exercise_from_fields({"kind": kind, "title": "Test", **fields})


def judged(found, answers):
    """For each answer, its likeliest mistake, or else its verdict."""
    marks = mark(found.key(), answers).values()
    return [each.mistakes[0] if each.mistakes else str(each.verdict) for each in marks]
