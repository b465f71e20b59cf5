"""What a student can do with an instructor's paper, and what the instructor is then told."""

import json
import shutil
from pathlib import Path
from unittest import mock

import pytest

from handscore.catalogue.course import bundled_quizzes
from tests.support.cli import handscore
from tests.support.disk import files_in
from tests.support.quizzes import CANVAS, RIGHT, SWAPPED, Room, edit, lines

pytestmark = pytest.mark.usefixtures("here")
DRILL = 'title = "Drill"\n%s\n[[question]]\nshape = "report"\nclasses = 2\nsetting = "dolomite"\n'
NOTHING = ("", "", "", "", "")


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path)


@pytest.fixture
def named(tmp_path):
    Path("class.csv").write_text(CANVAS, "utf-8")
    return Room(tmp_path, variants=None, roster="class.csv")


def scores(rows):
    return {row["Name"]: row["Score"] for row in rows}


def test_no_edit_of_a_paper_shows_its_answers(room):
    edit(room.paper(), review=True)
    outcome = handscore("quiz", room.paper(), "--name", "Eve", typed=lines("hand in", "yes"))
    assert "Handed in" in outcome.out
    assert "0 of 10" not in outcome.out and "TP = 6" not in outcome.out


def test_a_paper_whose_questions_were_changed_is_refused(room):
    room.paper().write_text(room.paper().read_text("utf-8").replace("Pets", "Pests"), "utf-8")
    outcome = handscore("quiz", room.paper(), "--name", "Eve")
    assert (outcome.status, "changed or damaged" in outcome.err) == (2, True)


@pytest.mark.parametrize("quiz", bundled_quizzes())
def test_a_students_file_holds_no_key_and_can_be_sat(quiz):
    handscore("export", "terminal", quiz, "--out", "out")
    [paper] = Path("out/students").iterdir()
    for word in ('"right"', '"why"', '"exercise"', '"opens_after"'):
        assert word not in paper.read_text("utf-8")
    typed = lines(*(f"go {n}" for n in range(1, 8)), "view", "hand in", "yes")
    assert "Handed in" in handscore("quiz", paper, "--name", "A", "--out", "out", typed=typed).out
    assert "1 student" in handscore("grade", "out").out


def test_the_truth_that_a_sequel_would_show_is_not_in_the_file():
    Path("q.toml").write_text('title = "Q"\n[[question]]\nskill = "be-the-classifier"\n')
    handscore("export", "terminal", "q.toml", "--out", "out")
    [question] = json.loads(Path("out/students/q-1.quiz").read_bytes())["questions"]
    assert {each["actual"] for each in question["task"]["samples"] if "name" in each} == {None}
    typed = lines(*"111111111", "hand in", "yes")
    out = handscore("quiz", "out/students/q-1.quiz", "--name", "A", typed=typed).out
    assert "Handed in" in out and "The truth is in" not in out


def test_progress_shows_no_marks_of_a_paper_without_review(room):
    untouched = handscore("progress").out
    room.sit("Ada", answers=SWAPPED)
    assert handscore("progress").out == untouched


def test_a_resit_is_noted(room):
    room.sit("Ada", "s1", SWAPPED).unlink()
    room.sit("Ada", "s1")
    room.sit("Bo", "s2", variant=2)
    _, [ada, bo] = room.grade()
    assert (ada["Score"], bo["Note"]) == ("10", "")
    assert "Resit" in ada["Note"]


def test_a_paper_whose_solutions_were_seen_under_another_name_is_a_resit(tmp_path):
    room = Room(tmp_path, "review = true")
    room.sit("Nobody", answers=NOTHING).unlink()
    room.sit("Eve")
    assert "Resit" in room.grade()[1][0]["Note"]


def test_more_time_from_an_edited_paper_is_noted(room):
    edit(room.paper(), minutes=60)
    room.sit("Eve")
    assert room.grade()[1][0]["Note"] == "Sat with a limit of 60 minutes."


