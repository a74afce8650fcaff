"""One module a service, which declares its questions."""
