"""How far a reference agrees with one record. All of it is pure."""
