"""One module a service: its wire format in, records out."""
