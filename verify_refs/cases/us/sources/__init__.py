"""One module for each service or dump: its own format in, records out."""
