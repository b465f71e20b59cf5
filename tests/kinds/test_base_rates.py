import pytest

from handscore.catalogue.checking import problems_in
from handscore.kinds import generate
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.credit import with_credit
from handscore.question.errors import InputError
from handscore.question.marking import mark
from tests.support.debriefs import assert_code_prints_printout
from tests.support.fields import exercise, judged

LUPUS = "{prevalence: 2% are ill}, {sensitivity: 98% found}, {specificity: 74% cleared}"
WELLS = "{prevalence: 1 in 20 are ill}, {fnr: 0.2 missed}, {fpr: 10 percent flagged}"


def told(text, **fields):
    return exercise("base-rates", labels=["ill", "well"], text=text, **fields)


def answers(found):
    return [found.key()[blank].answer for blank in found.task().blanks]


def test_the_table_is_of_the_fewest_cases_that_make_every_count_whole():
    """OpenIntro Statistics gives 0.0714 for this test."""
    found = told(LUPUS, digits=4)
    assert answers(found) == ["200", "196", "4", "9800", "2548", "7252", "0.0714"]


def test_error_rates_give_the_same_table():
    found = told(WELLS, ask=["table", "scores"], digits=3)
    assert answers(found) == ["50", "40", "10", "950", "95", "855", "0.296", "0.988", "0.895"]


def test_the_baselines_need_only_the_prevalence():
    found = told("{prevalence: 8% are ill}", ask=["baselines", "always-yes.f1"])
    yes, no, coin = (
        ["0.08", "1.00", "0.08", "0.15"],
        ["0.00", "0.00", "0.92"],
        ["0.08", "0.50", "0.50"],
    )
    assert answers(found) == [*yes, *no, *coin]
    assert judged(found, {"always-no.precision": "undefined"}) == ["correct"]


@pytest.mark.parametrize(
    ("blank", "typed", "verdict"),
    [
        ("precision", "0.8", "base-rate-neglect"),
        ("precision", "0.889", "base-rate-neglect"),
        ("npv", "0.90", "base-rate-neglect"),
        ("accuracy", "0.85", "base-rate-neglect"),
        ("tp", "800", "rate-of-everyone"),
        ("fp", "855", "rate-reversed"),
        ("coin-toss.precision", "0.5", "base-rate-neglect"),
        ("always-no.accuracy", "0.5", "baseline-as-guessing"),
    ],
)
def test_each_mistake_is_named(blank, typed, verdict):
    assert judged(told(WELLS, ask=["all"], digits=3), {blank: typed}) == [verdict]


def test_the_picture_has_a_marker_a_case_and_waits_for_the_table():
    picture = told(WELLS).task().views[1]
    assert [crowd.markers for crowd in picture.blocks] == [40, 95, 10, 855]
    assert {"tp", "fp", "fn", "tn"} <= {*picture.opens_after}


def test_the_slider_shows_the_same_test_where_the_class_is_commoner():
    captions = [frame.caption for frame in told(WELLS).debrief().slider.frames]
    # At 50%, there are 400 hits and 50 false alarms.
    assert captions[-1] == "When 50% are ill, the precision of this test is 0.89."


@pytest.mark.parametrize(
    ("text", "fields", "said"),
    [
        ("{sensitivity: 98%}", {}, "mark a prevalence"),
        ("{prevalence: 2%} {sensitivity: 98%}", {}, "either specificity or fpr"),
        (LUPUS + "{fnr: 3% missed}", {}, "either sensitivity or fnr"),
        (LUPUS.replace("2%", "2"), {}, "is a share"),
        (LUPUS, {"cases": 1000}, "do not come out whole"),
    ],
)
def test_bad_files_are_refused(text, fields, said):
    with pytest.raises(InputError, match=said):
        told(text, **fields)


@pytest.mark.parametrize("shape", ["table", "rare", "direct", "baselines"])
def test_every_shape_of_drill_is_sound(shape):
    found = generate(DrillSpec(0, skill="base-rates", shape=shape))
    assert problems_in(found) == []
    assert "1.000" not in answers(found)
    assert_code_prints_printout(found)


def test_a_neighbours_table_earns_nothing_but_one_slip_in_ones_own_is_carried():
    found = told(WELLS)

    def credits(*typed):
        sheet = dict(zip(found.task().blanks, typed, strict=True))
        marks = with_credit(found.key(), mark(found.key(), sheet))
        return [each.credit for each in marks.values()]

    assert credits("100", "70", "30", "900", "180", "720", "0.28") == [0] * 7
    assert credits("100", "80", "20", "900", "90", "810", "0.47") == [0] + [1] * 6
