"""The key to a choice between models."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from handscore.kinds.costs import names
from handscore.kinds.costs.field import SCORE, SCORES, WINNER, Field
from handscore.kinds.report.key import ReportKey, reference_value
from handscore.kinds.report.mistake_types import MISTAKE_TYPES
from handscore.kinds.report.places import Place
from handscore.question.key import Expected, Hint, Mistake, Route
from handscore.question.task import Form
from handscore.question.text import capitalised, counted, listed

_FALLS_WITH = {
    "precision": "Precision falls with false alarms and ignores misses.",
    "recall": "Recall falls with misses and ignores false alarms.",
    "accuracy": "Accuracy falls by the same for a miss as for a false alarm.",
}


def key_of(field: Field, digits: int) -> dict[str, Expected]:
    key = {SCORE: _score(field)}
    for name in field.models:
        for measure in ("precision", "recall"):
            key[field.blank(name, measure).id] = _share(field, name, measure, digits)
        key[field.blank(name, "cost").id] = _cost(field, name)
    return {**key, WINNER: _winner(field)}


def reference_cost(field: Field, name: str) -> int:
    """From scikit-learn's counts."""
    misses, false_alarms = (reference_value(field.models[name], Place(r, 0)) for r in ("fn", "fp"))
    return field.miss * int(misses) + field.false_alarm * int(false_alarms)


def _score(field: Field) -> Expected:
    right, prices = field.score_that_matters, capitalised(field.prices)

    def slip(choice: str) -> Mistake:
        if "accuracy" not in (choice, right):
            kind = names.CHEAPER_ERROR
        else:
            kind = names.COSTS_IGNORED if choice == "accuracy" else names.ONE_ERROR
        return Mistake(kind, choice, f"{_FALLS_WITH[choice]} But {field.prices}.")

    return Expected(
        label=field.score_blank.label,
        form=Form.CHOICE,
        value=right,
        skill=names.WHICH_SCORE.id,
        hints=(
            Hint("Watch the score that falls when the model makes the error that hurts most."),
            Hint(
                "Precision = TP / (TP + FP), and recall = TP / (TP + FN). Accuracy counts FP and "
                "FN alike. A miss is an FN."
            ),
            Hint(f"{prices}. Is one of them dearer, and which score has it under the line?"),
        ),
        worked=f"{prices}. {_FALLS_WITH[right]} So watch {right}.",
        mistakes=tuple(slip(choice) for choice in SCORES if choice != right),
        choices=SCORES,
        note=_FALLS_WITH[right],
    )


def _share(field: Field, name: str, measure: str, digits: int) -> Expected:
    """The report's own blank, pointing at the model's row, since there are no samples to light."""
    confusion, lit = field.models[name], field.lit(name)
    report = ReportKey(confusion, digits)[Place(measure, 0).id(confusion)]
    idea, formula, _ = report.hints
    error = "FP" if measure == "precision" else "FN"
    return replace(
        report,
        label=field.blank(name, measure).label,
        hints=(
            idea,
            Hint(formula.text),
            Hint(f"The row of {name} is lit. Take its TP and its {error}.", spotlight=lit),
        ),
        worked=f"{capitalised(name)}: {report.worked[0].lower()}{report.worked[1:]}",
        mistakes=tuple(replace(each, spotlight=lit) for each in report.mistakes),
        routes=(),
    )


def _cost(field: Field, name: str) -> Expected:
    misses, false_alarms = field.errors(name)
    lit, label = field.lit(name), field.data.labels[0]
    formula = f"{field.miss} × FN + {field.false_alarm} × FP"
    swapped = f"That prices FP as misses. A miss is an FN: {label} that was not called {label}."
    wrong_ways = (
        (names.COSTS_SWAPPED, field.swapped_cost(name), swapped),
        (MISTAKE_TYPES["fp-fn-swapped"], field.swapped_cost(name), swapped),
        (
            names.COSTS_IGNORED,
            misses + false_alarms,
            "That counts the errors, without their costs.",
        ),
        (names.ONE_ERROR, field.miss * misses, "That leaves out the false alarms, FP."),
        (names.ONE_ERROR, field.false_alarm * false_alarms, "That leaves out the misses, FN."),
    )
    return Expected(
        label=field.blank(name, "cost").label,
        form=Form.COUNT,
        value=reference_cost(field, name),
        skill=names.ERROR_COSTS.id,
        hints=(
            Hint("Right calls cost nothing. Each miss and each false alarm adds its own price."),
            Hint(f"A miss is an FN and a false alarm is an FP, so the cost is {formula}."),
            Hint(
                f"The row of {name} is lit: {counted(misses, 'miss', 'misses')} and "
                f"{counted(false_alarms, 'false alarm')}.",
                spotlight=lit,
            ),
        ),
        worked=f"The cost for {name} = {formula} = {field.miss} × {misses} + "
        f"{field.false_alarm} × {false_alarms} = {field.cost(name)} {field.unit}.",
        mistakes=tuple(
            Mistake(kind, value, f"{said} Here {field.prices}.", lit)
            for kind, value, said in wrong_ways
        ),
    )


def _winner(field: Field) -> Expected:
    best, *as_good = field.lowest(lambda name: reference_cost(field, name))
    costs = listed([f"{name} {field.cost(name):,}" for name in field.models])
    return Expected(
        label=field.winner_blank.label,
        form=Form.CHOICE,
        value=best,
        skill=names.ERROR_COSTS.id,
        hints=(
            Hint("The best model is the one whose errors cost least, not the one with the fewest."),
            Hint(f"For each model, work out {field.miss} × FN + {field.false_alarm} × FP."),
            Hint(f"In {field.unit}, the costs are: {costs}.", spotlight=field.lit(*field.models)),
        ),
        worked=f"In {field.unit}, the costs are: {costs}. So use {listed(field.cheapest, 'or')}.",
        mistakes=tuple(_lure(field, name) for name in field.models if name not in field.cheapest),
        routes=(Route(tuple(field.blank(name, "cost").id for name in field.models), _least),),
        choices=tuple(field.models),
        also_right=tuple(as_good),
    )


def _least(costs: Sequence[Fraction]) -> Fraction | None:
    """The choice that the learner's own costs point to."""
    return Fraction(costs.index(min(costs)) + 1) if costs.count(min(costs)) == 1 else None


def _lure(field: Field, name: str) -> Mistake:
    """What makes a dearer model look like the best."""
    dear, cheap = ("misses", "false alarms")[:: 1 if field.miss >= field.false_alarm else -1]
    fewest_dear = field.lowest(lambda each: field.errors(each)[dear != "misses"])
    if name in field.most_accurate:
        kind, said = names.COSTS_IGNORED, f"That one leads on accuracy, but {field.prices}."
    elif name in fewest_dear:
        kind, said = names.ONE_ERROR, f"That one has the fewest {dear}, but its {cheap} add up too."
    elif name in field.lowest(field.swapped_cost):
        kind, said = (
            names.COSTS_SWAPPED,
            f"That one wins with the costs swapped, but {field.prices}.",
        )
    else:
        kind, said = names.RUNNER_UP, "Another model's errors cost less."
    return Mistake(kind, name, f"{said} Compare the total costs.", field.lit(name))
