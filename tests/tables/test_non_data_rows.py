"""Which rows are samples, which plainly are not, and which are asked about."""

import pytest

from tests.support.tables import LABELS, MATRIX, PAIRS, counts, refusal, report, table

CLEAN, TWO_COLUMNS = table(), table("true,pred", "{a},{p}")
CODED = [(int(a == "shale"), int(p == "shale")) for a, p in PAIRS]
BY_NUMBER = ("--true", "1", "--pred", "2")
NON_DATA = {
    "total": (CLEAN + "Total,10,10\n", "line 12"),
    "total among labels": (TWO_COLUMNS + "TOTAL:,10\n", "line 12"),
    "total in another language": (CLEAN + "Yhteensä,10,10\n", "line 12"),
    "bare total": (CLEAN + ",10,10\n", "line 12"),
    "subtotal": (CLEAN.replace("6,", "Subtotal,5,5\n6,"), "line 7"),
    "summary": (CLEAN + "\nAccuracy,0.7,\nCorrect,7,of ten\n", "lines 13 and 14"),
    "summary among labels": (TWO_COLUMNS + "\nAccuracy,0.7\n", "line 13"),
    "pasted matrix": (CLEAN + "\n,grès,shale\ngrès,4,1\nshale,2,3\n", "lines 13, 14 and 15"),
    "units": (table("depth,actual,predicted\nm,rock,rock"), "line 2"),
    "header again": (CLEAN.replace("6,", "id,actual,predicted\n6,"), "line 7"),
    "no label": (CLEAN.replace("6,", "0,,shale\n0,shale\n0,shale,#N/A\n6,"), "lines 7, 8 and 9"),
    "after a tall row": (table("actual,predicted,note", '{a},{p},"a\nb"') + ",x,\n", "line 22"),
}
DOUBTFUL = {
    "dashes": (table("true,pred\n(-),(-)", "{a},{p}"), "2"),
    "a count among labels": (TWO_COLUMNS + "Correct,7\n", "12"),
    "a note below a gap": (TWO_COLUMNS + "\nLogged by,Ana\nChecked by,Bo\n", "13-14"),
    "sums with no word": (table("true,pred", "{a},{p}", CODED) + "5,4\n", "12"),
    "a total that is a class": (table(row="rock,{a},{p}", pairs=CODED) + "Total,1,1\n", "12"),
    "words over codes": (table("true,pred\nlabel,label", "{a},{p}", CODED), "2"),
    "a word for a depth": (CLEAN.replace("6,", "lost,coal,coal\n6,"), "7"),
    "words below codes": (table("true,pred", "{a},{p}", CODED) + "Logged by,Ana\n", "12"),
    "a note with no gap": (table(row="s{n},{a},{p}") + "Notes,see report,p. 3\n", "12"),
}


@pytest.mark.parametrize("name", NON_DATA)
def test_a_row_that_cannot_be_a_sample_is_left_out_and_its_line_named(name):
    content, lines = NON_DATA[name]
    outcome = report(content)
    assert counts(outcome) == (LABELS, MATRIX)
    assert f": {lines}." in outcome.err


@pytest.mark.parametrize("name", DOUBTFUL)
def test_a_doubtful_row_stops_with_its_line_and_both_ways_out(name):
    content, lines = DOUBTFUL[name]
    said = refusal(report(content))
    assert f"--skip {lines} " in said
    assert f"--keep {lines} " in said
    assert counts(report(content, "--skip", lines))[1] == MATRIX
    assert sum(map(sum, counts(report(content, "--keep", lines))[1])) == 11 + ("-" in lines)


def test_many_doubtful_rows_are_settled_at_once():
    content = TWO_COLUMNS.replace("grès,grès\n", "grès,grès\nSubtotal,3\n")
    assert "--skip Subtotal " in refusal(report(content))
    assert counts(report(content, "--skip", "Subtotal")) == (LABELS, MATRIX)


def test_a_class_that_looks_like_a_unit_is_a_class():
    content = "true,predicted\ntext,code\nimage,image\nvideo,video\nimage,video\nvideo,video\n"
    assert report(content).json["values"]["accuracy"] == 0.6


