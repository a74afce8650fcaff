"""The scholarly services, and what each one's word is worth. sources/ says how each is asked."""

from verify_refs.net import Service

CROSSREF = Service("crossref", "Crossref", "https://api.crossref.org")
OPENALEX = Service("openalex", "OpenAlex", "https://api.openalex.org")
DATACITE = Service("datacite", "DataCite", "https://api.datacite.org")
DOI_ORG = Service("doi", "doi.org", "https://doi.org")
ARXIV = Service("arxiv", "arXiv", "https://export.arxiv.org")
DBLP = Service("dblp", "dblp", "https://sparql.dblp.org")
PUBMED = Service("pubmed", "PubMed", "https://eutils.ncbi.nlm.nih.gov")
EUROPE_PMC = Service("europepmc", "Europe PMC", "https://www.ebi.ac.uk")
OPEN_LIBRARY = Service("openlibrary", "Open Library", "https://openlibrary.org")
SERVICES = (CROSSREF, OPENALEX, DATACITE, DOI_ORG, ARXIV, DBLP, PUBMED, EUROPE_PMC, OPEN_LIBRARY)

# The service that has the last word on whether an identifier exists.
REGISTRIES = {"doi": DOI_ORG, "arxiv": ARXIV, "pmid": PUBMED, "pmcid": PUBMED}

# The rest are values of `Work.source`.
RETRACTION_WATCH = "retraction-watch"  # only ever an offline index
# These may confirm a reference, but have been seen to hold wrong titles, authors and years.
UNRELIABLE = frozenset({OPENALEX.id, OPEN_LIBRARY.id, RETRACTION_WATCH})
LIST_EVERY_AUTHOR = frozenset({DBLP.id, ARXIV.id, DATACITE.id})
KNOW_OF_RETRACTIONS = frozenset({CROSSREF.id, OPENALEX.id, PUBMED.id, EUROPE_PMC.id})
