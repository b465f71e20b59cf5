"""Runs a program in a real pseudo-terminal, and reads its screen."""

import os
import signal
import sys
import time
from collections import deque

import pexpect
import pyte

HANDSCORE = [sys.executable, "-m", "handscore"]


class Terminal:
    def __init__(self, command, columns=80, rows=24, **environment):
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"} | {
            name: str(value) for name, value in environment.items()
        }
        self.started = time.perf_counter()
        self.child = pexpect.spawn(
            command[0],
            command[1:],
            dimensions=(rows, columns),
            env=environment,
            # Tests that a shell runs in the background ignore Ctrl+C, and a child inherits that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.delaybeforesend = None
        self.last_output = self.started
        self._unread, self._draining = deque(), False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, keys):
        self.child.send(keys)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def read(self, seconds):
        """Take in one piece of output. False if none came in time."""
        # Drain a whole burst before parsing any, or the program would wait on our parser.
        while not self._unread or self._draining:
            try:
                data = self.child.read_nonblocking(1 << 16, 0.02 if self._unread else seconds)
            except (pexpect.TIMEOUT, pexpect.EOF) as stop:
                if isinstance(stop, pexpect.EOF) and not self._unread:
                    raise
                self._draining = False
                break
            self._unread.append((time.perf_counter(), data))
            self._draining = len(self._unread) < 200
        if not self._unread:
            return False
        self.last_output, data = self._unread.popleft()
        self._stream.feed(data)
        return True

    def settle(self, quiet=0.3):
        while self.read(quiet):
            pass

    def wait_for(self, text, seconds=60):
        """Returns the time at which the output that completed the text arrived."""
        deadline = time.perf_counter() + seconds
        while text not in self.text:
            if time.perf_counter() > deadline:
                raise AssertionError(f"{text!r} never appeared:\n{self.text}")
            self.read(0.5)
        return self.last_output
