"""An exercise on a notebook's own labels, plotted where there are features."""

from functools import partial
from random import Random
from typing import Any

import numpy as np
from msgspec import structs

from handscore.kinds.shared.exercise import Exercise
from handscore.notebook.labels import Calls, name_of_class
from handscore.question.errors import InputError
from handscore.question.symbols import MOST_DRAWN_CLASSES
from handscore.tables.exercises import table_exercise
from handscore.tables.measurements import MOST_ROWS_PLOTTED, Measurements
from handscore.tables.plotting import plot_predictions
from handscore.tables.reading import MOST_LISTED, Tally

_ID, _NAME, _TITLE = "notebook", "your data", "Your model's report"


def exercise_on(calls: Calls, X: Any, model: Any, seed: int) -> Exercise:
    labels, notes = calls.labels, list[str]()
    if X is None:
        if model is not None:
            raise InputError("A model's regions need the features too. Give X.")
        pairs = zip(calls.actual, calls.predicted, strict=True)
        listed = (
            [(labels[a], labels[p]) for a, p in pairs] if len(calls.actual) <= MOST_LISTED else []
        )
        tally = Tally(labels, calls.confusion.matrix, tuple(listed), ())
        found = table_exercise(tally, _ID, _NAME, None, seed, notes)
        return structs.replace(found, title=_TITLE)
    if len(labels) > MOST_DRAWN_CLASSES:
        raise InputError(f"A plot can show {MOST_DRAWN_CLASSES} classes. Leave X out.")
    random = Random(seed)
    table = _measurements(calls, X, random)
    plotted = plot_predictions(table, None, [])
    if model is not None and [*map(name_of_class, model.predict(X))] != [
        labels[k] for k in calls.predicted
    ]:
        raise InputError("y_pred is not what this model predicts for X. Use model.predict(X).")
    # With more features, no two of them hold the model's regions.
    if model is not None and len(table.features) == 2:
        plotted = plotted.with_regions(partial(_predicted, model, X, plotted.labels))
    return structs.replace(plotted.exercise(_ID, _NAME, None, random, notes), title=_TITLE)


def _measurements(calls: Calls, X: Any, random: Random) -> Measurements:
    try:
        values = np.asarray(X, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError("X must hold numbers only. Pass just the numeric columns.") from error
    if values.ndim != 2 or values.shape[1] < 2 or len(values) != len(calls.actual):
        raise InputError(
            f"X needs a row for each of the {len(calls.actual)} samples, and two columns or more. "
            f"Its shape is {values.shape}."
        )
    names = getattr(X, "columns", (f"feature {n + 1}" for n in range(values.shape[1])))
    rows = sorted(random.sample(range(len(values)), min(len(values), MOST_ROWS_PLOTTED)))
    true, called = ([calls.labels[side[row]] for row in rows] for side in calls[1:])
    measured = np.where(np.isfinite(values[rows]), values[rows], np.nan).tolist()
    lines = [row + 1 for row in rows]
    return Measurements([*map(str, names)], lines, true, called, measured, len(values))


def _predicted(model: Any, X: Any, labels: tuple[str, ...], grid: Any) -> list[int]:
    # A model that was fitted on a data frame expects the names of its columns.
    named = type(X)(grid, columns=X.columns) if hasattr(X, "iloc") else grid
    calls = [*map(name_of_class, model.predict(named))]
    if unseen := {*calls}.difference(labels):
        raise InputError(
            f'The model also predicts "{min(unseen)}", which is in neither y_true nor y_pred. Give '
            "more samples, or leave the model out."
        )
    return [*map(labels.index, calls)]
