"""The findings that a citation of a statute, regulation or rule can draw. Those on quotations are in legal/."""

from verify_refs.core.model import Rule, Severity

NO_SUCH_PROVISION = Rule(
    "no-such-provision",
    Severity.ERROR,
    "The code has no such title, the federal rules have no such rule, or the volume or Congress is yet to come.",
    "A title or rule that was added after this release of verify-refs is unknown to it.",
    "Find the provision itself and copy its citation. A local rule must not be cited as a federal one.",
)
PROVISION_NOT_FOUND = Rule(
    "provision-not-found",
    Severity.ERROR,
    "No source has the section, part or public law, either in force or in the earlier editions that were tried.",
    "A section of the Code that vanished before 1994, or a regulation removed before 2017, leaves no trace.",
    "Look the provision up. If you mean an earlier text, add its year, as in (1988), or call it former.",
)
NO_SUCH_SUBSECTION = Rule(
    "no-such-subsection",
    Severity.ERROR,
    "The section exists, but has no such subsection. It is a warning, and the run is incomplete, if the citation is "
    "one slip from a real subsection or may be of another edition.",
    "An amendment can strike or renumber a subsection and leave no trace in the text.",
    "Correct the subsection, or name the edition that you mean, as in (2012 ed.).",
)
NOT_IN_FORCE = Rule(
    "provision-not-in-force",
    Severity.WARNING,
    "The provision is real, but has been repealed, omitted, moved or removed, or its number is reserved.",
    "It is rightly cited for events of the time when it was in force.",
    "Cite the provision's present place, or say that it is a former one.",
)
PROVISION_SLIP = Rule(
    "provision-slip",
    Severity.WARNING,
    "The provision exists, but its number is written wrongly, its year doesn't fit its volume, or the quoted words "
    "are in another subsection or in a provision that is cited close by.",
    "The sentence may give the words to that other provision already, in a way that was not understood.",
    "Correct the citation as the message says.",
)
PART_UNCHECKED = Rule(
    "provision-part-unchecked",
    Severity.NOTE,
    "The provision was found, but its subsection, page or title was not compared, because its text was not to be had.",
    "It makes no claim that the part is wrong.",
    "Check that part by hand.",
)

ALL = tuple(value for value in list(globals().values()) if isinstance(value, Rule))
