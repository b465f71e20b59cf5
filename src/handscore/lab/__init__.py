"""The lab's state and rules, behind its screen and its plain mode. Importing them is slow."""
