"""Working through exercises, and what is learnt from the answers."""
