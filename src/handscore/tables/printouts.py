"""Confusion matrices as programs print them: numpy, Python, pandas, R, Weka, and four counts."""

import re
from functools import lru_cache
from itertools import islice, takewhile

from handscore.question.errors import InputError
from handscore.tables.cells import is_number, tidy, visible, words_of
from handscore.tables.choices import Side
from handscore.tables.crosstabs import Crosstab, crosstab_at
from handscore.tables.headings import side_of_word
from handscore.tables.labels import label_in
from handscore.tables.printed_reports import named_by_report
from handscore.tables.worksheet import Numbered, Row, is_decoration

_NUMBER = r"-?\d{1,30}(?:\.\d{0,30})?(?:[eE][+-]?\d{1,3})?"
_WEKA_ROW = re.compile(r"([\d. ]+)\| +[a-z]+ += (.+)")
_INNER = r"[\[({][-+\d.eE\s,;]+[\])}]"
_BRACKETED = re.compile(rf"{_INNER}(?:[\s,]*(?:\.\.\.[\s,]*)?{_INNER})*")
_COUNT_NAME = re.compile(
    r"(?<![^\W_])(?:(true|false)[ _.-]?(pos|neg)(?:itive|ative)?s?(?: ?\([tf][pn]s?\))?"
    r"|([tf])([pn])s?)"
    r"(?![^\W_]|s?[ _]rate)",
    re.IGNORECASE,
)
# A number that is only a part of what was meant: of 1 024, 20+4 or 31k, or a column for each class.
# A share may follow a count.
_JOINT = r"[^\S\n]*[-−+*×/,;|'’]?[^\S\n]*"
_GOES_ON = re.compile(rf"\w|{_JOINT}(?!0[.,]\d|[\d.]+ ?%)\d| (?:thousand|[mb]illion)")
_LEADS_ON = re.compile(rf"\d_?{_JOINT}\Z")
_CUT_SHORT = (
    'the printout is cut short at "...". Print the whole matrix, with print(cm.tolist()), or '
    "save it as CSV."
)


def without_prompts(text: str) -> str:
    """As it would be without colours, and the marks that knitr or an email puts before a line."""
    text = text.replace("\\n", "\n") if text.lstrip().startswith(("'", '" ')) else text
    return re.sub(r"(?m)^(##|#>|>(?!>)) ?", "", visible(text).replace("\xa0", " "))


def weka_matrix(text: str) -> Crosstab | None:
    lines = [*map(tidy, text.split("\n"))] if "classified as" in text else []
    starts = [at + 1 for at, line in enumerate(lines) if line.endswith("<-- classified as")]
    if not starts:
        return None
    below = ((n, _WEKA_ROW.fullmatch(x)) for n, x in enumerate(lines, 1) if n > starts[-1] and x)
    found = [(line, row) for line, row in takewhile(lambda each: each[1], below) if row]
    _check_one(starts)
    rows = _square([(line, row[1].split()) for line, row in found])
    names = [label_in(row[2]) for _, row in found]
    return Crosstab(names, names, rows, Side.TRUE)


def bracketed_matrix(text: str) -> Crosstab | None:
    """numpy's, PyTorch's and TensorFlow's arrays, Python's lists, and MATLAB's [31 4; 9 16]."""
    text = re.sub(r"(?:np|numpy)\.\w+\((-?[\d.]+)\)|array\((\[[\d\s,.]+\])\)", r"\1\2", text)
    text = re.sub(r"(?<=[\],]) +# .*", "", text)
    found, flat = list[list[Numbered]](), False
    for block in islice(_BRACKETED.finditer(text), 200):
        start = text.rfind("\n", 0, block.start()) + 1
        before, after = text[start : block.start()], text[block.end() :][:200].partition("\n")[0]
        # In a cell of a table, brackets are part of a label or a feature.
        if re.search(r'[,;\t|]\s*"?[\[(]*$', before) or re.match(
            r'[\])]*("[,;]|"?[\t;|].|,[^\s\]])', after
        ):
            return None
        line, rows = text.count("\n", 0, start) + 1, []
        for inner in islice(re.finditer(_INNER, block[0]), 999):
            at = line + block[0].count("\n", 0, inner.start())
            rows += [(at, re.findall(r"[^\s,]+", part)) for part in inner[0][1:-1].split(";")]
        if "..." in block[0]:
            raise InputError(_CUT_SHORT)
        if before.endswith("[["):
            raise InputError(
                "this is a stack of matrices, such as one for each label. Give one of them."
            )
        if len(rows) > 1 and len(rows[0][1]) > 1:
            found.append(rows)
        flat |= len(rows) == 1 and len(rows[0][1]) > 3 and text.strip().count("\n") < 3
    # A matrix of shares is often printed after the counts.
    whole = [m for m in found if not any(re.search(r"0?\.0*[1-9]\d*$", c) for _, r in m for c in r)]
    if not (found := whole or found):
        if flat and not _COUNT_NAME.search(text):
            raise InputError(
                "this is one list of numbers, and nothing says which is which. Give the matrix, "
                "as in [[31, 4], [9, 16]], or name the counts, as in TN=31 FP=4 FN=9 TP=16."
            )
        return None
    _check_one([rows[0][0] for rows in found])
    names = [str(k) for k in range(len(found[0]))]
    return named_by_report(Crosstab(names, names, _square(found[0])), text)


