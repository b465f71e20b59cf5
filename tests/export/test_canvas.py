from contextlib import suppress
from itertools import product

import pytest

from handscore.attempt.papers import Paper, Question
from handscore.export.canvas import canvas_package
from handscore.kinds import all_kinds, generate
from handscore.kinds.build_a_classifier import BuildExercise
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.question.errors import InputError
from tests.support.agreement import check_canvas
from tests.support.canvas import accepts, read_canvas
from tests.support.cli import handscore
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


def test_a_large_count_is_listed_only_as_handscore_would_read_it(tmp_path):
    fields = {"labels": ["a", "b"], "matrix": [[1181, 2], [1, 9]], "ask": ["a.tp"]}
    file = toml_file(tmp_path / "e.toml", title="T", **fields)
    [paper] = exported("canvas", file, tmp_path / "e.zip")
    [item] = read_canvas(tmp_path / "e.zip").groups[0].items
    assert accepts(item.blanks[0], "1,181")
    check_canvas(item, paper.questions[0])


def test_choices_are_spelled_out_since_a_blank_is_a_text_box(tmp_path):
    exported("canvas", "ten-rocks", tmp_path / "e.zip")
    assert "Type TP, FP, FN or TN." in read_canvas(tmp_path / "e.zip").groups[0].items[0].text


def largest_drill(skill):
    """The hardest drill of a skill, with the most samples and classes that it takes."""
    for size, classes in product((1000, 500, 300, 200, 100, 60, 40, 30, 20, 12, 8), (5, 3, None)):
        with suppress(InputError):
            return generate(
                DrillSpec(1, skill=skill, size=size, classes=classes, difficulty=Difficulty.HARD)
            )
    return generate(DrillSpec(1, skill=skill, difficulty=Difficulty.HARD))


def test_the_largest_drills_are_short_enough_for_canvas(tmp_path):
    drills = [largest_drill(skill.id) for kind in all_kinds() for skill in kind.skills[::3]]
    drills.append(
        generate(DrillSpec(1, shape="report", size=40, classes=5, difficulty=Difficulty.HARD))
    )
    # Canvas cannot mark boxes that depend on each other.
    drills = [each for each in drills if not isinstance(each, BuildExercise)]
    paper = Paper("q", "Q", 1, tuple(Question(drill, 1) for drill in drills))
    (tmp_path / "q.zip").write_bytes(canvas_package([paper]))
    assert len(read_canvas(tmp_path / "q.zip").groups) == len(drills)


def test_a_question_too_long_for_canvas_is_refused(tmp_path):
    samples = [["ab"[n % 2], "ab"[n % 3 % 2]] for n in range(400)]
    file = toml_file(tmp_path / "e.toml", title="Cores", samples=samples)
    outcome = handscore("export", "canvas", file, "--out", tmp_path / "e.zip")
    assert outcome.status == 2 and not (tmp_path / "e.zip").exists()
    assert 'Question 1, "Cores"' in outcome.err and "fewer samples" in outcome.err
