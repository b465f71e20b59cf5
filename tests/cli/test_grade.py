import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.cli import handscore
from tests.support.quizzes import CANVAS, RIGHT, SWAPPED, Room, edit

FORMATS = Path(__file__).parents[1] / "formats"
MOODLE = """First name,Last name,ID number,Institution,Email address
José,Núñez,,,jn@example.org
Ada,Lovelace,124,,al@example.org
"""


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path)


def roster(room, text):
    path = room.folder / "roster.csv"
    path.write_text(text, "utf-8")
    return "--roster", path


def test_from_the_exports_folder_one_word_is_enough(room, monkeypatch):
    room.sit("Ada", "s1")
    room.sit("Bo", "s2", SWAPPED, variant=2)
    monkeypatch.chdir(room.folder)
    outcome = handscore("grade")
    said = " ".join(outcome.out.split())
    assert "2 students graded. Out of 10: mean 8, median 8, lowest 6, highest 10." in said
    assert "1 of 2 swapped FP and FN" in said
    assert "50% of marks question 1 FP for cat" in said
    assert "Not graded" not in said
    assert Path("gradebook.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "Ada,s1,1,10,10,100,8,2,,",
        "Bo,s2,2,6,10,60,4,2,swapped FP and FN,",
    ]
    monkeypatch.chdir(room.hand_ins)
    assert "2 students graded" in handscore("grade").out


def test_a_gradebook_is_never_replaced_unasked(room):
    room.sit("Ada")
    book = room.folder / "gradebook.csv"
    book.write_text("my own edits")
    assert "gradebook-2.csv" in handscore("grade", room.folder).out
    assert "--force" in handscore("grade", room.folder, "--out", book).err
    assert book.read_text() == "my own edits"
    handscore("grade", room.folder, "--force")
    assert "Ada" in book.read_text("utf-8")


def test_variants_are_marked_from_the_stored_copy_not_made_again(tmp_path):
    from handscore.attempt.paper_files import read_file

    quiz, out = tmp_path / "drill.toml", tmp_path / "out"
    quiz.write_text('title = "Drill"\n[[question]]\nshape = "report"\nclasses = 2\n')
    handscore("export", "terminal", quiz, "--variants", 2, "--out", out)
    quiz.unlink()
    first, second = sorted((out / "students").iterdir())
    [question] = read_file(out / "instructor-copy.json").papers[0].questions
    typed = "".join(f"{question.key[blank].answer}\n" for blank in question.scored) + "y\n"
    for name, paper in (("Own", first), ("Copier", second)):
        handscore("quiz", paper, "--name", name, "--out", out / "hand-ins", typed=typed)
    assert not handscore("grade", out).status
    _, copier, own = (out / "gradebook.csv").read_text("utf-8").splitlines()
    assert own.startswith("Own,,1,1,1,100")
    assert float(copier.split(",")[5]) < 100


def test_no_score_or_data_in_a_hand_in_is_trusted(room):
    edit(room.sit("Eve", answers=SWAPPED), score=10, marks="correct", questions=[], variant=2)
    forged = room.hand_ins / "eve" / "instructor-copy.json"
    forged.parent.mkdir()
    text = (room.folder / forged.name).read_text("utf-8")
    forged.write_text(text.replace('"points":8', '"points":800'), "utf-8")
    outcome, [row] = room.grade()
    assert (row["Score"], row["Variant"]) == ("6", "1")
    assert "Grade each quiz's folder by itself" in outcome.out
    shutil.move(forged, room.hand_ins)
    assert "two instructor's copies" in handscore("grade", room.hand_ins).err


def test_bad_hand_ins_are_named_and_the_rest_are_graded(room):
    good = room.sit("Ada", "s1")
    (room.hand_ins / "cut.handin").write_bytes(good.read_bytes()[:80])
    (room.hand_ins / "all.zip").write_bytes(b"PK")
    (room.hand_ins / ".DS_Store").write_bytes(b"\0")
    shutil.copy(good, room.hand_ins / "ada-s1-friday (1).handin")
    shutil.copy(room.paper(), room.hand_ins)
    edit(room.sit("Foreign"), paper="0123", quiz="Last year\x1b[2J")
    edit(room.sit("Newer"), format=99)
    edit(room.sit("Short"), answers=[{}])
    outcome, rows = room.grade()
    assert [(row["Name"], row["Score"]) for row in rows] == [("Ada", "10")]
    for name, reason in {
        "cut.handin": "damaged",
        "all.zip": "Unpack it",
        "(1).handin": "Duplicate",
        "friday-1.quiz": "holds questions",
        "foreign-friday.handin": "not in this export",
        "newer-friday.handin": "Upgrade",
        "short-friday.handin": "do not fit",
    }.items():
        assert any(name in line and reason in line for line in outcome.out.splitlines()), name
    assert "\x1b" not in outcome.out and "DS_Store" not in outcome.out


def test_two_attempts_are_held_back_and_namesakes_both_count(room):
    room.sit("Ada", "s1", SWAPPED)
    room.sit("ADA", "S1", RIGHT)
    room.sit("Li Wu", "s2")
    room.sit("Li Wu", "s3", options=("--minutes", 20))
    _, rows = room.grade()
    assert [row["Score"] for row in rows] == ["", "10", "10"]
    assert "Held back" in rows[0]["Note"]
    assert {row["Note"] for row in rows[1:]} == {"", "Sat with a limit of 20 minutes."}


