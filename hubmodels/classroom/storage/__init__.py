"""The SQLite file that a class is kept in."""
