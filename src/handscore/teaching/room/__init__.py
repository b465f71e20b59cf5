"""A live class: who is in it, what they may do and see, and what it has learnt so far."""
