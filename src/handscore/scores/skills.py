"""The skills, in the order of teaching, under the kind that drills them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Skill:
    id: str
    name: str
    shows: str = ""
    """The mistakes that every drill of it must tell from the answer, and from each other."""


_SHARE = (
    "precision-recall-swapped wrong-class accuracy-instead over-all-samples tn-in-denominator "
    "error-rate inverted jaccard"
)
_READING = "fp-fn-swapped precision-recall-swapped"

SKILLS_OF_KIND = {
    "report": (
        Skill("tp-tn", "counting TP and TN", "wrong-class errors-included"),
        Skill("fp-fn", "telling FP from FN", "fp-fn-swapped hits-included"),
        Skill("support", "support", "predicted-as-support hits-as-support"),
        Skill("precision", "precision", _SHARE),
        Skill("recall", "recall", _SHARE),
        Skill("f1", "F1", "arithmetic-mean geometric-mean product missing-factor-two jaccard"),
        Skill("accuracy", "accuracy", "mean-recall error-rate over-all-samples"),
        Skill(
            "multiclass-counts",
            "counting with three classes",
            "other-errors-counted tn-only-diagonal fp-fn-swapped",
        ),
        Skill(
            "class-accuracy",
            "one class's accuracy",
            "overall-for-class recall-as-accuracy one-vs-rest-average",
        ),
        Skill(
            "macro-avg", "the macro average", "macro-weighted-swapped micro-instead f1-of-averages"
        ),
        Skill(
            "weighted-avg", "the weighted average", "macro-weighted-swapped weighted-by-predictions"
        ),
        Skill("zero-denominator", "zero denominators", "undefined-as-perfect class-left-out"),
    ),
    "matrix": (
        Skill("fill-matrix", "filling in a matrix", "rows-columns-swapped line-total"),
        Skill("read-matrix", "reading a matrix", _READING),
        Skill("turned-matrix", "a matrix with rows predicted", _READING),
        Skill("most-confused", "the most confused classes", "one-way-only lesser-pair"),
        Skill("report-to-counts", "from a report back to counts", "precision-of-support"),
        Skill(
            "bare-matrix", "scikit-learn's bare matrix", "top-left-as-tp precision-recall-swapped"
        ),
        Skill("class-share", "a class's share", "other-margin over-all-samples score-for-share"),
        Skill(
            "training-gap",
            "training against validation",
            "other-matrix judged-on-training sets-averaged",
        ),
        Skill("error-rate", "the error rate", "errors-counted-twice error-rate"),
        Skill("npv", "NPV", "specificity-for-npv"),
        Skill("fpr", "the false positive rate", "rate-over-calls rate-over-all fp-fn-swapped"),
        Skill("fnr", "the false negative rate", "rate-over-calls rate-over-all fp-fn-swapped"),
        Skill("micro-avg", "the micro average", "scores-not-pooled"),
        Skill("f2", "F2", "precision-recall-swapped beta-not-squared f1-instead"),
        Skill("kappa", "Cohen's kappa", "accuracy-instead chance-as-even not-rescaled"),
        Skill("mcc", "MCC", "root-left-out accuracy-instead"),
    ),
    "word-problem": (
        Skill("word-problem", "word problems", "fp-fn-swapped precision-recall-swapped"),
    ),
    "meaning": (Skill("score-meaning", "what scores mean"),),
    "baseline": (
        Skill(
            "majority-baseline", "the majority baseline", "other-classifier baseline-as-guessing"
        ),
        Skill(
            "specificity",
            "specificity",
            "recall-for-specificity over-negative-calls accuracy-instead",
        ),
        Skill("balanced-accuracy", "balanced accuracy", "accuracy-instead wrong-scores-balanced"),
    ),
    "base-rates": (Skill("base-rates", "base rates", "base-rate-neglect rate-reversed"),),
    "costs": (
        Skill("compare-models", "ranking models by a score", "precision-recall-swapped"),
        Skill("which-score", "which score matters", "costs-swapped one-error-only"),
        Skill("error-costs", "choosing a model by cost", "costs-swapped one-error-only"),
    ),
    "tuning": (
        Skill("choosing-k", "choosing on validation", "judged-on-training validation-reported"),
        Skill("over-underfitting", "over- and underfitting"),
        Skill(
            "test-once",
            "reporting the test set once",
            "validation-reported judged-on-training chose-on-test",
        ),
    ),
    "threshold": (
        Skill(
            "threshold-scores",
            "scores at a threshold",
            f"{_READING} threshold-excluded threshold-reversed",
        ),
        Skill(
            "threshold-choice", "choosing a threshold", "requirement-missed requirement-overpaid"
        ),
    ),
    "direction": (Skill("direction", "which way a score moves"),),
    "build-a-classifier": (Skill("build-a-classifier", "building a classifier"),),
    "ranking": (
        Skill("roc-points", "points of a ROC curve", "axes-swapped rate-over-calls tie-split"),
        Skill("auc", "AUC", "order-reversed tie-as-win tie-dropped accuracy-instead"),
        Skill("average-precision", "average precision", "averaged-over-all last-precision-only"),
    ),
    "roc-curve": (Skill("roc-curve", "reading a ROC curve", "sizes-ignored axes-swapped"),),
    "be-the-classifier": (
        Skill(
            "be-the-classifier",
            "being the classifier",
            "baseline-from-rare-class unlabelled-counted",
        ),
        Skill("score-calls", "scoring rival calls", f"{_READING} accuracy-instead"),
    ),
    "cross-entropy": (
        Skill(
            "sample-loss",
            "one sample's loss",
            "wrong-probability minus-dropped log-base-ten no-logarithm",
        ),
        Skill("cross-entropy", "cross-entropy", "losses-summed log-of-mean wrong-probability"),
    ),
    "regression": (
        Skill("mae", "mean absolute error", "signs-cancelled errors-summed mae-mse-swapped"),
        Skill(
            "mse",
            "mean squared error",
            "mae-mse-swapped squared-after-mean root-taken errors-summed",
        ),
        Skill(
            "r2",
            "R² and the mean baseline",
            "r2-not-subtracted model-baseline-swapped r2-from-mae r2-as-correlation",
        ),
    ),
    "concepts": (
        Skill("splits", "what each split is for"),
        Skill("leakage", "spotting leakage"),
        Skill("task-type", "classification or regression"),
        Skill("supervision", "what supervises a problem"),
    ),
}
SKILLS = {skill.id: skill for skills in SKILLS_OF_KIND.values() for skill in skills}