def _check_one(lines: list[int]) -> None:
    if len(lines) > 1:
        raise InputError(
            f"it holds more than one confusion matrix, on lines {lines[0]} and {lines[1]}. Give "
            "only the one that you want."
        )


def _square(rows: list[Numbered]) -> list[Numbered]:
    for line, row in rows:
        if len(row) != len(rows):
            raise InputError(
                f"line {line} has {len(row)} numbers, in a matrix of {len(rows)} rows. A confusion "
                "matrix has a row and a column for each class. Copy all of it."
            )
    if len(rows) < 2:
        raise InputError("the confusion matrix has fewer than two rows. Copy all of it.")
    return rows


def aligned_matrix(text: str) -> Crosstab | None:
    """Columns lined up with spaces, as pandas and R print them. A name may hold spaces too."""
    lines = [
        (number, line.rstrip())
        for number, line in enumerate(text.split("\n")[:300], 1)
        if not is_decoration(line.split()) and "\t" not in line
    ]
    if re.search(r"(?m)^\[\d+ rows x \d+ columns\]", text) and " ... " in text:
        raise InputError(_CUT_SHORT)
    return next(filter(None, (_aligned_at(lines, at) for at in range(len(lines[:40])))), None)


def _aligned_at(lines: list[tuple[int, str]], at: int) -> Crosstab | None:
    """The matrix whose header is `lines[at]`, parted into cells and read as a typed one is."""
    (number, header), previous = lines[at], lines[at - 1 : at]
    # pandas prints the rows' name on a line of its own, and like R the columns' name above them.
    under = [(n, [tidy(x)]) for n, x in lines[at + 1 : at + 2] if not _numbers_ending(x)]
    over = [(n, ["", tidy(x)]) for n, x in previous if x.startswith("  ") or " " not in x.strip()]
    rest, fewest = lines[at + 1 + len(under) :], 1 if under else 2
    body = [*takewhile(lambda each: _numbers_ending(each[1]) >= fewest, rest)]
    most = min((_numbers_ending(line) for _, line in body), default=0)
    if not body or any(_numbers_ending(line) >= most > 1 for _, line in previous):
        return None
    above = [(n, [tidy(x)]) for n, x in lines[: at - len(over)]] + over
    below = [(n, x.strip().rsplit(None, _numbers_ending(x))[:1]) for n, x in rest[len(body) :]]
    # A name may end in a number, and then there are fewer counts.
    for size in range(most, max(fewest - 1, most - 2), -1):
        rows = [(n, [*map(tidy, line.rsplit(None, size))]) for n, line in body]
        first = rows[0][1]
        # pandas prints the outer level of an index once, before the first name.
        outer, _, name = first[0].partition(" ")
        if name and side_of_word(outer.lower()) and f" {tidy(header)} ".startswith(f" {name} "):
            first[0] = first[0] if first[0] in header else name
        if not (cells := _header_cells(header, [row[0] for _, row in rows], size)):
            continue
        if not (over or under) and len(words_of(cells[0])) == 1 and "  " in header:
            # pandas puts either axis's name in the corner, if only one has a name.
            cells[0] = ""
        head = [*above, (number, cells), *under, *rows, *below]
        if crosstab := crosstab_at(_without_r_indices(head), len(above), 1):
            return crosstab
    return None


@lru_cache(maxsize=512)
def _numbers_ending(line: str) -> int:
    """How many end the line, after at least one word of a name."""
    words = line.split()[1:]
    return len([*takewhile(lambda word: re.fullmatch(rf"{_NUMBER}%?", word), reversed(words))])


