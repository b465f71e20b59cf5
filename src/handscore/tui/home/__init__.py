"""The course, its lessons and the learner's progress."""
