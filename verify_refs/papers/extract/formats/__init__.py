"""Readers of the formats that keep a reference's fields apart: BibTeX, RIS, CSL, XML and tables."""
