"""Shares the terminal's rows between the data, the questions and what is said about them."""

from dataclasses import dataclass

STORY_FROM_HEIGHT = 32
_BARS = 2


@dataclass(frozen=True)
class Rows:
    story: int
    questions: int
    prompt: int
    message: int

    def view_in(self, height: int) -> int:
        return height - _BARS - sum(vars(self).values())


def share_rows(height: int, wanted: Rows, least_view: int) -> Rows:
    """The view takes what is left, and that never depends on the message.

    A plot that changed size with each verdict would move its samples under the learner's eyes,
    so a long message borrows from the questions, which scroll.
    """
    story = wanted.story if height >= STORY_FROM_HEIGHT else 0
    free = height - _BARS - story - wanted.prompt
    roomy = free - wanted.questions - least_view
    usual = 5 if roomy >= 14 else 4 if roomy >= 6 else 3
    questions = max(2, min(wanted.questions, free - usual - least_view))
    borrowed = max(0, min(wanted.message - usual, questions - 3))
    return Rows(story, questions - borrowed, wanted.prompt, usual + borrowed)


def side_width(width: int) -> int:
    return 24 if width < 100 else 32
