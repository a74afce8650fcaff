"""What a dossier shows when the case isn't at its citation: who has the page, and where else the name is."""

from msgspec.structs import replace

from verify_refs.cases import names
from verify_refs.cases.claim import Cite, Pin
from verify_refs.cases.names import NameMatch
from verify_refs.cases.record import CaseRecord
from verify_refs.cases.us import dockets, reporters
from verify_refs.cases.us.judge import citation_typos
from verify_refs.cases.us.judge.dossier import CaseDossier, Hit, kept_until_more_is_known

_CROWDED_PAGE = 3  # by judgement, so many different cases start only on a page of orders
_FIRST_PAGE_OF_ORDERS = 901  # in U.S. Reports
_WORDS_OF_A_RARE_NAME = 2  # by our judgement, a telling word from each party


@kept_until_more_is_known
def holder(dossier: CaseDossier, cite: Cite) -> Hit | None:
    """Finds the differently named opinion that is known to have the page."""
    if starting := dossier.starting_at(cite):
        if any(hit.name_match is not NameMatch.DIFFERENT for hit in starting) or _is_page_of_orders(cite, starting):
            return None
        return starting[0]
    volume = [(record, listing) for listing in dossier.listings if listing.cite == cite for record in listing.records]
    for record, listing in volume:
        if not (pages := record.pages(cite)):
            continue
        # The next case often starts on the page where one ends, and a source may lack it.
        (first, last), next_page = pages, replace(cite, page=str(cite.number + 1))
        has_last_page_alone = cite.number == last and any(other.starts_at(next_page) for other, _ in volume)
        if (first < cite.number < last or has_last_page_alone) and not record.is_order:
            hit = dossier.hit(record, listing)
            return hit if hit.name_match is not NameMatch.UNKNOWN and hit.name_match < NameMatch.ALIKE else None
    return None


def _is_page_of_orders(cite: Cite, starting: list[Hit]) -> bool:
    may_be_crowded = len(starting) >= _CROWDED_PAGE
    if may_be_crowded and len({names.search_words(hit.record.title) for hit in starting}) >= _CROWDED_PAGE:
        return True
    if measured := [hit.record for hit in starting if hit.record.words]:
        return all(record.is_order for record in measured)
    return cite.reporter == "U.S." and cite.number >= _FIRST_PAGE_OF_ORDERS


def guessed_holder(dossier: CaseDossier, cite: Cite | None) -> Hit | None:
    """Finds a source's guess at the case that contains a page. It is evidence, but no proof."""
    guesses = (hit for hit in dossier.hits("citation") if hit.listing.guesses_pages and hit.listing.cite == cite)
    return next((hit for hit in guesses if cite and not hit.record.starts_at(cite)), None)


def later_case(dossier: CaseDossier, pin: Pin) -> Hit | None:
    """Finds another case that starts between this one's first page and the pin. A dissent may be filed apart."""
    for listing in dossier.listings:
        for record in listing.records:
            starts = (own.number for own in record.cites if own.volume_key == pin.cite.volume_key)
            if any(pin.cite.number < start < pin.last for start in starts):
                hit = dossier.hit(record, listing)
                if hit.name_match < NameMatch.ALIKE:
                    return hit
    return None


@kept_until_more_is_known
def at_other_citation(dossier: CaseDossier) -> tuple[Hit, Cite] | None:
    """Finds a case of this name in the same volume, one typo away, or where the document cites it elsewhere."""
    name, found = dossier.authority.name or "", []
    for listing in dossier.listings:
        for record in listing.records:
            # The quickest test comes first, since most records are only neighbours.
            if not names.is_plainly(name, record) or (hit := dossier.hit(record, listing)).name_match < names.ALIKE:
                continue
            if any(map(record.starts_at, dossier.authority.cites)) or not _is_same_case(dossier, hit):
                continue
            for real in record.cites:
                if (pages_away := _pages_away(dossier, record, real)) is not None:
                    found.append((hit, real, pages_away))
    return min(found, key=lambda one: (-one[0].name_match, one[2]))[:2] if found else None


def _pages_away(dossier: CaseDossier, record: CaseRecord, real: Cite) -> int | None:
    """Measures how far the cited page is from a record's own. Returns None if the writer can't have meant that one."""
    for cited in dossier.authority.cites:
        if cited.page and citation_typos.is_one_typo(cited, real):
            return abs(real.number - cited.number) if cited.volume == real.volume or dossier.fits(record) else None
    return 0 if real in dossier.elsewhere and dossier.fits(record) and _rivals(dossier, real) else None


