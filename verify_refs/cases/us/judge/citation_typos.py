"""Citations that are one typo apart."""

from rapidfuzz.distance import OSA

from verify_refs.cases.claim import Cite, page_number
from verify_refs.cases.us import reporters


def is_one_typo(cited: Cite, real: Cite) -> bool:
    """Tells whether only the page differs, or only the series, or only one digit of the volume."""
    if cited.volume_key == real.volume_key:
        return not cited.is_numbered or OSA.distance(cited.page, real.page) <= 1
    if cited.page != real.page:
        return False
    if cited.series != real.series:
        return cited.volume == real.volume
    return (
        OSA.distance(cited.volume, real.volume) <= 1 or abs(page_number(cited.volume) - page_number(real.volume)) == 1
    )


def neighbours(cite: Cite, *, far: bool) -> list[Cite]:
    """Lists the same page in other volumes that may have been meant. `far` adds each change of a single digit."""
    digits, number = cite.volume, page_number(cite.volume)
    volumes = [str(number - 1), str(number + 1)]
    volumes += [digits[:i] + digits[i + 1] + digits[i] + digits[i + 2 :] for i in range(len(digits) - 1)]
    if far:
        volumes += [digits[:i] + digit + digits[i + 1 :] for i in range(len(digits)) for digit in "0123456789"]
    others = [Cite(cite.volume, series, cite.page) for series in reporters.sister_series(cite.reporter)]
    others += [Cite(volume, cite.reporter, cite.page) for volume in volumes if volume[0] not in "0-"]
    return [other for other in dict.fromkeys(others) if other != cite]
