"""Paper references."""
