"""Practice with instant verdicts: exercises, drills and their results."""
