"""What cases and statutes share: the running text of a brief, its citations, Id. and supra, and its quotations."""
