import pytest
from sklearn.metrics import accuracy_score, precision_score

from handscore.catalogue.exercise_files import exercise_from_fields, fields_of
from handscore.question.errors import InputError
from handscore.question.marking import mark
from tests.support.cli import handscore
from tests.support.fields import exercise

FIELDS = {
    "labels": ["ore", "waste"],
    "training": [["ore", 1, 8], ["ore", 2, 9], ["waste", 7, 1], ["waste", 8, 3], ["waste", 9, 2]],
    "samples": [
        ["ore", "ore", 1, 7],
        ["ore", "waste", 5, 4],
        ["waste", "waste", 6, 2],
        ["waste", "waste", 9, 4],
    ],
    "plot": {"x": "depth", "y": "grade"},
}


def unlabelled(**fields):
    return exercise("be-the-classifier", **FIELDS | fields)


def called(*calls):
    answers = {f"call-{letter}": call for letter, call in zip("ABCD", calls, strict=False)}
    return unlabelled().sequel(answers)


def test_the_first_half_shows_neither_the_truth_nor_the_model():
    task = unlabelled().task()
    [plot] = task.views[0].blocks
    lettered = [(s.name, s.actual, s.predicted) for s in plot.samples if s.name]
    assert lettered == [(letter, None, None) for letter in "ABCD"]
    assert plot.regions == ()


def test_any_call_is_accepted_and_only_the_baseline_is_scored():
    found = unlabelled()
    answers = {"call-A": "waste", "call-B": "ore", "baseline.accuracy": "3/5"}
    assert {each.verdict for each in mark(found.key(), answers).values()} == {"correct"}
    assert [id_ for id_, b in found.task().blanks.items() if b.scored] == ["baseline.accuracy"]


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        ("2/5", "baseline-from-rare-class"),
        ("0.5", "baseline-as-guessing"),
        ("3/9", "unlabelled-counted"),
    ],
)
def test_wrong_baselines_are_named(answer, mistake):
    [result] = mark(unlabelled().key(), {"baseline.accuracy": answer}).values()
    assert result.mistakes == (mistake,)


def test_the_sequel_scores_the_learners_own_calls_however_they_were_typed():
    sequel = called("ore", "1", "O", "waste")
    truth, calls, key = [1, 1, 0, 0], [1, 1, 1, 0], sequel.key()
    assert key["ore.precision"].value == pytest.approx(precision_score(truth, calls))
    assert key["accuracy"].value == accuracy_score(truth, calls)
    assert exercise_from_fields(fields_of(sequel)) == sequel
    assert sequel.sequel({}) is None


def test_rivals_are_scored_on_only_the_samples_that_were_called():
    [grid] = called("", "ore", "banana", "waste").task().questions
    assert [(row[0], row[-1]) for row in grid.rows[1:3]] == [
        ("model", "0.50"),
        ("baseline", "0.50"),
    ]
    assert called() is None


def test_either_of_two_tied_winners_is_right():
    key = called("ore", "ore", "ore", "waste").key()
    verdicts = [mark(key, {"winner": w})["winner"].verdict for w in ("you", "model", "baseline")]
    assert verdicts == ["correct", "correct", "wrong"]


def test_the_winner_follows_from_the_learners_own_accuracy():
    key = called("waste", "ore", "ore", "waste").key()
    assert mark(key, {"accuracy": "1", "winner": "you"})["winner"].verdict == "carried"


def test_plain_mode_goes_from_calling_to_scoring():
    out = handscore("play", "your-turn", typed="dolomite\n" * 6 + "skip\n" * 8).out
    assert out.count("Noted") == 6
    assert "The truth is in." in out
    assert "recall 1.00" in next(line for line in out.splitlines() if "you       precision" in line)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"calls": ["ore"]}, "each of the 4 samples"),
        ({"calls": ["ore", "ore", "ore", "gold"]}, 'calls: "gold"'),
        ({"caller": "Model"}, "a name other than"),
        ({"training": [["ore", 1, 1], ["ore", 2, 2]]}, 'no example of "waste"'),
        ({"plot": {"x": "a", "y": "b", "y_range": [2, 8]}}, "training: sample 2 lies outside"),
    ],
)
def test_bad_files_are_refused(fields, said):
    with pytest.raises(InputError, match=said):
        unlabelled(**fields)
