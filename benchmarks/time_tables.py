"""`handscore report` on tables of every size, beside pandas with `classification_report`."""

import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.inputs import write_table
from benchmarks.timing import HANDSCORE, Figure, beside, duration

PANDAS = """
import sys, pandas
from sklearn.metrics import classification_report
table = pandas.read_csv(sys.argv[1])
print(classification_report(table.actual, table.predicted))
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


def measure():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for rows, least in ((100, 2), (100_000, 2), (10**6, 5)):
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
