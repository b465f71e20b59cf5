"""`handscore report` on large tables, beside pandas with `classification_report`."""

import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil

from benchmarks.timing import HANDSCORE, Figure, duration

ROCKS = ["dolomite", "sandstone", "limestone", "shale", "grès"]
PANDAS = """
import sys, pandas
from sklearn.metrics import classification_report
table = pandas.read_csv(sys.argv[1])
print(classification_report(table.actual, table.predicted))
"""


def write_table(path, rows):
    """Synthetic predictions, about four in five of them right."""
    random = Random(0)
    with path.open("w", encoding="utf-8") as file:
        file.write("id,actual,predicted\n")
        for number in range(rows):
            actual = random.choice(ROCKS)
            predicted = actual if random.random() < 0.75 else random.choice(ROCKS)
            file.write(f"{number},{actual},{predicted}\n")
    return path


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
        table = write_table(folder / "million.csv", 10**6)
        seconds, memory, printed = median_run(*HANDSCORE, "report", table)
        peer_seconds, peer_memory, expected = median_run(sys.executable, "-c", PANDAS, table)
        assert printed == expected
        yield Figure(
            "report on a million rows",
            f"{duration(seconds)} ({peer_seconds / seconds:.1f}× as fast)",
            f"pandas and classification_report: {duration(peer_seconds)}",
            "5× as fast",
            peer_seconds >= 5 * seconds,
        )
        yield Figure(
            "its peak memory",
            f"{memory:.0f} MB",
            f"{peer_memory:.0f} MB",
            "less",
            memory < peer_memory,
        )
        long_seconds, long_memory, _ = run(*HANDSCORE, "report", write_table(table, 10**7))
        yield Figure(
            "report on ten million rows",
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
