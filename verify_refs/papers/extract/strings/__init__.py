"""The parser of one reference string, in any citation style."""
