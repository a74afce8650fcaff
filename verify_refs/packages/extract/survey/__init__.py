"""What a project says about itself. Each part is worked out once, when a file first needs it."""
