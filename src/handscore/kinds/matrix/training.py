"""One model's scores on the samples that it was fitted on, beside its validation scores."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from handscore.question.hints import DARK
from handscore.question.step import Step, Wrong
from handscore.question.task import Block, Cell, Table
from handscore.scores.mistakes import wrong
from handscore.scores.report import Report


class TwoSets:
    """Each blank is asked of both matrices. Then the last is forecast for new samples."""

    def __init__(self, training: Report, validation: Report, asked: Collection[str]) -> None:
        pairs = [(training[blank], validation[blank]) for blank in asked]
        self._training = [_beside(own, other) for own, other in pairs]
        self._validation = [_beside(own, other) for other, own in pairs]
        self._names = [step.label.removeprefix("validation ") for step in self._validation]
        self._plural = validation.confusion.plural
        self.steps = [*self._training, *self._validation, self._expected()]

    @property
    def questions(self) -> list[Block]:
        rows: tuple[tuple[Cell, ...], ...] = (
            ("training", *(step.blank for step in self._training)),
            ("validation", *(step.blank for step in self._validation)),
        )
        return [Table(("", *self._names), rows), self.steps[-1].blank]

    @property
    def comparison(self) -> str:
        return (
            f"The {self._names[-1]} is {self._training[-1].printed} on training and "
            f"{self._validation[-1].printed} on validation. The model has seen the training "
            f"{self._plural}, so go by the validation report, which is printed here."
        )

    def _expected(self) -> Step:
        fitted, new = self._training[-1], self._validation[-1]

        def mistakes() -> Iterator[Wrong]:
            yield wrong("judged-on-training", fitted, "That is the training score.")
            yield wrong("sets-averaged", (fitted + new) / 2, "That averages the two scores.")

        return Step(
            id="expected",
            name="what to expect",
            label=f"the {self._names[-1]} to expect on new {self._plural}",
            skill=new.skill,
            formula=new,
            wrong=mistakes,
            idea="A model can learn its training samples by heart, noise and all: it overfits.",
            pointer=f"Which {self._plural} were as new to the model as the next ones will be?",
            worked=f"The model was not fitted on the validation {self._plural}, so use those.",
            reminder="Only samples that the model was not fitted on tell how it does on new ones.",
            lit=DARK,
            digits=new.digits,
            least=new.least,
        )


def _beside(own: Step, other: Step) -> Step:
    mistaken = wrong("other-matrix", other.exact, f"That is the {other.label}.")
    return replace(own, name=own.label, wrong=lambda: [mistaken, *own.wrong()])
