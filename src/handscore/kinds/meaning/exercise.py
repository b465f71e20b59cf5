"""The file of an exercise on meaning, and its drills."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from typing import Annotated, ClassVar

import msgspec

from handscore.kinds.meaning.claims import LABELS
from handscore.kinds.meaning.questions import FORMS, Question, bank, in_a_sentence, score_of
from handscore.kinds.shared.exercise import Digits, Exercise
from handscore.kinds.shared.options import refuse_options
from handscore.kinds.shared.printouts import report_debrief
from handscore.kinds.shared.report_tables import matrix_table
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.stories import Story, choose_story, shaped_variant, tellings
from handscore.kinds.shared.validation_set import ValidationSet, check_labels
from handscore.kinds.shared.variants import Draw
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError, naming
from handscore.question.lazy import lazy
from handscore.question.step import Step
from handscore.question.task import Paragraph, Task, View
from handscore.question.text import capitalised, one_line
from handscore.scores.confusion import ROLES, Confusion
from handscore.scores.counts import Scoring
from handscore.scores.report import Report


class MeaningExercise(ValidationSet, frozen=True, kw_only=True):
    kind: ClassVar[str] = "meaning"

    questions: Annotated[tuple[Question, ...], msgspec.Meta(min_length=1, max_length=20)]
    digits: Digits = 2

    def __post_init__(self) -> None:
        if self._has_data:
            super().__post_init__()
        check_labels(self._labels)
        for number, question in enumerate(self.questions, 1):
            with naming(f"questions, item {number}"):
                question.verify()
                if question.measure and not self._has_data:
                    raise InputError("it is about a number, so give labels and a matrix.")
                if question.error and not self._labels:
                    raise InputError("it needs a positive class, so give labels.")
        _ = self.steps

    @property
    def _has_data(self) -> bool:
        return bool(self.matrix or self.samples)

    @lazy
    def _report(self) -> Report:
        named = Confusion(self._labels or LABELS, ())
        return Report(Scoring(self.confusion if self._has_data else named, self.digits))

    def _positive(self, question: Question) -> int:
        return 0 if question.about is None else self.class_index(question.about, "about")

    @lazy
    def steps(self) -> Mapping[str, Step]:
        steps = {}
        for number, question in enumerate(self.questions, 1):
            with naming(f"questions, item {number}"):
                blank = f"q{number}"
                steps[blank] = question.step(blank, self._report, self._positive(question))
        return steps

    def task(self) -> Task:
        blanks = [step.blank for step in self.steps.values()]
        if not self._has_data:
            return self.task_of((), blanks)
        view = View("matrix", (matrix_table(self.confusion),))
        return self.task_of([view], blanks, classes=self._labels, noun=self.noun)

    def debrief(self) -> Debrief:
        refuted = [(q.stated, found) for q in self.questions if (found := q.counterexample)]
        blocks = tuple(Paragraph(one_line(f'"{c.text}" No. {c.why} {e.said}')) for c, e in refuted)
        if said := [*dict.fromkeys(self._sentences())]:
            return replace(report_debrief(self._report), meaning=" ".join(said), blocks=blocks)
        if not refuted:
            return Debrief(" ".join(bank().help[self.questions[0].form]))
        first = Report(Scoring(Confusion(LABELS, refuted[0][1].matrix)))
        meaning = f"{bank().help['claim'][0]} The report is of the first example."
        return replace(report_debrief(first), meaning=meaning, blocks=blocks)

    def _sentences(self) -> Iterator[str]:
        for question in (each for each in self.questions if each.measure):
            k = self._positive(question)
            score = score_of(question.measure, self._report, k)
            sentence = in_a_sentence(question.measure, score, self._report, k)
            yield one_line(f"{capitalised(score.label)} is {score.printed}. {sentence}")

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        refuse_options(spec, "size")
        return shaped_variant(spec, _prepare, [*_SHAPES])


_SHAPES = {
    "sentences": FORMS[:2],
    "errors": ("error",),
    "needs": ("needs",),
    "names": ("name",),
    "claims": ("claim",),
}
_MIXED = {
    Difficulty.EASY: ("sentence", "error", "score", "claim"),
    Difficulty.MEDIUM: ("sentence", "error", "needs", "name", "claim"),
    Difficulty.HARD: ("sentence", "score", "error", "needs", "name", "claim"),
}


def _questions(story: Story, level: Difficulty) -> dict[str, list[Question]]:
    """All that may be asked at a level, by form."""
    levels, content = [*Difficulty][: [*Difficulty].index(level) + 1], bank()
    scores = [name for name, score in content.scores.items() if score.level in levels]
    errors = [
        (role, story.told(telling)) for role in ROLES for telling in tellings("meaning")[role]
    ]
    turned = [
        Question(error=role[0] + "pn"[role[1] == "p"], text=text, about=story.labels[1])
        for role, text in errors
    ]
    return {
        "sentence": [Question(sentence=name) for name in scores],
        "score": [Question(score=name) for name in scores],
        "error": [Question(error=role, text=text) for role, text in errors]
        + turned * (level is Difficulty.HARD),
        "needs": [
            Question(
                needs=n.needs, text=f"{n.text} The positive class is {n.positive}.", hint=n.hint
            )
            for n in content.needs
        ],
        "name": [Question(name=key) for key, name in content.names.items() if name.level in levels],
        "claim": [Question(claim=key) for each in levels for key in content.claims[each]],
    }


def _prepare(shape: str, spec: DrillSpec, random: Random) -> Draw:
    level = spec.difficulty
    # An easy drill knows only precision and recall, which is too little for these.
    needs_more = shape in ("needs", "names") or spec.expose in ("wrong-reason", "score-misread")
    if level is Difficulty.EASY and needs_more:
        level = Difficulty.MEDIUM
    story, forms = choose_story(spec, random), _MIXED[level]
    pools = _questions(story, level)
    if shape:
        forms = tuple(islice(cycle(_SHAPES[shape]), min(4, len(pools[_SHAPES[shape][0]]))))
    has_data, has_classes = "sentence" in forms, "sentence" in forms or "error" in forms

    def draw(random: Random) -> MeaningExercise | None:
        questions: list[Question] = []
        for form in forms:
            # A score's sentence in one question would answer another on the same score.
            taken = {each.measure or each.text or each for each in questions}
            fresh = [q for q in pools[form] if (q.measure or q.text or q) not in taken]
            questions.append(random.choice(fresh))
        tp, fp, fn, tn = (random.randint(*span) for span in ((12, 90), (3, 40), (3, 40), (60, 400)))
        confusion = Confusion(story.labels, ((tp, fn), (fp, tn)))
        report = Report(Scoring(confusion))
        values = [score_of(each.score, report, 0).printed for each in pools["score"]]
        if has_data and len({*values}) < len(values):
            return None
        found = MeaningExercise(
            **story.fields if has_classes else {"title": "What scores mean"},
            story=story.opening if has_classes else "Answer each question in turn.",
            matrix=confusion.matrix if has_data else (),
            questions=tuple(questions),
        )
        # Giving one answer to everything must not pass.
        return found if len({step.exact for step in found.steps.values()}) > 1 else None

    return draw
