import subprocess
import sys

import pytest

from handscore.catalogue.exercise_files import load_exercise
from handscore.kinds.shared.bundled import bundled_folder
from tests.support.cli import handscore

SMALLEST = 'title = "T"\nlabels = ["dolomite", "sandstone"]\nmatrix = [[24, 7], [1, 54]]\n'


def test_list_gives_every_exercise_with_its_lesson():
    entries = handscore("list", "--json").json
    assert entries[0] == {
        "id": "ten-rocks",
        "kind": "report",
        "title": "Ten rocks",
        "lesson": "01-hits-and-misses",
    }
    assert all(entry["id"] in handscore("list").out for entry in entries[:3])


def test_report_prints_scikit_learns_text_and_values():
    assert (
        "    dolomite       0.96      0.77      0.86        31"
        in handscore("report", "dolomite-sandstone").out
    )
    data = handscore("report", "dolomite-sandstone", "--json").json
    assert (data["labels"], data["matrix"]) == (["dolomite", "sandstone"], [[24, 7], [1, 54]])
    assert data["values"]["dolomite.recall"] == pytest.approx(24 / 31)
    assert data["values"]["sandstone.fp"] == 7


def test_mark_exits_with_one_unless_all_is_correct():
    assert handscore("mark", "dolomite-sandstone", "dolomite.recall=24/31").status == 0
    outcome = handscore("mark", "dolomite-sandstone", "dolomite.recall=24/25", "--json")
    assert outcome.status == 1
    assert outcome.json["dolomite.recall"]["mistakes"] == [
        "precision-recall-swapped",
        "fp-fn-swapped",
    ]
    assert "0.77" not in outcome.json["dolomite.recall"]["feedback"]


def test_mark_takes_labels_that_look_like_options_or_hold_an_equals_sign(tmp_path):
    path = tmp_path / "signs.toml"
    path.write_text('title = "T"\nlabels = ["-", "=1+1"]\nmatrix = [[3, 1], [2, 4]]')
    assert handscore("mark", path, "-.tp=3", "=1+1.recall==4/6").status == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play", "dolomite-sandston"], 'Did you mean "dolomite-sandstone"'),
        (["report", "nowhere.toml"], "nowhere.toml"),
        (["mark", "ten-rocks", "accuracy"], "ID=ANSWER"),
        (["mark", "ten-rocks", "dolomite.recal=1"], '"dolomite.recall"'),
        (["drill", "--skill", "recal"], '"recall"'),
        (["drill", "--setting", "mars"], "landslides"),
        (["drill", "--mistake", "swapped"], "fp-fn-swapped"),
        (["progress", "--quiz-date", "1/2/27"], "weekday"),
    ],
)
def test_bad_input_exits_with_two_and_the_way_out(arguments, message):
    outcome = handscore(*arguments)
    assert outcome.status == 2
    assert message in outcome.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SMALLEST.replace("[1, 54]", "[1]"), "matrix: with 2 labels"),
        (SMALLEST.replace("24", "-24"), "0 or more"),
        (SMALLEST.replace("sandstone", "dolomite"), "twice"),
        (SMALLEST + 'ask = ["precison"]', 'Did you mean "precision"'),
        (SMALLEST + "format = 99", "Upgrade"),
        (SMALLEST + 'stroy = "x"', '"story"'),
    ],
)
def test_check_names_the_file_the_field_and_the_fix(tmp_path, text, message):
    path = tmp_path / "broken.toml"
    path.write_text(text)
    outcome = handscore("check", path)
    assert outcome.status == 1
    assert "broken.toml" in outcome.out
    assert message in outcome.out


def test_the_bundled_course_checks_out():
    outcome = handscore("check", bundled_folder())
    assert outcome.status == 0, outcome.out


def test_new_writes_the_same_playable_files_for_a_seed_and_overwrites_none(tmp_path):
    def new(folder):
        return handscore(
            "new", "--count", 3, "--classes", 3, "--seed", 7, "--out", tmp_path / folder
        )

    assert [new("a").status, new("b").status, new("a").status] == [0, 0, 2]
    first, second = ([load_exercise(p) for p in sorted((tmp_path / f).iterdir())] for f in "ab")
    assert first == second
    assert [len(each.labels) for each in first] == [3, 3, 3]
    assert handscore("check", tmp_path / "a").status == 0


def test_everything_shown_first_is_ready_without_numpy_or_scikit_learn():
    program = """
import sys
import handscore.cli, handscore.tui.app, handscore.tui.home.screen, handscore.tui.practice.play
from handscore.catalogue.course import bundled_course
from handscore.kinds import all_kinds
all_kinds()
for each in bundled_course().lesson_of:
    bundled_course().exercise(each).task()
print(sorted({"numpy", "sklearn", "starlette", "typst"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
