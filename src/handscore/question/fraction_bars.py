"""Finds the fractions in a line of working, for front ends that can draw bars."""

import re


def terms_of(formula: str) -> list[str | tuple[str, str]]:
    """A quotient is what stands above and below its bar. All else stays as it is written."""
    terms: list[str | tuple[str, str]] = []
    for term in _split(formula, "[+−=≈]"):
        sides = _split(term, "/")
        # In a / b × c, only b would be under the bar.
        is_fraction = len(sides) == 3 and len(_split(sides[2], "×")) == 1
        terms.append((_bare(sides[0]), _bare(sides[2])) if is_fraction else term)
    return terms


def _split(formula: str, signs: str) -> list[str]:
    """The terms and the signs between them, but for those inside brackets or bars."""
    parts, start = [], 0
    for sign in re.finditer(f" {signs} ", formula):
        before = formula[: sign.start()]
        if before.count("(") == before.count(")") and not before.count("|") % 2:
            parts += [formula[start : sign.start()], sign[0]]
            start = sign.end()
    return [*parts, formula[start:]]


def _bare(side: str) -> str:
    """The bar does the work of brackets round a whole side."""
    depth = 0
    for character in side[:-1]:
        depth += (character == "(") - (character == ")")
        if depth <= 0:
            return side
    return side[1:-1] if side.endswith(")") and depth else side
