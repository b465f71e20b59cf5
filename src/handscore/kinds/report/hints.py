"""The way to each blank: the idea, the formula, the samples concerned, then the worked step."""

from collections.abc import Sequence
from fractions import Fraction

from handscore.kinds.report import formulas
from handscore.kinds.report.confusion import Confusion, role_of
from handscore.kinds.report.formulas import COUNTS, RATIOS, class_value, name_of
from handscore.kinds.report.places import Place
from handscore.question.key import Hint, Picture, Spotlight, Terms
from handscore.question.rounding import comes_to, shown
from handscore.question.symbols import MOST_DRAWN_CLASSES
from handscore.question.task import REST, Swatch
from handscore.question.text import capitalised

Help = tuple[tuple[Hint, ...], str]
"""Hints, and the worked step."""
_LONGEST_SUM = 9


def help_at(confusion: Confusion, place: Place, digits: int) -> Help:
    k, measure = place.k, place.measure
    result = comes_to(place.value(confusion), digits)
    if k is None and place.average:
        hints, working = _average_help(confusion, place.average, measure, digits)
    elif k is None:
        hints, working = _overall_help(confusion)
    elif measure in COUNTS:
        return _count_help(confusion, k, measure)
    else:
        counts, ratio = confusion.counts[k], RATIOS[measure]
        hints = (_f1_hints if measure == "f1" else _ratio_hints)(confusion, k, measure)
        working = f"{ratio.written()} = {ratio.written(counts)} = " + "{}/{}".format(
            *ratio.parts(counts)
        )
        if measure == "f1" and counts["tp"]:
            p, r = (shown(class_value(confusion, k, s), digits) for s in ("precision", "recall"))
            working = f"2×{p}×{r} / ({p} + {r}), or without rounding, {working}"
        if ratio.of(counts) is None:
            result = f"is undefined, and scikit-learn prints {shown(0, digits)}"
    return hints, f"{capitalised(place.label(confusion))} = {working} {result}."


def _sum(terms: Sequence[object]) -> str:
    if len(terms) > _LONGEST_SUM:
        terms = [*terms[:2], "…", terms[-1]]
    return " + ".join(map(str, terms))


def _pictured(confusion: Confusion, k: int, roles: Sequence[str]) -> Terms:
    """Roles as the plot draws them, joined by plus signs."""
    classes = len(confusion.labels)
    if classes > MOST_DRAWN_CLASSES:
        return (_sum([name_of(role) for role in roles]),)
    cells = confusion.cells(k, *roles)
    if classes > 2 and (classes > 3 or "tn" in roles or len(cells) > 4):
        sides = {"tp": (k, k), "fp": (REST, k), "fn": (k, REST), "tn": (REST, REST)}
        cells = [sides[role] for role in roles]
    return _joined(cells)


def _joined(cells: Sequence[tuple[int, int]]) -> Terms:
    terms = [term for cell in cells for term in (" + ", Swatch("", *cell))]
    return tuple(terms[1:])


def _count_help(confusion: Confusion, k: int, measure: str) -> Help:
    label, plural, name = confusion.labels[k], confusion.plural, name_of(measure)
    roles = ("tp", "fn") if measure == "support" else (measure,)
    idea = {
        "tp": f"A true positive is a hit: the model said {label}, and it was right.",
        "fp": f"A false positive is a false alarm: the model said {label}, and it was wrong.",
        "fn": f"A false negative is a miss: the model said not {label}, and it was wrong.",
        "tn": f"A true negative was rightly left alone: the model said not {label}, and it isn't.",
        "support": f"Support is how much {label} there really is. The model has no say in it.",
    }[measure]
    which = (
        f"{plural} that are {label}, whatever they were called"
        if measure == "support"
        else confusion.described(k, measure)
    )
    count = class_value(confusion, k, measure)
    parts = [confusion.matrix[a][p] for a, p in confusion.cells(k, *roles)]
    working = f"{_sum(parts)} = " if len(parts) > 1 else ""
    hints = (
        Hint(idea),
        Hint(
            f"{capitalised(name)} is the number of {which}.",
            Picture(name, _pictured(confusion, k, roles)),
        ),
        Hint(
            f"The {which} are lit, if there are any. Count them.",
            spotlight=confusion.lit(k, *roles),
        ),
    )
    return hints, f"Count the {which}: {name} = {working}{count}."


def _ratio_hints(confusion: Confusion, k: int, measure: str) -> tuple[Hint, ...]:
    label, plural, ratio = confusion.labels[k], confusion.plural, RATIOS[measure]
    idea, words, lit = {
        "precision": (
            f"Precision is about trust: when the model says {label}, how often is it right?",
            f"the hits, over all the {plural} called {label}",
            f"The {plural} called {label} are lit. What share of them really are {label}?",
        ),
        "recall": (
            f"Recall is about finding: of all that really is {label}, how much did the model find?",
            f"the hits, over all the {plural} that are {label}",
            f"The {plural} that are {label} are lit. What share of them were called {label}?",
        ),
        "accuracy": (
            f'Ask only "{label} or not?" of each {confusion.noun}. How often is the model right?',
            f"the right calls about {label}, over all the {plural}",
            f"The right calls about {label} are lit. What share of all the {plural} are they?",
        ),
    }[measure]
    above, below = (_pictured(confusion, k, side) for side in (ratio.above, ratio.below))
    lit_roles = ratio.above if measure == "accuracy" else ratio.below
    if ratio.of(confusion.counts[k]) is None:
        lit = "Nothing is lit, because there is nothing to divide by. What is 0 out of 0?"
    return (
        Hint(idea),
        Hint(
            f"{measure.capitalize()} = {ratio.written()}: {words}.", Picture(measure, above, below)
        ),
        Hint(lit, spotlight=confusion.lit(k, *lit_roles)),
    )


