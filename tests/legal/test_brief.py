"""That another country, and a kind for statutes, can be given their "Id."s and quotations."""

import re
from dataclasses import dataclass

import pytest

from verify_refs import cases
from verify_refs.cases.claim import Authority, CaseClaim, Quotation
from verify_refs.cases.country import Country
from verify_refs.core.model import Judgement, Mention, Verdict
from verify_refs.documents import Source
from verify_refs.legal.citation import BackReference, Citation
from verify_refs.legal.pinpoints import LONGEST_PARENTHETICAL, parentheticals_end
from verify_refs.legal.provisions import Provision
from verify_refs.legal.reader import BriefReader

IQBAL = "Ashcroft v. Iqbal, 556 U.S. 662 (2009)"
ORRIN = "Orrin v Talbot [2016] ZZSC 8"
WORDS = "a pleader's bare hunch opens every door"


@dataclass(eq=False)
class ZemblanCitation(Citation):
    name: str
    is_decision = True

    @property
    def source(self):
        return self.name

    def short_names(self):
        return [self.name.split()[0].lower()]

    def repeated_at(self, prose, id_, *, is_interrupted):
        return ZemblanCitation(id_.start, id_.end, self.name, close=id_.close, is_id=True)


class Zembla(Country):
    code = "zembla"
    signs = "ZZSC"
    reads = 0

    def find(self, prose, taken, non_cases):
        self.reads += 1
        found = re.finditer(r"(\w+ v \w+) \[\d+\] ZZSC \d+", prose.text)
        return [ZemblanCitation(*match.span(), match[1]) for match in found]

    def resolve(self, prose, citations):
        known = {one.name.split()[0]: one.name for one in citations if isinstance(one, ZemblanCitation)}
        for one in citations:
            party = prose.text[: one.start].rstrip(", ").rpartition(" ")[2]
            if isinstance(one, BackReference) and one.form == "supra" and party in known:
                yield ZemblanCitation(one.start - len(f"{party}, "), one.end, known[party])
            else:
                yield one

    def mentions(self, brief):
        for one in brief.citations:
            if isinstance(one, ZemblanCitation):
                quotations = tuple(Quotation(quoted.text) for quoted in one.quotations)
                claim = CaseClaim(Authority(one.name), quotations=quotations, country=self.code)
                yield Mention("case", one.name, brief.prose.locate(one.start, one.end), one.name, {}, claim)

    def check(self, claims, lookup):
        return [Judgement(Verdict.VERIFIED, reason=claim.authority.name) for claim in claims]


def read(text):
    source = Source("brief.txt", text.format(q=WORDS, us=IQBAL, abroad=ORRIN).encode())
    return BriefReader([Zembla(), *cases.COUNTRIES]).read(source)


def name_of(citation):
    return citation.written if isinstance(citation, Provision) else getattr(citation.source, "name", citation.source)


@pytest.mark.parametrize(
    ("text", "owner"),
    [
        ("{us}. “{q}.” {abroad}.", "Orrin v Talbot"),
        ("{us}. {abroad}. “{q}.” Id.", "Orrin v Talbot"),
        ("{abroad}. {us}. “{q}.” Id.", "Ashcroft v. Iqbal"),
        ("{abroad}. {us}. “{q}.” Orrin, supra, at 4.", "Orrin v Talbot"),
        ("{abroad}. {us}. The Orrin Court warned that “{q}.”", "Orrin v Talbot"),
        ("{us}. “{q}.” 42 U.S.C. § 1983(a).", "42 U.S.C. § 1983(a)"),
        ("{us}. 42 U.S.C. § 1983 provides that “{q}.”", "42 U.S.C. § 1983"),
        ("{us}. Fed. R. Civ. P. 56(a). “{q}.” Id.", "Fed. R. Civ. P. 56(a)"),
        ("42 U.S.C. § 1983(a). “{q}.” Id. § 1985(3).", "42 U.S.C. § 1985(3)"),
        ("29 C.F.R. § 825.100(a). “{q}.” Id. at § 825.220.", "29 C.F.R. § 825.220"),
        ("42 U.S.C. § 1983. {us}. “{q}.” Id.", "Ashcroft v. Iqbal"),
    ],
)
def test_a_quotation_has_one_owner(text, owner):
    owners = [(name_of(one), quoted.is_sure) for one in read(text).citations for quoted in one.quotations]
    assert owners == [(owner, True)]


@pytest.mark.parametrize("rest", ["Compl. ¶ 4. Id.", "Id. ¶ 4.", "So does § 12 of the lease. Id."])
def test_an_id_that_may_be_of_something_else_is_not_the_statutes(rest):
    assert read(f"42 U.S.C. § 1983. {rest}").citations[-1].source is None


def test_a_file_is_read_once_for_all_kinds():
    zembla, source = Zembla(), Source("brief.txt", ORRIN.encode())
    briefs = BriefReader([zembla])
    assert briefs.read(source) is briefs.read(source)
    assert zembla.reads == 1


def test_a_new_country_takes_one_line_and_judges_its_own_cases(monkeypatch):
    countries = [Zembla(), *cases.COUNTRIES]
    monkeypatch.setattr(cases, "COUNTRIES", countries)
    monkeypatch.setattr(cases, "BRIEFS", BriefReader(countries))
    monkeypatch.setattr(cases.us.COUNTRY, "check", lambda claims, lookup: [Judgement(None, reason="us")] * len(claims))
    found = cases.KIND.extract(Source("brief.txt", f"{ORRIN}. {IQBAL}. Ames v Pike [2020] ZZSC 1.".encode()), None)
    mentions = sorted(found, key=lambda mention: mention.location.start)
    assert [one.reason for one in cases.KIND.check(mentions, None)] == ["Orrin v Talbot", "us", "Ames v Pike"]


@pytest.mark.parametrize(("length", "is_read"), [(LONGEST_PARENTHETICAL, True), (LONGEST_PARENTHETICAL + 1, False)])
def test_how_long_a_parenthetical_may_be(length, is_read):
    text = f"({'x' * (length - 2)})"
    assert parentheticals_end(text, 0) == (length if is_read else 0)
