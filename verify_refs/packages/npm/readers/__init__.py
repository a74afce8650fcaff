"""One reader for each of JavaScript's formats."""
