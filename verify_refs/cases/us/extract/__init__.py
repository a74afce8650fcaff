"""Finding the authorities in a document. Nothing here asks any source."""
