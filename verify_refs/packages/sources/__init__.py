"""The package indexes that may be asked, and the dumps that offline indexes are built from."""
