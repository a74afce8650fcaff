"""Speed, each time beside its floor. Run `python -m benchmarks`."""