def _f1_hints(confusion: Confusion, k: int, measure: str) -> tuple[Hint, ...]:
    ratio = RATIOS[measure]
    above = ("2×", *_pictured(confusion, k, ("tp",)))
    errors = _pictured(confusion, k, ("fp", "fn"))
    if len(errors) > 3:
        errors = _joined([(REST, k), (k, REST)])
    return (
        Hint("F1 is one number for precision and recall together. It is high only if both are."),
        Hint(
            "F1 = 2 × precision × recall / (precision + recall), their harmonic mean. "
            f"Straight from the counts, it is {ratio.written()}.",
            Picture("F1", above, (*above, " + ", *errors)),
        ),
        Hint(
            f"The lit {confusion.plural} are all that F1 looks at: the hits for "
            f"{confusion.labels[k]}, which count twice, and its two kinds of error.",
            spotlight=confusion.lit(k, *ratio.below),
        ),
    )


def _overall_help(confusion: Confusion) -> Help:
    plural, diagonal = confusion.plural, [(k, k) for k in confusion.classes]
    above = _joined(diagonal) if len(diagonal) <= 4 else ("every class's TP",)
    hints = (
        Hint(f"Accuracy is the share of all the {plural} that were called what they are."),
        Hint(
            f"Accuracy = the TP of every class added up, over the number of {plural}.",
            Picture("accuracy", above, (f"all {plural}",)),
        ),
        Hint(
            f"The {plural} called rightly are lit. What share of all {confusion.total} are they?",
            spotlight=Spotlight(frozenset(diagonal)),
        ),
    )
    hits = _sum([counts["tp"] for counts in confusion.counts])
    return hints, f"({hits}) / {confusion.total} = {confusion.hits}/{confusion.total}"


def _average_help(confusion: Confusion, average: str, measure: str, digits: int) -> Help:
    name, values = name_of(measure), formulas.class_values(confusion, measure)
    weights = formulas.weights_of(confusion, average)
    rounded, remark = [shown(value, digits) for value in values], ""
    # More digits, where the rounded scores would not add up to the result that follows them.
    if shown(formulas.weighted_mean([*map(Fraction, rounded)], weights), digits) != shown(
        formulas.weighted_mean(values, weights), digits
    ):
        rounded = [shown(value, digits + 2) for value in values]
        remark = ", keeping two more digits on the way,"
    if average == "macro-avg":
        idea = "The macro average gives every class one vote, however rare it is."
        words = f"Add up the classes' {name}, and divide by the number of classes."
        picture = Picture("macro avg", (f"sum of each {name}",), ("number of classes",))
        terms = rounded
    else:
        idea = "The weighted average gives each class as many votes as it has true members."
        words = f"Multiply each class's {name} by its support, add up, and divide by all supports."
        picture = Picture("weighted avg", (f"sum of {name}×support",), ("sum of supports",))
        terms = [f"{value}×{weight}" for value, weight in zip(rounded, weights, strict=True)]
    hints = (
        Hint(idea),
        Hint(words, picture),
        Hint(
            f"The classes' {name} scores are {_sum(rounded).replace(' +', ',')}. A 0 counts too.",
            shows=tuple(Place(measure, k).id(confusion) for k in confusion.classes),
        ),
    )
    return hints, f"({_sum(terms)}) / {sum(weights)}{remark}"


def tag_help(confusion: Confusion, actual: int, predicted: int, k: int, lit: Spotlight) -> Help:
    labels, role = confusion.labels, role_of(actual, predicted, k)
    label = labels[k]
    hints = (
        Hint(f"The second letter is what the model said: P for {label}, N for anything else."),
        Hint(
            f'The first letter says whether "{label} or not?" was answered rightly: T if so, F if '
            "not.",
            Picture(f"this {confusion.noun}", (Swatch("", actual, predicted),)),
        ),
        Hint(
            f"The lit {confusion.noun} was called {labels[predicted]}: P or N? It is "
            f"{labels[actual]}: T or F?",
            spotlight=lit,
        ),
    )
    said = f"said {label}, so P" if predicted == k else f"did not say {label}, so N"
    outcome = "right, so T" if role[0] == "t" else "wrong, so F"
    return hints, (
        f"{capitalised(confusion.noun)} {min(lit.samples) + 1} is {labels[actual]} and was called "
        f"{labels[predicted]}. The model {said}. About {label} it was {outcome}. "
        f"Together: {name_of(role)}."
    )
