"""Holds a question, as Moodle or Canvas would read it, to our own marker."""

from handscore.export.lms import narrowed
from handscore.question.marking import Verdict, mark_one
from handscore.question.task import Form, blanks_in
from handscore.question.text import one_line, trimmed
from tests.support.canvas import accepts
from tests.support.exporting import PNG, holds_step


def usual_attempts(expected):
    """What students type: the answer and its neighbours, rough forms, and each mistake."""
    if expected.form is Form.CHOICE:
        return list(expected.choices)
    value, digits = expected.value, expected.places
    typed = [f"{float(m.value):.{digits}f}" for m in expected.mistakes if m.value is not None]
    typed += [f"{value + step / 10**digits:.{digits}f}" for step in (-2, -1, 0, 1, 2)]
    if expected.is_rounded:
        typed += [f"{value:.{places}f}" for places in range(digits + 3)]
        typed.append(trimmed(f"{value:.9f}"))
        typed += [f"{value + step / 10 ** (digits + 1):.{digits + 1}f}" for step in (-6, -4, 4, 6)]
    if expected.form is Form.SCORE:
        typed += [f"{100 * value:.{max(0, digits - 2)}f}{sign}" for sign in ("", "%")]
    typed = [each for each in typed if each.strip("-0.%") or not each.startswith("-")]
    return list(dict.fromkeys([*typed, *(trimmed(each).replace(".", ",") for each in typed)]))


def odd_attempts(expected):
    """Text that starts or ends like the answer. It need not earn what handscore gives."""
    if expected.form is Form.CHOICE:
        return []
    starts = (trimmed(expected.answer), f"{expected.value:.6f}")
    return [shape.format(start) for start in starts for shape in ("{}/3", "{}+1", "{}%", "1{}")]


def check_moodle(cloze, question):
    assert all(png.startswith(PNG) for png in cloze.files.values())
    for blank, gap in zip(_in_page_order(question, 4), cloze.gaps, strict=True):
        expected = question.key[blank]
        assert holds_step(cloze.solution, expected)

        def ours(typed, blank=blank):
            return mark_one(question.key, {blank: typed}, blank)

        for typed in usual_attempts(expected):
            mark, theirs = ours(typed), gap.respond(typed)
            where = f"{question.task.title}: {blank} = {typed}"
            assert theirs.credit == mark.verdict.credit, where
            if mark.mistakes and _is_a_mistakes_own(typed, expected):
                assert theirs.feedback and one_line(mark.feedback).startswith(theirs.feedback), (
                    where
                )
        for typed in [*odd_attempts(expected), *(each.answer for each in gap.alternatives)]:
            assert gap.respond(typed).credit <= ours(typed).verdict.credit, (blank, typed)


def _is_a_mistakes_own(typed, expected):
    values = [mistake.value for mistake in expected.mistakes if mistake.value is not None]
    return typed in [v if isinstance(v, str) else f"{float(v):.{expected.places}f}" for v in values]


def check_canvas(item, question):
    assert all(png.startswith(PNG) for png in item.images)
    for blank, listed in zip(_in_page_order(question, 3), item.blanks, strict=True):
        expected = question.key[blank]
        assert holds_step(item.solution, expected)

        def right(typed, blank=blank):
            return mark_one(question.key, {blank: typed}, blank).verdict is Verdict.CORRECT

        assert all(map(right, listed)), (question.task.title, blank, listed)
        for typed in usual_attempts(expected):
            assert accepts(listed, typed) == right(typed), (question.task.title, blank, typed)


def _in_page_order(question, most_boxes):
    """A wide table is cut in parts, so the boxes do not come in the order of asking."""
    blocks = narrowed(question.task.questions, most_boxes)
    return [blank.id for blank in blanks_in(blocks) if blank.scored]
