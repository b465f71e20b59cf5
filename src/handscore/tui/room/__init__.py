"""The instructor's screen in a live class. It is made for a projector, so it hides names."""
