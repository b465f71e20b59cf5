"""Pieces of the Python that a debrief shows."""

from collections.abc import Sequence

TRUE, PREDICTED = 0, 1


def as_python(matrix: Sequence[Sequence[int]], side: int) -> str:
    """The true or the predicted class of each sample, as "[0]*24 + [0]*7 + [1]*55"."""
    return " + ".join(
        f"[{(actual, predicted)[side]}]*{count}"
        for actual, row in enumerate(matrix)
        for predicted, count in enumerate(row)
        if count
    )
