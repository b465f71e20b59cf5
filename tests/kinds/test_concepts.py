from collections import Counter

import pytest

from handscore.catalogue.checking import problems_in
from handscore.kinds import generate
from handscore.kinds.concepts import ConceptExercise, checks_of, topics
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.errors import InputError
from handscore.question.marking import mark
from tests.support.fields import exercise

RIGHT = {"text": "validation", "why": "It is for choosing.", "right": True}
SPENT = {"text": "test", "why": "It is for the end.", "mistake": "test-set-spent"}
OTHER = {"text": "training", "why": "It is for fitting."}


def asking(*options, skill="splits"):
    return exercise("concepts", checks=[{"skill": skill, "text": "Where?", "options": options}])


@pytest.mark.parametrize(
    ("answer", "verdict", "mistakes", "reason"),
    [
        ("2", "correct", (), RIGHT["why"]),
        ("test", "wrong", ("test-set-spent",), SPENT["why"]),
        ("3", "wrong", ("splits-confused",), OTHER["why"]),
    ],
)
def test_each_option_is_answered_with_its_own_reason(answer, verdict, mistakes, reason):
    result = mark(asking(SPENT, RIGHT, OTHER).key(), {"q1": answer})["q1"]
    assert (result.verdict, result.mistakes, result.feedback) == (verdict, mistakes, reason)


@pytest.mark.parametrize("skill", topics())
def test_the_bank_is_sound_and_every_answer_is_right_several_times(skill):
    bank, checks = topics()[skill], checks_of(skill)
    assert problems_in(ConceptExercise(title=bank.title, checks=tuple(checks))) == []
    assert max(len(option.why) for check in checks for option in check.options) <= 200
    right = Counter(case.answer for case in bank.cases)
    assert min(right[name] for name in bank.answers) >= 4
    named = [*(c.without for c in bank.cases), *(a.mistaken_for for a in bank.answers.values())]
    assert {name for names in named for name in names} <= set(bank.answers)


def test_the_right_option_stands_in_every_place_about_equally_often():
    keys = (generate(DrillSpec(1, variant, skill="supervision")).key() for variant in range(100))
    places = Counter(each.choices.index(each.value) for key in keys for each in key.values())
    assert sorted(places) == [0, 1, 2, 3]
    assert min(places.values()) > 50


@pytest.mark.parametrize(
    ("options", "skill", "said"),
    [
        ([SPENT, OTHER], "splits", "exactly one option"),
        ([RIGHT, OTHER | {"text": "Validation"}], "splits", "read the same"),
        ([RIGHT, OTHER | {"mistake": "oops"}], "splits", 'called "oops"'),
        ([RIGHT, OTHER], "split", 'Did you mean "splits"'),
        ([RIGHT, {"text": "test"}], "splits", "why: this field is missing"),
    ],
)
def test_bad_files_are_refused(options, skill, said):
    with pytest.raises(InputError, match=said):
        asking(*options, skill=skill)
