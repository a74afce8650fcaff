"""The Caselaw Access Project and CourtListener in small, serving records in the format of our own indexes."""

import json
import re
from html import escape

from tests.loopback import ROOT, Answer
from verify_refs.cases.us.sources.queries import SURE_TO_MATCH

TOKEN = {"COURTLISTENER_API_TOKEN": "test-token"}
_SLUGS = {"U.S.": "us", "F.2d": "f2d", "F.3d": "f3d"}
_LAST_VOLUMES = {"us": 572, "f2d": 999, "f3d": 935}
_COURTS = {"scotus": "U.S.", "cadc": "D.C. Cir.", "ca9": "9th Cir.", "ca11": "11th Cir."}
_BROWN = {"name": "Brown v. Board of Education", "citations": ["347 U.S. 483"], "date": "1954", "court": "scotus"}
_MISSING = Answer("<html>Not found</html>", 404, {"Content-Type": "text/html"})


def sample_records():
    lines = map(json.loads, (ROOT / "fixtures/sample-index.jsonl").read_text(encoding="utf-8").splitlines())
    records = [line["record"] for line in lines if line.get("kind") == "case" and "record" in line]
    return [record for record in records if "country" not in record]


def install(services, records=None):
    records = sample_records() if records is None else records
    services.handlers["caselaw"] = Caselaw(records)
    services.handlers["courtlistener"] = CourtListener(records)


def split(citation):
    volume, *reporter, page = citation.split()
    return volume, " ".join(reporter), page


def as_html(opinion, mark):
    text, pieces = opinion["text"], []
    for offset, page in reversed(opinion.get("pages", [])):
        text, pieces = text[:offset], [mark.format(page), escape(text[offset:]), *pieces]
    return f"<p>{escape(text)}{''.join(pieces)}</p>"


def caselaw_case(record):
    page = split(record["citations"][0])[2]
    return {
        "name": record.get("full_name", record["name"]),
        "name_abbreviation": record["name"],
        "decision_date": record["date"],
        "docket_number": record.get("docket", ""),
        "first_page": page,
        "last_page": str(record.get("last_page", 0)),
        "citations": [{"type": "official", "cite": cite} for cite in record["citations"]],
        "court": {"name_abbreviation": _COURTS[record["court"]]},
        "analysis": {"word_count": record.get("words", 3000)},
        "file_name": f"{int(page):04}-01",
    }


def caselaw_html(record):
    mark = '<a id="p{0}" data-label="{0}" class="page-label">*{0}</a>'
    articles = (
        f'<article class="opinion" data-type="{one.get("type", "majority")}">{as_html(one, mark)}</article>'
        for one in record.get("opinions", [])
    )
    return f'<section class="casebody">{"".join(articles)}</section>'


class Caselaw:
    def __init__(self, records):
        self.volumes = {}
        for record in filter(lambda record: record.get("citations"), records):
            volume, reporter, _ = split(record["citations"][0])
            if reporter in _SLUGS and int(volume) <= _LAST_VOLUMES[_SLUGS[reporter]]:
                self.volumes.setdefault((_SLUGS[reporter], volume), {})[caselaw_case(record)["file_name"]] = record

    def __call__(self, asked):
        match asked.path.split("/")[1:]:
            case ["ReportersMetadata.json"]:
                return Answer([{"short_name": name, "slug": slug} for name, slug in _SLUGS.items()])
            case [slug, "VolumesMetadata.json"]:
                return Answer([{"volume_number": str(n + 1)} for n in range(_LAST_VOLUMES[slug])])
            case [slug, volume, "CasesMetadata.json"]:
                return Answer([caselaw_case(record) for record in self.volumes.get((slug, volume), {}).values()])
            case [slug, volume, folder, name] if record := self.volumes.get((slug, volume), {}).get(name[:7]):
                return Answer(caselaw_case(record) if folder == "cases" else caselaw_html(record))
        return _MISSING


class CourtListener:
    def __init__(self, records, per_minute=1000):
        self.records = dict(enumerate([*records, _BROWN], 1))
        self.per_minute = per_minute

    def __call__(self, asked):
        if asked.headers.get("authorization") != f"Token {TOKEN['COURTLISTENER_API_TOKEN']}":
            return Answer({"detail": "Invalid token."}, 401)
        endpoint = asked.path.split("/")[-2].replace("-", "_")
        return Answer(getattr(self, endpoint)(asked.params))

    def api_usage(self, _):
        windows = [(self.per_minute, self.per_minute, 60), (125, 118, 86400)]
        keys = ("limit", "remaining", "window_seconds")
        return {"current_usage": [{"scope": "user", **dict(zip(keys, window, strict=True))} for window in windows]}

    def citation_lookup(self, params):
        entries = []
        for cite in re.finditer(r"\w[^;]+", params["text"]):
            found = [n for n, record in self.records.items() if cite[0] in record.get("citations", ())]
            found = found or [n for n, record in self.records.items() if _contains(record, cite[0])]
            entry = {"start_index": cite.start(), "normalized_citations": [cite[0]], "status": 200 if found else 404}
            entries.append(entry | {"clusters": [self._cluster(number) for number in found]})
        return entries

    def search(self, params):
        query, start = params["q"], int(params.get("cursor", 0))
        if query == SURE_TO_MATCH:
            return {"count": 1, "next": None, "results": [{"caseName": "United States v. Smith", "cluster_id": 999}]}
        numbers = query.startswith("cluster_id") and set(map(int, re.findall(r"\d+", query)))
        wanted = [set(words.split(" AND ")) for words in re.findall(r"caseName:\(([^()]+)\)", query)]
        dockets = re.findall(r"docketNumber:(\S+)", query)

        def matches(number, record):
            name = set(re.findall(r"\w+", record["name"].lower()))
            is_named = any(words <= name for words in wanted) or any(one in record.get("docket", "") for one in dockets)
            return (
                number in numbers if numbers else is_named and record.get("is_docket", False) == (params["type"] == "d")
            )

        found = [self._result(number, record) for number, record in self.records.items() if matches(number, record)]
        following = f"https://elsewhere.invalid/?cursor={start + 20}" if len(found) > start + 20 else None
        return {"count": len(found), "next": following, "results": found[start : start + 20]}

    def opinions(self, params):
        mark = '<span class="star-pagination">*{0}</span>'
        types = {"majority": "020lead", "dissent": "040dissent"}
        results = [
            {"type": types[one.get("type", "majority")], "html_with_citations": as_html(one, mark)}
            for one in self.records[int(params["cluster"])].get("opinions", [])
        ]
        return {"next": None, "results": results}

    def _cluster(self, number):
        record = self.records[number]
        citations = [
            dict(zip(("volume", "reporter", "page"), split(cite), strict=True)) for cite in record["citations"]
        ]
        return {
            "id": number,
            "case_name": record["name"],
            "date_filed": record["date"],
            "citations": citations,
            "absolute_url": f"/opinion/{number}/x/",
        }

    def _result(self, number, record):
        shared = {"caseName": record["name"], "dateFiled": record["date"], "court_id": record["court"]}
        shared["docketNumber"] = record.get("docket", "")
        if record.get("is_docket"):
            return shared | {"docket_absolute_url": f"/docket/{number}/x/"}
        return shared | {
            "cluster_id": number,
            "citation": record.get("citations", []),
            "absolute_url": f"/opinion/{number}/x/",
        }


def _contains(record, citation):
    if "last_page" not in record:
        return False
    *volume, first = split(record["citations"][0])
    *cited_volume, page = split(citation)
    return volume == cited_volume and int(first) < int(page) <= record["last_page"]
