from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handscore.catalogue.course import find_exercise
from handscore.models.report import printed_report
from handscore.question.errors import InputError
from tests.support.cli import handscore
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
