"""What a step comes to when it is worked from rounded, slipped or mistaken earlier steps."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from handscore.question.formula import Formula
from handscore.question.rounding import rounded
from handscore.question.step import MistakeType, Step, Wrong, exact, inputs_of
from handscore.question.task import Form

# Each tie among the inputs doubles the combinations; both extremes are always tried.
_MOST_COMBINATIONS = 64


def from_rounded(step: Step) -> Iterator[float]:
    """Results from correctly rounded earlier scores, the all-rounded one first."""
    for route in step.routes:
        inputs = inputs_of(route)
        if any(each.is_rounded for each in inputs):
            results = _results(route, inputs, [*map(_right_values, inputs)])
            yield from (result for result in results if not math.isnan(result))


def _right_values(step: Step) -> list[float]:
    return _as_written(step, [step.exact, *from_rounded(step)], unrounded=1)


def _as_written(step: Step, values: Sequence[float], unrounded: int | None = None) -> list[float]:
    """The values rounded, and the first so many also as they are."""
    written = (each for value in values if step.is_rounded for each in rounded(value, step.digits))
    return [*dict.fromkeys([*written, *values[:unrounded]])]


def _results(route: Formula, inputs: list[Step], options: list[list[float]]) -> Iterator[float]:
    if not all(options):
        return
    combinations = [
        *islice(product(*options), _MOST_COMBINATIONS),
        *(tuple(map(pick, options)) for pick in (min, max)),
    ]
    for values in dict.fromkeys(combinations):
        if (result := route.on(dict(zip(inputs, values, strict=True)))) is not None:
            yield result


class Answer(NamedTuple):
    value: float
    slip: Step | None
    """Where it first went wrong; None for a right answer."""


class _Options(NamedTuple):
    values: list[float]
    slip: Step | None = None


class OwnWork:
    """Formulas worked on a learner's answers, with whatever they left out filled in for them."""

    def __init__(self, answer_to: Callable[[Step], Answer | None]) -> None:
        self._answer_to = answer_to
        self._known: dict[tuple[str, bool], _Options] = {}

    def results(self, step: Step, routes: Sequence[Formula]) -> Iterator[Answer]:
        """A result of NaN is 0/0."""
        for route in routes:
            inputs = inputs_of(route)
            options = [self._options(each, step.form is not Form.COUNT) for each in inputs]
            slip = next((each.slip for each in options if each.slip), None)
            for result in _results(route, inputs, [each.values for each in options]):
                yield Answer(result, slip)

    def _options(self, step: Step, by_any_route: bool) -> _Options:
        if (step.id, by_any_route) not in self._known:
            self._known[step.id, by_any_route] = self._found(step, by_any_route)
        return self._known[step.id, by_any_route]

    def _found(self, step: Step, by_any_route: bool) -> _Options:
        if answer := self._answer_to(step):
            # Nothing follows from an answer that cannot be.
            values = [answer.value] if step.is_possible(answer.value) else []
            return _Options(_as_written(step, values), answer.slip)
        # Counts all add up to one total. Through enough unwritten ones, any would follow from any.
        routes = () if step.given else step.routes if by_any_route else step.routes[:1]
        slipped = [each for each in self.results(step, routes) if each.slip]
        values = [0 if math.isnan(each.value) else each.value for each in slipped]
        own = _as_written(step, [*filter(step.is_possible, values)])
        # A count that is not written down may have been counted afresh.
        right = [] if own and step.is_rounded else _right_values(step)
        return _Options([*own, *right], slipped[0].slip if own else None)


class Outcome(NamedTuple):
    """Where one wrong way leads."""

    wrong: Wrong
    origin: Step
    """The step at which the mistake is made: this one, or an earlier."""
    values: Sequence[float]
    """From exact inputs first, and then from rounded ones. NaN is 0/0."""
    changed: frozenset[str] = frozenset()
    """The earlier steps that it gets wrong on the way."""


def outcomes_of(step: Step) -> Iterator[Outcome]:
    """Its own wrong ways, and then each habit that spoils its inputs."""
    for wrong in step.wrongs:
        if outcome := _outcome(wrong, step):
            yield outcome
    yield from _inherited(step).values()


def _outcome(wrong: Wrong, step: Step) -> Outcome | None:
    if isinstance(wrong.way, str):
        return Outcome(wrong, step, [step.choices.index(wrong.way) + 1])
    values = _worked(wrong.way, {})
    return Outcome(wrong, step, values) if values else None


@lru_cache(maxsize=1024)
def _habits(step: Step) -> dict[MistakeType, Outcome]:
    """What someone with each habit gets for an earlier step."""
    if step.given:
        return {}
    own: dict[MistakeType, Outcome] = {}
    for wrong in step.wrongs:
        if wrong.type.is_habit and wrong.type not in own and (outcome := _outcome(wrong, step)):
            own[wrong.type] = outcome
    return own | {type_: each for type_, each in _inherited(step).items() if type_ not in own}


def _inherited(step: Step) -> dict[MistakeType, Outcome]:
    """A habit is made wherever it can be: in every class's F1 at once, inside macro F1."""
    by_habit: dict[MistakeType, dict[Step, Outcome]] = {}
    for each in inputs_of(step.formula):
        for habit, outcome in _habits(each).items():
            by_habit.setdefault(habit, {})[each] = outcome
    inherited = {}
    for habit, spoilt in by_habit.items():
        values = _worked(step.formula, {each: found.values for each, found in spoilt.items()})
        changed = {s: o for s, o in spoilt.items() if not abs(o.values[0] - s.exact) < 1e-9}
        if values and changed:
            first = next(iter(changed.values()))
            ids = frozenset(s.id for s in changed).union(*(o.changed for o in changed.values()))
            inherited[habit] = Outcome(first.wrong, first.origin, values, ids)
    return inherited


def _worked(formula: Formula, spoilt: dict[Step, Sequence[float]]) -> list[float]:
    """Four ways: exactly, rounding only its inputs, and rounding all along with ties up or down."""
    inputs = inputs_of(formula)
    if not spoilt and not any(each.is_rounded for each in inputs):
        return [] if (value := exact(formula)) is None else [value]
    columns = [_four_ways(each, spoilt.get(each) or _right_ways(each)) for each in inputs]
    rows = [*zip(*columns, strict=True)]
    results = {row: formula.on(dict(zip(inputs, row, strict=True))) for row in set(rows)}
    if (first := results[rows[0]]) is None:
        return []
    return [first if (result := results[row]) is None else result for row in rows]


@lru_cache(maxsize=1024)
def _right_ways(step: Step) -> Sequence[float]:
    return [step.exact] if step.given else _worked(step.formula, {}) or [step.exact]


def _four_ways(step: Step, results: Sequence[float]) -> Sequence[float]:
    unrounded, *_, up, down = (0 if math.isnan(each) else each for each in [*results] * 4)
    if not step.is_rounded:
        return unrounded, unrounded, up, down
    first, high, low = (rounded(each, step.digits) for each in (unrounded, up, down))
    return unrounded, first[-1], high[-1], low[0]
