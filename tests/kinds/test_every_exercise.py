"""What the bundled exercises of every kind promise alike."""

import subprocess
import sys
from pathlib import Path

import pytest

from handscore.catalogue.checking import problems_in
from handscore.catalogue.course import find_exercise
from handscore.catalogue.exercise_files import load_exercise
from handscore.scores.skills import SKILLS_OF_KIND
from tests.support.course import ENTRIES
from tests.support.debriefs import assert_code_prints_printout

# The report has test_report.py to itself.
OTHER_KINDS = [name for name in SKILLS_OF_KIND if name != "report"]


@pytest.mark.parametrize("name", [entry.id for entry in ENTRIES if entry.kind in OTHER_KINDS])
def test_the_debriefs_code_prints_its_printout_and_the_words_fit_the_screen(name):
    first = find_exercise(name)
    sequel = first.sequel({blank: each.answer for blank, each in first.key().items()})
    for found in filter(None, (first, sequel)):
        assert_code_prints_printout(found)
        assert len(found.story) <= 225
        for expected in map(found.key().__getitem__, found.task().blanks):
            said = [hint.text for hint in expected.ladder] + [m.feedback for m in expected.mistakes]
            assert max(map(len, said)) <= 210


def test_a_task_is_ready_before_scikit_learn_or_numpy_is():
    script = (
        "import sys; from handscore.catalogue.course import find_exercise\n"
        f"for name in {[entry.id for entry in ENTRIES]}: find_exercise(name).task()\n"
        "find_exercise('your-turn').sequel({'call-A': 'dolomite'}).task()\n"
        "print({'sklearn', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("kind", OTHER_KINDS)
def test_the_first_format_still_opens(kind):
    found = load_exercise(Path(__file__).parents[1] / "formats" / f"{kind}-1.toml")
    assert (found.kind, problems_in(found)) == (kind, [])
