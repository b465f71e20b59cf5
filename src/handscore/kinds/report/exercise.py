"""An exercise that asks for a classification report, or part of one."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import ClassVar

from handscore.kinds.report import sheet
from handscore.kinds.report.confusion import role_of
from handscore.kinds.report.debrief import debrief
from handscore.kinds.report.formulas import COUNTS
from handscore.kinds.report.key import TAGS, ReportKey
from handscore.kinds.report.places import Place, places_named
from handscore.kinds.report.validation_set import ValidationSet
from handscore.kinds.shared.exercise import Digits
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError
from handscore.question.rounding import shown
from handscore.question.task import Blank, Block, Task

DEFAULT_ASK = ("tp", "fp", "fn", "precision", "recall", "f1", "accuracy")


# Variants of a quiz often share their counts.
_key = lru_cache(maxsize=512)(ReportKey)


class ReportExercise(ValidationSet, frozen=True, kw_only=True):
    kind: ClassVar[str] = "report"

    ask: tuple[str, ...] = DEFAULT_ASK
    show: tuple[str, ...] = ()
    tag: tuple[str, ...] = ()
    """The positive class to tag samples against: one for all, or one for each sample."""
    digits: Digits = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tag and (not self.samples or len(self.tag) not in (1, len(self.samples))):
            raise InputError(
                "tag: list the samples, and give one class to tag them all against, or one for "
                "each sample."
            )
        places_named(self.confusion, self.show, "show")
        if not self._asked and not self._tags:
            raise InputError('ask: nothing is asked. Name some blanks, such as ["precision"].')

    def task(self) -> Task:
        confusion, asked = self.confusion, self._asked
        questions: list[Block] = [*sheet.tag_tables(confusion, [tag for tag, *_ in self._tags])]
        if asked:
            given = places_named(self.confusion, self.show, "show")
            questions.append(sheet.grid(confusion, asked, given, self.digits))
        counts = tuple(place.id(confusion) for place in asked if place.measure in COUNTS)
        return self.task_asking(questions, digits=self.digits, counted=counts)

    def key(self) -> ReportKey:
        given = tuple(
            p for p in places_named(self.confusion, self.show, "show") if p not in self._asked
        )
        return _key(self.confusion, self.digits, tuple(self._tags), given)

    def debrief(self) -> Debrief:
        about = {place.k for place in self._asked} | {tag.focus for tag, *_ in self._tags}
        return debrief(self.confusion, self._asked, self.digits, about)

    def answers(self) -> list[object]:
        scores = (shown(place.value(self.confusion), self.digits) for place in self._asked)
        return [*scores, *(role_of(a, p, tag.focus or 0) for tag, a, p in self._tags)]

    @cached_property
    def _asked(self) -> Collection[Place]:
        return places_named(self.confusion, self.ask, "ask")

    @cached_property
    def _tags(self) -> list[tuple[Blank, int, int]]:
        """Each tag's blank, with its sample's true and predicted class."""
        if not self.tag:
            return []
        labels, tags = self.confusion.labels, []
        for index, (actual, predicted) in enumerate(self.pairs):
            k = self.class_index(self.tag[index % len(self.tag)], "tag")
            label = (
                f"{self.noun} {index + 1} is {labels[actual]}, called {labels[predicted]}: "
                f"its tag for {labels[k]}"
            )
            blank = Blank(f"tag-{index + 1}", label, TAGS, focus=k, sample=index, size=2)
            tags.append((blank, actual, predicted))
        return tags
