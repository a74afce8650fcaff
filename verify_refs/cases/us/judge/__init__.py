"""From a claim and its dossier to a verdict. Nothing here asks a source."""
