from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handscore.catalogue.course import find_exercise
from handscore.models.report import printed_report
from handscore.question.errors import InputError
from handscore.question.marking import mark
from tests.support.cli import handscore
from tests.support.debriefs import assert_code_prints_printout
from tests.support.fields import exercise, judged

ROCKS = {"labels": ["a", "b"], "matrix": [[6, 3], [1, 10]]}
SAMPLES = [["a", "a"]] * 6 + [["a", "b"]] * 3 + [["b", "a"]] + [["b", "b"]] * 10
THREE = {"labels": ["a", "b", "c"], "matrix": [[20, 9, 1], [0, 20, 5], [2, 6, 20]]}


def texts(table):
    return [[getattr(cell, "text", cell) for cell in row] for row in (table.header, *table.rows)]


def test_both_orientations_are_named():
    plain, turned = (
        exercise("matrix", **ROCKS, ask=["recall"], transpose=each).task().views[0].blocks[0]
        for each in (False, True)
    )
    assert texts(plain) == [["true class", "a", "b"], ["a", "6", "3"], ["b", "1", "10"]]
    assert texts(turned) == [["predicted class", "a", "b"], ["a", "6", "1"], ["b", "3", "10"]]
    assert (plain.across, turned.across) == ("predicted class", "true class")


@pytest.mark.parametrize(("transpose", "typed"), [(False, "6 3 1 10"), (True, "6 1 3 10")])
def test_cells_are_asked_in_reading_order_and_no_view_gives_them_away(transpose, typed):
    found = exercise("matrix", samples=SAMPLES, transpose=transpose)
    task = found.task()
    assert judged(found, dict(zip(task.blanks, typed.split(), strict=True))) == ["correct"] * 4
    assert [view.name for view in task.views] == ["table"]


def test_mistakes_in_a_cell_are_named():
    found = exercise("matrix", samples=SAMPLES)
    named = [judged(found, {"a.called.b": typed})[0] for typed in ("1", "9", "13", "4")]
    assert named == ["rows-columns-swapped", "line-total", "line-total", "miscount"]


def test_a_miscounted_cell_costs_once():
    found = exercise("matrix", samples=SAMPLES, ask=["cells", "recall", "accuracy"])
    cells = {"a.called.a": "7", "a.called.b": "3", "b.called.a": "1", "b.called.b": "9"}
    marks = judged(found, {**cells, "a.recall": "7/10"})
    assert marks[1:] == ["correct", "correct", "carried", "carried"]


@pytest.mark.parametrize(
    ("transpose", "blamed"), [(False, "precision-recall-swapped"), (True, "rows-columns-swapped")]
)
def test_a_swap_is_put_down_to_the_layout_where_rows_are_predicted(transpose, blamed):
    found = exercise("matrix", **ROCKS, ask=["recall"], transpose=transpose)
    assert judged(found, {"a.recall": "6/7", "b.recall": "10/11"}) == [blamed, "correct"]


def test_the_most_confused_pair_counts_both_ways():
    found = exercise("matrix", **THREE, ask=["most-confused"])
    assert judged(found, {"most-confused": "b and c", "mix-ups": "11"}) == ["correct"] * 2
    assert judged(found, {"most-confused": "a and b", "mix-ups": "6"}) == ["one-way-only"] * 2
    assert judged(found, {"most-confused": "a and c"}) == ["lesser-pair"]


def test_choosing_the_wrong_pair_costs_once():
    found = exercise("matrix", **THREE, ask=["most-confused"])
    total = THREE["matrix"][0][1] + THREE["matrix"][1][0]
    chosen = {"most-confused": "a and b", "mix-ups": str(total)}
    assert judged(found, chosen) == ["one-way-only", "carried"]
    assert judged(found, chosen | {"most-confused": "b and c"}) == ["correct", "wrong"]


def test_either_of_two_tied_pairs_is_right():
    tied = [[9, 4, 0], [0, 9, 2], [1, 2, 9]]
    found = exercise("matrix", labels=["a", "b", "c"], matrix=tied, ask=["most-confused"])
    for pair in ("a and b", "b and c"):
        assert judged(found, {"most-confused": pair}) == ["correct"]


def test_working_backwards_shows_only_the_report_and_carries_a_slip():
    found = find_exercise("the-lost-matrix")
    assert [view.name for view in found.task().views] == ["report"]
    assert judged(found, {"ore.called.ore": "0.74*23"}) == ["unrounded-count"]
    slipped = {"ore.called.ore": "20", "ore.called.waste": "3"}
    assert judged(found, slipped) == ["precision-of-support", "carried"]


@settings(max_examples=40)
@given(st.lists(st.integers(0, 70), min_size=4, max_size=4).filter(any))
def test_a_report_is_set_only_where_it_is_scikit_learns_and_one_answer_fits_it(counts):
    tp, fn, fp, tn = counts
    matrix = ((tp, fn), (fp, tn))
    try:
        found = exercise(
            "matrix", labels=["a", "b"], matrix=matrix, given="report", ask=["a.tp", "a.fp"]
        )
    except InputError as error:
        assert "do not settle" in str(error)
        return
    row = found.task().views[0].blocks[0].rows[0]
    assert list(row) == printed_report(matrix, ("a", "b"), 2).splitlines()[2].split()
    fitting = [
        (hits, alarms)
        for hits, alarms in product(range(1, tp + fn + 1), range(400))
        if f"{hits / (tp + fn):.2f}" == row[2] and f"{hits / (hits + alarms):.2f}" == row[1]
    ]
    assert fitting == [(tp, fp)]


