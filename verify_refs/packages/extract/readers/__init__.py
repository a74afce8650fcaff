"""Readers of the files that any ecosystem's commands stand in: scripts, pipelines and documents."""
