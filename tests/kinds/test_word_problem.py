import pytest

from handscore.catalogue.checking import problems_in
from handscore.kinds import generate
from handscore.kinds.shared.setting_files import SettingFile
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.stories import tellings
from handscore.kinds.shared.told import facts_named
from handscore.question.errors import InputError
from tests.support.fields import exercise, judged

ROADS = "{predicted-positive: 40 were closed}, {tp: 30 of them failed}, {fn: 20 were missed}."
WELDS = "{total: 400 welds}, {positive: 60 cracked}, {recall: 85% found}, {predicted-positive: 75 alarms}"  # noqa: E501


def told(text, **fields):
    return exercise("word-problem", labels=["bad", "good"], text=text, **fields)


def answers(found):
    return {blank: found.key()[blank].answer for blank in found.task().blanks}


def test_right_calls_out_of_each_group_give_the_matrix_and_the_error_rate():
    """Shmueli, Data Mining for Business Analytics, gives these figures."""
    text = "{tp: 30} of {predicted-positive: 88}, and {tn: 920} of {predicted-negative: 952}."
    found = told(text, ask=["counts", "error-rate"], digits=4)
    assert [*answers(found).values()] == ["30", "58", "32", "920", "0.0865"]


def test_without_a_tn_only_what_can_be_known_is_asked():
    expected = {"tp": "30", "fp": "10", "fn": "20", "precision": "0.75", "recall": "0.60"}
    assert answers(told(ROADS, ask=["all"])) == expected | {"f1": "0.67", "fnr": "0.40"}
    # With TN taken as 0, 30/60 would be named as accuracy.
    assert judged(told(ROADS), {"precision": "0.5"}) == ["jaccard"]


@pytest.mark.parametrize(
    ("blank", "typed", "verdict"),
    [
        ("tp", "51", "correct"),
        ("tp", "85", "percent-as-count"),
        ("tp", "60", "group-as-count"),
        ("fp", "9", "fp-fn-swapped"),
        ("fn", "51", "other-part"),
        ("tn", "325", "group-as-count"),
        ("precision", "0.85", "precision-recall-swapped"),
    ],
)
def test_each_misreading_is_named(blank, typed, verdict):
    assert judged(told(WELDS), {blank: typed}) == [verdict]


def test_one_slip_is_carried_through_the_counts_to_a_score():
    typed = {"tp": "50", "fp": "25", "fn": "10", "precision": "TP/(TP+FP)"}
    assert judged(told(WELDS), typed) == ["wrong", "carried", "carried", "carried"]


def test_the_third_hint_lights_the_phrases_that_a_count_comes_from():
    lit = {blank: each.hints[2].spotlight.phrases for blank, each in told(ROADS).key().items()}
    assert (lit["fp"], lit["fn"]) == ({"40 were closed", "30 of them failed"}, {"20 were missed"})


@pytest.mark.parametrize(
    "fact", ["{tp: 1,200 hits}", "{ TP = 1200 : twelve hundred hits }", "{tp: hits:\n  1200.}"]
)
def test_a_number_is_read_as_authors_write_it(fact):
    assert answers(told(f"{fact} {{fp: 3 alarms}} {{fn: 4 misses}}"))["tp"] == "1200"


@pytest.mark.parametrize(
    ("text", "ask", "said"),
    [
        ("{tp: 3 hits} {fp: 4 alarms}", "all", "do not lead to FN"),
        (ROADS + "{fp: 11 held}", "all", "does not agree"),
        (ROADS.replace("30", "45"), "all", "FP comes to -5"),
        (WELDS.replace("85", "86"), "all", "TP comes to 51.6"),
        (ROADS + "{totl: 90 in all}", "all", 'Did you mean "total"'),
        (ROADS + "{total: 90 in 2024, 3 years ago}", "all", "must hold one number"),
        (ROADS + "{total: 90% of all}", "all", "is a whole number"),
        (ROADS + "{total: 1.000 in all}", "all", "is a whole number"),
        (ROADS + "{fpr: 2,5% of the rest}", "all", "must hold one number"),
        (ROADS + "{total 90}", "all", "a brace is left over"),
        (ROADS + " 20 were missed", "all", "is there twice"),
        (ROADS, "accuracy", "gives no TN"),
    ],
)
def test_bad_files_are_refused(text, ask, said):
    with pytest.raises(InputError, match=said):
        told(text, ask=[ask])


@pytest.mark.parametrize("level", tellings("word-problem"))
def test_every_telling_makes_a_sound_drill(level):
    options = {"shape": "search"} if level == "search" else {"difficulty": Difficulty(level)}
    waiting = {tuple(facts_named(telling)) for telling in tellings("word-problem")[level]}
    for seed in range(80):
        found = generate(DrillSpec(seed, skill="word-problem", **options))
        if tuple(found.facts) in waiting:
            waiting.remove(tuple(found.facts))
            assert problems_in(found) == []
            assert not {*found.facts} & ({*found.task().blanks} - {"tp", "fp", "fn", "tn"})
        if not waiting:
            break
    assert not waiting


@pytest.mark.parametrize("skill", ["word-problem", "base-rates", "score-meaning"])
def test_a_drill_is_told_in_ones_own_setting_even_with_figures_in_its_names(skill):
    own = SettingFile(title="Diabetes", noun="case", labels=("type 1", "type 2")).setting()
    found = generate(DrillSpec(1, skill=skill, setting=own))
    assert (found.labels, problems_in(found)) == (("type 1", "type 2"), [])
