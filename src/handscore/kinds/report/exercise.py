"""An exercise that asks for a classification report, or part of one, or for each sample's tag."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from msgspec import structs

from handscore.kinds.shared.exercise import Digits, Exercise, chained
from handscore.kinds.shared.printouts import report_debrief
from handscore.kinds.shared.report_tables import grid, report_blanks
from handscore.kinds.shared.spec import DrillSpec
from handscore.kinds.shared.validation_set import ValidationSet
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError
from handscore.question.hints import Picture, Spotlight
from handscore.question.key import Key
from handscore.question.lazy import lazy
from handscore.question.step import Step, choice
from handscore.question.task import Swatch, Table, Task
from handscore.scores.confusion import ROLES, Confusion, name_of, role_of
from handscore.scores.counts import OPPOSITE, Scoring, count_skill
from handscore.scores.mistakes import wrong
from handscore.scores.report import COUNTS, USUAL_BLANKS, Report

_TAGS = tuple(map(name_of, ROLES))
_TAGS_IN_A_ROW = 10


# Variants of a quiz often share their counts.
@lru_cache(maxsize=512)
def _shared_key(scoring: Scoring) -> tuple[Report, Key]:
    report = Report(scoring)
    return report, Key(report)


class ReportExercise(ValidationSet, frozen=True, kw_only=True):
    kind: ClassVar[str] = "report"

    ask: tuple[str, ...] = USUAL_BLANKS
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
        report_blanks(self.confusion.labels, self.show, "show")
        if not self._tags and not self._asked:
            raise InputError('ask: nothing is asked. Name some blanks, such as ["precision"].')

    def task(self) -> Task:
        report, asked = self._report, self._asked
        questions = [*self._tag_tables(), *grid(report, asked)]
        counts = tuple(blank for blank in asked if report.places[blank].measure in COUNTS)
        return self.task_asking(questions, digits=self.digits, counted=counts)

    @lazy
    def steps(self) -> Mapping[str, Step]:
        return chained(self._tags, self._report) if self._tags else self._report

    def key(self) -> Key:
        is_own = self._tags or self.follow_up
        return super().key() if is_own else _shared_key(self._report.scoring)[1]

    def asked_steps(self) -> list[Step]:
        return [*self._tags, *map(self._report.__getitem__, self._asked), *self._follow_ups]

    def narrowed(self, blanks: Sequence[str]) -> Exercise:
        return self if self._tags else structs.replace(self, ask=tuple(blanks))

    def debrief(self) -> Debrief:
        tagged = (self._report.row(tag.focus or 0).tp.id for tag in self._tags)
        return report_debrief(self._report, {*self._asked, *tagged})

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        from handscore.kinds.report.drills import drill_fields

        return cls(**drill_fields(spec))

    @lazy
    def _asked(self) -> Collection[str]:
        return report_blanks(self.confusion.labels, self.ask, "ask")

    @lazy
    def _report(self) -> Report:
        shown = report_blanks(self.confusion.labels, self.show, "show")
        given = frozenset(shown).difference(self._asked)
        return _shared_key(Scoring(self.confusion, self.digits, given))[0]

    @lazy
    def _tags(self) -> list[Step]:
        positives = [self.class_index(label, "tag") for label in self.tag]
        pairs = enumerate(self.pairs if positives else ())
        return [
            _tag(self.confusion, at, *pair, positives[at % len(positives)]) for at, pair in pairs
        ]

    def _tag_tables(self) -> Iterator[Table]:
        """A column for each sample, and a row for each class that is taken as positive."""
        for start in range(0, len(self._tags), _TAGS_IN_A_ROW):
            chunk = self._tags[start : start + _TAGS_IN_A_ROW]
            rows = [
                (Swatch(label, actual=k), *(tag.cell(tag.focus == k) for tag in chunk))
                for k, label in enumerate(self.confusion.labels)
            ]
            numbers = (str(start + offset + 1) for offset in range(len(chunk)))
            yield Table((self.noun, *numbers), tuple(row for row in rows if any(row[1:])))


def _tag(confusion: Confusion, index: int, actual: int, predicted: int, k: int) -> Step:
    noun, right = confusion.noun, role_of(actual, predicted, k)
    true, called, label = (confusion.labels[each] for each in (actual, predicted, k))
    said = f"said {label}, so P" if predicted == k else f"did not say {label}, so N"
    outcome = "right, so T" if right[0] == "t" else "wrong, so F"

    def means(role: str) -> str:
        return f"{name_of(role)} is for {confusion.described(k, role)}."

    def mistake(role: str) -> str:
        if role == OPPOSITE[right]:
            return "fp-fn-swapped" if role[0] == "f" else "wrong-class"
        beside_the_point = k not in (actual, predicted) and actual != predicted
        return "other-errors-counted" if beside_the_point else "right-wrong-swapped"

    return choice(
        _TAGS,
        name_of(right),
        id=f"tag-{index + 1}",
        label=f"{noun} {index + 1} is {true}, called {called} (positive: {label})",
        skill=count_skill(right, len(confusion.labels)),
        idea=f"The second letter is what the model said: P for {label}, N for anything else.",
        rule=f'The first letter says whether "{label} or not?" was answered rightly: T or F.',
        picture=Picture(f"this {noun}", (Swatch("", actual, predicted),)),
        pointer=f"The lit {noun} was called {called}: P or N? It is {true}: T or F?",
        lit=Spotlight.on([index]),
        worked=f"It is {true} and was called {called}. The model {said}. About {label} it was "
        f"{outcome}. Together: {name_of(right)}.",
        reminder=f"This {noun} is {true} and was called {called}.",
        note=means(right),
        wrong=lambda: (wrong(mistake(r), name_of(r), means(r)) for r in ROLES if r != right),
        focus=k,
        sample=index,
        size=2,
    )
