"""Which two classes are taken for each other most, counting both directions."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from handscore.question.formula import Number, looked_up
from handscore.question.hints import Spotlight
from handscore.question.step import Step, Wrong, choice
from handscore.question.task import Form
from handscore.scores.confusion import Matrix
from handscore.scores.counts import Scoring
from handscore.scores.mistakes import wrong

Pair = tuple[int, int]
PAIR = "most-confused"
_MOST_OFFERED = 6
_BOTH_WAYS = "A pair has two cells, mirrored across the diagonal."


def confused_steps(scoring: Scoring) -> tuple[Step, Step]:
    """The pair, and then its count."""
    confusion, matrix = scoring.confusion, scoring.confusion.matrix
    pairs = sorted(combinations(confusion.classes, 2), key=lambda pair: -sum(_ways(matrix, pair)))
    worst, offered = pairs[0], sorted(pairs[:_MOST_OFFERED])
    names = {pair: " and ".join(confusion.labels[k] for k in pair) for pair in offered}
    totals = {pair: sum(_ways(matrix, pair)) for pair in offered}
    one, other = (confusion.labels[k] for k in worst)
    there, back = _ways(matrix, worst)
    largest = max(max(_ways(matrix, pair)) for pair in pairs)

    def lesser_pairs() -> Iterator[Wrong]:
        for pair in (pair for pair in offered if totals[pair] < totals[worst]):
            added = "{} + {} = {}".format(*_ways(matrix, pair), totals[pair])
            mistake, said = "lesser-pair", f"That pair is mixed up {added} times."
            if largest in _ways(matrix, pair):
                mistake = "one-way-only"
                said = f"That pair has the largest single cell, but both ways it comes to {added}."
            yield wrong(mistake, names[pair], f"{said} Another has more.", _lit(pair))

    def wrong_counts() -> Iterator[Wrong]:
        for count in (there, back):
            yield wrong("one-way-only", count, "That counts one direction only.")
        said = "That counts every mix-up, of all the pairs."
        yield wrong("other-errors-counted", confusion.total - confusion.hits, said)
        hits = sum(matrix[k][k] for k in worst)
        yield wrong("hits-included", there + back + hits, "That takes in the hits on the diagonal.")

    alike: dict[str, Any] = {
        "skill": PAIR,
        "idea": "The diagonal holds the hits, so leave it out. Every other cell is a mix-up.",
        "rule": f"{_BOTH_WAYS} Add the two: A called B, and B called A.",
        "reminder": _BOTH_WAYS,
        "worked": f"No two are confused more than {one} and {other}: {there} {one} called "
        f"{other} + {back} {other} called {one} = {there + back}.",
    }
    pair = choice(
        [*names.values()],
        names[worst],
        id=PAIR,
        label="the two classes that are taken for each other most",
        also_right=tuple(names[each] for each in offered if totals[each] == totals[worst]),
        pointer="The mix-ups are lit. Add each to its mirror, and compare.",
        lit=_lit(*pairs),
        wrong=lesser_pairs,
        **alike,
    )
    count = Step(
        id="mix-ups",
        label="mix-ups between the most confused two, both ways",
        formula=Number(there + back),
        also=[looked_up(dict(enumerate(totals.values(), 1)), pair)],
        judge=lambda: sum(_ways(scoring.judge.matrix, worst)),
        pointer="The two cells of the most confused pair are lit. Add them.",
        pointer_shows=[pair],
        worked_shows=[pair],
        lit=_lit(worst),
        wrong=wrong_counts,
        form=Form.COUNT,
        **alike,
    )
    pair.worked_shows = [count]
    return pair, count


def _ways(matrix: Matrix, pair: Pair) -> tuple[int, int]:
    one, other = pair
    return matrix[one][other], matrix[other][one]


def _lit(*pairs: Pair) -> Spotlight:
    return Spotlight(frozenset(cell for a, b in pairs for cell in ((a, b), (b, a))))
