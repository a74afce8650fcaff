"""Canada's courts and law reports, in English and French."""

import re
from urllib.parse import quote

from msgspec.structs import replace

from verify_refs.cases.commonwealth.grammar import ForeignCite, Grammar, Years, listed

FRENCH = {
    "SCC": "CSC",
    "FCA": "CAF",
    "FC": "CF",
    "FCT": "CFPI",
    "TCC": "CCI",
    "CMAC": "CACM",
    "CHRT": "TCDP",
    "SST": "TSS",
    "FPSLREB": "CRTESPF",
    "CIRB": "CCRI",
    "SCR": "RCS",
    "FCR": "RCF",
}
_ENGLISH = {french: english for english, french in FRENCH.items()}
# From the Canadian Citation Committee's list. The Queen's Benches became King's Benches in 2022.
_FIRST_YEARS = {
    1998: "ABCA, ABPC",
    1999: "BCCA, BCPC",
    2000: "SCC, BCSC, BCHRT, SKCA, MBCA",
    2001: "FCA, CMAC",
    2002: "SKPC",
    2003: "FC, TCC, CHRT",
    2004: "ONCJ",
    2005: "QCCA",
    2006: "QCCS, QCCQ",
    2007: "ONCA, MBPC",
    2010: "ONSC",
    2022: "ABKB, SKKB, MBKB, NBKB",
}
_UNDATED = listed(
    "NSCA, NSSC, NSPC, NSFC, NSSM, NBCA, NLCA, NLSC, PECA, PESC, YKCA, YKSC, NWTCA, NWTSC, NUCA, NUCJ, ABCJ, HRTO, "
    "ONCAT, ONLTB, BCCRT, QCTAL, QCTAQ, QCTAT, FPSLREB, PSLRB, SST, CIRB, OHSTC, TATCE, PSDPT, SCTC"
)
_VENDORS = listed("CanLII, CanLIIDocs, CarswellOnt, CarswellNat, CarswellBC, CarswellAlta, CarswellQue, CarswellNS")
_INDIAN = re.compile(r"\bIndia\b|\bState of\b")


class _Canadian(Grammar):
    country = "ca"
    brackets_year = False
    courts = {
        **dict.fromkeys(
            (*_UNDATED, *_VENDORS, *(FRENCH[code] for code in FRENCH if code not in ("SCR", "FCR"))), Years()
        ),
        **{code: Years(year) for year, codes in _FIRST_YEARS.items() for code in listed(codes)},
        "FCT": Years(2001, 2003),
        "ABQB": Years(1998, 2022),
        "SKQB": Years(1999, 2022),
        "MBQB": Years(2000, 2022),
        "NBQB": Years(last=2022),
    }
    # A province's letters and a tribunal's. The NLRB is American.
    other_courts = "(?!NLRB)(?:AB|BC|MB|NB|NL|NS(?!W)|NW|NU|ON|PE|QC|SK|YK)[A-Z]{2,7}"
    reports_by_year = listed(
        "SCR, RCS, FCR, RCF, FC, CF, Ex CR, WWR, RJQ, OR, CTC, CNLR, DLR, FCJ, ACF, SCJ, OJ, BCJ, AJ, JQ"
    )
    reports_by_volume = listed(
        "SCR, RCS, DLR, CCC, OR, CR, CPC, CPR, WWR, BCLR, NR, FTR, Imm LR, OAC, RFL, Admin LR, Alta LR, "
        "NSR, NBR, CRR, CBR"
    )
    everyday = listed(
        "CSC, CF, CAF, CCI, CACM, FC, FCT, TCC, SST, TSS, CR, CPC, CPR, CCC, NR, OAC, CBR, NSR, OJ, AJ, CTC"
    )
    not_covered = "A2AJ has the federal courts and some provinces' by neutral citation, and the SCR before 2000."

    def read(self, found: re.Match[str]) -> ForeignCite | None:
        cite = super().read(found)
        if not cite or (cite.reporter == "CR" and not cite.year) or (cite.reporter == "OR" and not cite.is_bracketed):
            return None  # with no edition, these are Oregon's reports and a clerk's record
        if cite.reporter in ("FC", "CF") and cite.is_neutral and found["open"] == "[" and cite.year < 2003:
            return replace(cite, volume="", is_neutral=False, is_bracketed=True)  # the court's report
        return replace(cite, is_bracketed=True) if cite.series in ("scr", "rcs") else cite

    def in_english(self, cite: ForeignCite) -> ForeignCite:
        return replace(cite, reporter=_ENGLISH.get(cite.reporter, cite.reporter))

    def may_be_of_another_country(self, cite: ForeignCite, name: str) -> bool:
        """India has Supreme Court Reports too, and Australia has an FCA."""
        return bool(_INDIAN.search(name)) if not cite.is_neutral else cite.reporter == "FCA" and "Pty" in name

    def link(self, cite: ForeignCite) -> str:
        return f"https://www.canlii.org/en/#search/id={quote(str(cite))}"


GRAMMAR = _Canadian()
