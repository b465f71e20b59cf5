"""Be the classifier: label samples from training examples, then score those labels."""

from handscore.kinds.be_the_classifier.names import MISTAKE_TYPES, SKILLS
from handscore.kinds.report.mistake_types import MISTAKE_TYPES as REPORT_MISTAKES
from handscore.kinds.shared.kind import Kind

KIND = Kind(
    __name__, "ClassifierExercise", 5, SKILLS, tuple((MISTAKE_TYPES | REPORT_MISTAKES).values())
)
