"""How common a class is, and how often it is called: a matrix's margins as shares."""

from collections.abc import Iterator

from handscore.kinds.matrix.cells import ShownMatrix
from handscore.question.formula import Named, total
from handscore.question.step import Step, Wrong
from handscore.scores.mistakes import wrong
from handscore.scores.ratios import Row, any_share

SHARES = ("true-share", "called-share")


def share_step(shown: ShownMatrix, k: int, share: str) -> Step:
    confusion, everything, row = shown.confusion, shown.everything, Row(shown, k)
    label, plural, is_true = row.label, row.plural, share == SHARES[0]
    lines = [
        (f"that are {label}", "fn", shown.true_line),
        (f"called {label}", "fp", shown.called_line),
    ]
    (which, errors, line), (other_which, other_errors, _) = lines if is_true else lines[::-1]
    cells = sorted(confusion.cells(k, "tp", errors))
    formula = Named(f"{plural} {which}", total(shown.box(*cell) for cell in cells)) / everything

    def mistakes() -> Iterator[Wrong]:
        said = f"That is the share {other_which}. {shown.orientation}"
        yield wrong("other-margin", (row.tp + row[other_errors]) / everything, said)
        said = f"That counts only the hits, and not the rest of the {line}."
        yield wrong("over-all-samples", row.tp / everything, said)
        score = row.recall if is_true else row.precision
        yield wrong("score-for-share", score.formula, f"That is {score.label}.")
        yield from any_share(formula)

    def judge() -> float:
        return float(sum(shown.judge.matrix[a][p] for a, p in cells) / confusion.total)

    return Step(
        id=f"{label}.{share}",
        name="share",
        label=f"the share of all {plural} {which}",
        skill="class-share",
        formula=formula,
        judge=judge,
        wrong=mistakes,
        idea=f"Count all the {plural} {which}, whether the call was right or wrong.",
        pointer=f"{shown.orientation} Add up the {label} {line}, and divide by the whole matrix.",
        reminder=f"The {plural} {which} fill one whole {line}.",
        lit=confusion.lit(k, "tp", errors),
        digits=shown.digits,
    )
