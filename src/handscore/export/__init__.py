"""A quiz as paper, as a file for a learning platform, or as files for the terminal."""
