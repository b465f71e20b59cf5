"""The skills and mistakes of cross-entropy."""

from handscore.question.key import Skill, mistake_types

ONE_LOSS, MEAN_LOSS = "sample-loss", "cross-entropy"
SKILLS = (Skill(ONE_LOSS, "one sample's loss"), Skill(MEAN_LOSS, "cross-entropy"))
MISTAKE_TYPES = mistake_types(
    ("wrong-probability", "used another class's probability", ONE_LOSS),
    ("minus-dropped", "dropped the minus sign", ONE_LOSS),
    ("log-base-ten", "took the logarithm to base 10", ONE_LOSS),
    ("log-base-two", "took the logarithm to base 2", ONE_LOSS),
    ("no-logarithm", "took 1 − p as the loss", ONE_LOSS),
    ("loss-times-p", "multiplied the loss by p", ONE_LOSS),
    ("losses-summed", "added the losses without averaging", MEAN_LOSS),
    ("log-of-mean", "averaged before taking the logarithm", MEAN_LOSS),
)
