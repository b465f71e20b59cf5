"""The skills and mistakes of being the classifier."""

from handscore.kinds.shared.steps import mistake_types
from handscore.question.key import Skill

CALLING, SCORING = "be-the-classifier", "score-calls"
SKILLS = (Skill(CALLING, "being the classifier"), Skill(SCORING, "scoring rival calls"))
MISTAKE_TYPES = mistake_types(
    ("baseline-from-rare-class", "built the baseline on a rarer class", CALLING),
    ("baseline-as-chance", "took the baseline for an even guess", CALLING),
    ("unlabelled-counted", "counted unlabelled samples as examples", CALLING),
    ("wrong-winner", "picked a rival with a lower score", SCORING),
)
