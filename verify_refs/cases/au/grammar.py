"""Australia's courts and law reports. No source there may be asked by a program, so a person gets a link."""

import re
from urllib.parse import quote

from verify_refs.cases.commonwealth.grammar import ForeignCite, Grammar, Years, listed
from verify_refs.core.model import ReasonCode

# By AustLII's name for each place.
_CODES = {
    "cth": "HCA, HCATrans, FCA, FCAFC, FamCA, FamCAFC, FMCA, FCCA, FedCFamC1A, FedCFamC1F, FedCFamC2F, FedCFamC2G, "
    "AATA, ARTA, FWA, FWAFB, FWC, FWCFB",
    "nsw": "NSWSC, NSWCA, NSWCCA, NSWDC, NSWLEC, NSWDT, NSWCAT, NSWCATAD, NSWCATAP, NSWCATOD",
    "vic": "VSC, VSCA, VCC, VCAT",
    "qld": "QSC, QCA, QDC, QCAT, QCATA, QIRC",
    "wa": "WASC, WASCA, WADC, WASAT",
    "sa": "SASC, SASCFC, SASCA, SADC, SACAT",
    "tas": "TASSC, TASFC",
    "act": "ACTSC, ACTCA, ACAT",
    "nt": "NTSC, NTCA",
}
_PLACES = {code: place for place, codes in _CODES.items() for code in listed(codes)}
_AUSTLII = "https://www.austlii.edu.au/cgi-bin"


class _Australian(Grammar):
    country = "au"
    brackets_year = True
    # Older cases were numbered afterwards, so these are the years of the courts themselves.
    courts = {
        **dict.fromkeys(_PLACES, Years()),
        **{code: Years(2021) for code in _PLACES if code.startswith("FedCFam")},
        **dict.fromkeys(("FamCA", "FamCAFC"), Years(last=2021)),
        **dict.fromkeys(("FWA", "FWAFB"), Years(2009, 2012)),
        **dict.fromkeys(("FWC", "FWCFB"), Years(2013)),
        "HCA": Years(1903),
        "FMCA": Years(last=2013),
        "FCCA": Years(2013, 2021),
        "AATA": Years(last=2024),
        "ARTA": Years(2024),
        "SASCA": Years(2021),
    }
    other_courts = "NSW(?!LR)[A-Z]{2,7}"
    reports_by_year = listed("VR, Qd R, NSWLR, WAR, Tas R")
    reports_by_volume = listed("CLR, FCR, ALR, ALJR, FLR, NSWLR, VR, SASR, WAR, Tas R, A Crim R, ALD, ACSR, Fam LR, IR")
    everyday = listed("VR, WAR, IR, VSC, VCC, FWA, FWC, QSC")
    not_covered = "No Australian source allows automated look-ups."
    not_covered_code = ReasonCode.BY_HAND

    def read(self, found: re.Match[str]) -> ForeignCite | None:
        cite = super().read(found)
        if cite and cite.reporter == "FCA" and not found["open"]:
            return None  # Canada's
        if cite and cite.reporter == "FCR" and found["open"] != "(":
            return None  # Canada's
        if cite and cite.reporter.startswith("ALR") and ("." in found["series"] or found["edition"]):
            return None  # the American Law Reports
        return cite

    def link(self, cite: ForeignCite) -> str:
        if cite.is_neutral:
            place = _PLACES.get(cite.reporter, "nsw")
            return f"{_AUSTLII}/viewdoc/au/cases/{place}/{cite.reporter}/{cite.year}/{cite.page}.html"
        return f"{_AUSTLII}/LawCite?cit={quote(str(cite))}"


GRAMMAR = _Australian()
