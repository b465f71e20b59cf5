import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handscore.attempt.papers import Paper, Question
from handscore.export.moodle import moodle_xml
from handscore.kinds.report.exercise import ReportExercise
from tests.support.agreement import check_moodle
from tests.support.exporting import exported, toml_file
from tests.support.moodle import read_moodle


def only_gap(tmp_path, matrix, ask):
    file = toml_file(tmp_path / "e.toml", title="T", labels=["a", "b"], matrix=matrix, ask=[ask])
    exported("moodle", file, tmp_path / "e.xml")
    [cloze] = read_moodle(tmp_path / "e.xml")
    [gap] = cloze.gaps
    return gap


def test_each_question_is_a_category_of_its_variants(tmp_path):
    papers = exported("moodle", "basics", tmp_path / "q.xml", variants=3)
    clozes = read_moodle(tmp_path / "q.xml")
    questions = [paper.questions[n] for n in range(len(papers[0].questions)) for paper in papers]
    for cloze, question in zip(clozes, questions, strict=True):
        check_moodle(cloze, question)
        assert len(cloze.files) == 1
        assert "true class" not in cloze.text, "the matrix would give the counts away"
    assert clozes[0].category == ["$course$", "top", papers[0].title, "Question 1 (2 points)"]
    assert clozes[2].category == clozes[0].category != clozes[3].category
    assert len({png for cloze in clozes for png in cloze.files.values()}) == len(clozes)


def test_a_fixed_exercise_is_banked_once_and_a_slash_stays_in_the_title(tmp_path):
    entries = [{"exercise": "ten-rocks"}, {"skill": "recall"}]
    quiz = toml_file(tmp_path / "q.toml", title="FP/FN", question=entries)
    exported("moodle", quiz, tmp_path / "q.xml", variants=2)
    assert [cloze.category[2:] for cloze in read_moodle(tmp_path / "q.xml")] == [
        ["FP/FN", f"Question {number} (1 point)"] for number in (1, 2, 2)
    ]


@pytest.mark.parametrize(
    ("matrix", "ask", "credits"),
    [
        ([[5, 3], [1, 9]], "a.recall", {"0.62": 1, "0.63": 1, ".625": 1, "0.631": 0, "0.64": 0}),
        ([[23, 17], [1, 9]], "a.recall", {"0.57": 1, "0.58": 1, "0.59": 0}),
        ([[2, 1], [7, 1]], "a.recall", {"0.67": 1, "0.66": 0.5, "0.7": 0.5, "67": 0.5, "1": 0}),
        # F1 is 0.2857, but 0.17 and 1.00 lead to 0.2906.
        ([[1, 0], [5, 9]], "a.f1", {"0.286": 1, "0.2906": 1, "0.3": 0.5, "0.31": 0}),
        # F1 is 0.5714, but 0.667 and 0.500 lead to 0.5716.
        ([[4, 4], [2, 9]], "a.f1", {"0.5716": 1, "0,5716": 1, "0.5816": 0}),
        ([[0, 4], [0, 9]], "a.precision", {"0": 1, "undefined": 1, "1": 0, "0+1": 0}),
        ([[4, 0], [1, 9]], "a.recall", {"1": 1, "1.0": 1, "4/4": 1, "1/3": 0, "1-0.2": 0}),
        ([[3, 0], [1, 9]], "a.tp", {"3": 1, "3.0": 1, "3/13": 0, "3+9": 0, "3%": 0}),
        ([[4, 4], [1, 9]], "a.recall", {"0,50": 1, "0,5": 1, "50 %": 1, "50": 0.5, "0.5/2": 0}),
        ([[2, 1], [7, 1]], "a.recall", {"67%": 1, "66,7%": 1, "2/3": 1, "0,7": 0.5, "0.70": 0}),
        ([[2, 1], [7, 1]], "a.recall", {"0.668": 1, "0.6666": 1, "0.6666666667": 1, str(2 / 3): 1}),
    ],
)
def test_ties_rough_answers_and_rounded_routes(tmp_path, matrix, ask, credits):
    gap = only_gap(tmp_path, matrix, ask)
    assert {typed: gap.respond(typed).credit for typed in credits} == credits


def test_the_answer_shown_is_rounded_and_a_swap_is_named(tmp_path):
    gap = only_gap(tmp_path, [[24, 7], [1, 54]], "a.recall")
    assert gap.alternatives[0].answer == "0.77"
    assert "gives precision" in gap.respond("0.96").feedback


@settings(max_examples=12)
@given(
    st.lists(st.integers(0, 40), min_size=4, max_size=4).filter(any),
    st.text("ab\\}{~#=%&;<>/\"' ", min_size=1, max_size=8).filter(str.strip),
    st.integers(1, 3),
)
def test_any_matrix_and_label_agree_with_the_marker(tmp_path, counts, label, digits):
    matrix = (tuple(counts[:2]), tuple(counts[2:]))
    exercise = ReportExercise(title="T", labels=(label, "z"), matrix=matrix, digits=digits)
    question = Question(exercise, 1)
    (tmp_path / "e.xml").write_bytes(moodle_xml([Paper("e", "T", 1, (question,))]))
    [cloze] = read_moodle(tmp_path / "e.xml")
    check_moodle(cloze, question)


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_advice_can_be_followed_in_any_language(tmp_path, language):
    gap = only_gap(tmp_path, [[1, 3], [1, 9]], "a.recall")
    [cloze] = read_moodle(tmp_path / "e.xml")
    examples = re.findall(r"0[.,]25", cloze.text)
    assert examples
    for typed in examples:
        assert gap.respond(typed, language).credit == 1 and not gap.complains(typed, language)


def test_no_label_becomes_an_emoticon(tmp_path):
    labels = ["no (n)", "8-) <b>(y)"]
    fields = {"labels": labels, "matrix": [[6, 2], [1, 9]], "ask": ["recall"]}
    exported("moodle", toml_file(tmp_path / "e.toml", title="T", **fields), tmp_path / "e.xml")
    [cloze] = read_moodle(tmp_path / "e.xml")
    assert all(label in cloze.text and label in cloze.solution for label in labels)
    assert "no (n)" in cloze.gaps[0].respond("0.86").feedback
