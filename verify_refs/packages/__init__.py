"""Package names."""
