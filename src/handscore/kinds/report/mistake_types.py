"""The mistakes that people make in a report, by name."""

from handscore.question.key import MistakeType

MISTAKE_TYPES = {
    id_: MistakeType(id_, name, skill)
    for id_, name, skill in (
        ("precision-recall-swapped", "swapped precision and recall", "recall"),
        ("fp-fn-swapped", "swapped FP and FN", "fp-fn"),
        ("wrong-class", "answered for another class", "tp-tn"),
        ("right-wrong-swapped", "mixed up right calls and wrong ones", "fp-fn"),
        ("other-errors-counted", "counted other classes' errors", "multiclass-counts"),
        ("one-cell-only", "counted only one of the other classes", "multiclass-counts"),
        ("hits-included", "counted the hits among the errors", "fp-fn"),
        ("errors-included", "counted errors among the right calls", "tp-tn"),
        ("tn-only-diagonal", "took only other classes' hits as TN", "multiclass-counts"),
        ("predicted-as-support", "counted predictions as support", "support"),
        ("hits-as-support", "left the misses out of support", "support"),
        ("miscount", "miscounted by one", "tp-tn"),
        ("accuracy-instead", "gave accuracy instead", "precision"),
        ("overall-for-class", "gave overall accuracy for one class", "class-accuracy"),
        ("recall-as-accuracy", "gave recall for a class's accuracy", "class-accuracy"),
        ("over-all-samples", "divided TP by all samples", "precision"),
        ("tn-in-denominator", "divided by TP + TN", "precision"),
        ("error-rate", "gave one minus the score", "accuracy"),
        ("inverted", "turned the fraction over", "recall"),
        ("arithmetic-mean", "took the plain mean for F1", "f1"),
        ("geometric-mean", "took the geometric mean for F1", "f1"),
        ("product", "multiplied precision by recall", "f1"),
        ("missing-factor-two", "left the 2 out of F1", "f1"),
        ("jaccard", "divided by TP + FP + FN", "f1"),
        ("one-vs-rest-average", "averaged the classes' accuracies", "class-accuracy"),
        ("mean-recall", "averaged the recalls for accuracy", "accuracy"),
        ("macro-weighted-swapped", "swapped macro and weighted averages", "weighted-avg"),
        ("micro-instead", "gave the micro average", "macro-avg"),
        ("weighted-by-predictions", "weighted by predictions, not support", "weighted-avg"),
        ("f1-of-averages", "took the F1 of the averages", "macro-avg"),
        ("class-left-out", "left a zero class out of an average", "zero-denominator"),
        ("undefined-as-perfect", "scored 0/0 as perfect", "zero-denominator"),
    )
}
