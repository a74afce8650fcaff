"""From what the sources said to a verdict. All of it is pure."""
