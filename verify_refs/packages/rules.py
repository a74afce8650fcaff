"""The findings that a package can carry."""

from verify_refs.core.model import Rule, Severity

_ALLOW = "add it to `allow-names` in the project's settings"

NO_SUCH_PACKAGE = Rule(
    "no-such-package",
    Severity.ERROR,
    "The index that the installer would use has no package of this name. Anyone could register it.",
    "The package is private, and its index is set somewhere that verify-refs doesn't read.",
    f"Correct or remove the name. If it is your own, {_ALLOW}.",
)
UNPROVIDED_IMPORT = Rule(
    "unprovided-import",
    Severity.ERROR,
    "Nothing local, declared or known provides this import, and the registry has no package of its name.",
    "The module is generated, supplied by a host program, or part of a little-used package with another name.",
    f"Remove the import or declare what provides it. If it is real, {_ALLOW}.",
)
CONFUSION = Rule(
    "dependency-confusion",
    Severity.ERROR,
    "The installer asks the public registry as well as an extra index, and the name is free there for anyone to take.",
    "The package is on the extra index, and your installer is set never to ask the public registry for it.",
    f"Correct the name. If it is your own, bind it to its index, {_ALLOW}, or list the index in `trusted-indexes`.",
)
BUILD_NOT_COMPARED = Rule(
    "build-not-compared",
    Severity.NOTE,
    "The release exists. Its build, such as `+cpu`, comes from a well-known public index that was not asked.",
    "It makes no claim about the build.",
    "To have the build looked up, list that index in `trusted-indexes`.",
)
FOLDER_NOT_COMPARED = Rule(
    "folder-not-compared",
    Severity.NOTE,
    "A Go command names a folder within a module. The module exists, and its contents were not fetched.",
    "It makes no claim about the folder.",
    "Open the package's page to see that the folder is there.",
)
QUERY_NOT_COMPARED = Rule(
    "query-not-compared",
    Severity.NOTE,
    "A Go command asks for a branch, a commit or a comparison. The module exists, and that part was not looked for.",
    "It makes no claim about that part.",
    "Name a whole version to have it checked.",
)
NO_SUCH_VERSION = Rule(
    "no-such-version",
    Severity.ERROR,
    "The package exists, but none of its versions meets the constraint.",
    "The version was published minutes ago, or your mirror doesn't carry it.",
    "Ask for a version that exists; the message names the nearest.",
)
NO_SUCH_EXTRA = Rule(
    "no-such-extra",
    Severity.WARNING,
    "The version that would be installed has no such extra, so nothing is installed for it.",
    "An older version, chosen because of other constraints, has the extra.",
    "Use one of the extras that the message lists.",
)
EXTRAS_UNCHECKED = Rule(
    "extras-unchecked",
    Severity.NOTE,
    "The package and version exist, but the list of its extras could not be fetched.",
    "It makes no claim about the extras.",
    "Run again later.",
)
NO_RELEASES = Rule(
    "no-releases",
    Severity.ERROR,
    "The name is registered, but there is nothing to install.",
    "Your mirror hides the releases.",
    "Find the package that was meant.",
)
QUARANTINED = Rule(
    "quarantined",
    Severity.ERROR,
    "The index has locked the project while it is reviewed as possible malware.",
    "The review may clear it.",
    "Remove it. If it was ever installed, treat that machine as exposed.",
)
UNPUBLISHED = Rule(
    "unpublished",
    Severity.ERROR,
    "Every version was taken off the registry, and someone else may take the name.",
    "Your own registry keeps a copy.",
    "Replace the package.",
)
SECURITY_HOLDING = Rule(
    "security-holding",
    Severity.ERROR,
    "The registry holds the name with an empty placeholder, usually after removing malware.",
    "The name was reserved as a precaution, as with those of Node's own modules.",
    "Remove it. If an earlier version was ever installed, treat that machine as exposed.",
)
KNOWN_MALWARE = Rule(
    "known-malware",
    Severity.ERROR,
    "OSV lists the version that would be installed as malware, or, where there is none to install, the name.",
    "A few reports are mistaken and later withdrawn. Read the one that the message names.",
    "Remove it, or move to a sound version. If it was ever installed, treat that machine as exposed.",
)
MALWARE_UNCHECKED = Rule(
    "malware-unchecked",
    Severity.NOTE,
    "OSV gave no answer, so the package may or may not be known malware. The run is incomplete.",
    "It is never an accusation.",
    "Run again later. `ask-osv = false` in your own settings turns the check off.",
)
YANKED = Rule(
    "yanked",
    Severity.WARNING,
    "The version was withdrawn by its authors. It is an error unless pinned exactly, since installers pass over it.",
    "The reason for the withdrawal doesn't concern you.",
    "Move to a version that was not withdrawn.",
)
DEPRECATED = Rule(
    "deprecated",
    Severity.WARNING,
    "The authors have deprecated the version or archived the project. In a lock file or an import it is a note.",
    "It still does what you need.",
    "Follow the authors' advice, which the message quotes.",
)
NEW_PACKAGE = Rule(
    "new-package",
    Severity.WARNING,
    "The package is little used and under six months old. Attackers register the names that models invent.",
    "It is simply new, or its older releases were deleted.",
    "Look at its page and its source before you install it.",
)
LOOKALIKE = Rule(
    "lookalike-package",
    Severity.WARNING,
    "The package is little used, and its name is one slip from a very popular one.",
    "The likeness is chance.",
    f"Check that it is the one that you meant. If so, {_ALLOW}.",
)

RULES = [rule for rule in list(globals().values()) if isinstance(rule, Rule)]
