"""Which two classes are taken for each other most, counting both directions."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from handscore.kinds.matrix.names import CONFUSED, LESSER_PAIR, ONE_WAY
from handscore.kinds.report.confusion import Confusion, Matrix
from handscore.kinds.report.count_mistakes import mistake
from handscore.question.key import Expected, Hint, Mistake, Route, Spotlight
from handscore.question.task import Blank, Form

Pair = tuple[int, int]
PAIR, MIX_UPS = "most-confused", "mix-ups"
_MOST_OFFERED = 6
_BOTH_WAYS = "A pair has two cells, mirrored across the diagonal."


def mix_ups(matrix: Matrix, pair: Pair) -> int:
    return sum(_ways(matrix, pair))


def worst_first(matrix: Matrix) -> list[Pair]:
    return sorted(combinations(range(len(matrix)), 2), key=lambda pair: -mix_ups(matrix, pair))


def with_largest_cell(matrix: Matrix) -> list[Pair]:
    """The pairs that catch the eye."""
    pairs = worst_first(matrix)
    largest = max(max(_ways(matrix, pair)) for pair in pairs)
    return [pair for pair in pairs if largest in _ways(matrix, pair)]


def blanks(confusion: Confusion) -> tuple[Blank, Blank]:
    choices = tuple(_named(confusion, pair) for pair in _offered(confusion.matrix))
    return (
        Blank(PAIR, "the two classes that are taken for each other most", choices),
        Blank(MIX_UPS, "mix-ups between the most confused two, both ways"),
    )


def verdict(confusion: Confusion) -> str:
    pair = worst_first(confusion.matrix)[0]
    one, other = (confusion.labels[k] for k in pair)
    there, back = _ways(confusion.matrix, pair)
    return (
        f"No two are confused more than {one} and {other}: {there} {one} called {other} + "
        f"{back} {other} called {one} = {there + back}."
    )


def key(confusion: Confusion, matrix: Matrix) -> dict[str, Expected]:
    """`matrix` is scikit-learn's."""
    choice, count = blanks(confusion)
    worst = worst_first(matrix)[0]
    most = mix_ups(matrix, worst)
    tied = [pair for pair in _offered(matrix) if mix_ups(matrix, pair) == most]
    totals = {Fraction(n): Fraction(mix_ups(matrix, p)) for n, p in enumerate(_offered(matrix), 1)}
    errors = _lit(*worst_first(matrix))
    start = (
        Hint("The diagonal holds the hits, so leave it out. Every other cell is a mix-up."),
        Hint(f"{_BOTH_WAYS} Add the two: A called B, and B called A."),
    )
    compare = Hint("The mix-ups are lit. Add each to its mirror, and compare.", spotlight=errors)
    add = Hint("The two cells of the most confused pair are lit. Add them.", spotlight=_lit(worst))
    return {
        PAIR: Expected(
            label=choice.label,
            form=Form.CHOICE,
            value=_named(confusion, worst),
            skill=CONFUSED.id,
            hints=(*start, compare),
            worked=verdict(confusion),
            mistakes=tuple(_lesser_pairs(confusion, tied)),
            choices=choice.choices,
            also_right=tuple(_named(confusion, pair) for pair in tied if pair != worst),
        ),
        MIX_UPS: Expected(
            label=count.label,
            form=Form.COUNT,
            value=most,
            skill=CONFUSED.id,
            hints=(*start, add),
            worked=verdict(confusion),
            mistakes=tuple(_miscounts(confusion, worst)),
            routes=(Route((PAIR,), lambda chosen: totals.get(chosen[0])),),
        ),
    }


def _lesser_pairs(confusion: Confusion, right: list[Pair]) -> Iterator[Mistake]:
    matrix = confusion.matrix
    for pair in _offered(matrix):
        if pair in right:
            continue
        there, back = _ways(matrix, pair)
        total = f"{there} + {back} = {there + back}"
        if pair in with_largest_cell(matrix):
            said = f"That pair has the largest single cell, but both ways it comes to {total}."
            slip = ONE_WAY
        else:
            slip, said = LESSER_PAIR, f"That pair is mixed up {total} times."
        said += f" Another has more. {_BOTH_WAYS}"
        yield Mistake(slip, _named(confusion, pair), said, _lit(pair))


def _miscounts(confusion: Confusion, pair: Pair) -> Iterator[Mistake]:
    matrix, lit = confusion.matrix, _lit(pair)
    for count in _ways(matrix, pair):
        yield Mistake(ONE_WAY, count, f"That counts one direction only. {_BOTH_WAYS}", lit)
    said = f"That counts every mix-up, of all the pairs. {_BOTH_WAYS}"
    yield mistake("other-errors-counted", confusion.total - confusion.hits, said, lit)
    hits = sum(matrix[k][k] for k in pair)
    said = f"That takes in the hits on the diagonal. {_BOTH_WAYS}"
    yield mistake("hits-included", mix_ups(matrix, pair) + hits, said, lit)


def _offered(matrix: Matrix) -> list[Pair]:
    return sorted(worst_first(matrix)[:_MOST_OFFERED])


def _ways(matrix: Matrix, pair: Pair) -> tuple[int, int]:
    one, other = pair
    return matrix[one][other], matrix[other][one]


def _named(confusion: Confusion, pair: Pair) -> str:
    return " and ".join(confusion.labels[k] for k in pair)


def _lit(*pairs: Pair) -> Spotlight:
    return Spotlight(frozenset(cell for a, b in pairs for cell in ((a, b), (b, a))))
