"""Someone else's worked sheet with a mistake in it, to find and to name."""

import math
import re
from collections.abc import Iterator, Mapping
from random import Random
from typing import ClassVar

from handscore.kinds import all_mistakes
from handscore.kinds.shared.exercise import Exercise, by_id
from handscore.learning.contrasts import answer_of, done_wrongly, wrong_way
from handscore.learning.mastery import habits_showing
from handscore.learning.pages import labelled
from handscore.question.debrief import Debrief
from handscore.question.explaining import worked_step_of
from handscore.question.lazy import lazy
from handscore.question.rounding import equal
from handscore.question.step import Step, Wrong, choice, inputs_of
from handscore.question.task import LinePlot, Scatter, Table, Task, View

_AUTHORS = ("Amara", "Jonas", "Mei", "Ravi", "Sofia", "Tariq")
_MOST_LINES = 4
_ALL_RIGHT = "They are all right"
_OTHER_NAMES = 2


class WorkedSheet(Exercise, frozen=True, kw_only=True):
    """Made afresh for each repair, so it has no file format and is never reopened."""

    kind: ClassVar[str] = "worked-sheet"

    original: Exercise
    mistake: str
    seed: int

    @lazy
    def steps(self) -> Mapping[str, Step]:
        step, wrong, author = self._spoilt, self._wrong, self._author
        name, put = wrong.type.name, answer_of(done_wrongly(step, wrong))
        truth = f"That should be {answer_of(step)}, not {put}."
        look = f"Work out each line yourself, and then compare it with {author}'s."
        fooled = f"That is what {author} thought. {step.reminder or look}"
        finding = choice(
            [*map(self._written, self._lines), _ALL_RIGHT], self._written(step), id="line",
            skill=wrong.type.skill, label=f"Which of {author}'s lines is wrong?", idea=look,
            rule=step.reminder, worked=truth, note=truth,
            wrong=lambda: [Wrong(wrong.type, _ALL_RIGHT, fooled)],
        )  # fmt: skip
        alike = {each.type for each in step.wrongs if answer_of(done_wrongly(step, each)) == put}
        others = (each.type for each in step.wrongs if each.type not in alike)
        made_here = {each.type for each in step.wrongs}
        unrelated = (each for each in all_mistakes().values() if each not in made_here)
        names = dict.fromkeys(each.name for each in (*others, *unrelated))
        options = [name, *[each for each in names if each != name][:_OTHER_NAMES]]
        Random(self.seed).shuffle(options)
        naming = choice(
            options, name, id="mistake", skill=wrong.type.skill, label=f"What did {author} do?",
            idea=f"{truth} How could someone get {put}?", worked=wrong.said, note=wrong.said,
        )  # fmt: skip
        return by_id((finding, naming))

    def task(self) -> Task:
        original = self.original.task()
        # The sheet needs the room, so the data comes in its shortest form.
        data = min(original.views, key=_length, default=None)
        return Task(
            f"{self._author}'s sheet",
            original.story,
            (View(data.name, data.blocks),) if data else (),
            tuple(step.blank for step in self.steps.values()),
            original.classes,
            original.samples,
            original.noun,
            original.credit,
        )

    def debrief(self) -> Debrief:
        return Debrief(self._wrong.said)

    @property
    def _author(self) -> str:
        return _AUTHORS[self.seed % len(_AUTHORS)]

    @lazy
    def _spoilt(self) -> Step:
        showing = [s for s in self.original.asked_steps() if self.mistake in habits_showing(s)]
        return Random(self.seed).choice(showing)

    @property
    def _wrong(self) -> Wrong:
        wrong = wrong_way(self._spoilt, self.mistake)
        assert wrong
        return wrong

    @lazy
    def _lines(self) -> list[Step]:
        """Lines that the mistake would leave alone come first, so that the sheet is believable."""
        spoilt = self._spoilt
        near = dict.fromkeys(
            (*inputs_of(spoilt.formula), *spoilt.row(), *self.original.asked_steps())
        )
        others = [each for each in near if each is not spoilt and spoilt not in _earlier(each)]
        others.sort(key=lambda each: self.mistake in habits_showing(each))
        chosen = {spoilt, *others[: _MOST_LINES - 1 - bool(spoilt.choices)]}
        return [step for step in dict.fromkeys((*spoilt.row(), *near)) if step in chosen]

    def _written(self, step: Step) -> str:
        step = done_wrongly(step, self._wrong) if step is self._spoilt else step
        # Only the numbers, since the formula in words would name the mistake.
        lines = worked_step_of(step).lines[1:2] if step.is_rounded and not step.is_undefined else ()
        working = re.split(" [=≈] ", lines[0].right)[0] if lines else step.answer
        if working in (step.answer, step.answer.replace("-", "−")):
            return labelled(step.label, answer_of(step))
        sign = "=" if equal(round(step.exact, step.places), step.exact) else "≈"
        return labelled(step.label, f"{working} {sign} {step.answer}")


def _earlier(step: Step) -> Iterator[Step]:
    for each in inputs_of(step.formula):
        yield each
        yield from _earlier(each)


def _length(view: View) -> float:
    """In rows, more or less. A plot takes all that there are."""
    rows = (len(each.rows) for each in view.blocks if isinstance(each, Table))
    is_plot = any(isinstance(each, Scatter | LinePlot) for each in view.blocks)
    return math.inf if is_plot else sum(rows)
