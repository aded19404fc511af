"""Output folders: the class that one holds, and the results that it shows."""
