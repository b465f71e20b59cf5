"""A quiz: choosing one, sitting it with nothing marked, and its review."""
