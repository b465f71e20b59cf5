"""The screen on which any task is answered."""
