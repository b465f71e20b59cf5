"""Opening a table, an exercise or a folder of lessons from inside the app."""
