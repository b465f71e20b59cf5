from handscore.kinds.report.exercise import ReportExercise
from handscore.question.marking import mark


def report(matrix, labels="a b c d e", **fields):
    names = labels.split() if isinstance(labels, str) else labels
    fields = {"title": "Test", "ask": ("all",), **fields}
    return ReportExercise(
        labels=tuple(names[: len(matrix)]), matrix=tuple(map(tuple, matrix)), **fields
    )


def marks_for(matrix, answers, labels="a b c d e"):
    return mark(report(matrix, labels).key(), answers)
