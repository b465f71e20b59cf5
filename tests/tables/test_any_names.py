"""Whatever the classes are called, a table gives its own matrix or a refusal, never another."""

import csv
import io
import os
from collections import Counter
from random import Random

import openpyxl
import pandas as pd
import pytest
from sklearn.metrics import classification_report

from handscore.question.errors import InputError
from handscore.tables.choices import Choices, Side
from handscore.tables.reading import read_table

ROUNDS = int(os.environ.get("HANDSCORE_TABLE_ROUNDS", 40))
NAMES = [
    ["0", "1", "2", "3", "5", "10", "-1", "0.5", "2024"],
    ["m", "kg", "%", "-", "(-)", "[m]", "g/cm3", "text", "code", "unit", "str", "<chr>"],
    ["total", "Sum", "all", "mean", "accuracy", "recall", "support", "n", "Notes", "TP", "error"],
    ["true", "pred", "actual", "predicted", "id", "label", "class", "score", "y_true", "Freq"],
    ["shale", "fine sand", "grès", "砂岩", "a, b", "x;y", "bed 1", "true positive", 'the "best"'],
]
HEADERS = [("true", "pred"), ("actual", "predicted"), ("y_true", "y_pred"), ("label", "prediction")]


def random_set(random):
    """Each class is some sample's truth, so that one odd row is not all there is of two."""
    pool = random.choice([*NAMES, *[[name for group in NAMES for name in group]] * 4])
    names = random.sample(pool, random.randint(2, 5))
    pairs = [(name, random.choice(names)) for name in names]
    for actual in random.choices(names[: random.randint(1, 5)], k=random.randint(2, 25)):
        pairs.append((actual, actual if random.random() < 0.5 else random.choice(names)))
    if random.random() < 0.7:
        random.shuffle(pairs)
    return names, pairs


def saved(random, rows):
    if random.random() < 0.03:
        book, file = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            book.active.append(row)
        book.save(file)
        return file.getvalue()
    file = io.StringIO()
    csv.writer(file, delimiter=random.choice(",,;\t|")).writerows(rows)
    return file.getvalue()


def dressed(random, rows):
    """With a title above, or an empty row among the others."""
    rows = [*rows]
    if random.random() < 0.2:
        rows.insert(random.randint(1, len(rows)), [])
    return saved(random, random.choice([[], [], [["Core 7"]], [["Core 7"], []]]) + rows)


def two_columns(random, names, pairs):
    return dressed(random, [random.choice(HEADERS), *pairs]), Choices()


def with_ids(random, names, pairs):
    prefix, header = random.choice(["", "", "s"]), [random.choice(["id", ""]), *HEADERS[1]]
    rows = [[f"{prefix}{n}", *pair] for n, pair in enumerate(pairs, 1)]
    return dressed(random, [header, *rows]), Choices()


def with_units_and_totals(random, names, pairs):
    rows = [[n / 2, *pair] for n, pair in enumerate(pairs)]
    units, total = ["m", *random.choice([("", ""), ("rock", "rock")])], ["Total", *[len(rows)] * 2]
    return dressed(random, [["depth", *random.choice(HEADERS)], units, *rows, total]), Choices()


def by_number(random, names, pairs):
    header = random.choice([*HEADERS, ("core", "model")])
    return dressed(random, [header, *pairs]), Choices(true="1", pred=("2",))


def by_name(random, names, pairs):
    return dressed(random, [("core", "model"), *pairs]), Choices(true="core", pred=("model",))


def without_header(random, names, pairs):
    if random.random() < 0.5:
        return dressed(random, pairs), Choices(true="1", pred=("2",))
    return dressed(random, [[n, *p] for n, p in enumerate(pairs)]), Choices(true="2", pred=("3",))


def with_counts(random, names, pairs):
    rows = [[*pair, count] for pair, count in Counter(pairs).items()]
    return dressed(random, [[*random.choice(HEADERS), "Freq"], *rows]), Choices()


def score_per_class(random, names, pairs):
    rows = [[a, *(0.6 if name == p else 0.1 for name in names)] for a, p in pairs]
    return dressed(random, [["actual", *(f"prob_{name}" for name in names)], *rows]), Choices()


def grid(names, pairs):
    return [[pairs.count((a, p)) for p in names] for a in names]


def matrix(random, names, pairs):
    cells, corner = grid(names, pairs), random.choice(["", "actual", "true\\predicted"])
    if random.random() < 0.4:
        cells = [[*row, sum(row)] for row in [*cells, [*map(sum, zip(*cells, strict=True))]]]
        names = [*names, "Total"]
    rows = [[name, *row] for name, row in zip(names, cells, strict=True)]
    return dressed(random, [[corner, *names], *rows]), Choices(rows=None if corner else Side.TRUE)


def pandas_crosstab(random, names, pairs):
    true, predicted = map(pd.Series, zip(*pairs, strict=True))
    table = pd.crosstab(true, predicted, rownames=["Actual"], colnames=["Predicted"])
    return random.choice([table.to_csv, table.to_string, table.T.to_string])(), Choices()


def weka(random, names, pairs):
    rows = zip(grid(names, pairs), "abcde", names, strict=False)
    lines = [f"{''.join(f'{n:3}' for n in row)} |  {k} = {name}" for row, k, name in rows]
    return "\n".join(["  a  b   <-- classified as", *lines]), Choices()


def printed_report(random, names, pairs):
    return classification_report(*zip(*pairs, strict=True), zero_division=0), Choices()


@pytest.mark.parametrize(
    "layout",
    [
        *(two_columns, with_ids, with_units_and_totals, by_number, by_name, without_header),
        *(with_counts, score_per_class, matrix, pandas_crosstab, weka, printed_report),
    ],
)
def test_the_same_matrix_or_a_refusal(layout, tmp_path):
    read, path = 0, tmp_path / "table"
    for seed in range(ROUNDS):
        random = Random(f"{layout.__name__} {seed}")
        names, pairs = random_set(random)
        content, choices = layout(random, names, pairs)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            tally = read_table(path, choices, lambda _: None)
        except InputError:
            continue
        assert sorted(tally.labels) == sorted(names), content
        assert [*map(list, tally.matrix)] == grid(tally.labels, pairs), content
        read += 1
    # Few reports of many classes fix their matrix.
    assert read > (0.3 if layout is printed_report else 0.6) * ROUNDS
