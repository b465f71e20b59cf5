"""The lab's figures against scikit-learn, and plain mode."""

from random import Random

import numpy as np
import pytest
from msgspec import structs
from sklearn import linear_model, metrics, model_selection, neighbors, pipeline, preprocessing, tree

from handscore.catalogue.course import bundled_course, find_exercise
from handscore.kinds.shared.setting_files import bundled_settings
from handscore.lab.fitting import MODEL_NAMES, fit
from handscore.lab.lab import Lab
from handscore.lab.samples import samples_of_setting, samples_of_task
from handscore.learning.learner import Learner
from tests.support.cli import handscore
from tests.support.quizzes import lines

ESTIMATORS = {
    "logistic": linear_model.LogisticRegression(),
    "knn": neighbors.KNeighborsClassifier(5),
    "tree": tree.DecisionTreeClassifier(max_depth=3, random_state=0),
}


def observed(lab, **controls):
    for name, value in controls.items():
        lab.set(name, value)
    lab.take(fit(lab.recipe))
    return lab.observe()


def scaled(model):
    return pipeline.make_pipeline(preprocessing.StandardScaler(), ESTIMATORS[model])


@pytest.mark.parametrize("model", ESTIMATORS)
@pytest.mark.parametrize(("setting", "positive"), [("spam", 0), ("spam", 1), ("wine", 2)])
def test_each_figure_is_what_scikit_learn_gives_for_the_samples(model, setting, positive):
    samples = samples_of_setting(bundled_settings()[setting], 3)
    controls = {"threshold": 0.4, "rarity": 3, "miss": 5, "alarm": 2}
    reading = observed(Lab(Learner(), samples), model=model, positive=positive, **controls)
    training = np.array(samples.training_set)
    fitted = scaled(model).fit(training[:, 1:], training[:, 0] == positive)
    for side, points in (("training", training), ("validation", np.array(samples.validation_set))):
        # A rarer class, made by copying the others.
        points = np.repeat(points, np.where(points[:, 0] == positive, 1, 3), axis=0)
        truth, scores = points[:, 0] == positive, fitted.predict_proba(points[:, 1:])[:, 1]
        calls = scores >= 0.4
        tn, fp, fn, tp = metrics.confusion_matrix(truth, calls).ravel()
        expected = {
            "TP": tp, "FP": fp, "FN": fn, "TN": tn, "cost": 5 * fn + 2 * fp, "FPR": fp / (fp + tn),
            "precision": metrics.precision_score(truth, calls, zero_division=0),
            "recall": metrics.recall_score(truth, calls),
            "F1": metrics.f1_score(truth, calls),
            "accuracy": metrics.accuracy_score(truth, calls),
            "AUC": metrics.roc_auc_score(truth, scores),
        }  # fmt: skip
        found = reading.sides[side]
        assert {name: found.value(name) for name in expected} == pytest.approx(expected)
        assert pytest.approx((expected["FPR"], expected["recall"])) in found.curves.roc
        point = pytest.approx((expected["recall"], expected["precision"]))
        assert point in found.curves.precision_recall


def test_an_exercises_samples_are_cross_validated():
    samples = samples_of_task(find_exercise("dolomite-sandstone").task())
    reading = observed(Lab(Learner(), samples), model="knn")
    points = np.array(samples.training_set)
    truth = points[:, 0] == 0
    assert (truth.sum(), len(truth)) == (31, 86)
    dealt = [*np.flatnonzero(~truth), *np.flatnonzero(truth)]
    folds = model_selection.PredefinedSplit([dealt.index(n) % 3 for n in range(86)])
    expected = model_selection.cross_val_predict(
        scaled("knn"), points[:, 1:], truth, cv=folds, method="predict_proba"
    )
    assert reading.sides["cross-val"].scores == pytest.approx(expected[:, 1])


def test_every_plotted_exercise_opens_and_the_fewest_samples_fit_any_model():
    course = bundled_course()
    found = filter(None, (samples_of_task(course.exercise(n).task()) for n in course.lesson_of))
    labs = [Lab(Learner(), samples) for samples in found]
    assert len(labs) > 15
    assert all(sum(lab.observe().counts.values()) == len(lab.points) for lab in labs)
    lab = min(labs, key=lambda lab: len(lab.points))
    while len(kinds := [point.actual for point in lab.points]) > len(set(kinds)):
        lab.remove(next(n for n, k in enumerate(kinds) if kinds.count(k) > 1))
    for model in MODEL_NAMES:
        sides = observed(lab, model=model).sides.values()
        assert all(0 <= score <= 1 for side in sides for score in side.scores)


