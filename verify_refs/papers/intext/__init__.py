"""Ties the citations in a manuscript's running text to the entries of its bibliography. Nothing here is sent."""
