"""Where exercises come from: files, the course and users' tables."""