def _rivals(dossier: CaseDossier, real: Cite) -> bool:
    """Whether two citations can't both be right. In two reporters they may be parallels, or two stages of a suit."""
    return any(
        cite.series == real.series or holder(dossier, cite) for cite in dossier.authority.cites if not cite.is_numbered
    )


def _is_same_case(dossier: CaseDossier, hit: Hit) -> bool:
    """Away from its citation, a case must agree in both parties, unless one of the captions has only one."""
    name = dossier.authority.name or ""
    if hit.name_match is NameMatch.ALIKE:
        return dossier.fits(hit.record)
    if hit.name_match is NameMatch.LIKELY:
        has_one_party = 1 in (len(names.parties(hit.record.title)), len(names.parties(name)))
        return has_one_party and (dossier.authority.name_is_guess or not has_common_name(dossier))
    return hit.name_match >= NameMatch.CONTINUED


@kept_until_more_is_known
def half_match(dossier: CaseDossier) -> tuple[Cite, Hit] | None:
    hits = [(cite, hit) for cite in dossier.authority.cites for hit in dossier.starting_at(cite)]
    halves = [(cite, hit) for cite, hit in hits if NameMatch.DIFFERENT < hit.name_match < NameMatch.SUCCEEDED]
    return max(halves, key=lambda half: (half[1].name_match, dossier.fits(half[1].record)), default=None)


@kept_until_more_is_known
def namesakes(dossier: CaseDossier) -> list[Hit]:
    """Lists the cases found by name or docket that could be this one, nearest in time first."""
    year, court, cites = dossier.authority.year or 0, dossier.authority.court, dossier.authority.cites

    def may_be(hit: Hit) -> bool:
        decided = 0 if hit.record.is_docket or year else hit.record.year
        if not court and not all(reporters.could_print(cite, hit.record.court, decided) for cite in cites[:1]):
            return False
        if not dossier.fits(hit.record):
            return False
        if hit.name_match >= NameMatch.CONTINUED or has_docket(dossier, hit):
            return True
        if hit.name_match is NameMatch.ALIKE and names.is_plainly(dossier.authority.name or "", hit.record):
            return True
        is_successor = hit.name_match >= NameMatch.REPLACED and (hit.record.court, hit.record.year) == (court, year)
        return is_successor and not has_common_name(dossier)

    found = [hit for hit in dossier.hits("name", "docket") if hit.name_match >= NameMatch.PARTLY and may_be(hit)]
    return sorted(
        found, key=lambda hit: (not has_docket(dossier, hit), hit.record.is_docket, abs(hit.record.year - year))
    )


def unplaced_namesake(dossier: CaseDossier, cite: Cite | None) -> Hit | None:
    """Finds a namesake that is on file with no citation in this reporter, and so may be the cited case."""
    if has_common_name(dossier) and guessed_holder(dossier, cite):
        return None
    return next(
        (hit for hit in namesakes(dossier) if not cite or cite.is_numbered or not hit.record.cite_in(cite)), None
    )


def page_sharer(dossier: CaseDossier, cite: Cite, other: Hit) -> Hit | None:
    """Finds a namesake that may start on the same page as `other`, and be on file without its citation."""
    if not other.record.starts_at(cite) or not dossier.fits(other.record):
        return None
    court, year = dossier.authority.court, dossier.authority.year
    for hit in namesakes(dossier):
        if hit.record.is_docket or hit.record.cite_in(cite) or hit.name_match < NameMatch.ALIKE:
            continue
        if not has_common_name(dossier) or (court and hit.record.court and hit.record.year == year):
            return hit
    return None


def has_common_name(dossier: CaseDossier) -> bool:
    """Tells whether the name has namesakes in most courts and years, as "State v. Smith" does."""
    return len(names.search_words(dossier.authority.name or "")) < _WORDS_OF_A_RARE_NAME


def has_docket(dossier: CaseDossier, hit: Hit) -> bool:
    cited, found = dossier.authority.docket, hit.record.docket
    if not cited or not found:
        return False
    return (dockets.core(cited) or cited) == (dockets.core(found) or found.removeprefix("No. "))


def docket_match(dossier: CaseDossier) -> Hit | None:
    enough = (NameMatch.SAME, NameMatch.CONTINUED, NameMatch.SUCCEEDED)
    return next((hit for hit in namesakes(dossier) if has_docket(dossier, hit) and hit.name_match in enough), None)


def awaiting_page(dossier: CaseDossier, cite: Cite) -> Hit | None:
    """Finds a case cited as "603 U.S. ___" by its name, court and year."""
    authority = dossier.authority
    hits = [] if cite.page else [hit for hit in namesakes(dossier) if hit.name_match is NameMatch.SAME]
    return next((hit for hit in hits if (hit.record.court, hit.record.year) == (authority.court, authority.year)), None)
