"""One learner's record, and what to practise next."""