@pytest.mark.parametrize("layout", ["plain", "moodle", "canvas"])
def test_a_formula_stays_text(room, layout):
    room.sit("=1+1", "+44")
    [*_, row] = room.grade("--format", layout)[1]
    assert {"'=1+1", "'+44"} <= set(row.values())


def test_canvas_with_its_own_gradebook_as_the_roster(room):
    room.sit("jose nunez")
    room.sit("A. Lovelace", "124", SWAPPED)
    room.sit("Stranger", "999")
    outcome, _ = room.grade("--format", "Canvas", *roster(room, CANVAS))
    assert (room.folder / "out.csv").read_text("utf-8").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Friday",
        "Points Possible,,,,,10",
        '"Núñez, José",41,00123,jn,Lab 1,10',
        '"Lovelace, Ada",42,00124,al,Lab 2,6',
    ]
    assert "Nothing handed in\n  Wu, Li (00125)\n\n" in outcome.out
    assert "enter by hand: Stranger (999) scored 10." in outcome.out


def test_moodle_gets_only_students_that_it_can_find(room):
    room.sit("José Núñez", answers=SWAPPED)
    assert "--roster" in room.grade("--format", "moodle")[0].err
    room.sit("Ada", "AL@example.org")
    room.sit("Stranger", "x@example.org")
    _, rows = room.grade("--format", "moodle", *roster(room, MOODLE))
    assert [(row["Email address"], row["Friday (out of 10)"]) for row in rows] == [
        ("jn@example.org", "6"),
        ("al@example.org", "10"),
    ]
    assert "swapped FP and FN" in rows[0]["Feedback"]


def test_a_mistyped_id_never_gives_away_a_grade(room):
    room.sit("Ada Lovelace", "125")
    room.sit("Li Wu", "125", SWAPPED)
    outcome, rows = room.grade(*roster(room, CANVAS))
    assert [row["Score"] for row in rows] == ["", "", "6", "10"]
    assert "the name is one student's and the ID another's" in outcome.out
    assert len(room.grade("--format", "canvas")[1]) == 1


def test_what_is_missing_is_explained(room, tmp_path):
    assert "No hand-in" in handscore("grade", room.folder).err
    assert "no such folder" in handscore("grade", tmp_path / "nowhere").err
    downloads = tmp_path / "elsewhere" / "downloads"
    downloads.mkdir(parents=True)
    shutil.move(room.sit("Ada"), downloads / "ada_17_renamed.txt.handin.txt")
    assert "--copy" in handscore("grade", downloads).err
    assert "1 student graded" in handscore("grade", room.folder, downloads).out
    assert "no row of headings" in room.grade(downloads, *roster(room, "1,2\n"))[0].err


def test_the_first_version_of_each_file_still_opens(tmp_path):
    folder = FORMATS / "terminal-1"
    assert "mean 6," in handscore("grade", folder, "--out", tmp_path / "book.csv").out
    paper = folder / "students" / "friday-1.quiz"
    assert "TP for cat" in handscore("quiz", paper, "--name", "Ada", "--out", tmp_path).out


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


def test_arbitrary_files_never_stop_the_grading(room):
    sound = [json.loads(path.read_bytes()) for path in (room.sit("Ada"), room.paper())]
    changed = st.one_of(
        st.dictionaries(st.sampled_from([*fields]), JSON, max_size=2).map(fields.__or__)
        for fields in sound
    )

    @settings(max_examples=30)
    @given(st.binary() | changed.map(lambda fields: json.dumps(fields).encode()), st.binary())
    def check(content, listed):
        file = room.hand_ins / "other.handin"
        file.write_bytes(content)
        assert "Ada" in [row["Name"] for row in room.grade()[1]]
        assert handscore("quiz", file, "--name", "Bo", "--out", room.folder.parent).status in (0, 2)
        (room.folder / "list.csv").write_bytes(b"Name,ID\n" + listed)
        assert room.grade("--roster", room.folder / "list.csv")[0].status in (0, 2)

    check()


def test_blanks_that_nobody_reached_are_not_the_hardest(room):
    file = room.sit("Bo", answers=SWAPPED)
    first, _ = json.loads(file.read_bytes())["answers"]
    edit(file, answers=[first, {}])
    edit(room.sit("Cy"), answers=[{}, {}])
    said = " ".join(room.grade()[0].out.split())
    assert "0% of marks question 1 FP for cat (1 answered)" in said
    assert "question 2" not in said


def test_an_empty_hand_in_never_beats_one_with_answers(room):
    edit(room.sit("Ada", "s1"), answers=[{}, {}], handed_in="2000-01-01T00:00:00Z")
    room.sit("Ada", "s1", variant=2)
    _, [row] = room.grade()
    assert row["Score"] == "10"


def test_a_roster_that_nobody_matches_is_not_asked_for_again(room):
    room.sit("Stranger")
    said = handscore("grade", room.folder, "--format", "moodle", *roster(room, MOODLE)).err
    assert "No hand-in matches anyone on the roster" in said
    assert "Add --roster" not in said


@pytest.mark.parametrize("out", ["gradebook.csv", "."])
def test_the_gradebook_never_replaces_the_roster(room, tmp_path, out):
    room.sit("Ada")
    (roster := tmp_path / "gradebook.csv").write_text("Name,Week 1\nAda,9\n", "utf-8")
    outcome = handscore(
        "grade", room.folder, "--roster", roster, "--out", tmp_path / out, "--force"
    )
    assert (outcome.status, "is your roster" in outcome.err) == (2, True)
    assert "Week 1" in roster.read_text("utf-8")
