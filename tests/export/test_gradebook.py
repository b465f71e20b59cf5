import pytest

from tests.support.moodle import import_grades
from tests.support.quizzes import SWAPPED, Room


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path)


def test_moodle_gets_the_same_share_in_a_new_item_as_in_one_that_exists(room):
    room.sit("Ada", "al@example.org")
    room.sit("Bo", "bo@example.org", SWAPPED, variant=2)
    outcome, rows = room.grade("--format", "moodle")
    _, _, for_new, for_existing, _ = rows[0]
    assert import_grades(rows, for_new) == [(100, 100), (60, 100)]
    assert import_grades(rows, for_existing, maximum=10) == [(10, 10), (6, 10)]
    assert (for_new, for_existing) == ("Friday (out of 100)", "Friday (out of 10)")
    assert 'new grade item, map the column "out of 100"' in outcome.out


def test_an_email_address_finds_its_canvas_login_and_the_test_student_is_not_missed(room):
    (roster := room.folder / "canvas.csv").write_text(
        "Student,ID,SIS Login ID,Section\n"
        '"Núñez García, José",41,jn,Lab 1\n'
        "Test Student,44,abc,Lab 1\n",
        "utf-8",
    )
    room.sit("Pepe Núñez", "JN@example.org")
    outcome, [_, row] = room.grade("--format", "canvas", "--roster", roster)
    assert (row["ID"], row["Friday"]) == ("41", "10")
    assert "Test Student" not in outcome.out
