"""Playing, marking and writing exercises from a table."""

import tomllib
from pathlib import Path
from random import Random

import pytest
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from tests.support.cli import handscore
from tests.support.tables import LABELS, MATRIX, PAIRS, counts, refusal, table

LARGE = table(pairs=[*PAIRS * 50, ("salt", "shale"), ("shale", "coal")])


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "core 7.csv").write_text(content, encoding="utf-8")
        return tmp_path / "core 7.csv"

    return save


def written(outcome):
    assert outcome.status == 0, outcome.err
    paths = outcome.out.splitlines()
    assert handscore("check", *paths).status == 0
    return [tomllib.loads(Path(path).read_text(encoding="utf-8")) for path in paths]


def rocks(kinds=3, header="id,well,Lithology,noise,Vp,Rho"):
    random = Random(1)
    rows = [
        f"{n},A,rock {k},{random.random():.2f},"
        f"{random.gauss(k, 0.6):.2f},{random.gauss(k % 2, 0.5):.2f}"
        for n, k in enumerate(sorted([*range(kinds)] * 40))
    ]
    return "\n".join([header, *rows, "999,A,rock 0,0.5,1.5,", "Mean,,,0.5,1.0,0.3"])


def test_a_small_table_is_played_sample_by_sample(saved):
    outcome = handscore("play", saved(table()), typed="4\n")
    assert "All 10 samples of core 7.csv." in outcome.out
    assert "✓ correct" in outcome.out


def test_a_large_table_says_whether_it_is_the_matrix_or_a_sample(saved):
    assert "from its matrix" in handscore("play", saved(LARGE)).out
    assert "12 of the 502 samples" in handscore("play", saved(LARGE), "--sample", 12).out
    assert "needs 4 samples" in refusal(handscore("play", saved(LARGE), "--sample", 2))


def test_mark_takes_a_piped_table():
    marks = handscore("mark", "-", "grès.recall=4/5", "grès.fp=1", "--json", typed=table()).json
    assert marks["grès.recall"]["verdict"] == "correct"
    assert "fp-fn-swapped" in marks["grès.fp"]["mistakes"]


def test_a_tables_options_are_not_ignored_elsewhere(tmp_path):
    assert "--threshold" in refusal(handscore("report", "halfway", "--threshold", "0"))
    assert "--feature" in refusal(handscore("new", "--feature", "a", "--out", tmp_path))
    assert "No such file" in refusal(handscore("report", tmp_path / "gone.csv"))


def test_new_writes_the_whole_table(saved, tmp_path):
    outcome = handscore("new", saved(table()), "--out", tmp_path / "out")
    assert written(outcome)[0]["samples"] == [*map(list, PAIRS)]
    assert counts(handscore("report", outcome.out.strip(), "--json")) == (LABELS, MATRIX)


def test_every_sample_keeps_every_class(saved, tmp_path):
    files = written(handscore("new", saved(LARGE), "--count", 4, "--size", 9, "--out", tmp_path))
    assert len({str(file["samples"]) for file in files}) > 1
    for file in files:
        assert len(file["samples"]) == 9
        assert {label for row in file["samples"] for label in row} == {*LABELS, "salt", "coal"}


def test_labels_and_features_are_fitted_and_plotted(saved, tmp_path):
    def new(folder):
        return handscore("new", saved(rocks()), "--seed", 3, "--out", tmp_path / folder)

    outcome = new("first")
    [file] = written(outcome)
    assert (file["plot"]["x"], file["plot"]["y"]) == ("Vp", "Rho")
    assert {row[0] for row in file["samples"]} == {"rock 0", "rock 1", "rock 2"}
    assert all(f"{a},{x:.2f},{y:.2f}"[7:] in rocks() for a, _, x, y in file["samples"])
    assert '"Rho": line 122' in outcome.err
    assert written(new("second")) == [file]


def test_the_model_features_and_classes_can_be_chosen(saved, tmp_path):
    path = saved(rocks(7, "id,well,kind,noise,Vp,Rho"))
    new = ("new", path, "--out", tmp_path / "out", "--model", "tree")
    assert "--true" in refusal(handscore(*new))
    assert "two columns" in refusal(handscore(*new, "--true", "kind", "--feature", "Vp"))
    outcome = handscore(*new, "--true", "kind", "--feature", "noise", "--feature", "vp")
    [file] = written(outcome)
    assert (file["plot"]["x"], len(file["labels"])) == ("noise", 5)
    assert file["story"].startswith("A decision tree")
    assert 'left out "rock 5" and "rock 6"' in outcome.err


def test_predictions_under_an_unknown_name_are_not_passed_over_for_a_new_model(saved, tmp_path):
    path = saved(table("actual,knn,x,y", "{a},{p},{n}.5,{n}.25"))
    assert "--pred" in refusal(handscore("new", path, "--out", tmp_path))


def predicted_rocks(size):
    """A model that no classifier here would copy: it calls by Vp, and every ninth call is off."""
    random = Random(2)
    points = [(round(random.uniform(0, 9), 3), round(random.random(), 3)) for _ in range(size)]
    return [
        [random.choice("ab") * 2, "bb" if (x > 6) != (n % 9 == 8) else "aa", x, y]
        for n, (x, y) in enumerate(points)
    ]


def plotted(saved, tmp_path, rows, *options, header="actual,predicted,Vp,Rho"):
    path = saved("\n".join([header, *(",".join(map(str, row)) for row in rows)]))
    features = ("--feature", "Vp", "--feature", "Rho", "--seed", 1)
    return handscore("new", path, *features, *options, "--out", tmp_path / "out")


