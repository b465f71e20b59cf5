"""What the checks are about: each topic's skill, its general hints and its mistakes."""

from dataclasses import dataclass

from handscore.kinds.tuning.names import ON_TRAINING
from handscore.question.key import Skill, mistake_types


@dataclass(frozen=True)
class Topic:
    skill: Skill
    idea: str
    rule: str
    usual_mistake: str
    """The name for a wrong option that has none of its own."""


TOPICS = {
    topic.skill.id: topic
    for topic in (
        Topic(
            Skill("splits", "what each split is for"),
            "Samples that helped to fit or to choose a model can no longer test it fairly.",
            "Fit on the training set. Compare and choose on the validation set. Score the final "
            "model once on the test set.",
            "splits-confused",
        ),
        Topic(
            Skill("leakage", "spotting leakage"),
            "Leakage is help during development that the model will not have in real use.",
            "Ask what the held-out samples touched, whether they have near-copies in training, "
            "and whether each feature is known at the time of prediction.",
            "leak-misplaced",
        ),
        Topic(
            Skill("task-type", "classification or regression"),
            "Look at the answer that is wanted, and pay no attention to the inputs.",
            "One of a fixed set of names is classification. An amount, where a near miss is "
            "better than a far one, is regression. Groups not yet named are clustering.",
            "task-confused",
        ),
        Topic(
            Skill("supervision", "what supervises a problem"),
            "Ask where the right answers come from while the model learns, if there are any.",
            "They may come with every sample, with a few, or on request; be cut out of the data "
            "itself; be replaced by a reward; or be missing altogether.",
            "supervision-confused",
        ),
    )
}
MISTAKE_TYPES = {ON_TRAINING.id: ON_TRAINING} | mistake_types(
    ("splits-confused", "gave a split another's job", "splits"),
    ("test-set-spent", "spent the test set too early", "splits"),
    ("trusted-validation-score", "took a validation score as final", "splits"),
    ("leak-missed", "missed a leak", "leakage"),
    ("leak-imagined", "saw a leak where there is none", "leakage"),
    ("leak-misplaced", "blamed the wrong step for a leak", "leakage"),
    ("task-confused", "mistook the type of task", "task-type"),
    ("classes-as-amounts", "took classes for amounts", "task-type"),
    ("amounts-as-classes", "took an amount for a class", "task-type"),
    ("clusters-classes-swapped", "swapped clustering and classification", "task-type"),
    ("supervision-confused", "mistook where the answers come from", "supervision"),
    ("semi-self-swapped", "swapped semi- and self-supervised", "supervision"),
    ("semi-active-swapped", "swapped semi-supervised and active", "supervision"),
    ("made-up-targets-missed", "missed the targets hidden in the data", "supervision"),
    ("reward-as-label", "took a reward for a label", "supervision"),
)
