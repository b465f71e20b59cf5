"""An exercise in two halves. Without `calls` the learner makes them; with them, scores them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random
from string import ascii_uppercase
from typing import Annotated, ClassVar

import msgspec
from msgspec import structs

from handscore.kinds.be_the_classifier.contest import RIVALS, Contest
from handscore.kinds.be_the_classifier.labelling import Example, Labelling, call_id
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.plane import Plane
from handscore.kinds.shared.spec import DrillSpec
from handscore.kinds.shared.validation_set import Label, Row, ValidationSet
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.question.choices import read_choice
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError, Unreadable
from handscore.question.lazy import lazy
from handscore.question.sample_table import sample_table
from handscore.question.step import Step
from handscore.question.task import Paragraph, Sample, Scatter, Task, View
from handscore.question.text import capitalised, one_line

LEARNER = "you"


class ClassifierExercise(Exercise, frozen=True, kw_only=True):
    kind: ClassVar[str] = "be-the-classifier"

    noun: str = "sample"
    plural: str = ""
    labels: Annotated[tuple[Label, ...], msgspec.Meta(min_length=2)]
    """The first is the class that the calls are scored for."""
    model: str = "a model"
    """As it reads in a story: "a decision tree"."""
    caller: Annotated[str, msgspec.Meta(min_length=1, max_length=20)] = LEARNER
    calls: tuple[Label, ...] = ()
    """The caller's label for each of `samples`; "" for one that was passed over."""
    training: Annotated[tuple[Example, ...], msgspec.Meta(min_length=2, max_length=60)]
    samples: Annotated[tuple[Row, ...], msgspec.Meta(min_length=1, max_length=len(ascii_uppercase))]
    """Those to label: each one's true class, the model's call, and its measurements."""
    plot: Plane
    """Its regions, if any, are the model's."""

    def __post_init__(self) -> None:
        labelling = self._labelling
        if 0 in labelling.members:
            missing = labelling.labels[labelling.members.index(0)]
            raise InputError(f'training: there is no example of "{missing}". Add one.')
        try:
            self.plot.check(labelling.training, len(labelling.labels))
        except InputError as error:
            raise InputError(str(error).replace("samples:", "training:", 1)) from error
        if one_line(self.caller).casefold() in ("", *RIVALS):
            raise InputError(f'caller: give a name other than {" or ".join(RIVALS)}, like "Ana".')
        if self.calls and (len(self.calls) != len(self.samples) or not self._contest.actual):
            raise InputError(f"calls: give a label for each of the {len(self.samples)} samples.")

    def task(self) -> Task:
        if self.calls:
            contest, samples = self._contest, self._called
            views = [View("calls", (contest.table(),))]
            if self.caller == LEARNER:
                # Its ground is guessed from the nearest call, which could belie a stated rule.
                views.append(View("plot", (self._scatter(samples),)))
            questions = contest.questions()
        else:
            samples, questions = self._labelling.shown, self._labelling.questions(self.steps)
            features = (self.plot.x, self.plot.y)
            table = sample_table(samples, self._labelling.labels, self.noun, features)
            views = [View("plot", (self._shown_plot,)), View("table", (table,))]
        classes = self._labelling.labels
        return self.task_of(views, questions, classes=classes, samples=samples, noun=self.noun)

    @lazy
    def steps(self) -> Mapping[str, Step]:
        return self._contest.steps if self.calls else self._labelling.steps(self._shown_plot)

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        return variant_of(spec, _prepare)

    def debrief(self) -> Debrief:
        contest = self._contest
        caption = f"The calls of {one_line(self.model)}, fitted on the training examples:"
        return Debrief(
            meaning=contest.meaning(),
            code=contest.code(),
            printout=contest.printout(),
            blocks=(Paragraph(caption), self.plot.scatter(self._labelling.unknown)),
        )

    def sequel(self, answers: Mapping[str, str]) -> "ClassifierExercise | None":
        if self.calls:
            return None
        labels = self._labelling.labels
        calls = tuple(_read(answers.get(call_id(s), ""), labels) for s in self._labelling.unknown)
        story = (
            f"The truth is in. You are the model now: score your own calls for {labels[0]}. "
            f"{capitalised(one_line(self.model))} and the majority baseline learnt from the same "
            "examples."
        )
        if not any(calls):
            return None
        return structs.replace(
            self, id=f"{self.id}-scored", story=story, caller=LEARNER, calls=calls, follow_up=()
        )

    @lazy
    def _shown_plot(self) -> Scatter:
        return self._scatter(self._labelling.shown)

    def _scatter(self, samples: tuple[Sample, ...]) -> Scatter:
        """Without the model's regions, which would give its calls away."""
        return structs.replace(self.plot, regions=()).scatter(samples)

    @lazy
    def _by_model(self) -> ValidationSet:
        return ValidationSet(
            title=self.title, labels=self.labels, samples=self.samples, plot=self.plot
        )

    @lazy
    def _labelling(self) -> Labelling:
        by_model = self._by_model
        training = tuple(
            Sample(
                by_model.class_index(each.actual, f"training: example {n}"), None, each.x, each.y
            )
            for n, each in enumerate(self.training, 1)
        )
        unknown = tuple(
            Sample(*pair, row.x or 0.0, row.y or 0.0, letter)
            for pair, row, letter in zip(
                by_model.pairs, self.samples, ascii_uppercase, strict=False
            )
        )
        plural = self.plural or f"{self.noun}s"
        return Labelling(by_model.confusion.labels, self.noun, plural, training, unknown)

    @lazy
    def _called(self) -> tuple[Sample, ...]:
        """The samples that the caller labelled, with those labels as their predictions."""
        return tuple(
            replace(sample, predicted=self._by_model.class_index(call, "calls"))
            for sample, call in zip(self._labelling.unknown, self.calls, strict=False)
            if call != ""
        )

    @lazy
    def _contest(self) -> Contest:
        labelling = self._labelling
        called = {sample.name for sample in self._called}
        scored = [s for s in labelling.unknown if s.name in called or not self.calls]
        entrants = {one_line(self.caller): self._called} if self.calls else {}
        calls = {
            who: [sample.predicted or 0 for sample in samples]
            for who, samples in {**entrants, "model": scored}.items()
        }
        return Contest(
            labelling.labels,
            self.noun,
            labelling.plural,
            [sample.name for sample in scored],
            [sample.actual or 0 for sample in scored],
            calls | {"baseline": [labelling.majority] * len(scored)},
        )


def _prepare(spec: DrillSpec, random: Random) -> Draw:
    from handscore.kinds.be_the_classifier.drills import prepare

    return prepare(spec, random, ClassifierExercise)


def _read(text: str, labels: tuple[str, ...]) -> str:
    with suppress(Unreadable):
        return read_choice(text, labels) if text.strip() else ""
    return ""