@pytest.mark.parametrize("header", ["true,pred\n", "a,b\n", "Core 7\ntrue,pred\n", ""])
def test_no_row_is_lost_when_columns_are_chosen_by_number(header):
    outcome = report(header + "0,0\n0,0\n1,2\n2,1\n0,1\n0,0\n", *BY_NUMBER)
    assert counts(outcome) == (["0", "1", "2"], [[3, 1, 0], [0, 0, 1], [0, 1, 0]])


def test_a_first_row_that_may_be_a_header_or_a_sample_is_asked_about():
    content = table("core,model", "{a},{p}")
    assert "--header 1" in refusal(report(content, *BY_NUMBER))
    assert counts(report(content, *BY_NUMBER, "--header", "1")) == (LABELS, MATRIX)
    assert "core" in counts(report(content, *BY_NUMBER, "--header", "none"))[0]
    assert "--header" in refusal(report(content, "--header", "99"))


@pytest.mark.parametrize("total", ["Total,1,1", "Sum,5,6", ",5,4", "Yhteensä,5,4"])
def test_totals_of_numbered_classes_are_not_counted(total):
    assert counts(report(table(pairs=CODED) + total)) == (["0", "1"], MATRIX)


def test_a_total_is_no_sample_among_numbered_names():
    assert counts(report(table(row="s{n},{a},{p}", pairs=CODED) + "Total,1,1"))[1] == MATRIX


def test_a_rare_class_in_the_last_row_is_not_a_sum():
    assert counts(report("true,pred\n0,0\n0,0\n1,1\n1,1\n2,2\n"))[0] == ["0", "1", "2"]


def test_faults_deep_in_a_long_file_are_found_on_their_lines():
    lines = table(pairs=[("a1", "a1"), ("b1", "a1")] * 9000).splitlines()
    lines[9000:9000] = ["Total,a1,a1", "7,,a1"]
    content = "\n".join([*lines, "9,é1,é1", "Total,1,1", *[",,"] * 500]).encode("cp1252")
    outcome = report(content, "--skip", "5000")
    assert counts(outcome) == (["a1", "b1", "é1"], [[8999, 0, 0], [9000, 0, 0], [0, 0, 1]])
    assert "lines 9001 and 18005" in outcome.err
    assert "without a label: line 9002" in outcome.err


def test_a_class_that_starts_below_a_gap_far_down_is_not_asked_about():
    content = "true,pred\n" + "sand,sand\n" * 400 + "\n" + "coal,coal\n" * 5
    assert counts(report(content)) == (["coal", "sand"], [[5, 0], [0, 400]])


def test_a_printout_with_rows_missing_is_refused():
    rows = "    true  pred\n0      a     a\n1      b     a\n..   ...   ...\n98     b     b\n"
    assert "cut short" in refusal(report(rows + "99     a     b\n\n[100 rows x 2 columns]\n"))


def test_a_title_like_a_sample_does_not_make_a_sample_of_the_header():
    content = "Well,A,2021\n" + table("well,true,pred", "A,{a},{p}", CODED)
    assert "--header" in refusal(report(content, "--true", "2", "--pred", "3"))
    assert counts(report(content, "--true", "2", "--pred", "3", "--header", "2"))[1] == MATRIX


def test_without_a_header_two_separators_that_both_fit_are_refused():
    content = "x;y,b\nx;y,b\n"
    assert "Add a first line" in refusal(report(content, *BY_NUMBER))
    assert counts(report("true,pred\n" + content)) == (["b", "x;y"], [[0, 0], [2, 0]])


def test_rows_far_from_either_end_are_checked_as_closely_as_any():
    rows = "sand,sand\ncoal,sand\n" * 3000
    assert "line 6002 has more cells" in refusal(report(f"true,pred\n{rows}coal,sand,x\n{rows}"))
    assert "without a label: line 6002" in report(f"true,pred\n{rows}sand\n{rows}").err
    weighted = "true,pred,k\n" + rows.replace("\n", ",2\n")
    assert counts(report(weighted, "--counts", "k"))[1] == [[0, 6000], [0, 6000]]


def test_a_first_token_that_looks_like_a_title_is_not_left_out():
    content = table("token,gold,pred\nSource,ORG,ORG", "the,{a},{p}")
    assert "--keep 2 " in refusal(report(content))
    assert "ORG" in counts(report(content, "--keep", "2"))[0]
