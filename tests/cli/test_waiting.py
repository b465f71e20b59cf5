import sys

from tests.support.terminal import Terminal

SLOW = """
from handscore.cli.waiting import slow_reading
with slow_reading() as tell:
    tell(0.4)
    input()
"""


def test_a_slow_reading_shows_how_far_it_is():
    with Terminal([sys.executable, "-c", SLOW]) as terminal:
        terminal.wait_for("40%")
        assert "Reading" in terminal.text
