"""Gives a learner a record of first tries."""

from handscore.attempt.events import Action
from handscore.learning.learner import FILE
from tests.support.marking import report


def answer(learner, matrix, **answers):
    """The first tries at some of class a's blanks."""
    asked = {f"a.{measure}": text for measure, text in answers.items()}
    attempt = learner.begin(report(matrix, ask=tuple(asked)), FILE)
    for blank, text in asked.items():
        attempt.apply(Action.ANSWER, blank, text)
    attempt.apply(Action.FINISH)


def swap_twice(learner):
    answer(learner, [[9, 7], [1, 54]], tp="9", tn="54", fp="7")
    answer(learner, [[8, 5], [2, 40]], tp="8", tn="40", fn="2")
