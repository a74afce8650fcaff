"""Finding American cases in a brief. Nothing here asks any source."""
