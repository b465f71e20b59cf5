"""Shares the terminal's rows between the story, the data, the blanks and what is said of them."""

from dataclasses import dataclass, replace

_TALL = 32
_BARS, _LEAST_MESSAGE, _LEAST_VIEW = 2, 3, 9
_MESSAGE_ROWS = ((16, 8), (14, 5), (6, 4))
"""Under a plot, by the rows to spare. Eight hold a worked step with its fraction bars."""


@dataclass(frozen=True)
class Rows:
    """From the top down. With no rows of its own, the story stands where messages do."""

    story: int
    view: int
    questions: int
    prompt: int
    message: int


def around_a_plot(height: int, wanted: Rows, least_questions: int) -> Rows:
    """The plot takes what is left, and that never depends on the message.

    A plot that changed size with each verdict would move its samples under the learner's eyes,
    so a long message borrows from the questions, which scroll.
    """
    is_tall = height >= _TALL and 0 < wanted.story <= 4
    story = (wanted.story + 2) * is_tall
    free, least_view = height - _BARS - story - wanted.prompt, min(_LEAST_VIEW, height // 3 + 1)
    questions = max(wanted.questions, least_questions)
    # A row of air above and below, where the plot can spare it.
    questions += 2 * (height - questions >= 20)
    roomy = free - questions - least_view
    usual = next((rows for least, rows in _MESSAGE_ROWS if roomy >= least), _LEAST_MESSAGE)
    questions = max(2, min(questions, free - usual - least_view))
    rows = Rows(story, free - usual - questions, questions, wanted.prompt, usual)
    return _lent(rows, wanted.message)


def from_the_top(height: int, wanted: Rows, least_questions: int) -> Rows:
    """Each part under the one before, and the rest for the message.

    Where that is too much the questions scroll, then the story moves, and then the data scrolls.
    """
    free = height - _BARS - wanted.prompt - _LEAST_MESSAGE
    room = free - least_questions
    view = wanted.view if wanted.view <= room else _LEAST_VIEW
    story = wanted.story if wanted.story + view <= room else 0
    view = min(wanted.view, max(room - story, min(free // 2, _LEAST_VIEW)))
    # Air goes under the data, under the story, over it and under the blanks, in that order.
    view += 0 < view < room - story
    story += 0 < story < room - view
    story += 0 < story < room - view and height >= _TALL
    questions = max(1, min(wanted.questions + 1, free - story - view))
    rest = _LEAST_MESSAGE + free - story - view - questions
    # While nothing is said, blanks that would scroll have the message's rows.
    more = 0 if wanted.message else max(0, min(wanted.questions - questions, rest - 1))
    return _lent(Rows(story, view, questions + more, wanted.prompt, rest - more), wanted.message)


def _lent(rows: Rows, message: int) -> Rows:
    lent = max(0, min(message - rows.message, rows.questions - 3))
    return replace(rows, questions=rows.questions - lent, message=rows.message + lent)


def side_width(width: int) -> int:
    return 24 if width < 100 else 32
