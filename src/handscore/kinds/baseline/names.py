"""The skills of judging a model on lopsided data, and the mistakes that people make in it."""

from handscore.kinds.report.mistake_types import MISTAKE_TYPES
from handscore.question.key import MistakeType, Skill

BASELINE = Skill("majority-baseline", "the majority baseline")
SPECIFICITY = Skill("specificity", "specificity")
BALANCED = Skill("balanced-accuracy", "balanced accuracy")
SKILLS = (BASELINE, SPECIFICITY, BALANCED)

GUESSING = MistakeType("baseline-as-guessing", "took the baseline for random guessing", BASELINE.id)
OTHER_ROW = MistakeType("other-classifier", "scored the other classifier", BASELINE.id)
ZERO_AS_UNDEFINED = MistakeType("zero-as-undefined", "called a true zero undefined", BASELINE.id)
RECALL_FOR_SPECIFICITY = MistakeType(
    "recall-for-specificity", "gave recall for specificity", SPECIFICITY.id
)
NEGATIVE_CALLS = MistakeType("over-negative-calls", "divided TN by TN + FN", SPECIFICITY.id)
TN_OVER_ALL = MistakeType("tn-over-all-samples", "divided TN by all samples", SPECIFICITY.id)
WRONG_BALANCE = MistakeType("wrong-scores-balanced", "averaged the wrong scores", BALANCED.id)
NOT_DIVIDED = MistakeType("sum-for-mean", "added the recalls and did not divide", BALANCED.id)
TRUSTED_ACCURACY = MistakeType("trusted-accuracy", "judged a model by accuracy alone", BALANCED.id)
MISCOMPARED = MistakeType("miscompared", "compared the two accuracies wrongly", BALANCED.id)
MISTAKES = (
    *(GUESSING, OTHER_ROW, ZERO_AS_UNDEFINED, RECALL_FOR_SPECIFICITY, NEGATIVE_CALLS),
    *(TN_OVER_ALL, WRONG_BALANCE, NOT_DIVIDED, TRUSTED_ACCURACY, MISCOMPARED),
    *MISTAKE_TYPES.values(),
)
