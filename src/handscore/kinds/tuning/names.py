"""The skills of tuning a model honestly, and the mistakes that people make in it."""

from handscore.kinds.report.mistake_types import MISTAKE_TYPES
from handscore.question.key import MistakeType, Skill

CHOOSING = Skill("choosing-k", "choosing on validation")
FITTING = Skill("over-underfitting", "over- and underfitting")
TESTING = Skill("test-once", "reporting the test set once")
SKILLS = (CHOOSING, FITTING, TESTING)

ON_TRAINING = MistakeType("judged-on-training", "went by the training score", CHOOSING.id)
ON_GAP = MistakeType("judged-on-gap", "went by the gap between the scores", CHOOSING.id)
NOT_THE_BEST = MistakeType("not-the-best", "missed the best validation score", CHOOSING.id)
OVER_UNDER = MistakeType("over-under-swapped", "swapped overfitting and underfitting", FITTING.id)
GOOD_AS_BAD = MistakeType("good-fit-faulted", "found fault with a good fit", FITTING.id)
ON_TEST = MistakeType("chose-on-test", "let the test set choose", TESTING.id)
VALIDATION_REPORTED = MistakeType(
    "validation-reported", "reported the validation score", TESTING.id
)
MISTAKES = (
    *(ON_TRAINING, ON_GAP, NOT_THE_BEST, OVER_UNDER, GOOD_AS_BAD, ON_TEST, VALIDATION_REPORTED),
    *MISTAKE_TYPES.values(),
)
