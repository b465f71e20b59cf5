import pytest

from tests.support.agreement import check_canvas
from tests.support.canvas import accepts, read_canvas
from tests.support.exporting import exported, toml_file


def test_each_question_is_a_group_that_picks_one_variant(tmp_path):
    papers = exported("canvas", "basics", tmp_path / "q.zip", variants=3)
    package = read_canvas(tmp_path / "q.zip")
    assert [(group.picks, group.points) for group in package.groups] == [(1, 2), (1, 8)]
    assert package.settings["title"] == papers[0].title
    assert (package.settings["points_possible"], package.settings["time_limit"]) == ("10", "15")
    for number, group in enumerate(package.groups):
        for item, paper in zip(group.items, papers, strict=True):
            check_canvas(item, paper.questions[number])
            assert len(item.images) == 1
            assert "true class" not in item.text, "the matrix would give the counts away"


@pytest.mark.parametrize(
    ("matrix", "ask", "right", "wrong"),
    [
        ([[6, 2], [1, 9]], "a.recall", "0.75 .75 0.750 0,75 75% 3/4 6/8", "0.86 0.8 75 6/7"),
        ([[5, 3], [1, 9]], "a.recall", "0.62 0.63 0.625 62.5% 5/8", "0.6 0.64"),
        ([[4, 4], [1, 9]], "a.recall", "0.5 0.50 .5 1/2 50%", "0.8 5"),
        ([[4, 0], [1, 9]], "a.recall", "1 1.0 1.00 100% 4/4", "0.8 0"),
        ([[0, 4], [0, 9]], "a.precision", "0 0.0 0.00 undefined UNDEFINED", "1"),
        ([[6, 2], [1, 9]], "a.fp", "1 1.0", "2 undefined"),
    ],
)
def test_the_usual_spellings_pass_and_no_mistake_does(tmp_path, matrix, ask, right, wrong):
    file = toml_file(tmp_path / "e.toml", title="T", labels=["a", "b"], matrix=matrix, ask=[ask])
    exported("canvas", file, tmp_path / "e.zip")
    [listed] = read_canvas(tmp_path / "e.zip").groups[0].items[0].blanks
    assert [
        typed for typed in f"{right} {wrong}".split() if accepts(listed, typed)
    ] == right.split()


def test_choices_are_spelled_out_since_a_blank_is_a_text_box(tmp_path):
    exported("canvas", "ten-rocks", tmp_path / "e.zip")
    assert "Type TP, FP, FN or TN." in read_canvas(tmp_path / "e.zip").groups[0].items[0].text
