"""The courts and law reports of the United Kingdom."""

import re
from urllib.parse import quote

from verify_refs.cases.commonwealth.grammar import ForeignCite, Grammar, Years, listed

_UNDATED = listed(
    "UKPC, EWCA Civ, EWCA Crim, EWCA, EWHC, EWFC, EWCOP, EWCC, EWCR, EAT, UKEAT, UKAIT, UKIAT, UKIPTrib, "
    "CSIH, CSOH, HCJAC, SAC, NICA, NIQB, NIKB, NICh"
)
DIVISIONS = {
    "EWHC": listed("Admin, Ch, Comm, KB, QB, Fam, TCC, Pat, IPEC, Admlty, Costs, Mercantile, SCCO"),
    "UKUT": listed("IAC, AAC, LC, TCC"),
    "UKFTT": listed("TC, GRC, PC, HESC"),
    "EWFC": ("B",),
    "EWCOP": ("T1", "T2", "T3"),
}


class _British(Grammar):
    country = "uk"
    brackets_year = True
    # BAILII has numbered older cases too, so these are the years of the courts themselves.
    courts = {
        **dict.fromkeys(_UNDATED, Years()),
        "UKSC": Years(2009),
        "UKHL": Years(last=2009),
        "UKUT": Years(2008),
        "UKFTT": Years(2008),
    }
    divisions = DIVISIONS
    reports_by_year = listed(
        "AC, WLR, QB, KB, Ch, Fam, All ER, All ER (Comm), Lloyd's Rep, ICR, IRLR, FLR, FSR, RPC, STC, BCLC, Bus LR, "
        "Cr App R, Crim LR, Imm AR, PTSR, EGLR, HLR, BLR, SLT, SC (HL)"
    )
    reports_by_volume = listed(
        "EHRR, App Cas, Cr App R, Cr App R (S), Ch D, QBD, QB, KB, WLR, All ER, HLR, P & CR, BMLR"
    )
    everyday = listed("EAT, SAC, AC, QB, KB, Ch, Fam, RPC, STC, FSR, BLR, HLR")
    not_covered = "Find Case Law has no law reports, and nothing of the House of Lords, Scotland or Northern Ireland."

    def read(self, found: re.Match[str]) -> ForeignCite | None:
        court, _, last_word = found["series"].rpartition(" ")
        division, year = last_word.strip("()."), found["year"]
        if year and not found["volume"] and division in DIVISIONS.get(court, ()):  # "EWHC Admin 12", as in 2001
            return ForeignCite(year, court, str(int(found["number"])), int(year), True, True, division)
        cite = super().read(found)
        if cite and found["no"] == "B":  # BAILII's own run of numbers, "EWFC B74", which is not the court's
            return ForeignCite("", f"{cite.reporter} B", cite.page, cite.year, is_bracketed=True)
        if cite and not cite.is_neutral and not found["open"] and cite.reporter in self.everyday:
            return None  # "5 KB 10"
        if cite and cite.reporter == "FLR" and found["open"] != "[":
            return None  # Australia's
        return cite

    def link(self, cite: ForeignCite) -> str:
        if cite.reporter == "UKHL":
            return f"https://www.bailii.org/uk/cases/UKHL/{cite.year}/{cite.page}.html"
        return "https://caselaw.nationalarchives.gov.uk/search?query=" + quote(f'"{cite}"')


GRAMMAR = _British()