def test_plain_mode_says_which_way_round_the_matrix_is():
    out = handscore("play", "the-map-makers-matrix", typed="quit\n").out
    assert "Rows: predicted class. Columns: true class." in out


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        (ROCKS, "ask: cells are counted from samples"),
        ({**ROCKS, "ask": []}, "nothing is asked"),
        ({**ROCKS, "ask": ["cels"]}, "A matrix also has cells"),
        ({**ROCKS, "ask": ["most-confused"]}, "three classes"),
        ({**THREE, "given": "report"}, "with two classes for cells"),
        ({**ROCKS, "given": "report", "ask": ["recall"]}, "ask for tp, fp and fn"),
        ({**ROCKS, "matrix": [[700, 200], [5, 9]], "given": "report"}, "Print more digits"),
    ],
)
def test_a_bad_file_is_refused_with_the_way_out(fields, said):
    with pytest.raises(InputError, match=said):
        exercise("matrix", **fields)


BARE = {"labels": ["no", "yes"], "matrix": [[50, 10], [5, 35]], "given": "array", "ask": ["all"]}


def shown(found):
    return [block.text.replace("\N{FIGURE SPACE}", " ") for block in found.task().views[0].blocks]


@pytest.mark.parametrize("turned", [False, True])
def test_an_array_is_what_the_call_above_it_prints(turned, capsys):
    from sklearn.metrics import confusion_matrix

    y_true, y_pred = [0] * 60 + [1] * 40, [0] * 50 + [1] * 10 + [0] * 5 + [1] * 35
    key, call, *array = shown(exercise("matrix", **BARE, transpose=turned))
    names = {"confusion_matrix": confusion_matrix, "y_true": y_true, "y_pred": y_pred}
    exec(call.removeprefix(">>> "), names)
    assert array == capsys.readouterr().out.splitlines()
    assert "0 for no and 1 for yes" in key


@pytest.mark.parametrize(
    ("blank", "right", "top_left"),
    [
        ("yes.tp", "35", "50"),
        ("yes.tn", "50", "35"),
        ("yes.recall", "35/40", "50/60"),
        ("yes.precision", "35/45", "50/55"),
        # Read as [[TP, FP], [FN, TN]].
        ("yes.precision", "35/45", "50/60"),
        ("yes.specificity", "50/60", "35/40"),
    ],
)
def test_taking_an_arrays_top_left_for_tp_is_named(blank, right, top_left):
    key = exercise("matrix", **BARE).key()
    assert mark(key, {blank: right})[blank].verdict == "correct"
    assert mark(key, {blank: top_left})[blank].mistakes[0] == "top-left-as-tp"
    assert not any(" lit" in hint.text for hint in key[blank].hints)


def test_a_count_in_the_thousands_may_be_typed_with_a_comma():
    marks = mark(find_exercise("card-payments").key(), {"fraud.tn": "10,874"})
    assert marks["fraud.tn"].verdict == "correct"


@pytest.mark.parametrize(
    ("blank", "typed", "found"),
    [
        ("a.true-share", "9/20", "correct"),
        ("a.called-share", "7/20", "correct"),
        ("a.true-share", "7/20", "other-margin"),
        ("a.true-share", "6/20", "over-all-samples"),
        ("a.called-share", "6/7", "score-for-share"),
    ],
)
def test_shares_of_the_margins(blank, typed, found):
    result = mark(exercise("matrix", **ROCKS, ask=[blank]).key(), {blank: typed})[blank]
    assert found in (result.verdict, *result.mistakes)


@pytest.mark.parametrize(
    ("blank", "typed", "found"),
    [
        ("training.ore.recall", "594/600", "correct"),
        ("ore.recall", "118/200", "correct"),
        ("expected", "0.59", "correct"),
        ("ore.recall", "0.99", "other-matrix"),
        ("expected", "0.99", "judged-on-training"),
        ("expected", "0.79", "sets-averaged"),
    ],
)
def test_training_against_validation(blank, typed, found):
    result = mark(find_exercise("seen-and-unseen").key(), {blank: typed})[blank]
    assert found in (result.verdict, *result.mistakes)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"ask": ["cells"]}, "shows its cells"),
        ({"labels": ["yes", "no"], "coded": False}, "in the order no and yes"),
        ({"training": [[1, 2]]}, "training matrix: with 2 labels"),
        ({"training": [[1, 2], [3, 4]]}, "scores only"),
        ({"ask": ["maybe.true-share"]}, "not one of the labels"),
    ],
)
def test_arrays_and_training_matrices_that_cannot_be_asked_are_refused(fields, said):
    with pytest.raises(InputError, match=said):
        exercise("matrix", **BARE | fields)


def test_a_score_that_the_report_lacks_is_printed_below_it():
    ask = ["a.specificity", "a.npv", "a.fpr", "a.fnr", "a.f2", "micro-avg.recall", "error-rate"]
    found = exercise("matrix", **ROCKS, ask=[*ask, "balanced-accuracy", "kappa", "mcc"])
    assert_code_prints_printout(found)
    assert set(found.debrief().printout.split("\n\n")[-1].splitlines()) == {
        "specificity for a: 0.91",  # 10/11
        "NPV for a: 0.77",  # 10/13
        "FPR for a: 0.09",
        "FNR for a: 0.33",
        "F2 for a: 0.70",  # 30/43
        "micro average of recall: 0.80",
        "error rate: 0.20",
        "balanced accuracy: 0.79",
        "kappa: 0.59",  # 0.285/0.485
        "MCC: 0.60",  # 57/√9009
    }


def test_the_learners_kappa_stands_beside_scikit_learns():
    debrief = exercise("matrix", **ROCKS, ask=["accuracy", "kappa"]).debrief()
    *_, (line, cells) = zip(debrief.printout.splitlines(), debrief.beside, strict=True)
    assert (line, cells[0].id) == ("kappa: 0.59", "kappa")
