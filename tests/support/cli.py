"""Runs the command line in this process, which spares each test the load of scikit-learn."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest import mock

from handscore.cli import main


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def handscore(*arguments, typed=""):
    """`typed` is standard input, as text or bytes."""
    out, err, status = io.StringIO(), io.StringIO(), 0
    raw = typed if isinstance(typed, bytes) else typed.encode()
    with (
        mock.patch.object(sys, "argv", ["handscore", *map(str, arguments)]),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw), encoding="utf-8")),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as exit_:
            status = exit_.code or 0
    return Outcome(status, out.getvalue(), err.getvalue())
