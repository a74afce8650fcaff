"""From a build's repositories to the route of one artifact."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.maven.registry import CENTRAL

ON_GOOGLES = "It may be in Google's repository, which verify-refs can't ask. Check it by hand."
ON_THE_PORTAL = "It may be on Gradle's plugin portal, which verify-refs can't ask. Check it by hand."
BUILT_NEARBY = "It may be built and installed by a neighbouring project. If it is, add it to allow-names."
_ANDROID = re.compile(
    r"(?:androidx?|com\.android|com\.crashlytics|org\.chromium|io\.flutter"
    r"|com\.google\.(?:android|firebase|gms|mlkit|ar|ads|oboe|mediapipe|testing\.platform))[.:]"
)
# Their build plugins and parents add their repositories, so a build need not name them.
_OWN_REPOSITORY = re.compile(
    r"(?:org\.gradle|org\.jenkins-ci|io\.jenkins|com\.jetbrains\.intellij|com\.atlassian|com\.mojang"
    r"|net\.(?:fabricmc|minecraft\w*|neoforged))[.:]"
)
_SNAPSHOT = IndexRoute(
    default="never",
    opaque=True,
    withheld="Maven Central takes no snapshots, so this one is local or from another repository.",
)


def route(claim: PackageClaim, urls: Sequence[str], *, has_central: bool = True, why_open: str = "") -> IndexRoute:
    """`why_open` says where else the artifact may be, if that place has no address."""
    if claim.constraint.endswith("SNAPSHOT"):
        return _SNAPSHOT
    if _ANDROID.match(claim.name):
        why_open = ON_GOOGLES
    elif _OWN_REPOSITORY.match(claim.name):
        why_open = "It may be in its maker's own repository, which verify-refs can't ask. Check it by hand."
    found = CENTRAL.route_among(urls, has_public=has_central, why_open=why_open)
    # The project's own repository most likely has what its own group makes, and then Central never hears of it.
    is_own = why_open == BUILT_NEARBY and found.indexes and found.default == "also"
    return replace(found, default="after") if is_own else found
