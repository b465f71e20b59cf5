"""One way through a question or a paper: what is done, what may be seen, what it earns."""
