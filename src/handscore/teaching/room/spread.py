"""How a room's answers to one blank are spread."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from handscore.attempt.papers import Question
from handscore.attempt.work import Answer
from handscore.question.choices import read_choice
from handscore.question.errors import Unreadable
from handscore.question.marking import Mark, Verdict
from handscore.question.reading import read_number
from handscore.question.rounding import shown
from handscore.question.task import Blank, Form

Answers = Mapping[str, Answer]


@dataclass
class Bar:
    """The students who gave one answer to a blank, before and after they talked."""

    answer: str
    mark: Mark | None
    """None until the blank is revealed."""
    before: int = 0
    after: int = 0


def spread_of(
    question: Question,
    blank_id: str,
    before: Iterable[Answers],
    after: Iterable[Answers],
    revealed: bool,
) -> list[Bar]:
    """The most popular first. Until the reveal the key has no say, so nothing gives it away.

    From then on, one number that earned two verdicts has a bar for each.
    """
    blank, bars = question.task.blanks[blank_id], dict[object, Bar]()
    for answers, is_after in ((before, False), (after, True)):
        for each in (each for each in answers if each[blank_id].text):
            answer = _as_read(blank, each, question.task.digits)
            mark = each[blank_id].mark if revealed else None
            if mark and not blank.scored:
                is_true = answer == question.key[blank_id].answer
                mark = Mark(Verdict.CORRECT if is_true else Verdict.WRONG)
            alike = answer, mark and (mark.verdict, mark.mistakes[:1])
            bar = bars.setdefault(alike, Bar(answer, mark))
            bar.before += not is_after
            bar.after += is_after
    return sorted(bars.values(), key=lambda bar: (-bar.before, -bar.after, bar.answer))


def _as_read(blank: Blank, answers: Answers, digits: int) -> str:
    """Nothing that a student typed is repeated, so it can be projected."""
    texts = {each: answer.text for each, answer in answers.items()}
    try:
        if blank.choices:
            return read_choice(texts[blank.id], blank.choices)
        value = read_number(texts[blank.id], blank.form, blank.names, texts)[0].value
    except Unreadable:
        return "unreadable"
    if value is None:
        return "undefined"
    is_whole = value.denominator == 1 and (blank.form is Form.COUNT or abs(value) > 1)
    return shown(value, 0 if is_whole else digits)
