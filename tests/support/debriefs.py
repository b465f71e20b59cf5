from contextlib import redirect_stdout
from io import StringIO


def assert_code_prints_printout(exercise):
    """Only written questions may compute nothing, and so have no code."""
    debrief, out = exercise.debrief(), StringIO()
    with redirect_stdout(out):
        exec(debrief.code, {})
    assert out.getvalue().rstrip("\n") == debrief.printout.rstrip("\n")
    assert debrief.printout or exercise.kind in ("concepts", "meaning")