@pytest.mark.parametrize("also", [{}, {"run": ""}, {"handed_in": "2000-01-01T00:00:00Z"}])
def test_a_copy_under_another_name_is_named_and_held_back(room, also):
    copy = shutil.copy(room.sit("Ada", "s1"), room.hand_ins / "eve.handin")
    edit(copy, name="Eve", student_id="s2", **also)
    room.sit("Bo", "s3", variant=2)
    outcome, rows = room.grade()
    assert scores(rows) == {"Ada": "", "Bo": "10", "Eve": ""}
    assert "Ada (s1) are copies of one file" in rows[2]["Note"]
    assert "Nothing handed in" not in outcome.out


@pytest.mark.parametrize(("variants", "is_named"), [(3, True), (2, False)])
def test_two_on_one_paper_are_named_if_there_were_enough(tmp_path, variants, is_named):
    room = Room(tmp_path, variants=variants)
    for name, variant in (("Ada", 1), ("Bo", 1), ("Cy", 2)):
        room.sit(name, variant=variant)
    _, rows = room.grade()
    assert [row["Score"] for row in rows] == ["10"] * 3
    assert ["same paper" in row["Note"] for row in rows] == [is_named, is_named, False]


def test_a_backdated_hand_in_in_a_classmates_name_holds_the_score_back(room):
    own = room.sit("Ada", "s1")
    forged = room.sit("Eve", "s9", ("0", "0", "0", "1", "1"), variant=2)
    edit(forged, name="Ada", student_id="s1", handed_in="2000-01-01T00:00:00Z")
    assert "Every score is held back" in room.grade("--format", "moodle")[0].err
    room.sit("Bo", "s2")
    outcome, rows = room.grade("--format", "canvas")
    assert [row["Student"] for row in rows] == ["Points Possible", "Bo"]
    assert f"{own} scores 10" in outcome.out and f"{forged} scores 0" in outcome.out
    forged.unlink()
    assert scores(room.grade()[1])["Ada"] == "10"


def test_another_id_is_another_student(room):
    def sit(student_id, answers):
        who = ("--name", "A B", "--id", student_id, "--out", room.hand_ins)
        handscore("quiz", room.paper(), *who, typed=lines(*answers, "yes"))

    sit("1", RIGHT)
    sit("999", SWAPPED)
    assert {row["ID"]: row["Score"] for row in room.grade()[1]} == {"1": "10", "999": "6"}


@pytest.mark.parametrize("name", ["ada.txt", "ada.csv", "ada"])
def test_a_renamed_hand_in_is_graded(room, name):
    room.sit("Ada").rename(room.hand_ins / name)
    outcome, rows = room.grade()
    assert scores(rows) == {"Ada": "10"}
    assert "Not graded" not in outcome.out


def test_an_email_address_finds_its_login_on_a_canvas_roster(room):
    Path("class.csv").write_text(CANVAS, "utf-8")
    room.sit("Pepe Nunez", "JN@uni.example")
    room.sit("Stranger", "41@uni.example", variant=2)
    _, rows = room.grade("--roster", "class.csv")
    assert (scores(rows)["Núñez, José"], rows[-1]["Note"]) == ("10", "Not on the roster.")


def test_a_rosters_papers_reach_the_lms_with_no_name_typed(named):
    papers = sorted((named.folder / "students").iterdir())
    assert [paper.name for paper in papers] == [
        "friday-1-núñez-josé-00123.quiz", "friday-2-lovelace-ada-00124.quiz",
        "friday-3-wu-li-00125.quiz",
    ]  # fmt: skip
    assert "Lovelace" not in papers[0].read_text("utf-8")
    for paper, answers in zip(papers, (SWAPPED, RIGHT), strict=False):
        out = handscore("quiz", paper, "--out", named.hand_ins, typed=lines(*answers, "yes")).out
    assert "This paper is for Lovelace, Ada" in out
    for options in ((), ("--roster", "class.csv")):
        outcome, _ = named.grade("--format", "canvas", *options)
        assert (named.folder / "out.csv").read_text("utf-8").splitlines()[2:] == [
            '"Núñez, José",41,00123,jn,Lab 1,6',
            '"Lovelace, Ada",42,00124,al,Lab 2,10',
        ]
        assert "Nothing handed in\n  Wu, Li (00125)" in outcome.out


