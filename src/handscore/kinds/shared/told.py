"""A classifier that is told in sentences: the facts marked in a text, and scores built on them."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, NamedTuple

import msgspec

from handscore.kinds.shared.exercise import Digits, Exercise
from handscore.kinds.shared.validation_set import Label, check_labels
from handscore.question.errors import InputError, naming, require_known
from handscore.question.hints import Spotlight
from handscore.question.lazy import lazy
from handscore.question.step import Step, Wrong
from handscore.question.task import Paragraph, View
from handscore.question.text import class_names, listed, one_line
from handscore.scores.confusion import ROLES, Confusion, name_of
from handscore.scores.counts import OPPOSITE, Scoring
from handscore.scores.ratios import Row
from handscore.scores.report import Place, Report

SHARES = {
    "precision": ("tp", "fp"),
    "recall": ("tp", "fn"),
    "specificity": ("tn", "fp"),
    "npv": ("tn", "fn"),
    "fpr": ("fp", "tn"),
    "fnr": ("fn", "tp"),
}
"""The count that each score is the share of, and the rest of its group."""
_MARKED = re.compile(r"\{\s*([\w-]+)\s*(?:=([^:{}]*))?:\s*([^{}]*[^{}\s])\s*}")
_NUMBER = r"(\d{1,3}(?:,\d{3}){1,3}|\d{0,12}\.\d{1,9}|\d{1,12})"
# Nothing is read out of a number with a decimal comma, such as 2,5%.
_AMOUNT = re.compile(
    rf"(?<!\d)(?<!\d[,.]){_NUMBER}(?: (?:in|out of) {_NUMBER}|( ?%| per ?cent))?(?![,.]?\d)"
)
_CALLS = {
    "precision": "precision_score(**calls, zero_division=0)",
    "recall": "recall_score(**calls, zero_division=0)",
    "f1": "f1_score(**calls, zero_division=0)",
    "specificity": "recall_score(**calls, pos_label=0, zero_division=0)",
    "npv": "precision_score(**calls, pos_label=0, zero_division=0)",
    "accuracy": "accuracy_score(**calls)",
    "error-rate": "zero_one_loss(**calls)",
}


class Fact(NamedTuple):
    phrase: str
    value: Fraction


class Told(Exercise, frozen=True, kw_only=True):
    """`text` marks each fact as {name: its phrase}, or {name = 12: a phrase without figures}."""

    labels: tuple[Label, Label]
    """The positive class is the first."""
    noun: str = "sample"
    plural: str = ""
    text: Annotated[str, msgspec.Meta(max_length=2000)]
    digits: Digits = 2

    def read_facts(self, counts: Collection[str], shares: Collection[str]) -> dict[str, Fact]:
        check_labels(self.classes)
        facts: dict[str, Fact] = {}
        with naming("text"):
            if {"{", "}"} & {*self.prose}:
                raise InputError("a brace is left over. Mark a fact as {name: its phrase}.")
            for typed, number, phrase in _MARKED.findall(one_line(self.text)):
                require_known("fact", name := typed.casefold(), [*counts, *shares])
                if name in facts:
                    raise InputError(f"{name} is marked twice. Mark it once.")
                if self.prose.count(phrase) > 1:
                    raise InputError(f'"{phrase}" is there twice. Mark a longer phrase.')
                facts[name] = Fact(phrase, _amount(name, number or phrase, name in shares))
        return facts

    @lazy
    def classes(self) -> tuple[str, ...]:
        return class_names(self.labels)

    @lazy
    def prose(self) -> str:
        return _MARKED.sub(r"\3", one_line(self.text))

    @property
    def view(self) -> View:
        return View("text", (Paragraph(self.prose),))

    @property
    def things(self) -> str:
        return self.plural or f"{self.noun}s"

    def confusion_of(self, counts: Mapping[str, float]) -> Confusion:
        tp, fp, fn, tn = (round(counts.get(role, 0)) for role in ROLES)
        return Confusion(self.classes, ((tp, fn), (fp, tn)), self.noun, self.things)


def _amount(name: str, text: str, is_share: bool) -> Fraction:
    found = _AMOUNT.findall(text)
    if len(found) != 1:
        raise InputError(
            f'"{text}" must hold one number, written as 1,200 or 2.5. Mark fewer words, or give '
            f"the number as in {{{name} = 12: {text}}}."
        )
    part, whole, percent = (each.replace(",", "") for each in found[0])
    below = Fraction(whole or (100 if percent else 1))
    value = Fraction(part) / below if below else None
    if value is None or (value > 1 if is_share else below != 1 or "." in part):
        wanted = "a share, such as 2%, 0.02 or 1 in 50" if is_share else "a whole number"
        raise InputError(f'{name} is {wanted}, and "{text}" is not. Mend it.')
    return value


def with_numbers(telling: str, values: Mapping[str, Fraction]) -> str:
    """Each # of a telling as its fact's number: a count, a percentage, or the 50 of "1 in 50"."""

    def filled(found: re.Match[str]) -> str:
        name, _, phrase = found.groups()
        value = values[name]
        said = 100 * value if "#%" in phrase else 1 / value if "1 in #" in phrase else value
        # The number is given apart as well, since a class's name may have figures in it.
        return f"{{{name} = {float(value):.10g}: {phrase.replace('#', f'{float(said):,.10g}')}}}"

    return _MARKED.sub(filled, telling)


