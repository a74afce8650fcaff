"""Real works' records, and references to them that a test can spoil."""

from msgspec.structs import replace

from tests.papers.fakes import RESNET as RESNET_IN_DBLP
from verify_refs.papers.work import Notice, Work

RESNET = replace(
    RESNET_IN_DBLP,
    source="crossref",
    authors=("He, Kaiming", "Zhang, Xiangyu", "Ren, Shaoqing", "Sun, Jian"),
    venues=("2016 IEEE Conference on Computer Vision and Pattern Recognition (CVPR)",),
    pages="770-778",
)
SHANNON = Work(
    "crossref",
    "A Mathematical Theory of Communication",
    authors=("Shannon, C. E.",),
    years=(1948,),
    venues=("Bell System Technical Journal",),
    type="article",
    volume="27",
    pages="379-423",
    doi="10.1002/j.1538-7305.1948.tb01338.x",
)
DEEP_LEARNING = Work(
    "crossref",
    "Deep learning",
    authors=("LeCun, Yann", "Bengio, Yoshua", "Hinton, Geoffrey"),
    years=(2015,),
    venues=("Nature",),
    type="article",
    volume="521",
    pages="436-444",
    doi="10.1038/nature14539",
)
LSTM = Work(
    "crossref",
    "Long Short-Term Memory",
    authors=("Hochreiter, Sepp", "Schmidhuber, Jürgen"),
    years=(1997,),
    venues=("Neural Computation",),
    type="article",
    volume="9",
    pages="1735-1780",
    doi="10.1162/neco.1997.9.8.1735",
)
WAKEFIELD = Work(
    "crossref",
    "RETRACTED: Ileal-lymphoid-nodular hyperplasia, non-specific colitis, and pervasive developmental disorder in "
    "children",
    authors=("Wakefield, AJ", "Murch, SH", "Anthony, A"),
    years=(1998,),
    venues=("The Lancet",),
    type="article",
    doi="10.1016/s0140-6736(97)11096-0",
    notices=(Notice("retraction", "2010-02-06", "10.1016/s0140-6736(10)60175-4"),),
)
ADAM = Work(
    "dblp",
    "Adam: A Method for Stochastic Optimization",
    authors=("Diederik P. Kingma", "Jimmy Ba"),
    years=(2015,),
    venues=("ICLR (Poster)",),
    type="conference",
)
ADAM_PREPRINT = replace(ADAM, source="datacite", years=(2014,), venues=("arXiv",), type="preprint", arxiv="1412.6980")
GELU = Work(
    "arxiv",
    "Gaussian Error Linear Units (GELUs)",
    authors=("Dan Hendrycks", "Kevin Gimpel"),
    years=(2016,),
    type="preprint",
    arxiv="1606.08415",
)
GELU_AT_FIRST = replace(
    GELU, title="Bridging Nonlinearities and Stochastic Regularizers with Gaussian Error Linear Units"
)
GENBANK = Work(
    "pubmed",
    "GenBank",
    authors=("Benson, D. A.", "Cavanaugh, M.", "Clark, K."),
    years=(2013,),
    venues=("Nucleic Acids Res",),
    type="article",
    volume="41",
    pages="D36-42",
    pmid="23193287",
)
KUHN = Work("openlibrary", "The Structure of Scientific Revolutions", authors=("Thomas S. Kuhn",), years=(1962, 1970))
WORKS = [RESNET, SHANNON, DEEP_LEARNING, LSTM, WAKEFIELD, ADAM, ADAM_PREPRINT, GELU_AT_FIRST, GELU, GENBANK, KUHN]

INVENTED = {
    "author": "{Example Research Group}",
    "title": "Footnote density as a predictor of glacier retreat",
    "journal": "Scientometrics",
    "year": "2019",
}


def fields_of(work, **changes):
    """A right BibTeX entry for the work, but for the changes. None takes a field out."""
    fields = {
        "author": " and ".join(work.authors),
        "title": work.title.removeprefix("RETRACTED: "),
        "booktitle" if work.type == "conference" else "journal": next(iter(work.venues), ""),
        "year": str(work.years[0]),
        "volume": work.volume,
        "pages": work.pages,
        "doi": work.doi,
    }
    return {name: value for name, value in (fields | changes).items() if value}


def entry(fields, key="a"):
    kind = fields.get("type", "inproceedings" if "booktitle" in fields else "article")
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if name != "type")
    return f"@{kind}{{{key},\n{lines}}}\n"


def outcome(reference):
    """The verdict, then each rule, with "!" for an error; or the code of the reason. test_parts.py tests the notes."""
    findings = [finding for finding in reference["findings"] if finding["rule"] != "part-not-compared"]
    rules = (finding["rule"] + "!" * (finding["severity"] == "error") for finding in findings)
    return " ".join(filter(None, [reference["verdict"], reference["reason_code"], *rules]))
