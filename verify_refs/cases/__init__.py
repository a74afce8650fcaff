"""Court citations."""