def test_a_tables_own_predictions_are_plotted_on_ground_from_all_its_rows(saved, tmp_path):
    rows = predicted_rocks(900)
    for file in written(plotted(saved, tmp_path, rows, "--count", 3, "--size", 8)):
        assert len(file["samples"]) == 8
        assert all(sample in rows for sample in file["samples"])
        (low, high), ground = file["plot"]["x_range"], file["plot"]["regions"]
        wanted = ["01"[low + (k + 0.5) / 80 * (high - low) > 6] for k in range(80)]
        agreeing = sum(a == b for row in ground for a, b in zip(row, wanted, strict=True))
        assert agreeing > 0.93 * 80 * len(ground)


def test_a_small_table_is_plotted_whole_but_for_calls_that_share_a_spot(saved, tmp_path):
    rows = predicted_rocks(20)
    other = {"aa": "bb", "bb": "aa"}[rows[0][1]]
    outcome = plotted(saved, tmp_path, [*rows, ["aa", other, *rows[0][2:]], ["aa", "aa", 1, ""]])
    assert '"Rho": line 23' in outcome.err
    assert sorted(written(outcome)[0]["samples"]) == sorted(rows)
    assert "another prediction: line 22" in outcome.err


def test_scores_are_plotted_by_their_threshold(saved, tmp_path):
    rows = [[int(a == "bb"), 0.8 if p == "bb" else 0.1, x, y] for a, p, x, y in predicted_rocks(12)]
    header = "y,score,Vp,Rho"
    assert "--threshold" in refusal(plotted(saved, tmp_path, rows, header=header))
    [file] = written(plotted(saved, tmp_path, rows, "--threshold", 0.5, header=header))
    assert sorted(file["samples"]) == sorted([str(a), "01"[s > 0.5], x, y] for a, s, x, y in rows)


def test_a_model_that_is_asked_for_says_that_it_replaces_the_predictions(saved, tmp_path):
    outcome = plotted(saved, tmp_path, predicted_rocks(90), "--model", "tree")
    assert written(outcome)[0]["story"].startswith("A decision tree")
    assert "own predictions" in outcome.err


def saved_rows(saved, rows, header="actual,predicted,Vp,Rho"):
    return saved("\n".join([header, *(",".join(map(str, row)) for row in rows)]))


def test_the_only_two_features_are_plotted_unasked(saved, tmp_path):
    rows = [[*row, 0.5 + n / 1000] for n, row in enumerate(predicted_rocks(300))]
    path = saved_rows(saved, rows, "actual,predicted,Vp,Rho,confidence")
    [file] = written(handscore("new", path, "--out", tmp_path / "out"))
    assert (file["plot"]["x"], file["plot"]["y"], len(file["samples"])) == ("Vp", "Rho", 20)
    assert "Rho" in handscore("play", path, "--sample", 12).out
    assert sum(map(sum, counts(handscore("report", path, "--json"))[1])) == 300


def test_a_whole_table_loses_no_row_to_a_plot(saved):
    rows = predicted_rocks(20)
    assert "Rho" in handscore("play", saved_rows(saved, rows)).out
    path = saved_rows(saved, [*rows, ["aa", "aa", 1, ""]])
    assert "All 21 samples" in handscore("play", path).out
    assert sum(map(sum, counts(handscore("report", path, "--json"))[1])) == 21


def test_rows_from_all_of_a_long_table_shade_the_ground(saved, tmp_path):
    rows = sorted(predicted_rocks(12_000), key=lambda row: row[2])
    outcome = plotted(saved, tmp_path, rows)
    assert "4,000 of the 12,000 rows" in outcome.err
    assert written(outcome)[0]["plot"]["x_range"] == pytest.approx([-0.6, 9.6], abs=0.2)


@pytest.mark.parametrize("features", ["", ",{n}.5,0.{n}"])
def test_samples_of_a_good_model_can_tell_precision_from_recall(saved, tmp_path, features):
    errors = [("a", "b"), ("b", "a"), ("b", "c"), ("c", "b")] * 6
    pairs = [("a", "a"), ("b", "b"), ("c", "c")] * 150 + errors
    path = saved(table("actual,predicted" + ",u,v" * bool(features), "{a},{p}" + features, pairs))
    outcome = handscore("new", path, "--count", 8, "--seed", 1, "--out", tmp_path / "out")
    assert "wrong method" not in outcome.err
    for file in written(outcome):
        actual, called = ([row[side] for row in file["samples"]] for side in (0, 1))
        precision, recall, _, _ = precision_recall_fscore_support(actual, called)
        assert min(abs(precision - recall)) > 0.02
        assert len({*confusion_matrix(actual, called).diagonal()}) == 3


@pytest.mark.parametrize(
    ("pairs", "size", "why"),
    [
        ([("a", "a"), ("b", "b")] * 50, 20, "the model makes no errors."),
        ([("a", "a"), ("b", "a")] * 50, 20, "one class is never called rightly"),
        ([(a, p) for a in "abcde" for p in "abcde"] * 9, 10, "10 samples are too few for 5"),
    ],
)
def test_a_sample_that_cannot_tell_says_why(saved, tmp_path, pairs, size, why):
    path = saved(table(pairs=pairs))
    outcome = handscore("new", path, "--size", size, "--count", 2, "--out", tmp_path / "out")
    assert outcome.err.count(why) == 1
    assert all(why in file["story"] for file in written(outcome))
