"""Holds a question, as Moodle or Canvas would read it, to our own marker."""

from fractions import Fraction

from handscore.question.marking import Verdict, mark_one
from handscore.question.task import Form
from handscore.question.text import one_line
from tests.support.canvas import accepts
from tests.support.exporting import PNG


def attempts(expected):
    """What students type: the answer and its neighbours, rough forms, and each mistake."""
    if expected.form is Form.CHOICE:
        return list(expected.choices)
    value, digits = expected.value, expected.digits
    wrong = [float(m.value) for m in expected.mistakes if m.value is not None]
    if expected.form is Form.COUNT:
        return [f"{count:.0f}" for count in (value - 2, value - 1, value, value + 1, *wrong)]
    typed = [f"{number:.{digits}f}" for number in wrong]
    for places in range(digits + 3):
        steps = (-51, -50, -49, 0, 49, 50, 51) if places == digits + 2 else (-6, -5, -1, 0, 1, 5, 6)
        typed += [f"{value + step / 10**places:.{places}f}" for step in steps]
    typed += [f"{100 * value + step:.{places}f}" for places in (0, 1) for step in (-2, 0, 2)]
    # Moodle sees only the number, so it cannot tell 0.70 from the rougher 0.7.
    return list(
        dict.fromkeys(each.rstrip("0").rstrip(".") if "." in each else each for each in typed)
    )


def check_moodle(cloze, question):
    assert all(png.startswith(PNG) for png in cloze.files.values())
    for blank, gap in zip(question.scored, cloze.gaps, strict=True):
        expected = question.key[blank]
        assert expected.worked in cloze.solution
        if expected.form is not Form.CHOICE:
            assert gap.alternatives[0].credit == 1 and gap.alternatives[-1].answer == "*"
        for typed in attempts(expected):
            ours, theirs = mark_one(question.key, {blank: typed}, blank), gap.respond(typed)
            where = f"{question.task.title}: {blank} = {typed}"
            if Verdict.IMPRECISE is ours.verdict and abs(Fraction(typed)) > 1:
                assert theirs.credit <= 0.5, where
            else:
                assert theirs.credit == ours.verdict.credit, where
        for mistake in expected.mistakes:
            if mistake.value is not None:
                _check_feedback(gap, question, blank, mistake)


def _check_feedback(gap, question, blank, mistake):
    typed = mistake.value
    if not isinstance(typed, str):
        typed = f"{float(typed):.{question.key[blank].digits}f}"
    ours = mark_one(question.key, {blank: typed}, blank)
    if mistake.type.id in ours.mistakes:
        feedback = gap.respond(typed).feedback
        assert feedback and one_line(ours.feedback).startswith(feedback), (blank, typed)


def check_canvas(item, question):
    assert all(png.startswith(PNG) for png in item.images)
    for blank, listed in zip(question.scored, item.blanks, strict=True):
        expected = question.key[blank]
        assert expected.worked in item.solution

        def right(typed, blank=blank):
            return mark_one(question.key, {blank: typed}, blank).verdict is Verdict.CORRECT

        assert all(map(right, listed)), (question.task.title, blank, listed)
        for typed in attempts(expected):
            if expected.form is Form.CHOICE or len(typed.partition(".")[2]) <= expected.digits:
                assert accepts(listed, typed) == right(typed), (question.task.title, blank, typed)
