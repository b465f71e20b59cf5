"""handscore from Python: marking, and exercises in a notebook's cells."""
