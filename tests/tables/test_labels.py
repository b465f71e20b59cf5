"""Tables with a row for each sample."""

import warnings

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sklearn.metrics import classification_report

from tests.support.cli import handscore
from tests.support.tables import LABELS, MATRIX, PAIRS, counts, refusal, report, table

CLEAN = table()
SAME = {
    "semicolons": table("Id;Actual;Predicted;Depth", "{n};{a};{p};{n},5").encode("cp1252"),
    "utf-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "bom": table("y_true,y_pred", "{a},{p}").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r"),
    "double spaced": CLEAN.replace("\n", "\r\r\n"),
    "decomposed accent": CLEAN.replace("è", "e\u0300", 3),
    "title": "Actual, predicted and depth for core 7\n\nTarget:,lithology\n" + CLEAN,
    "title with other separators": "Core 7, run 2, final\n" + CLEAN.replace(",", ";"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "group names": ",Truth,Model\n" + CLEAN,
    "index": table(",yPred,yTrue", "{n},{p},{a}"),
    "spaces": table("id , actual , predicted", '{n} , "{a}" ,\xa0{p} '),
    "r": table('"","class","scored.class","scored.probability"', '"{n}","{a}","{p}",0.{n}1'),
    "write.table": table('"obs" "pred"', '"{n}" "{a}" "{p}"'),
    "weka": table("inst#,actual,predicted,error,prediction", "{n},{a},{p},,1"),
    "subject": table("Rock,Rock_pred,Class", "{a},{p},x"),
    "markdown": "```\n" + table("| true | pred |\n|---|---|", "| {a} | {p} |") + "```\n",
    "trailing separator": table(row="{n},{a},{p},"),
    "note over two lines": table("actual,predicted,note", '{a},{p},"a,\nb"'),
    "colours": table(row="{n},\x1b[31m{a}\x1b[0m,{p}"),
}


@pytest.mark.parametrize("name", SAME)
def test_a_file_as_people_save_it_gives_the_clean_result(name):
    outcome = report(SAME[name])
    assert counts(outcome) == (LABELS, MATRIX)
    assert "Left out" not in outcome.err


@pytest.mark.parametrize(
    "name", ["None", "NA", "accuracy", "[UNK]", "[0, 5)", "=1+1", "砂岩", "true"]
)
@pytest.mark.parametrize("row", ['{n},"{a}","{p}"', '"{a}","{p}"'])
def test_an_odd_name_is_a_class_even_once_at_either_end(name, row):
    header = "id,actual,predicted" if "{n}" in row else "actual,predicted"
    for pairs in ([(name, name), *PAIRS], [*PAIRS, (name, name)], [*PAIRS, (name, "shale")]):
        labels, matrix = counts(report(table(header, row, pairs)))
        assert (labels, sum(map(sum, matrix))) == (sorted([name, *LABELS]), 11)


def test_a_rare_class_in_the_first_row_is_not_a_row_of_units():
    for first in ("-", "3+"):
        pairs = [(first, first), *[(1, 1), (2, 1)] * 3]
        assert first in counts(report(table(pairs=pairs)))[0]


def test_the_header_settles_the_separator():
    content = table("actual;predicted", "{a}|x,y;{p}|x,y")
    assert counts(report(content))[1] == MATRIX


def test_a_word_in_another_column_does_not_make_a_summary():
    assert counts(report(table("token,gold,pred", "total,{a},{p}"))) == (LABELS, MATRIX)


def test_na_is_a_class_among_names_unless_told_and_never_among_numbers():
    named = CLEAN + "11,shale,NA\n"
    assert 'Counted "NA" as a class, first on line 12' in report(named).err
    assert counts(report(named, "--missing", "NA")) == (LABELS, MATRIX)
    coded = table(pairs=[(3, "３．０"), (10, "1.0e+01"), (10, "NA"), (3, 10), (3, 3)])
    assert counts(report(coded)) == (["3", "10"], [[2, 1], [0, 1]])


def test_a_slip_of_case_is_merged_and_said():
    outcome = report(CLEAN.replace("2,shale,shale", "2,shale.,SHALE"))
    assert counts(outcome) == (LABELS, MATRIX)
    assert 'Counted "shale." and "SHALE" as "shale"' in outcome.err


@pytest.mark.parametrize(
    "pairs", [[("A", "A"), ("A", "a"), ("b", "b")], [("Co", "CO"), ("CO", "Co"), ("Ni", "Ni")]]
)
def test_case_that_may_be_meant_is_asked_about(pairs):
    assert "--case" in refusal(report(table(pairs=pairs)))
    assert len(counts(report(table(pairs=pairs), "--case", "keep"))[0]) == 3
    assert len(counts(report(table(pairs=pairs), "--case", "merge"))[0]) == 2


def test_true_and_false_match_one_and_zero():
    pairs = [(int(a == "shale"), p == "shale") for a, p in PAIRS]
    assert counts(report(table(pairs=pairs))) == (["0", "1"], MATRIX)


