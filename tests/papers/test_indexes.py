import gzip
import json

import pytest

from tests.papers import fakes
from tests.papers.library import ADAM, INVENTED, LSTM, RESNET, SHANNON, WAKEFIELD, WORKS, fields_of
from tests.papers.test_verdicts import OTHER_PEOPLE, outcomes
from verify_refs.index import DumpError, DumpFiles
from verify_refs.papers.dumps import dblp_xml

HEAD = '<?xml version="1.0" encoding="ISO-8859-1"?>\n<!DOCTYPE dblp SYSTEM "dblp-2023-06-28.dtd">\n'
PUBLISHED = [work for work in WORKS if work.source == "crossref"]
DUMPS = {
    "crossref": gzip.compress("".join(json.dumps(fakes.crossref_item(work)) + "\n" for work in PUBLISHED).encode()),
    "openalex": "".join(json.dumps(fakes.openalex_item(work)) + "\n" for work in PUBLISHED),
    "dblp": f"{HEAD}<dblp>{fakes.dblp_element(fakes.RESNET)}{fakes.dblp_element(ADAM)}</dblp>",
}
ENTRIES = [
    *map(fields_of, [*PUBLISHED, ADAM]),
    *(fields_of(work, doi=None) for work in PUBLISHED),
    fields_of(SHANNON, title=None, doi=None),
    fields_of(RESNET, doi=None, year="2019"),
    fields_of(RESNET, doi=None, title="Deep residual learning for image classification"),
    fields_of(RESNET, doi=None, author=OTHER_PEOPLE),
    fields_of(RESNET, doi=LSTM.doi),
    fields_of(ADAM, booktitle="NeurIPS"),
    fields_of(LSTM, doi=None, volume="12"),
    INVENTED,
    INVENTED | {"doi": LSTM.doi},
]


def build(command, source, content, *options):
    command.write({f"../{source}.dump": content})
    return command(
        "index", "build", source, f"../{source}.dump", "-o", f"../{source}", "--date", "2026-03-01", *options
    )


def offline(*sources):
    return ["--offline", "--no-cache", *(word for source in sources for word in ("--index", f"../{source}"))]


def test_indexes_and_services_with_the_same_records_give_the_same_verdicts(command, services):
    fakes.install(services, [*PUBLISHED, ADAM])
    for source, content in DUMPS.items():
        assert build(command, source, content, "--complete").status == 0
    from_indexes = outcomes(command, *ENTRIES, options=offline(*DUMPS))
    assert not services.log
    assert from_indexes == outcomes(command, *ENTRIES)
    assert {each.split()[0] for each in from_indexes} == {"verified", "miscited", "not_found", "nonexistent"}
    assert outcomes(command, INVENTED | {"year": "2026"}, options=offline(*DUMPS)) == ["unchecked offline"]


def test_a_selection_confirms_and_leaves_the_rest_to_the_services(command, services):
    fakes.install(services, WORKS)
    build(command, "crossref", DUMPS["crossref"])
    entries = fields_of(LSTM), fields_of(ADAM), INVENTED, fields_of(RESNET, doi=None, year="2019")
    assert outcomes(command, *entries, options=offline("crossref")) == ["verified", *["unchecked offline"] * 3]
    online = outcomes(command, *entries, options=["--index", "../crossref"])
    assert online == ["verified", "verified", "not_found paper-not-found!", "miscited wrong-year"]
    assert not any("neco" in asked.target for asked in services.log)


def test_retraction_watch_adds_its_notices_to_another_index(command):
    rows = [
        "Record ID,Title,Journal,Author,RetractionDate,RetractionDOI,OriginalPaperDate,OriginalPaperDOI,"
        "OriginalPaperPubMedID,RetractionNature,",
        f'1,"{WAKEFIELD.title[11:]}",Lancet,Andrew J Wakefield,2/6/2010 0:00,unavailable,2/28/1998 0:00,'
        f"{WAKEFIELD.doi.upper()},9500320,Retraction,",
        f"2,{LSTM.title},Neural Computation,Sepp Hochreiter,1/2/2003 0:00,,1/1/1997 0:00,{LSTM.doi},0,Correction,",
    ]
    build(command, "retraction-watch", "\r\n".join(rows))
    unmarked = fakes.crossref_item(WAKEFIELD) | {"title": [WAKEFIELD.title[11:]], "updated-by": []}
    build(command, "crossref", f"{json.dumps(unmarked)}\n{json.dumps(fakes.crossref_item(LSTM))}\n")
    entries = fields_of(WAKEFIELD, doi=None), fields_of(LSTM)
    found = outcomes(command, *entries, options=offline("crossref", "retraction-watch"))
    assert found == ["verified retracted!", "verified"]


