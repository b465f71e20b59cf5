"""Decides which spellings are one class, and puts the classes in scikit-learn's order."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal
from functools import lru_cache

from handscore.kinds.shared.validation_set import MOST_CLASSES
from handscore.question.errors import InputError
from handscore.tables.cells import is_number, number_in, quoted, tidy
from handscore.tables.choices import Answer, Spellings, either

Pair = tuple[str, str]
Pairs = Counter[Pair]
"""How many samples have each true and predicted label."""
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)")
_MAYBE_MISSING = {"na", "n/a", "nan", "<na>", "none", "null", "?"}


@lru_cache(maxsize=4096)
def label_in(cell: str) -> str:
    """The label that a cell spells, or "" for none. 3.0 is 3, but 03 and 1E2 stay as typed."""
    text = tidy(cell)
    if _SPREADSHEET_ERROR.fullmatch(text):
        return ""
    plain = unicodedata.normalize("NFKC", text).replace(",", ".").replace("−", "-")
    if is_number(text) and re.search(r"\.|^\+", plain) and not plain.endswith("%"):
        value = Decimal(plain)
        return str(int(value)) if value == int(value) else text.replace(",", ".")
    return text


def may_be_missing(label: str) -> bool:
    return label.casefold() in _MAYBE_MISSING


def sides_of(pairs: Pairs) -> tuple[Counter[str], Counter[str]]:
    """How often each label is true, and how often predicted."""
    true, predicted = Counter[str](), Counter[str]()
    for (actual, called), count in pairs.items():
        true[actual] += count
        predicted[called] += count
    return true, predicted


def merged_spellings(
    true: Counter[str], predicted: Counter[str], case: Spellings | None, notes: list[str]
) -> dict[str, str]:
    """For each spelling of a class that has several, the commonest."""
    if case is Spellings.KEEP:
        return {}
    groups = defaultdict(list)
    for label in {**true, **predicted}:
        groups[_folded(label)].append(label)
    names = {}
    for folded, spellings in groups.items():
        if len(spellings) == 1:
            continue
        in_both = [each for each in spellings if each in true and each in predicted]
        # Nobody means True and TRUE to differ.
        may_be_meant = len(in_both) > 1 or (len(folded) == 1 and folded.isalpha())
        if may_be_meant and case is None and folded not in ("true", "false"):
            raise either(
                f"Are {quoted(spellings)} one class, or is the difference meant?",
                Answer("One class", "case", Spellings.MERGE),
                Answer("Different classes", "case", Spellings.KEEP),
            )
        usual = max(spellings, key=lambda each: (true[each] + predicted[each], true[each], each))
        names.update(dict.fromkeys(spellings, usual))
        others = quoted([each for each in spellings if each != usual])
        notes.append(f'Counted {others} as "{usual}"; --case keep tells them apart.')
    return names


def _folded(label: str) -> str:
    text = unicodedata.normalize("NFKC", label).casefold()
    if text.isdecimal():
        return text.lstrip("0") or "0"
    return text.removesuffix(".") if text[-2:-1].isalpha() else text


def in_order(labels: Iterable[str]) -> list[str]:
    """Numbers by size and text by code point, as scikit-learn sorts them."""
    ordered = sorted(labels)
    if all(map(is_number, ordered)):
        ordered.sort(key=lambda label: number_in(label) or 0)
    return ordered


def check_class_count(labels: Collection[str], where: str) -> None:
    if len(labels) > MOST_CLASSES:
        raise InputError(
            f"{where} more than the limit of {MOST_CLASSES} classes, such as "
            f"{quoted(list(labels)[:3])}. If those are not labels, choose other columns with "
            "--true and --pred."
        )
