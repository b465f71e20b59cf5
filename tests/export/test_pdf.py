import re

import pytest
from pypdf import PdfReader

from tests.support.cli import handscore
from tests.support.exporting import exported, holds_step, pages_of, toml_file


@pytest.fixture
def rocks(tmp_path):
    return toml_file(
        tmp_path / "rocks.toml",
        title="Rocks",
        labels=["dolomite", "sandstone"],
        matrix=[[5, 3], [1, 54]],
        ask=["dolomite.precision", "dolomite.recall"],
    )


def test_worksheets_ask_and_only_the_key_answers(tmp_path):
    papers = exported("pdf", "basics", tmp_path / "q.pdf", "--worked", variants=2)
    sheets, keys = pages_of(tmp_path / "q.pdf"), pages_of(tmp_path / "q-key.pdf")
    for paper in papers:
        own = f"Variant {paper.variant} ·"
        sheet, key = (" ".join(page for page in pages if own in page) for pages in (sheets, keys))
        assert sheet.count("Precision = TP / (TP + FP)") == sheet.count("FN = triggers") == 1
        assert "FN = rocks" not in sheet and "More formulas are in question 1." in sheet
        assert "true class" not in sheet, "the matrix would give the counts away"
        for question in paper.questions:
            assert question.task.title in sheet
            for blank in question.scored:
                assert holds_step(key, question.key[blank])
                assert not holds_step(sheet, question.key[blank])
        assert not re.search(r"\b0\.\d\d\b", sheet)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_basics_is_one_sheet_with_a_name_and_an_id_on_each_side(tmp_path, paper):
    exported("pdf", "basics", tmp_path / "q.pdf", "--paper", paper, variants=3)
    pages = pages_of(tmp_path / "q.pdf")
    assert len(pages) == 6
    assert all(word in page for page in pages for word in ("Name", "Student ID", "WORKING"))


def test_questions_are_set_tighter_where_that_saves_a_page(tmp_path):
    exported("pdf", "matrices", tmp_path / "q.pdf")
    assert len(pages_of(tmp_path / "q.pdf")) == 2


def test_a_formula_with_other_numbers_is_printed_again(tmp_path):
    entries = [{"exercise": name} for name in ("close-the-road", "wake-the-seismologist") * 2]
    exported("pdf", toml_file(tmp_path / "q.toml", title="T", question=entries), tmp_path)
    costs = re.findall(r"cost = ?(\d+×F. \+ \d+)", " ".join(pages_of(tmp_path / "q.pdf")))
    assert len(costs) == len(set(costs)) == 2


def test_the_key_gives_both_sides_of_a_tie_and_names_a_likely_mistake(tmp_path, rocks):
    exported("pdf", rocks, tmp_path / "q.pdf", "--worked")
    [_, key] = pages_of(tmp_path / "q-key.pdf")
    assert "0.63 or 0.62" in key and "0.83 swapped precision and recall" in key


def test_answers_stand_upside_down_at_the_foot(tmp_path, rocks):
    exported("pdf", rocks, tmp_path / "q.pdf", "--answers")
    [page] = PdfReader(tmp_path / "q.pdf").pages
    assert "0.83" in page.extract_text(orientations=180)
    assert "0.83" not in page.extract_text(orientations=0)


def test_paper_size_and_an_exam_without_formulas(tmp_path, rocks):
    exported("pdf", rocks, tmp_path / "a4.pdf")
    exported("pdf", rocks, tmp_path / "us.pdf", "--paper", "Letter", "--no-formulas")
    sizes = [PdfReader(tmp_path / name).pages[0].mediabox for name in ("a4.pdf", "us-key.pdf")]
    assert [(round(size.width), round(size.height)) for size in sizes] == [(595, 842), (792, 612)]
    assert "TP / (TP + FP)" in pages_of(tmp_path / "a4.pdf")[0]
    assert "TP" not in pages_of(tmp_path / "us.pdf")[0]


def test_many_two_sided_variants_come_in_order_each_on_a_new_sheet(tmp_path, rocks):
    exported("pdf", rocks, tmp_path / "q.pdf", "--duplex", "--worked", variants=18)
    for name, first in (("q.pdf", 0), ("q-key.pdf", 2)):
        fronts = pages_of(tmp_path / name)[first::2]
        numbers = [re.search(r"Variant (\d+) · page 1", page)[1] for page in fronts]
        assert numbers == [str(n) for n in range(1, 19)]
        assert round(PdfReader(tmp_path / name).pages[-1].mediabox.width) == 595


def test_no_formula_gives_away_an_earlier_answer(tmp_path):
    [paper] = exported("pdf", "four-in-five", tmp_path / "q.pdf")
    [question] = paper.questions
    threshold = question.key[question.scored[0]].answer
    # Once, among the scores that it is to be picked from.
    assert pages_of(tmp_path / "q.pdf")[0].count(threshold) == 1


def test_a_table_too_large_for_a_page_loses_no_cell(tmp_path):
    size = 24
    matrix = [[1000 + size * row + column for column in range(size)] for row in range(size)]
    labels = [f"facies {n}" for n in range(size)]
    file = toml_file(tmp_path / "e.toml", title="T", labels=labels, matrix=matrix, ask=["accuracy"])
    exported("pdf", file, tmp_path / "q.pdf")
    printed = re.findall(r"1\d{3}", " ".join(pages_of(tmp_path / "q.pdf")))
    assert sorted(map(int, printed)) == [count for row in matrix for count in row]


@pytest.mark.parametrize("form", ["pdf", "moodle", "canvas"])
def test_a_sign_that_no_font_has_is_an_error_and_not_a_box(tmp_path, form):
    file = toml_file(
        tmp_path / "e.toml",
        title="T",
        samples=[["a", "a", 1, 1], ["b", "b", 2, 2]],
        plot={"x": "depth \U0003fff0", "y": "density"},
    )
    outcome = handscore("export", form, file, "--out", tmp_path / "out")
    assert outcome.status == 2
    assert r'can draw "\u{3fff0}". Install one' in outcome.err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", ["dolomite-sandstone", "full-report"])
def test_the_boxes_share_a_page_with_their_plot(tmp_path, name, paper):
    exported("pdf", name, tmp_path / "sheet.pdf", "--paper", paper)
    assert "overall" in pages_of(tmp_path / "sheet.pdf")[0].partition("Fill in the boxes")[2]


def test_an_arabic_story_with_a_latin_word_runs_from_right_to_left(tmp_path):
    story = "SVM1 " + "نموذج " * 3 + "(SVM2) " + "صخور " * 3 + "(SVM3)."
    fields = {"labels": ["a", "b"], "matrix": [[5, 3], [1, 54]], "ask": ["accuracy"]}
    exported("pdf", toml_file(tmp_path / "e.toml", title="T", story=story, **fields), tmp_path)
    # Text is drawn from the left, whichever way it is read.
    drawn = PdfReader(tmp_path / "e.pdf").pages[0].extract_text(extraction_mode="layout")
    assert re.findall(r"SVM\d", drawn) == ["SVM3", "SVM2", "SVM1"]


def test_a_long_list_of_formulas_shares_the_next_page_and_has_none_twice(tmp_path):
    entries = [{"exercise": "dolomite-sandstone"}, {"exercise": "halfway"}]
    quiz = toml_file(tmp_path / "q.toml", title="T", question=entries)
    exported("pdf", quiz, tmp_path, "--answers")
    pages = pages_of(tmp_path / "q.pdf")
    assert len(pages) == 2 and " ".join(pages).count("Accuracy =") == 1
