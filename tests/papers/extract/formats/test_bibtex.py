import pytest

from tests.papers.extract.reading import fields, mentions, only, problems, titles


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"author={K{\H o}rtv{\'e}lyessy, L{\'\i}via}", {"authors": ["Kőrtvélyessy, Lívia"]}),
        (r"author={S{\o}ren Wei\ss{} and Fran\c{c}ois {\L}uk}", {"authors": ["Weiß, Søren", "Łuk, François"]}),
        ("author={Aaron van den Oord and others}", {"authors": ["van den Oord, Aaron"], "et_al": True}),
        ("author={{Barnes and Noble} and King, Jr., Ann}", {"authors": ["Barnes and Noble", "King, Ann"]}),
        ("author={Ann Lee, Bo Chen, Cy Diaz}", {"authors": ["Lee, Ann", "Chen, Bo", "Diaz, Cy"]}),
        ("author={Ugo d&apos;Amore and Wei Wang 0003}", {"authors": ["d'Amore, Ugo", "Wang, Wei"]}),
        (r"title={$\beta$-{VAE} \& \emph{E. coli}}, subtitle={A~test}", {"title": "β-VAE & E. coli: A test"}),
        ('title = "Tides" # { and } # "moons", year = 2020', {"title": "Tides and moons", "year": 2020}),
        ("journaltitle={Nature}, date={2019-05}, pages={3 -- 9}", {"venue": "Nature", "year": 2019, "pages": "3-9"}),
        (r"doi={https://doi.org/10.1007/978-3-319-46493-0\_38}", {"doi": "10.1007/978-3-319-46493-0_38"}),
        ("eprint={1412.6980v9}, archivePrefix={arXiv}", {"arxiv": "1412.6980v9", "genre": "preprint"}),
        ("journal={arXiv preprint arXiv:1412.6980}", {"arxiv": "1412.6980", "genre": "preprint"}),
        ("journal={CoRR}, volume={abs/1412.6980}", {"arxiv": "1412.6980"}),
        ("url={https://arxiv.org/pdf/hep-th/9711200.pdf}", {"arxiv": "hep-th/9711200"}),
        ("note={arXiv: 1412.6980}", {"arxiv": "1412.6980"}),
        ("eprint={22358837}, eprinttype={pubmed}", {"pmid": "22358837", "arxiv": None}),
        ("journal={Harvard Law Review}", {"genre": "law-review"}),
        ("journal={Company blog}", {"genre": "web"}),
        ("title={Kept}, % year={1999}, was wrong\n % note={a, b},\n year={2001}", {"title": "Kept", "year": 2001}),
        ("title={First}, title={Second}", {"title": "First"}),
    ],
)
def test_fields(body, expected):
    assert fields(only(f"@article{{key, {body}}}", "refs.bib"), expected) == expected


@pytest.mark.parametrize(
    ("entry", "genre"),
    [
        (r"@misc{k, title={T}, howpublished={\url{https://example.org/~a}}}", "web"),
        ("@misc{k, title={T}, url={https://github.com/a/b}}", "software"),
        ("@misc{k, title={T}, note={Personal communication}}", "personal"),
        ("@misc{k, title={T}, howpublished={RFC 8259}}", "standard"),
        ("@misc{k, title={T}, year=2020}", "unknown"),
        ("@PhdThesis{k, title={T}}", "thesis"),
    ],
)
def test_genre(entry, genre):
    assert only(entry, "refs.bib").genre == genre


def test_a_child_takes_its_parents_title_as_its_venue_but_not_its_doi():
    child, _ = mentions(
        "@string{conf = {Conference on Tides}}\n"
        "@inproceedings{a, title={Neaps}, crossref={P}}\n"
        "@proceedings{p, title=conf, year=2020, doi={10.1145/1}}",
        "refs.bib",
    )
    assert (child.claim.venue, child.claim.year, child.claim.doi) == ("Conference on Tides", 2020, None)


def test_strings_come_from_the_projects_other_files(command):
    files = {"names.bib": "@string{jt = {Journal of Tides}}", "refs.bib": "@article{a, title={Neaps}, journal=jt}"}
    assert [reference["cited"]["venue"] for reference in command.extract(files).references] == ["Journal of Tides"]


def test_every_broken_entry_is_named_and_the_rest_are_read():
    bib = (
        "@article{open, title={Unclosed, year=2001}\n"
        "@article{good, title={Neaps}}\n"
        "@article{comma, title={Springs} year={2001}}\n"
        "article{lost,\n title={No sign}}\n"
        "%@article{old,\n%  title={Commented out}}\n"
    )
    assert titles(bib, "refs.bib") == [("good", "Neaps")]
    assert [(line, message[:15]) for line, message in problems(bib, "refs.bib")] == [
        (1, "The entry open "),
        (3, "The entry comma"),
        (5, "These fields be"),
    ]


def test_an_entry_with_a_used_key_is_still_checked():
    bib = "@book{a, title={Neaps}}\n\n@book{a, title={Springs}}\n"
    first, second = mentions(bib, "refs.bib")
    assert (first.decided, second.decided.verdict, second.claim.title) == (None, None, "Springs")
    assert [finding.rule for finding in second.decided.findings] == ["duplicate-citation-key"]
    assert bib[second.location.start : second.location.end] == "@book{a, title={Springs}}"


def test_strings_that_double_each_other_are_refused():
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    assert "longer than" in problems(f"@string{{s0 = {{ab}}}}\n{strings}", "refs.bib")[0][1]


def test_bibtex_is_known_on_standard_input_and_in_a_readme():
    entry = "@article{a,\n  title={Neaps},\n  year={2020}\n}\n"
    assert titles(entry, "-") == [("a", "Neaps")]
    (quoted,) = mentions(f"# Tool\n\n## Citation\n\n```bibtex\n{entry}```\n", "README.md", named=False)
    assert (quoted.claim.title, quoted.location.line) == ("Neaps", 6)
