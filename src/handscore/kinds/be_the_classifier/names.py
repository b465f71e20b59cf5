"""The skills and mistakes of being the classifier."""

from handscore.kinds.baseline.names import GUESSING
from handscore.kinds.costs.names import RUNNER_UP
from handscore.question.key import Skill, mistake_types

CALLING, SCORING = "be-the-classifier", "score-calls"
SKILLS = (Skill(CALLING, "being the classifier"), Skill(SCORING, "scoring rival calls"))
MISTAKE_TYPES = {shared.id: shared for shared in (GUESSING, RUNNER_UP)} | mistake_types(
    ("baseline-from-rare-class", "built the baseline on a rarer class", CALLING),
    ("unlabelled-counted", "counted unlabelled samples as examples", CALLING),
)
