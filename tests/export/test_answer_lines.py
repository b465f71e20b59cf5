import re

import pytest

from handscore.export.answer_lines import scale
from tests.support.exporting import exported, pages_of, toml_file


def test_each_variant_is_one_line_in_the_order_of_the_boxes(tmp_path):
    papers = exported("pdf", "basics", tmp_path / "q.pdf", variants=5)
    [page] = pages_of(tmp_path / "q-key.pdf")
    for paper in papers:
        answers = [re.escape(q.key[blank].answer) for q in paper.questions for blank in q.scored]
        # A tie, or a result from rounded scores, may stand beside an answer.
        assert re.search(f" {paper.variant} " + r" (0\.\d\d )*".join(answers[:-1]), page)
    assert "4 answers, forgives 1 slip" in page and "13 answers, forgives 2 slips" in page


def test_a_fixed_question_is_one_line_for_all(tmp_path):
    fields = {"labels": ["a", "b"], "matrix": [[5, 3], [1, 54]], "ask": ["a.precision", "a.recall"]}
    toml_file(tmp_path / "e.toml", title="T", **fields)
    entries = [{"exercise": "e.toml"}, {"skill": "recall"}]
    exported(
        "pdf", toml_file(tmp_path / "q.toml", title="T", question=entries), tmp_path, variants=3
    )
    assert pages_of(tmp_path / "q-key.pdf")[0].count("all 0.83 0.63 0.62") == 1


def test_the_keys_letters_are_those_of_the_right_choices_on_the_sheet(tmp_path):
    [paper] = exported("pdf", "three-piles", tmp_path / "q.pdf")
    [question], sheet = paper.questions, " ".join(pages_of(tmp_path / "q.pdf"))
    letters = re.search(r"\) 1((?: [A-Z]\b)+)", pages_of(tmp_path / "q-key.pdf")[0])[1].split()
    parts = re.split(r"\([a-z]\) ", sheet)[1:]
    for blank, letter, part in zip(question.scored, letters, parts, strict=True):
        assert f"{letter} {question.key[blank].answer}" in part


@pytest.mark.parametrize(
    ("points", "blanks", "half_ticks", "steps"),
    [
        (2, 4, False, [(0, 0), (1, 0.5), (2, 1), (3, 1.5), (4, 2)]),
        # 1.5 of 7 is 0.21 and 2 of 7 is 0.29; 5 of 7 is 0.71 and 5.5 of 7 is 0.79.
        (1, 7, True, [(0, 0), (2, 0.5), (5.5, 1)]),
        (10, 3, False, [(0, 0), (1, 3.5), (2, 6.5), (3, 10)]),
        (1.2, 2, False, [(0, 0), (1, 0.5), (2, 1.2)]),
    ],
)
def test_ticks_come_to_the_nearest_half_point(points, blanks, half_ticks, steps):
    assert scale(points, blanks, half_ticks) == steps


def test_the_key_says_where_its_answers_are_only_an_example(tmp_path):
    entries = [{"skill": "recall"}, {"skill": "build-a-classifier"}]
    exported("pdf", toml_file(tmp_path / "q.toml", title="T", question=entries), tmp_path)
    assert re.findall(r"question (\d) is one example", pages_of(tmp_path / "q-key.pdf")[0]) == ["2"]


def test_variants_whose_headings_differ_share_one_table(tmp_path):
    papers = exported("pdf", "model-choice", tmp_path / "q.pdf", variants=3)
    assert len({paper.questions[3].task.questions[0].header for paper in papers}) > 1
    assert " ".join(pages_of(tmp_path / "q-key.pdf")).count("Variant") == 1
