"""The terms of the course, with the names that other fields give them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    name: str
    meaning: str
    other_names: str = ""


GLOSSARY = (
    Term("TP, true positive", "It is the class, and was called the class.", "hit"),
    Term(
        "FP, false positive",
        "It was called the class, but is something else.",
        "false alarm, type I error, error of commission",
    ),
    Term(
        "FN, false negative",
        "It is the class, but was called something else.",
        "miss, type II error, error of omission",
    ),
    Term(
        "TN, true negative",
        "It is not the class, and was not called the class.",
        "correct rejection",
    ),
    Term("support", "TP + FN: how many samples really are the class."),
    Term(
        "precision",
        "TP / (TP + FP): of those called the class, the share that are.",
        "positive predictive value, user's accuracy",
    ),
    Term(
        "recall",
        "TP / (TP + FN): of those that are the class, the share found.",
        "sensitivity, true positive rate, producer's accuracy",
    ),
    Term(
        "F1",
        "2 × precision × recall / (precision + recall), or 2 TP / (2 TP + FP + FN).",
        "F-score, F-measure, Dice coefficient",
    ),
    Term(
        "accuracy",
        "The share of all samples that were called what they are.",
        "overall accuracy, micro average",
    ),
    Term(
        "accuracy for one class",
        "(TP + TN) / all. With three or more classes it differs from the report's accuracy.",
        "one-against-the-rest accuracy",
    ),
    Term("macro average", "The plain mean of a score over the classes.", "unweighted mean"),
    Term("weighted average", "The mean of a score, each class weighted by its support."),
    Term(
        "specificity",
        "TN / (TN + FP): of those that are not the class, the share not called the class.",
        "true negative rate, selectivity",
    ),
    Term(
        "NPV",
        "TN / (TN + FN): of those not called the class, the share that are not.",
        "negative predictive value",
    ),
    Term("prevalence", "The share of all samples that really are the class.", "base rate, prior"),
    Term("FPR", "FP / (FP + TN), or 1 − specificity.", "false positive rate, fall-out"),
    Term("FNR", "FN / (FN + TP), or 1 − recall.", "false negative rate, miss rate"),
    Term("error rate", "1 − accuracy.", "misclassification rate"),
    Term("F2", "5 × precision × recall / (4 × precision + recall): F1, but recall counts more."),
    Term("kappa", "(accuracy − chance) / (1 − chance).", "Cohen's kappa"),
    Term("MCC", "The correlation between truth and calls.", "Matthews correlation, phi"),
    Term(
        "confusion matrix",
        "A count for each pair of true and predicted class. scikit-learn's rows are true.",
        "error matrix, contingency table",
    ),
    Term("balanced accuracy", "The mean of the classes' recalls.", "macro-average recall"),
    Term("majority baseline", "A classifier that always says the commonest class.", "dummy"),
    Term("threshold", "The score at or above which a sample is called positive.", "cut-off"),
    Term("ROC curve", "Recall (TPR) against FPR, with a point for each threshold."),
    Term(
        "AUC",
        "The area under the ROC curve: how often a positive scores higher than a negative.",
        "AUROC, c-statistic",
    ),
    Term(
        "average precision",
        "The mean of the precision at each positive in a ranked list. MAP is its mean over lists.",
        "AP",
    ),
    Term("cross-entropy", "The mean of −ln p, where p was given to the true class.", "log loss"),
    Term("MAE, MSE", "The mean size of the errors, and the mean of their squares."),
    Term(
        "R²",
        "1 − the model's MSE / the MSE of always predicting the mean.",
        "coefficient of determination",
    ),
    Term("overfitting", "Learning the training samples' noise, and so doing worse on new ones."),
    Term("leakage", "A model or its score using information that real use will not have."),
    Term(
        "test set",
        "Samples kept aside until all choices are made, and scored once.",
        "hold-out set",
    ),
    Term("validation set", "Labelled samples kept out of training, to compare models on."),
)