def _header_cells(header: str, names: list[str], size: int) -> Row:
    """The corner, and a name for each column."""
    known = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    by_name = re.findall(rf"(?:{known})(?!\S)|\S+", tidy(header))
    are_rows_names = len(by_name) >= size and {*by_name[-size:]} <= {*names}
    for cells in (by_name * are_rows_names, re.split(r" {2,}", header.strip()), by_name):
        if len(cells) in (size, size + 1):
            return ["", *cells][-size - 1 :]
    return [" ".join(by_name[:-size]), *by_name[-size:]] * are_rows_names


def _without_r_indices(head: list[Numbered]) -> list[Numbered]:
    """R heads a matrix that has no names with [,1] and [1,]."""
    return [(n, [re.sub(r"^\[ ?,?(\d+),?\]$", r"\1", cell) for cell in row]) for n, row in head]


def four_counts(text: str) -> Crosstab | None:
    """TP, FP, FN and TN, each beside its count or above it."""
    keys = []

    def key(name: re.Match[str]) -> str:
        keys.append("".join(part[0] for part in name.groups() if part).upper())
        return keys[-1]

    # A formula that uses the counts gives none.
    text = _COUNT_NAME.sub(key, re.sub(r"(?im)^.*\b[tf][pn] ?\+ ?[tf][pn]\b.*$", "", text))
    if sorted(keys) != ["FN", "FP", "TN", "TP"]:
        if (
            len(keys) == len({*keys}) == 3
            and len(text) < 200
            and len(re.findall(_NUMBER, text)) > 2
        ):
            [lacking] = {"TP", "FP", "FN", "TN"} - {*keys}
            raise InputError(f"it gives three of the four counts. Add {lacking}.")
        return None
    counts = _beside(text) or _above(text, keys)
    if not counts or not all(counts[key] for key in keys):
        raise InputError(
            "it names TP, FP, FN and TN, but not one count for each. Give four plain counts, "
            "as in TP=16 FP=4 FN=9 TN=1031."
        )
    line = text.count("\n", 0, text.index(keys[0])) + 1
    rows = [(line, [counts["TN"], counts["FP"]]), (line, [counts["FN"], counts["TP"]])]
    names = ["negative", "positive"]
    return Crosstab(names, names, rows, Side.TRUE)


def _beside(text: str) -> dict[str, str] | None:
    """As in "TP = 16", or else in "16 TP"; but never where the names could go either way."""
    name = r"(?<![^\W_])(?P<name>[TF][PN])(?![^\W_])"
    count = rf"(?P<count>\d{{1,3}}(?:,\d{{3}})+(?!\d)|{_NUMBER}(?: ?%)?)"
    link = r"""(?: \([a-z ]+\))?(?: -)?[ \t:=,;|)'"*]+(?:np\.\w+\()?"""
    after = {each["name"]: each for each in re.finditer(name + link + count, text)}
    before = {each["name"]: each for each in re.finditer(rf"{count}[ \t,;(]+{name}", text)}
    if len(after) == 4 and (len(before) < 4 or re.search(rf"{name}\W? ?[:=]", text)):
        found, parts = after, (_GOES_ON.match(text, each.end()) for each in after.values())
    elif len(before) == 4 > len(after):
        found = before
        parts = (_LEADS_ON.search(text[: each.start()][-40:]) for each in before.values())
    else:
        return None
    return None if any(parts) else {key: each["count"] for key, each in found.items()}


def _above(text: str, keys: list[str]) -> dict[str, str] | None:
    """As in a table of one row, or in "tn, fp, fn, tp = 31, 4, 9, 16"."""
    lines = [line for line in text.split("\n") if not is_decoration(re.split(r"[|,;\t]", line))]
    at = next((k for k, line in enumerate(lines) if all(key in line for key in keys)), None)
    if at is None:
        return None
    separator = next((each for each in "\t;|," if each in lines[at]), None)
    header, *rows = ([c.strip(' "') for c in line.split(separator)] for line in lines[at:])
    if len(rows) == 1 and {*keys} <= {*header} and len(rows[0]) - len(header) in (0, not separator):
        return dict(zip(header, rows[0][-len(header) :], strict=True))
    rest = re.sub(r"np\.\w+", "", "\n".join(lines[at:]).rpartition(keys[-1])[2])
    numbers = [word for word in re.split(r"[\s,;:=/()\[\]]+", rest) if is_number(word)]
    is_bare = len(numbers) == 4 and not re.search(r"\d", lines[at].partition(keys[-1])[0])
    return dict(zip(keys, numbers, strict=True)) if is_bare and len(rows) < 2 else None
