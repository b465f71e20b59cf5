"""Classifiers simple enough for a person to be."""

from collections.abc import Sequence

import numpy as np
from sklearn import dummy, tree

from handscore.models.classifiers import Codes, Features


def majority_accuracy(codes: Sequence[int]) -> float:
    """How often the majority baseline is right about the samples that it was fitted on."""
    nothing = np.zeros((len(codes), 1))
    baseline = dummy.DummyClassifier(strategy="most_frequent").fit(nothing, codes)
    return float(baseline.score(nothing, codes))


def calls_by_one_feature(training: Features, codes: Codes, others: Features, column: int) -> Codes:
    """Cut one measurement into as many ranges as there are classes, and call `others` by it."""
    rule = tree.DecisionTreeClassifier(max_leaf_nodes=len(set(codes)), random_state=0)
    calls: Codes = rule.fit(training[:, [column]], codes).predict(others[:, [column]])
    return calls
