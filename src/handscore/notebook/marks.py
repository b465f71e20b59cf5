"""Marking from Python."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from numbers import Integral

from handscore.kinds.shared.exercise import MOST_DIGITS
from handscore.notebook.labels import calls_of, name_of_class
from handscore.question import marking
from handscore.question.errors import InputError
from handscore.question.key import Key
from handscore.question.marking import Mark
from handscore.scores.counts import Scoring
from handscore.scores.report import Report

_SCIKIT_LEARNS = {"f1-score": "f1"} | {
    f"{a} avg": f"{a}-avg" for a in ("macro", "weighted", "micro")
}


class Marks(dict[str, Mark]):
    """By blank id. A notebook shows it as a table."""

    def __init__(self, marks: Mapping[str, Mark], typed: Mapping[str, str]) -> None:
        super().__init__(marks)
        self._typed = typed

    def _repr_html_(self) -> str:
        def row(tag: str, *cells: str) -> str:
            inside = (f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in cells)
            return f"<tr>{''.join(inside)}</tr>"

        head = row("th", "blank", "answer", "verdict", "feedback")
        body = "".join(
            row(
                "td",
                blank,
                self._typed.get(blank, ""),
                f"{m.verdict.symbol}\N{NO-BREAK SPACE}{m.verdict}",
                m.feedback,
            )
            for blank, m in self.items()
        )
        # Or a notebook would take two dollar signs in an answer for mathematics.
        plain = "tex2jax_ignore mathjax_ignore"
        return f'<table class="{plain}"><thead>{head}</thead><tbody>{body}</tbody></table>'


def mark(
    y_true: Iterable[object],
    y_pred: Iterable[object],
    answers: Mapping[str, object],
    *,
    digits: int = 2,
) -> Marks:
    """Mark answers about a classification report against scikit-learn.

    `y_true` and `y_pred` are lists, arrays or series of labels, paired by position. `answers`
    maps blank ids such as "dolomite.recall" to text or numbers, or is nested and spelt as
    `classification_report(output_dict=True)` is. Bad input raises `ValueError`.
    """
    if not isinstance(digits, Integral) or not 1 <= digits <= MOST_DIGITS:
        raise InputError(f"digits must be a whole number from 1 to {MOST_DIGITS}, not {digits!r}.")
    key = Key(Report(Scoring(calls_of(y_true, y_pred).confusion, digits)))
    typed = typed_answers(answers, key)
    return Marks(marking.mark(key, typed), typed)


def typed_answers(answers: Mapping[str, object], key: Key) -> dict[str, str]:
    if not hasattr(answers, "items"):
        raise InputError('answers must map blank ids to answers, such as {"accuracy": "0.91"}.')
    typed = {}
    for row, measure, answer in _flattened(answers):
        blank = ".".join(filter(None, (row, measure)))
        if blank not in key:
            blank = ".".join(_SCIKIT_LEARNS.get(part, part) for part in (row, measure) if part)
        # scikit-learn repeats the number of samples beside each average. It is no blank.
        if blank in key or not blank.endswith("-avg.support"):
            typed[blank] = "" if answer is None else str(answer)
    return typed


def _flattened(answers: Mapping[str, object]) -> Iterator[tuple[str, str, object]]:
    for name, given in answers.items():
        if hasattr(given, "items"):
            yield from ((name_of_class(name), str(each), answer) for each, answer in given.items())
        else:
            row, _, measure = str(name).rpartition(".")
            yield row, measure, given
