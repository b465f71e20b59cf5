import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

import handscore as package
from tests.support.cli import handscore
from tests.support.terminal import HANDSCORE

REFERENCE = (Path(__file__).parents[2] / "docs/reference.md").read_text("utf-8")
USAGES = re.findall(r"^\| `((?!handscore)[a-z]+ [^`]*)`", REFERENCE.partition("###")[0], re.M)


@pytest.mark.parametrize("usage", USAGES)
def test_help_has_each_documented_option_and_examples_that_parse(usage):
    name = usage.split()[0]
    assert f"\n  {name} " in handscore("-h").out
    shown = handscore(name, "--help").out
    assert set(re.findall(r"--[a-z-]+", usage)) <= set(re.findall(r"--[a-z-]+", shown))
    examples = re.findall(r"^ +handscore (.*)", shown, re.M)
    assert examples
    for example in examples:
        assert handscore(*shlex.split(example), "--help").status == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pla", 'Did you mean "play"'),
        ("drill --clases 3", "--classes"),
        ("drill --classes 9", 'give a whole number from 2 to 5, not "9"'),
        ("drill --count many", 'give a whole number from 1 up, not "many"'),
        ("export word basics", "'pdf', 'moodle', 'canvas', 'terminal'"),
        ("play", "handscore play --help"),
        ("new --count 2", "--out"),
    ],
)
def test_bad_usage_exits_with_two_and_the_way_out(line, message):
    outcome = handscore(*line.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_the_version_is_printed():
    assert re.fullmatch(r"handscore \d[\d.]*\n", handscore("--version").out)


def test_an_options_value_may_start_with_a_dash_or_be_zero(tmp_path):
    (table := tmp_path / "t.csv").write_text(
        "true,score\n-ve,-2\n-ve,3\n+ve,0.25\n+ve,-1\n+ve,-4\n"
    )
    read = handscore("report", "--positive", "-ve", table, "--threshold", 0, "--json").json
    assert read["values"]["-ve.fp"] == 1


def test_a_reader_that_stops_early_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run([*HANDSCORE, "list"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_windows_pipe_loses_no_meaning(tmp_path):
    (file := tmp_path / "q.toml").write_text(
        'title = "T"\nlabels = ["砂", "泥"]\nmatrix = [[8, 6], [1, 5]]\nask = ["砂.recall"]',
        "utf-8",
    )
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    out = subprocess.check_output([*HANDSCORE, "play", file], input=b"skip\n", env=environment)
    assert b"~ 0.57" in out
    assert rb"\u7802" in out and rb"\u6ce5" in out


def test_every_sign_in_the_feedback_has_a_spelling_in_ascii():
    handscore("--version")
    root = Path(package.__file__).parent
    sources = [p for part in ("kinds", "plain", "scores") for p in (root / part).rglob("*.py")]
    signs = {c for p in sources for c in p.read_text("utf-8") if not c.isascii()} | {*"✓✗↳≈"}
    assert [c for c in signs if b"\\" in c.encode("cp1252", "handscore-ascii")] == []
