"""The key to each score of the baseline and of the model."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from handscore.kinds.baseline import names
from handscore.kinds.baseline.contest import SPECIFICITY_RATIO, Contest
from handscore.kinds.report import formulas
from handscore.kinds.report.count_mistakes import mistake
from handscore.kinds.report.key import ReportKey
from handscore.kinds.report.places import Place
from handscore.question.key import Expected, Hint, Mistake, Picture, Route, Spotlight
from handscore.question.rounding import comes_to
from handscore.question.task import REST, Form, Swatch
from handscore.question.text import capitalised

Help = tuple[tuple[Hint, ...], str]
"""Hints, and the working that leads to the answer."""


def expected_score(contest: Contest, row: str, measure: str, digits: int) -> Expected:
    label = contest.blank(row, measure, digits).label
    other = "model" if row == "baseline" else "baseline"
    said = f"That is the {other}'s score. The baseline calls everything {contest.common}"
    other_row = Mistake(
        names.OTHER_ROW, contest.value(other, measure), f"{said}, and the model's calls are shown."
    )
    if row == "model" and measure in ("accuracy", "recall"):
        place = Place(measure, contest.positive if measure == "recall" else None)
        report = ReportKey(contest.model, digits)[place.id(contest.model)]
        return replace(report, label=label, mistakes=(*report.mistakes, other_row), routes=())
    routes: tuple[Route, ...] = ()
    if measure == "balanced-accuracy":
        skill, (hints, working) = names.BALANCED, _balanced_help(contest, row)
        mistakes = _balanced_mistakes(contest, row)
        if len(contest.model.labels) == 2:
            routes = (Route((f"{row}.recall", f"{row}.specificity"), formulas.mean),)
    elif row == "model":
        skill, (hints, working) = names.SPECIFICITY, _specificity_help(contest)
        mistakes = _specificity_mistakes(contest)
    else:
        skill, (hints, working) = names.BASELINE, _baseline_help(contest, measure)
        mistakes = _baseline_mistakes(contest, measure)
    return Expected(
        label=label,
        form=Form.SCORE,
        value=contest.reference(row, measure),
        skill=skill.id,
        hints=hints,
        worked=f"{capitalised(label)} = {working} {comes_to(contest.value(row, measure), digits)}.",
        mistakes=(*mistakes, other_row),
        routes=routes,
        digits=digits,
        note=_note(contest) if (row, measure) == ("baseline", "balanced-accuracy") else "",
    )


def _note(contest: Contest) -> str:
    classes = len(contest.model.labels)
    return (
        f"With {classes} classes the baseline always gets 1/{classes}, however lopsided they are."
    )


def _baseline_help(contest: Contest, measure: str) -> Help:
    model, rare, common, k = contest.model, contest.rare, contest.common, contest.positive
    plural, counts = model.plural, contest.baseline.counts[k]
    if measure == "accuracy":
        formula = f"The baseline is right on all that is {common}, and on nothing else."
        picture = Picture(
            "baseline accuracy", (Swatch(common, contest.majority),), (f"all {plural}",)
        )
        which, lit = f"are {common}", model.lit(contest.majority, "tp", "fn")
        question = f"What share of all {model.total:,} are they?"
        working = f"the share that is {common} = {model.support(contest.majority)}/{model.total}"
    else:
        finding = measure == "recall"
        ratio = formulas.RATIOS[measure] if finding else SPECIFICITY_RATIO
        which = f"are {rare}" if finding else f"are not {rare}"
        outcome = "found" if finding else "left alone"
        formula = f"{measure.capitalize()} = {ratio.written()}: of the {plural} that {which}, "
        formula += f"the share {outcome}."
        above, _, below = ratio.written().partition(" / ")
        picture, lit = Picture(measure, (above,), (below.strip("()"),)), model.lit(k, *ratio.below)
        question = f"If all are called {common}, what share is {outcome}?"
        working = f"{ratio.written()} = {ratio.written(counts)}"
    hints = (
        Hint(
            f"The baseline looks at nothing, and calls every {model.noun} {common}. So ignore "
            "what the model called them."
        ),
        Hint(formula, picture),
        Hint(f"The {plural} that {which} are lit. {question}", spotlight=lit),
    )
    return hints, working


def _baseline_mistakes(contest: Contest, measure: str) -> Iterator[Mistake]:
    model, rare, common = contest.model, contest.rare, contest.common
    always = f"It calls every {model.noun} {common}"
    chance = Fraction(1, len(model.labels))
    said = f"That is what random guessing would get, but the baseline never guesses. {always}."
    yield Mistake(names.GUESSING, 1 - chance if measure == "specificity" else chance, said)
    accuracy = contest.value("baseline", "accuracy")
    if measure == "accuracy":
        said = f"That is the share that the baseline gets wrong. {always}, and is mostly right."
        yield mistake("error-rate", 1 - accuracy, said)
        return
    if measure == "recall":
        said = f"There are {model.support(contest.positive):,} to find, so nothing is divided by 0."
        yield Mistake(names.ZERO_AS_UNDEFINED, None, f"{said} Only its precision is 0/0.")
        yield mistake("wrong-class", 1, f"That is its recall for {common}. It never says {rare}.")
    else:
        said = f"That is its recall. Specificity asks how much of what is not {rare} is left alone."
        yield Mistake(names.RECALL_FOR_SPECIFICITY, 0, said)
    said = f"That is its accuracy, over all {model.plural}. {measure.capitalize()} looks only at "
    side = "are" if measure == "recall" else "are not"
    yield mistake("accuracy-instead", accuracy, f"{said}those that {side} {rare}.")


def _specificity_help(contest: Contest) -> Help:
    model, rare, k = contest.model, contest.rare, contest.positive
    rest = 1 - k if len(model.labels) == 2 else REST
    tn, fp = Swatch("", rest, rest), Swatch("", rest, k)
    hints = (
        Hint(f"Specificity is recall for the other side: is all that is not {rare} left alone?"),
        Hint(
            f"Specificity = {SPECIFICITY_RATIO.written()}: those rightly left alone, over all the "
            f"{model.plural} that are not {rare}.",
            Picture("specificity", (tn,), (tn, " + ", fp)),
        ),
        Hint(
            f"The {model.plural} that are not {rare} are lit. What share were not called {rare}?",
            spotlight=model.lit(k, "tn", "fp"),
        ),
    )
    return hints, f"{SPECIFICITY_RATIO.written()} = {SPECIFICITY_RATIO.written(model.counts[k])}"


def _specificity_mistakes(contest: Contest) -> Iterator[Mistake]:
    model, rare, k = contest.model, contest.rare, contest.positive
    counts, lit = model.counts[k], model.lit(k, "tn", "fp")
    asks = f"Specificity asks about the {model.plural} that are not {rare}."
    said = f"That is recall, which asks about those that are {rare}. {asks}"
    yield Mistake(names.RECALL_FOR_SPECIFICITY, contest.value("model", "recall"), said, lit)
    if called_rest := counts["tn"] + counts["fn"]:
        said = f"That divides by the {model.plural} called {model.rest(k)}. {asks}"
        yield Mistake(names.NEGATIVE_CALLS, Fraction(counts["tn"], called_rest), said, lit)
    said = "That is the false alarm rate. Specificity is the share that was left alone."
    yield mistake("error-rate", 1 - contest.value("model", "specificity"), said, lit)
    said = f"That divides TN by all {model.plural}. {asks}"
    yield Mistake(names.TN_OVER_ALL, Fraction(counts["tn"], model.total), said, lit)
    said = f"That is accuracy, which takes in every {model.noun}. {asks}"
    yield mistake("accuracy-instead", contest.value("model", "accuracy"), said, lit)


def _balanced_help(contest: Contest, row: str) -> Help:
    confusion = contest.of(row)
    classes = len(confusion.labels)
    if classes == 2:
        formula = "Take (recall + specificity) / 2: specificity is the other class's recall."
        picture = Picture("balanced", ("recall + specificity",), ("2",))
    else:
        formula = "Find each class's recall, add them up, and divide by the number of classes."
        picture = Picture("balanced", ("sum of each recall",), ("number of classes",))
    if row == "baseline":
        last = Hint(f"The baseline finds all the {contest.common}, and none of anything else.")
    else:
        last = Hint(
            "Each class's hits are lit. Divide each by how many really are that class, then take "
            "the mean.",
            spotlight=Spotlight(frozenset((k, k) for k in confusion.classes)),
        )
    idea = Hint(
        "Balanced accuracy is the mean of the classes' recalls: one vote each, however rare."
    )
    recalls = (f"{confusion.matrix[k][k]}/{confusion.support(k)}" for k in confusion.classes)
    return (idea, Hint(formula, picture), last), f"({' + '.join(recalls)}) / {classes}"


def _balanced_mistakes(contest: Contest, row: str) -> Iterator[Mistake]:
    confusion, k = contest.of(row), contest.positive
    asks = "Balanced accuracy is the mean of each class's recall."
    said = f"That is plain accuracy, in which {contest.common} outvotes the rest. {asks}"
    yield mistake("accuracy-instead", contest.value(row, "accuracy"), said)
    recalls = formulas.class_values(confusion, "recall")
    yield Mistake(names.NOT_DIVIDED, sum(recalls), f"That is the sum of the recalls. {asks}")
    precisions = formulas.class_values(confusion, "precision")
    recall, specificity = recalls[k], contest.value(row, "specificity")
    for scores, what in (
        ([precisions[k], recall], "precision and recall"),
        ([contest.value(row, "accuracy"), recall], "accuracy and recall"),
        (precisions, "the precisions"),
        ([recall, specificity], "recall and specificity, which works for two classes only"),
    ):
        yield Mistake(names.WRONG_BALANCE, formulas.mean(scores), f"That averages {what}. {asks}")
