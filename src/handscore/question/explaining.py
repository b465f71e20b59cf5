"""A step's hints, picture and worked lines, all written from its formula."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from handscore.question.formula import Formula, Named, Number, Quotient, Values
from handscore.question.hints import Equation, Hint, Picture, Terms
from handscore.question.rounding import comes_to, rounded, shown
from handscore.question.step import Box, Step, inputs_of
from handscore.question.task import Form, Swatch
from handscore.question.text import capitalised, trimmed

_MOST_EXTRA_DIGITS = 4
_MOST_BOXES_DRAWN = 4


def hints_of(step: Step) -> tuple[Hint, ...]:
    """The idea, the formula, then the samples concerned. None gives the step's own answer."""
    words = in_words(step.formula)
    name = capitalised(step.name) if len(step.name) > 1 else step.name
    rule = f"{name} = {words}. {step.rule}".strip() if words else step.rule
    pointer = Hint(step.pointer, spotlight=step.spotlight, shows=_ids(step.pointer_shows))
    hints = (Hint(step.idea), Hint(rule, step.picture or _picture(step)), pointer)
    return tuple(hint for hint in hints if hint.text)


def worked_step_of(step: Step) -> Hint:
    words, inputs = in_words(step.formula), inputs_of(step.formula)
    shows = _ids([*inputs, *step.worked_shows])
    if not words:
        return Hint(step.worked, shows=shows)
    extra = _extra_digits(step, inputs)
    values: Values = {each: float(shown(each.exact, each.places + extra)) for each in inputs}
    rights = [words, _text(step.formula, lambda part: _number(part, values))]
    if isinstance(step.formula, Quotient):
        sides = (plain(side.on(values) or 0, 4) for side in step.formula.parts)
        rights.append("/".join(sides))
    sign, _, result = comes_to(step.exact, step.places).partition(" ")
    # A line that says no more than the one before it is left out.
    rights = [next(same) for _, same in groupby(rights, lambda text: text.replace(" ", ""))]
    lines = [Equation("", "=", right) for right in rights]
    if step.is_undefined:
        lines[-1] = Equation("", "=", f"0/0: undefined, and scikit-learn prints {result}")
    elif rights[-1] != result:
        short = len(lines) > 1 and len(rights[-1]) < len(words)
        last = lines.pop().right if short else ""
        lines.append(
            Equation("", "=", f"{last} {sign} {result}") if last else Equation("", sign, result)
        )
    lines[0] = lines[0]._replace(left=step.name)
    kept = any(values[each] != float(each.printed) for each in inputs)
    remark = _about_a_tie(step) or "More digits are kept on the way." * kept
    return Hint(f"{step.worked} {remark}".strip(), lines=tuple(lines), shows=shows)


def in_words(formula: Formula) -> str:
    """Empty for a bare number, which is read off and not worked out."""
    return "" if isinstance(formula, Number) else _text(formula, _name)


def written_out(formula: Formula) -> str:
    """With its inputs' values in their places."""
    values: Values = {each: each.exact for each in inputs_of(formula)}
    return _text(formula, lambda part: _number(part, values))


def listed_values(steps: Sequence[Step]) -> str:
    values = [step.printed.replace("-", "−") for step in steps]
    return ", ".join(values if len(values) < 10 else [*values[:2], "…", values[-1]])


def plain(value: float, most_digits: int = 3) -> str:
    """With no more decimals than it needs, and a true minus sign."""
    return trimmed(f"{value:z.{most_digits}f}").replace("-", "−")


def _ids(steps: Sequence[Step]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(step.id for step in steps))


def _text(formula: Formula, spell: Callable[[Formula], Sequence[str] | None]) -> str:
    return "".join(formula.written(spell))


def _name(part: Formula) -> list[str] | None:
    if isinstance(part, Number):
        return [part.name or plain(part.value)]
    return [part.name] if isinstance(part, Step | Named) else None


def _number(part: Formula, values: Values) -> list[str] | None:
    if isinstance(part, Step):
        # A score keeps the zeros that the sheet prints.
        text = plain(values[part], part.places + _MOST_EXTRA_DIGITS)
        printed = shown(values[part], part.places * (part.form is Form.SCORE)).replace("-", "−")
        return [max(text, printed, key=len)]
    return [plain(part.value, 4)] if isinstance(part, Number) else None


def _about_a_tie(step: Step) -> str:
    """The working rounds a tie up, while the sheet beside it may hold what scikit-learn prints."""
    ends = rounded(step.exact, step.places)
    other = shown(min(ends, key=abs), step.places).replace("-", "−")
    return f"It is exactly halfway, so {other} is right too." * (step.is_rounded and len(ends) > 1)


def _extra_digits(step: Step, inputs: Sequence[Step]) -> int:
    """As many as it takes for the rounded inputs to come to the result that follows them."""
    for extra in range(_MOST_EXTRA_DIGITS):
        result = step.formula.on({s: float(shown(s.exact, s.places + extra)) for s in inputs})
        if step.is_undefined or (
            result == result and shown(result or 0, step.places) == step.printed
        ):
            return extra
    return _MOST_EXTRA_DIGITS


def _picture(step: Step) -> Picture | None:
    """Of the first route that a few of the plot's own markers can draw, or else in words."""
    if not in_words(step.formula):
        return None
    drawn = (_pictured(step.name, route, _symbol) for route in step.routes)
    fitting = (
        each for each in drawn if _markers(each.above) and _markers(each.below) <= _MOST_BOXES_DRAWN
    )
    return next(fitting, None) or _pictured(step.name, step.formula, _name)


def _markers(terms: Terms) -> int:
    return sum(isinstance(term, Swatch) for term in terms)


def _pictured(
    name: str, formula: Formula, spell: Callable[[Formula], Sequence[str | Swatch] | None]
) -> Picture:
    sides = formula.parts if isinstance(formula, Quotient) else [formula]
    return Picture(name, *(tuple(_tightened(side.written(spell))) for side in sides))


def _symbol(part: Formula) -> Terms | None:
    if isinstance(part, Step | Box) and part.symbol:
        return part.symbol
    if isinstance(part, Named):
        leaves = [*part.leaves()]
        drawn = all(isinstance(leaf, Step | Box) and leaf.symbol for leaf in leaves)
        if drawn and len(leaves) <= _MOST_BOXES_DRAWN:
            return None
    return tuple(name) if (name := _name(part)) else None


def _tightened(terms: Sequence[str | Swatch]) -> Iterator[str | Swatch]:
    """Pictures stand in a narrow panel."""
    for is_text, group in groupby(terms, lambda term: isinstance(term, str)):
        run = [*group]
        yield from ["".join(map(str, run)).replace(" × ", "×")] if is_text else run
