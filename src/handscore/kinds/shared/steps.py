"""Blanks worked out by hand, and what turns them into a key.

A step holds the value of our own formula, which is quick enough to search for telling numbers
with. A key holds scikit-learn's.
"""

from collections.abc import Mapping
from dataclasses import replace

from handscore.question.key import Expected, Key

Steps = dict[str, Expected]
"""By blank id."""


def with_values(steps: Steps, values: Mapping[str, float]) -> Key:
    return steps | {blank: replace(steps[blank], value=value) for blank, value in values.items()}
