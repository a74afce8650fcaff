"""Pins and quotations against the text of an opinion, from whichever country."""
