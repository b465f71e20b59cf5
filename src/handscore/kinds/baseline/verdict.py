"""Whether the model has learnt anything that the baseline has not."""

from itertools import product

from handscore.kinds.baseline import names
from handscore.kinds.baseline.contest import ROWS, Contest
from handscore.question.key import Expected, Hint, Mistake
from handscore.question.rounding import roundings, shown
from handscore.question.task import Blank, Form

SHOWN, HIDDEN, NO = CHOICES = (
    "yes; accuracy shows it",
    "yes; accuracy hides it",
    "no, it is no better",
)
VERDICT = Blank("verdict", "is the model better at telling the classes apart?", CHOICES)


def verdict_on(contest: Contest) -> str:
    return _verdict(contest.model_leads("balanced-accuracy"), contest.model_leads("accuracy"))


def _verdict(better: bool, more_accurate: bool) -> str:
    return (SHOWN if more_accurate else HIDDEN) if better else NO


def _defensible(contest: Contest, digits: int) -> list[str]:
    """A lead too small to survive rounding may be read either way."""

    def leads(measure: str) -> set[bool]:
        baseline, model = (roundings(contest.value(row, measure), digits) for row in ROWS)
        return {contest.model_leads(measure), *(m > b for m in model for b in baseline)}

    readings = product(leads("balanced-accuracy"), leads("accuracy"))
    found = {_verdict(*reading) for reading in readings}
    return [choice for choice in CHOICES if choice in found]


def compared(contest: Contest, measure: str, digits: int) -> str:
    """As "0.88 against the baseline's 0.50", with the digits that it takes to tell them apart."""
    values = [contest.value(row, measure) for row in ROWS]
    while values[0] != values[1] and shown(values[0], digits) == shown(values[1], digits):
        digits += 1
    return f"{shown(values[1], digits)} against the baseline's {shown(values[0], digits)}"


def expected_verdict(contest: Contest, digits: int) -> Expected:
    right, defensible = verdict_on(contest), _defensible(contest, digits)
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
            if choice not in defensible
        ),
        choices=CHOICES,
        also_right=tuple(choice for choice in defensible if choice != right),
    )