def facts_named(telling: str) -> list[str]:
    return [name for name, _, _ in _MARKED.findall(telling)]


def pointing_at(facts: Iterable[Fact], question: str) -> dict[str, Any]:
    """A step's third hint, which lights the phrases and quotes them for where nothing is lit."""
    phrases = [fact.phrase for fact in facts]
    quoted = listed([f'"{phrase}"' for phrase in phrases])
    pointer = f"Look at {quoted}. {question}" if phrases else question
    return {"pointer": pointer, "lit": Spotlight(phrases=frozenset(phrases))}


def told_count(confusion: Confusion, role: str, **about: Any) -> Step:
    """The library's TP, FP, FN or TN, worked out from a text instead of counted."""
    usual = Row(Scoring(confusion), 0)[role]
    own: dict[str, Any] = {"id": role, "also": (), "focus": None, "symbol": (), "row": tuple}
    return replace(usual, **own | about)


@dataclass(frozen=True, kw_only=True)
class ToldScoring(Scoring):
    """The positive class's scores under plain ids. There are no samples to light or to draw."""

    counts: Mapping[str, Step]
    mistakes: Callable[[Step, str], Iterable[Wrong]]
    """A score's, given the library's step and its measure."""
    prefix: str = ""

    @lazy
    def _report(self) -> Report:
        return Report(self)

    def __getitem__(self, measure: str) -> Step:
        return self._report.at(Place(measure, None if measure in self._report else 0))

    def adapted(self, step: Step, measure: str, k: int | None) -> Step:
        if measure in ROLES:
            # The other class's counts are the positive class's, crossed over.
            return self.counts.get(OPPOSITE[measure] if k else measure) or step
        if k or measure == "support" or (k == 0 and measure == "accuracy"):
            return replace(step, id=f"{self.prefix}unasked {step.id}")
        pointer = "Write down TP, FP, FN and TN first. The lit words lead to them."
        if measure == "accuracy":
            step = replace(step, formula=self._report.row(0).accuracy.formula)
        elif measure in SHARES:
            part, rest = SHARES[measure]
            pointer = (
                f"On top go the {self.confusion.described(0, part)}, {name_of(part)}. "
                f"Below go {name_of(part)} and {name_of(rest)} together."
            )
        elif measure == "f1":
            pointer = "F1 needs only TP, FP and FN. The lit words lead to them."
        mistakes = partial(self.mistakes, step, measure)
        return replace(step, id=self.prefix + measure, focus=None, pointer=pointer, wrong=mistakes)


def printed_scores(confusion: Confusion, steps: Mapping[str, Step]) -> tuple[str, str]:
    """Python for those of the steps that scikit-learn has a function for, and what it prints."""
    scores = {_CALLS[measure]: step for measure, step in steps.items() if measure in _CALLS}
    lines = [
        "from sklearn import metrics",
        "calls = dict(y_true=[1, 0, 1, 0], y_pred=[1, 1, 0, 0],",
        f"    sample_weight={[confusion.counts[0][role] for role in ROLES]})  # TP, FP, FN, TN",
        *(f'print(f"{s.name:12}{{metrics.{call}:.{s.digits}f}}")' for call, s in scores.items()),
    ]
    printed = (f"{s.name:12}{s.judge():.{s.digits}f}\n" for s in scores.values() if s.judge)
    return "\n".join(lines), "".join(printed)
