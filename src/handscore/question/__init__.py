"""Tasks, keys and marking. Standard library only."""
