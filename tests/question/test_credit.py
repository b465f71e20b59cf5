"""What blind, copied and honest sheets score, on every bundled quiz."""

from collections import Counter
from functools import cache
from itertools import pairwise, permutations, product
from random import Random
from statistics import fmean

import pytest
from msgspec import structs

from handscore.attempt.grading import grade
from handscore.attempt.papers import Paper, Question, papers_of
from handscore.catalogue.course import bundled_quizzes
from handscore.catalogue.quizzes import find_quiz
from handscore.question.task import Form
from tests.support.cli import handscore
from tests.support.marking import report

STUDENTS, SAMPLED = 300, 20
ROCKS = [[24, 7], [1, 54]]
COUNTS_AND_SCORES = ("tp", "fp", "fn", "precision", "recall", "f1", "accuracy")


@cache
def papers(quiz):
    return list(papers_of(find_quiz(quiz), STUDENTS))


def right_answers(question):
    return [question.key[blank].answer for blank in question.scored]


def is_numeric(question):
    return any(not blank.choices for blank in question.task.blanks.values())


def marks_on(exercise, answers):
    paper = Paper("test", "Test", 1, (Question(exercise, 1),))
    return grade(paper, [answers]).marks[0]


def unearned(paper, answer):
    """The share of the paper's points that answers which are not right bring in."""
    result = grade(
        paper, [{blank: answer(q, blank) for blank in q.scored} for q in paper.questions]
    )
    right = (
        q.points / len(q.scored) for q, _, m in result.scored_marks() if m.verdict == "correct"
    )
    return (result.score - sum(right)) / paper.points


@pytest.mark.parametrize("quiz", bundled_quizzes())
def test_blind_copied_and_honest_sheets(quiz):
    """One test, so that one process makes the papers."""
    check_blind_sheets(papers(quiz)[:SAMPLED])
    check_copied_sheets(papers(quiz))
    for question in (q for paper in papers(quiz)[:2] for q in paper.questions):
        check_honest_sheets(question)


def check_blind_sheets(variants):
    random = Random(0)

    def any_number(question, blank):
        is_count = question.key[blank].form is Form.COUNT
        return str(
            random.randint(0, 9) if is_count else round(random.random(), random.randint(1, 2))
        )

    sheets = {text: lambda *_, text=text: text for text in (".5", "0.7", "0", "1", "2", "99")}
    for name, answer in (sheets | {"random": any_number}).items():
        assert fmean(unearned(paper, answer) for paper in variants) <= 0.05, name


def check_copied_sheets(variants):
    numeric = [n for n, question in enumerate(variants[0].questions) if is_numeric(question)]
    won = 0
    for own, neighbour in pairwise(variants[: 2 * SAMPLED + 1]):
        pairs = zip(own.questions, neighbour.questions, strict=True)
        copied = [dict(zip(q.scored, right_answers(n), strict=True)) for q, n in pairs]
        won += sum(grade(own, copied).scores[n] for n in numeric)
    assert won / (2 * SAMPLED) <= 0.3 * sum(variants[0].questions[n].points for n in numeric)
    for n in numeric:
        shared = Counter(tuple(paper.questions[n].exercise.answers()) for paper in variants)
        assert max(shared.values()) <= 0.05 * STUDENTS, n


def misread(exercise):
    """The exercise as someone sees it who misplaces one sample, misses it or counts it twice."""
    if exercise.kind == "threshold":
        for at, sample in enumerate(exercise.samples):
            before, after = exercise.samples[:at], exercise.samples[at + 1 :]
            other = next(label for label in exercise.labels if label != sample.actual)
            for seen in ((), (sample, sample), (structs.replace(sample, actual=other),)):
                yield structs.replace(exercise, samples=(*before, *seen, *after))
    elif exercise.kind in ("report", "matrix") and exercise.samples:
        boxes = [*product(exercise.labels, repeat=2)]
        members = {(row.actual, row.predicted): row for row in exercise.samples}
        for left, entered in permutations([None, *boxes], 2):
            if left is None or left in members:
                seen = [*exercise.samples]
                seen.remove(members[left]) if left else None
                seen += [type(seen[0])(*entered)] if entered else []
                yield structs.replace(exercise, samples=tuple(seen), matrix=(), plot=None)


def check_honest_sheets(question):
    if not any(question.key[blank].form is Form.COUNT for blank in question.scored):
        return
    for seen in misread(question.exercise):
        typed = dict(zip(question.scored, right_answers(Question(seen, 1)), strict=True))
        for blank, mark in marks_on(question.exercise, typed).items():
            assert mark.credit == 1 or question.key[blank].form is Form.COUNT, (blank, typed)


def sheet(*rows, accuracy):
    typed = {
        f"{label}.{measure}": text
        for label, row in zip("ab", rows, strict=True)
        for measure, text in zip(COUNTS_AND_SCORES, row.split(), strict=False)
    }
    return marks_on(report(ROCKS, ask=COUNTS_AND_SCORES), typed | {"accuracy": accuracy})


def lost(marks):
    return [blank for blank, mark in marks.items() if mark.credit < 1]


def test_two_slips_in_four_sources_are_forgiven_and_three_are_not():
    second = "54 7 4 54/61 54/58 108/119"
    assert lost(sheet("20 4 7 20/24 20/27 40/51", second, accuracy="74/85")) == ["a.tp", "a.fp"]
    three = sheet("20 4 7 20/24 20/27 40/51", "50 7 4 50/57 50/54 100/111", accuracy="70/81")
    assert [blank for blank in three if blank not in lost(three)] == ["a.fn", "b.fp"]
    assert three["a.f1"].verdict == "carried"
    assert "forgives 2 slips" in three["a.f1"].feedback and "are 3" in three["a.f1"].feedback


def test_one_mistake_down_a_column_is_one_slip():
    marks = sheet("20 7 1 20/27 20/21 40/48", "54 1 7 54/55 54/61 108/116", accuracy="74/82")
    assert lost(marks) == ["a.tp", "a.fp", "a.fn", "b.fp", "b.fn"]


@pytest.mark.parametrize(
    "answers",
    [
        {"a.tp": "0.5", "a.fp": "0.5", "a.precision": "0.5"},
        {"a.tp": "99", "a.fp": "99", "a.precision": "0.5"},
        {"a.tp": "24", "a.fp": "-12", "a.precision": "2"},
        {"a.precision": "300", "a.recall": "0.77", "a.f1": "1.54"},
    ],
)
def test_nothing_is_carried_from_an_impossible_answer(answers):
    assert marks_on(report(ROCKS), answers)[[*answers][-1]].verdict == "wrong"


def test_accuracy_is_carried_over_the_learners_own_total():
    typed = "ill.tp=3 ill.fp=1 ill.fn=3 healthy.tp=20 healthy.fp=3 healthy.fn=1 accuracy=23/27"
    assert "accuracy: carried" in handscore("mark", "clinic", *typed.split()).out
