"""The skills of choosing a model by what its errors cost, and the mistakes made in it."""

from handscore.kinds.report.mistake_types import MISTAKE_TYPES
from handscore.question.key import MistakeType, Skill

WHICH_SCORE = Skill("which-score", "which score matters")
ERROR_COSTS = Skill("error-costs", "choosing a model by cost")
SKILLS = (WHICH_SCORE, ERROR_COSTS)

CHEAPER_ERROR = MistakeType("cheaper-error-watched", "watched the cheaper error", WHICH_SCORE.id)
COSTS_IGNORED = MistakeType("costs-ignored", "treated all errors alike", ERROR_COSTS.id)
COSTS_SWAPPED = MistakeType("costs-swapped", "swapped the two costs", ERROR_COSTS.id)
ONE_ERROR = MistakeType("one-error-only", "counted one kind of error only", ERROR_COSTS.id)
RUNNER_UP = MistakeType("runner-up", "picked a model that another beats", ERROR_COSTS.id)
MISTAKES = (
    *(CHEAPER_ERROR, COSTS_IGNORED, COSTS_SWAPPED, ONE_ERROR, RUNNER_UP),
    *MISTAKE_TYPES.values(),
)
