"""A whole kind of reference in one module: comets, cited as C/1995 O1 and looked up in a catalogue."""

import re

from verify_refs.core.kind import Key, Kind
from verify_refs.core.model import Evidence, Judgement, Mention, Rule, Severity, Verdict
from verify_refs.lookup import Gap, Question, one_by_one
from verify_refs.net import Pool, Request, Service

SERVICE = Service("sky", "Sky Catalogue", "https://sky.invalid")
POOL = Pool(SERVICE)
NO_SUCH_COMET = Rule(
    "no-such-comet",
    Severity.ERROR,
    meaning="The catalogue has no comet of this designation.",
    when_wrong="It was found only days ago.",
    remedy="Correct the designation.",
)


def fetch_name(lookup, designation):
    key = lookup.settings.keys.get(SERVICE.id)
    request = Request("/comets", {"designation": designation}, {"Authorization": key} if key else {})
    return lookup.network.fetch(POOL, request, lambda reply: reply.json(str))


NAME = Question("comet name", SERVICE, str, one_by_one(fetch_name), control="C/1995 O1")


def judge(outcome):
    if isinstance(outcome, Gap):
        return outcome.judgement()
    evidence = (Evidence(SERVICE.id, outcome.value or "No such comet", checked_at=outcome.checked_at),)
    if outcome.value:
        return Judgement(Verdict.VERIFIED, evidence=evidence)
    return Judgement(Verdict.NONEXISTENT, (NO_SUCH_COMET.finding("No comet has this designation."),), evidence)


class Comets(Kind):
    name = "comet"
    option = "comets"
    never_checked = "whether a comet can be seen tonight"
    cited_in = "reference lists"
    keys = (Key(SERVICE.id, SERVICE.title, "SKY_API_KEY", "https://sky.invalid/key", "Allows more look-ups."),)

    def wants(self, path):
        return path.suffix == ".txt"

    def extract(self, source, project):
        for cited in re.finditer(r"\bC/\d{4} [A-Y]\d+", source.document.body):
            location = source.document.locate(*cited.span())
            yield Mention(self.name, cited[0], location, cited[0], {"designation": cited[0]}, claim=cited[0])

    def check(self, mentions, lookup):
        outcomes = lookup.ask(NAME, [mention.claim for mention in mentions])
        return [judge(outcomes[mention.claim]) for mention in mentions]

    def rules(self):
        return [NO_SUCH_COMET]

    def health(self, lookup):
        return [lookup.health(NAME)]

    def source_titles(self):
        return {SERVICE.id: SERVICE.title}


KIND = Comets()
