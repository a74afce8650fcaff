"""Cases of the United States."""
