"""Front ends for coding agents."""