def test_dblp_is_cut_between_records_and_a_fault_keeps_its_line(tmp_path, monkeypatch):
    monkeypatch.setattr(dblp_xml, "BLOCK", 200)
    records = [f'<article key="a/{n}">\n<title>M&uuml;ller é {n}</title>\n</article>' for n in range(30)]

    def jobs():
        (path := tmp_path / "dblp.xml").write_bytes(f"{HEAD}<dblp>\n{''.join(records)}</dblp>".encode("latin-1"))
        return list(dblp_xml.split(DumpFiles([path], tmp_path, lambda _: None)))

    assert len(jobs()) > 5
    assert [entry.words for job in jobs() for entry in job()] == [f"Müller é {n}" for n in range(30)]
    records[20] = records[20].replace("</title>", "</tilte>")
    with pytest.raises(DumpError, match="line 45: not dblp's XML"):
        [job() for job in jobs()]


def test_dblp_needs_no_dtd_and_opens_no_other_file(command):
    command.write({"../secret.txt": "Secret"})
    secret = (command.folder.parent / "secret.txt").as_uri()
    dump = (
        HEAD.replace('.dtd">', f'.dtd" [<!ENTITY leak SYSTEM "{secret}">]>')
        + '<dblp><www key="homepages/1"><author>Sepp Hochreiter</author><title>Home Page</title></www>'
        '<article key="journals/neco/HochreiterS97"><author>Sepp Hochreiter</author>'
        "<author>J&uuml;rgen Schmidhuber 0001</author><title>Long <i>Short</i>-Term Memory&leak;.</title>"
        "<year>1997</year><journal>Neural Comput.</journal></article></dblp>"
    )
    assert build(command, "dblp", dump).status == 0
    assert outcomes(command, fields_of(LSTM, doi=None), options=offline("dblp")) == ["verified"]
    record = command("check", ".", "--format", "json", *offline("dblp")).references[0]["evidence"][0]["record"]
    assert (record["title"], record["authors"][1]) == (LSTM.title, "Jürgen Schmidhuber")


@pytest.mark.parametrize(
    ("source", "content", "complaint"),
    [
        ("dblp", DUMPS["dblp"][:-40], "not dblp's XML, or cut short"),
        ("dblp", "<html></html>", "root element"),
        ("crossref", DUMPS["openalex"], "line 1"),
        ("openalex", DUMPS["openalex"] + "{", "line 6"),
        ("openalex", '{"id": "https://openalex.org/A1", "display_name": "An author"}', "line 1"),
        ("retraction-watch", "a,b\n1,2\n", "OriginalPaperDOI"),
    ],
)
def test_a_wrong_or_damaged_dump_is_named(command, source, content, complaint):
    refused = build(command, source, content)
    assert refused.status == 2
    assert f"{source}.dump" in refused.stderr
    assert complaint in refused.stderr


def test_crossrefs_older_files_are_read_or_refused_by_name(command):
    older = {"items": [fakes.crossref_item(LSTM), fakes.crossref_item(RESNET)]}
    assert "the older form" in build(command, "crossref", json.dumps(older, indent=2)).stderr
    assert build(command, "crossref", json.dumps(older)).status == 0
    assert outcomes(command, fields_of(LSTM), fields_of(RESNET), options=offline("crossref")) == ["verified"] * 2


def test_a_snapshots_deleted_works_are_left_out(command):
    items = [fakes.openalex_item(work) | {"id": f"https://openalex.org/W{n}"} for n, work in enumerate([LSTM, RESNET])]
    ledger = gzip.compress(b"work_id,deleted_date\nhttps://openalex.org/W1,2026-08-01\n")
    command.write({"../works/deleted_ids.csv.gz": ledger, "../works/part_0": "\n".join(map(json.dumps, items))})
    assert command("index", "build", "openalex", "../works", "-o", "../openalex").status == 0
    found = outcomes(command, fields_of(LSTM), fields_of(RESNET), options=offline("openalex"))
    assert found == ["verified", "unchecked offline"]
