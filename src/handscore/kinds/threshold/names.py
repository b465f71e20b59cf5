"""The skills and mistakes of thresholds."""

from handscore.question.key import Skill, mistake_types

SCORING, CHOOSING = "threshold-scores", "threshold-choice"
SKILLS = (Skill(SCORING, "scores at a threshold"), Skill(CHOOSING, "choosing a threshold"))
MISTAKE_TYPES = mistake_types(
    ("threshold-excluded", "left out the score at the threshold", SCORING),
    ("threshold-reversed", "called the low scores positive", SCORING),
    ("threshold-ignored", "cut at 0.5, not at the threshold", SCORING),
    ("requirement-missed", "chose a threshold that falls short", CHOOSING),
    ("requirement-overpaid", "gave up more than was needed", CHOOSING),
    ("stopped-at-dip", "stopped at precision's first dip", CHOOSING),
    ("between-scores", "chose a threshold between two scores", CHOOSING),
)
