import pytest

from handscore.attempt.feedback import said_about
from handscore.catalogue.course import find_exercise
from handscore.question.marking import mark


@pytest.mark.parametrize(
    ("blank", "typed", "said"),
    [
        ("positives", "50", "Wells that are polluted: 50."),
        ("tp", "35", "TP for polluted is 35."),
    ],
)
def test_a_right_count_is_said_back_in_good_english(blank, typed, said):
    found = find_exercise("a-thousand-wells")
    marked = mark(found.key(), {blank: typed})[blank]
    assert said in said_about(found.task().blanks[blank], typed, marked)