def test_a_named_paper_counts_for_nobody_else(named):
    paper = next((named.folder / "students").glob("*ada*"))
    assert "Lovelace, Ada" in handscore("quiz", paper, "--name", "Li Wu").err
    handscore("quiz", paper, "--id", 124, "--out", named.hand_ins, typed=lines(*RIGHT, "yes"))
    edit(next(named.hand_ins.glob("*.handin")), name="Li Wu", student_id="00125")
    _, rows = named.grade()
    assert scores(rows) == {"Núñez, José": "", "Lovelace, Ada": "10", "Wu, Li": ""}
    assert "Li Wu" in rows[1]["Note"]


def test_namesakes_on_a_roster_get_a_paper_each_and_spares_have_no_name(tmp_path):
    Path("class.csv").write_text("Name,Email\nLi Wu,a@x.org\nLi Wu,a-x@org\n", "utf-8")
    room = Room(tmp_path, variants=3, roster="class.csv")
    names = [path.name for path in (room.folder / "students").iterdir()]
    assert (len(names), sum("li-wu" in name for name in names)) == (3, 2)


@pytest.mark.parametrize(
    ("options", "message"), [(["pdf"], "terminal"), (["terminal", "--variants", 2], "3 students")]
)
def test_a_roster_that_cannot_be_used_is_refused(here, options, message):
    Path("class.csv").write_text(CANVAS, "utf-8")
    outcome = handscore("export", options[0], "inbox", *options[1:], "--roster", "class.csv")
    assert (outcome.status, message in outcome.err, len(files_in(here))) == (2, True, 1)


def exported(monkeypatch, home, top="", form="terminal"):
    monkeypatch.setenv("HANDSCORE_HOME", home)
    Path("drill.toml").write_text(DRILL % top)
    assert not handscore("export", form, "drill.toml", "--force", "--out", form).status
    return next(Path(form).glob("*.json" if form == "terminal" else "*")).read_bytes()


@pytest.mark.parametrize("form", ["terminal", "moodle"])
def test_variants_are_the_instructors_own_unless_the_quiz_has_a_seed(monkeypatch, form):
    mine, again, theirs = (exported(monkeypatch, home, form=form) for home in "aab")
    assert mine == again != theirs
    assert Path("a/variants-secret.txt").read_bytes().strip() not in mine
    assert exported(monkeypatch, "a", "seed = 0", form) == exported(
        monkeypatch, "b", "seed = 0", form
    )


def test_every_format_gets_the_same_variants(monkeypatch):
    from handscore.attempt.paper_files import paper_from_fields
    from handscore.export.moodle import moodle_xml

    papers = json.loads(exported(monkeypatch, "a"))["papers"]
    assert exported(monkeypatch, "a", form="moodle") == moodle_xml(map(paper_from_fields, papers))


def test_a_damaged_secret_is_named_and_never_replaced(home):
    home.mkdir()
    (home / "variants-secret.txt").write_text("")
    outcome = handscore("export", "terminal", "basics")
    assert (outcome.status, "variants-secret.txt is damaged" in outcome.err) == (2, True)


def test_a_name_that_the_file_system_cannot_spell_still_gets_its_paper(tmp_path):
    Path("class.csv").write_text("Name,ID\nZoë,1\n", "utf-8")
    with mock.patch("sys.getfilesystemencoding", return_value="ascii"):
        room = Room(tmp_path, variants=None, roster="class.csv")
    assert [path.name for path in room.folder.rglob("*.quiz")] == ["friday-1-zo-1.quiz"]
