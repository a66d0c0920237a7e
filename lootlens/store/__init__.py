"""The SQLite database, and the modules that keep one topic each in it."""
