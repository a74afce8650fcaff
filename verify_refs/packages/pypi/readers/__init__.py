"""One reader for each of Python's formats."""
