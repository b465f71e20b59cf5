"""Whether the model has learnt anything that the baseline has not."""

from handscore.kinds.baseline import names
from handscore.kinds.baseline.contest import ROWS, Contest
from handscore.question.key import Expected, Form, Hint, Mistake
from handscore.question.rounding import shown
from handscore.question.task import Blank

SHOWN, HIDDEN, NO = CHOICES = (
    "yes, and accuracy shows it",
    "yes, though accuracy hides it",
    "no, whatever accuracy says",
)
VERDICT = Blank("verdict", "is the model better at telling the classes apart?", CHOICES)


def verdict_on(contest: Contest) -> str:
    if not contest.model_leads("balanced-accuracy"):
        return NO
    return SHOWN if contest.model_leads("accuracy") else HIDDEN


def compared(contest: Contest, measure: str, digits: int) -> str:
    """As "0.88 against the baseline's 0.50", with the digits that it takes to tell them apart."""
    values = [contest.value(row, measure) for row in ROWS]
    while values[0] != values[1] and shown(values[0], digits) == shown(values[1], digits):
        digits += 1
    return f"{shown(values[1], digits)} against the baseline's {shown(values[0], digits)}"


def expected_verdict(contest: Contest, digits: int) -> Expected:
    right = verdict_on(contest)
    fair = "Compare the balanced accuracies, which give each class one vote."
    by_accuracy = f"Accuracy mostly scores the {contest.common}, so it cannot settle this. {fair}"
    leads = "above" if contest.model_leads("accuracy") else "no higher than"
    accuracies = f"The model is better, but its plain accuracy is {leads} the baseline's."
    return Expected(
        label=VERDICT.label,
        form=Form.CHOICE,
        value=right,
        skill=names.BALANCED.id,
        hints=(
            Hint("A model that has learnt something beats one that looks at nothing."),
            Hint(f"Yes or no? {fair}"),
            Hint(
                "If yes, compare the plain accuracies too. They show it if the model's is higher."
            ),
        ),
        worked=f"Balanced accuracy is {compared(contest, 'balanced-accuracy', digits)}, and "
        f"accuracy is {compared(contest, 'accuracy', digits)}. So: {right}.",
        mistakes=tuple(
            Mistake(names.TRUSTED_ACCURACY, choice, by_accuracy)
            if NO in (choice, right)
            else Mistake(names.MISCOMPARED, choice, accuracies)
            for choice in CHOICES
            if choice != right
        ),
        choices=CHOICES,
    )
