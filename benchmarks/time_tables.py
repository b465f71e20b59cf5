"""`handscore report` on tables of every size, beside pandas with `classification_report`."""

import subprocess
import sys
import tempfile
import time
import timeit
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil

from benchmarks.inputs import write_table
from benchmarks.timing import HANDSCORE, Figure, beside, duration
from handscore.tables.choices import Choices, Side
from handscore.tables.reading import read_table

PANDAS = """
import sys, pandas
from sklearn.metrics import classification_report
table = pandas.read_csv(sys.argv[1])
print(classification_report(table.actual, table.predicted))
"""
REPORT = """
           precision    recall  f1-score   support
   normal       1.00      1.00      1.00      5692
    fraud       0.84      0.78      0.81        40
"""


def run(*command, status=0):
    """Wall time with start-up, peak resident megabytes, and what was printed."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(
        [*map(str, command)], stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
        seconds, printed = time.perf_counter() - started, process.stdout.read()
    assert process.returncode == status, printed
    return seconds, peak / 1e6, printed


def median_run(*command):
    return sorted(run(*command) for _ in range(3))[1]


def past_the_limits(folder):
    classes, huge, packed = (folder / name for name in ("ids.csv", "huge.csv", "packed.xlsx"))
    classes.write_text("true,pred\n" + "".join(f"a{n},a{n}\n" for n in range(10**6)))
    with huge.open("wb") as file:
        file.truncate(2_100_000_000)
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("xl/worksheets/sheet1.xml", "w") as sheet,
    ):
        for _ in range(310):
            sheet.write(bytes(10**6))
    return classes, huge, packed


def printouts_and_plots(folder):
    random, printout, rocks = Random(0), folder / "printout.txt", folder / "rocks.csv"
    printout.write_text(REPORT)
    seconds = min(timeit.repeat(lambda: read_table(printout, Choices(), id), number=1))
    yield Figure(
        "a pasted report, back to its matrix", duration(seconds), target="50 ms", met=seconds < 0.05
    )
    points = ((random.random(), random.random()) for _ in range(100_000))
    rows = (
        f"{int(x + random.gauss(0, 0.2) > y)},{int(x > y)},{x:.3f},{y:.3f}\n" for x, y in points
    )
    rocks.write_text("actual,predicted,Vp,Rho\n" + "".join(rows))
    features = ("--feature", "Vp", "--feature", "Rho")
    seconds = run(*HANDSCORE, "new", rocks, *features, "--out", folder / "plot")[0]
    yield Figure("`new`, a plot of the predictions in 100,000 rows", duration(seconds))


def untidy_tables(folder):
    """What the reader's caches, and its quick look at the ids, are for."""
    random, path = Random(0), folder / "untidy.csv"
    square = (" ".join(str(random.randrange(99)) for _ in range(100)) for _ in range(100))
    gaps = (f"{n},{n % 3},{n % 2 if n % 500 else ''}" for n in range(100_000))
    features = ",".join(f"f{k}" for k in range(300))
    wide = (f"{n % 3},{n % 2}" + f",{random.random():.3f}" * 300 for n in range(400))
    for name, lines in {
        "a matrix of 100 classes, parted by spaces": square,
        "100,000 rows, some without a label": ["id,actual,predicted", *gaps],
        "300 columns": [f"actual,predicted,{features}", *wide],
        "1,000,000 rows with ids such as s12": [
            "id,actual,predicted",
            *(f"s{n},{n % 3},{n % 2}" for n in range(10**6)),
        ],
    }.items():
        path.write_text("\n".join(lines))
        seconds = timeit.timeit(lambda: read_table(path, Choices(rows=Side.TRUE), id), number=1)
        yield Figure(f"reading {name}", duration(seconds))


def measure():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for rows, least in ((100, 2), (100_000, 2), (10**6, 7)):
            table = write_table(folder / "table.csv", rows)
            seconds, memory, printed = median_run(*HANDSCORE, "report", table)
            peer_seconds, peer_memory, expected = median_run(sys.executable, "-c", PANDAS, table)
            assert printed == expected
            yield beside(f"`report`, {rows:,} rows", seconds, peer_seconds, "pandas", least)
        yield Figure(
            "its peak memory",
            f"{memory:.0f} MB",
            f"{peer_memory:.0f} MB",
            "less",
            memory < peer_memory,
        )
        seconds = run(*HANDSCORE, "new", table, "--count", 10, "--out", folder / "new")[0]
        yield Figure("`new`, ten samples from those rows", duration(seconds))
        yield from printouts_and_plots(folder)
        yield from untidy_tables(folder)
        long_seconds, long_memory, _ = run(*HANDSCORE, "report", write_table(table, 10**7))
        yield Figure(
            "`report`, 10,000,000 rows",
            f"{duration(long_seconds)}, {long_memory:.0f} MB",
            target="memory within 10% of a million's",
            met=long_memory < 1.1 * memory,
        )
        slowest = max(
            run(*HANDSCORE, "report", each, status=2)[0] for each in past_the_limits(folder)
        )
        yield Figure(
            "slowest refusal: classes, file size, unpacked size",
            duration(slowest),
            target="2 s",
            met=slowest < 2,
        )
