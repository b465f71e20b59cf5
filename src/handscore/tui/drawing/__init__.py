"""Pure functions from data to styled lines."""
