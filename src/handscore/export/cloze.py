"""Moodle's cloze syntax: a blank as a gap, and text that stays text.

A number is a short-answer gap, which must match a listed spelling whole. A numerical gap would
read 1/3 as 1, and 0,50 by the course's language.
"""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from handscore.export.spellings import near_misses, right_spellings
from handscore.question.key import Expected, Key
from handscore.question.task import Form
from handscore.question.text import one_line

_LONGEST_IN_A_LIST = 40
# At about twice as many, PHP runs out of stack, and Moodle shows the gap as text, answers and all.
_MOST_LISTED = 480
# The signs of a gap, and those without which Moodle's filters find no emoticon and no TeX.
_ENTITIES = {ord(sign): f"&#{ord(sign)};" for sign in "{}~\\()-$"}


def inert(markup: str) -> str:
    return markup.translate(_ENTITIES)


def gap(key: Key, blank: str) -> str:
    expected = key[blank]
    if expected.form is not Form.CHOICE:
        return f"{{1:SHORTANSWER:{'~'.join(islice(_numbers(key, blank), _MOST_LISTED))}}}"
    # Sentences read better as radio buttons than in a drop-down list.
    upright = "_V" if max(map(len, expected.choices)) > _LONGEST_IN_A_LIST else ""
    return f"{{1:MULTICHOICE{upright}:{'~'.join(_choices(expected))}}}"


def _choices(expected: Expected) -> Iterator[str]:
    for choice in expected.choices:
        right = choice == expected.value or choice in expected.also_right
        named = (mistake.feedback for mistake in expected.mistakes if mistake.value == choice)
        # In a choice, unlike in feedback, a bare # would end it.
        written = re.sub("(?<!&amp;)#", "&amp;#35;", _escaped(choice))
        yield _alternative(right, written, expected.note if right else next(named, ""))


def _numbers(key: Key, blank: str) -> Iterator[str]:
    """Moodle shows the first as the right answer."""
    expected = key[blank]
    right = right_spellings(expected)
    for spelling in right:
        yield _alternative(1, spelling, expected.note if len(spelling) <= len(right[0]) else "")
    listed = set(right)
    for spellings, credit, feedback in near_misses(key, blank):
        for spelling in spellings:
            if spelling not in listed:
                listed.add(spelling)
                yield _alternative(credit, spelling, feedback)


def _alternative(credit: float, answer: str, feedback: str) -> str:
    sign = "=" if credit == 1 else f"%{100 * credit:.0f}%"
    return f"{sign}{answer}{feedback and '#' + _escaped(feedback)}"


@lru_cache(maxsize=64)
def _escaped(text: str) -> str:
    """Moodle decodes entities once and then reads the result as HTML, so this escapes twice."""
    return inert(html.escape(one_line(text), quote=False)).replace("&", "&amp;")