def test_columns_are_never_guessed_by_position():
    content = "Core 7\n" + table("depth,core,model")
    assert '"depth", "core" and "model"' in refusal(report(content))
    assert "--pred" in refusal(report(content, "--true", "core"))
    assert counts(report(content, "--true", "CORE", "--pred", "3")) == (LABELS, MATRIX)
    assert 'Did you mean "core"' in refusal(report(content, "--true", "cor", "--pred", "model"))
    assert "--pred" in refusal(report(table("actual,pred_knn,pred_svm", "{a},{p},{a}")))


def test_a_table_without_a_header_keeps_its_first_row():
    content = table("", "{a},{p}")
    assert "--true" in refusal(report(content))
    assert counts(report(content, "--true", "1", "--pred", "2")) == (LABELS, MATRIX)


def test_a_column_of_counts_weights_the_rows():
    rows = "Prediction,Reference,Freq\ngrès,grès,4\nshale,grès,1\ngrès,shale,2\nshale,shale,3\n"
    assert counts(report(rows)) == (LABELS, MATRIX)
    assert "--counts" in refusal(report(rows + "shale,shale,5\n"))
    assert counts(report(rows.replace(",4", ',"4,000"')))[1] == [[4000, 1], [2, 3]]
    assert counts(report(rows, "--counts", "none"))[1] == [[1, 1], [1, 1]]


def test_utf_8_is_never_taken_for_anything_else():
    content = "actual,predicted\n乖棘寂蛋,dolomite\nsandstone,sandstone\ndolomite,dolomite\n"
    assert "乖棘寂蛋" in counts(report(content))[0]


def test_another_encoding_is_named():
    content = table(pairs=[("砂岩", "泥岩"), ("泥岩", "泥岩")]).encode("shift_jis")
    assert counts(report(content, "--encoding", "shift_jis"))[0] == ["泥岩", "砂岩"]
    assert "--encoding" in refusal(report(content, "--encoding", "utf-8"))
    assert "--encoding" in refusal(report(content, "--encoding", "klingon"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("actual,predicted\n", "no rows"),
        ('[{"actual": 1}]', "not a CSV"),
        (b"\x1f\x8b\x08\x00", "compressed"),
        (table(pairs=[("a", "a")] * 3), "two classes"),
        (table(pairs=[("cat", 0), ("dog", 1)]), "share no label"),
        (table(pairs=[(n + 0.5, n + 0.25) for n in range(50)]), "measurements"),
        (table(pairs=[(f"c{n}", f"c{n}") for n in range(9000)]), "limit of 200 classes"),
        (CLEAN.replace("4,", '4,"'), "line 5 has a quotation mark"),
        (CLEAN.replace("4,", "4,5,"), "line 5 has more cells"),
        ("a," * 6000, "limit is 5,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, cause):
    assert cause in refusal(report(content))


def test_a_file_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr("handscore.tables.files.LARGEST_TABLE", 50)
    (path := tmp_path / "big.csv").write_text(CLEAN, encoding="utf-8")
    assert "limit" in refusal(handscore("report", path))
    assert "limit" in refusal(report(CLEAN))


@settings(max_examples=25)
@given(
    st.sampled_from([[-1, 2, 10, 33], ["Zinc", "apatite", "écume", "10", "9"]]).flatmap(
        lambda names: st.lists(st.tuples(*[st.sampled_from(names)] * 2), max_size=90).map(
            lambda pairs: [(name, name) for name in names[:2]] * 2 + pairs
        )
    )
)
def test_report_prints_what_scikit_learn_prints(pairs):
    with warnings.catch_warnings(action="ignore"):
        expected = classification_report(*zip(*pairs, strict=True))
    assert handscore("report", "-", typed=table(pairs=pairs)).out == f"{expected}\n"


CELLS = st.sampled_from(
    [
        *[
            "a",
            "b",
            "0",
            "1",
            "2",
            "0.5",
            "1e999",
            "-1",
            '"',
            "Total",
            "all",
            "actual",
            "predicted",
            "p_a",
            "p_b",
            "n",
            "NA",
            "\x1b[2J",
            "%",
            "²",
        ],
        "",
        " ",
    ]
)
ROWS = st.lists(st.lists(CELLS, max_size=4).map(",".join), max_size=7).map("\n".join)
HEADERS = st.sampled_from(["", "actual,predicted\n", "actual,a,b\n", ",a,b\n", "y,p_a,p_b,n\n"])
OPTIONS = st.sampled_from(
    [(), ("--rows", "true"), ("--threshold", "0.5"), ("--true", "1", "--pred", "2")]
)


@settings(max_examples=80)
@given(st.binary(max_size=60) | st.tuples(HEADERS, ROWS).map("".join), OPTIONS)
@example(b"PK\x03\x04", ())
@example(b"\xd0\xcf\x11\xe0" + bytes(600), ())
def test_any_file_is_read_or_refused_and_never_steers_the_terminal(content, options):
    outcome = handscore("report", "-", *options, typed=content)
    assert outcome.status in (0, 2)
    assert "\x1b" not in outcome.out + outcome.err