def test_a_rare_class_gets_enough_samples_to_watch():
    setting = structs.replace(bundled_settings()["spam"], shares=(0.02, 0.98))
    samples = samples_of_setting(setting, 0)
    sets = samples.training_set, samples.validation_set
    assert [([p.actual for p in each].count(0), len(each)) for each in sets] == [(10, 40), (7, 30)]
    assert not {*sets[0]} & {*sets[1]}


def test_the_threshold_strides_to_round_values():
    lab, seen = Lab(Learner()), []
    for move in ((1, True), (1, False), (-1, True), (-1, False), (-1, False)):
        lab.step("threshold", *move)
        seen.append(lab.controls.threshold)
    assert seen == [0.51, 0.55, 0.54, 0.5, 0.45]


def said(*typed, options=()):
    outcome = handscore("lab", *options, typed=lines(*typed))
    assert outcome.status == 0, outcome.err
    return outcome.out


def test_plain_mode_says_what_changed():
    out = said("Threshold = 0,3", "rarity 5", "threshold 1", "threshold 1")
    assert "4 slopes changed sides: 2 fewer misses and 2 more false alarms." in out
    # 9/13 and then 9/29.
    assert "precision fell from 0.69 to 0.31" in out
    assert "recall held at 0.90" in out
    assert "Precision is 0/0" in out
    assert "Nothing changed." in out


def test_a_mission_in_plain_mode():
    adding = [f"add Unstable {x} 30" for x in (8, 14, 20)]
    out = said("7", "1", "threshold 0.2", *adding, "missions", options=["--mission", "more-misses"])
    assert "Type a number from 1 to 3" in out
    assert "changes only the samples" in out
    assert out.count('Goal met. Your prediction, "Precision, but not recall", was wrong.') == 1
    assert "More misses, met" in out


def test_free_play_is_as_it_was_left_after_a_mission():
    out = said("remove 1", "threshold 0.2", "next", "1", "free", "samples")
    after = out[out.index("Lab: free") :]
    assert "Threshold 0.20" in after
    assert "\n29. " in after
    assert "\n30. " not in after


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("threshold 2", "0 to 1, in hundredths"),
        ("threshold nan", "0 to 1, in hundredths"),
        ("model svm", "logistic, knn"),
        ("k 3", "model knn"),
        ("treshold 0.3", 'Did you mean "threshold"'),
        ("add", "add LABEL X Y"),
        ("add shale 10 10", "unstable, stable"),
        ("add stable nan 10", "from 5 to 50"),
        ("move 1 10 900", "from 0 to 300"),
        ("remove 31", "from 1 to 30"),
        ("mission impossible", "both-at-once"),
    ],
)
def test_a_bad_move_names_the_way_out_and_changes_nothing(typed, answer):
    _, reply, report, _ = said(typed, "report").split("\nLab: ")
    assert answer in reply
    assert "TP 7, FN 3, FP 2, TN 18" in report


def test_the_last_of_a_class_stays():
    assert "That is the last" in said(*["remove 1"] * 10, options=["ten-rocks"])


def test_a_users_table_and_setting(here):
    random = Random(0)
    rocks = [f"{'ab'[n % 2]},{random.gauss(n % 2 * 9)},{random.gauss()}" for n in range(300)]
    (here / "rocks.csv").write_text(lines("Lithology,Vp,Rho", *rocks))
    (here / "birds.toml").write_text('title = "Birds"\nnoun = "finch"\nlabels = ["ill", "well"]')
    out = said("samples", options=["rocks.csv"])
    assert "70 of the table's 300 samples" in out
    assert "Validation: TP 15, FN 0, FP 0, TN 15" in out
    assert "1. a, Vp " in out
    assert "finches changed sides" in said("threshold 0", options=["--setting", "birds.toml"])


def test_a_far_outlier_does_not_squash_a_tables_plot(here):
    rocks = [f"{'ab'[n % 2]},{50.5 + n % 17},{n / 7}" for n in range(49)]
    (here / "rocks.csv").write_text(lines("Lithology,GR,Rho", *rocks, "b,5000,3"))
    out = said("samples", "show training", "samples", options=["rocks.csv"])
    assert "49 of the table's 50 samples" in out
    assert "GR 5000" not in out


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        (["too-good"], "has no plot"),
        (["--mission", "lopsidd"], 'Did you mean "lopsided"'),
        (["--mission", "lopsided", "--setting", "spam"], "Give one of them"),
        (["--feature", "Vp"], "is for a table"),
        (["--seed", "2"], "is for a setting or a table"),
    ],
)
def test_options_that_cannot_be_honoured_are_refused(options, answer):
    outcome = handscore("lab", *options)
    assert outcome.status == 2
    assert answer in outcome.err
