"""Deciding, before anything is sent, what a name stands for: something local, something private, or a package.

A popular name is no secret, so the guesses that keep a name at home are mostly not applied to one.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from verify_refs.packages.claim import OUT_OF_REACH, IndexRoute, PackageClaim
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.extract import path_roles
from verify_refs.packages.extract.surroundings import OWN, Surroundings
from verify_refs.packages.extract.survey.declared import privacy
from verify_refs.packages.sources.registry import FROM_ELSEWHERE

_ELSEWHERE_TOO = "Another folder takes it from a repository or a path, but here it would come from the registry."
_ONLY_AN_EXAMPLE = "One of the project's examples has this name. Unless a workspace links it, the registry is asked."
_EXAMPLE = "a manifest in the docs may be an example"
_PUBLIC = IndexRoute()


def resolve(claim: PackageClaim, around: Surroundings) -> list[PackageClaim]:
    """Returns no claim for a bundler's virtual module, and several for the parts of a namespace."""
    resolved = [_checked(each, around) for each in _identified(claim, around)]
    if claim.unread:
        return [_if_known(each, around) for each in resolved if _may_be_a_package(each)]
    return resolved if len(resolved) == 1 else list(dict.fromkeys(resolved))


def _may_be_a_package(claim: PackageClaim) -> bool:
    from verify_refs.packages.extract.placeholders import is_placeholder

    is_popular = ECOSYSTEMS[claim.ecosystem].registry.is_popular(claim.name)
    return not claim.elsewhere and (is_popular or not is_placeholder(claim.name))


def _if_known(claim: PackageClaim, around: Surroundings) -> PackageClaim:
    """Lets a name that no reader understood be sent only if it is popular, or is sent anyway."""
    registry = ECOSYSTEMS[claim.ecosystem].registry
    if registry.is_popular(claim.name) or around.declares(claim.ecosystem, registry.canonical(claim.name)):
        return replace(claim, unread=False, doubt="it stands in a form that verify-refs doesn't read")
    return claim


def _checked(resolved: PackageClaim, around: Surroundings) -> PackageClaim:
    """Returns the claim with its route, or with the reason why no registry is concerned."""
    registry = ECOSYSTEMS[resolved.ecosystem].registry
    if resolved.elsewhere:
        return resolved
    if not registry.is_name(resolved.project):
        return replace(resolved, elsewhere="No registry allows such a name.")
    if source := registry.foreign_source(resolved.project):
        return replace(resolved, elsewhere=f"It comes from {source}, which verify-refs doesn't check.")
    routed = _routed(replace(resolved, doubt=resolved.doubt or _doubt(resolved, around)), around)
    if (
        routed.doubt == path_roles.FIXTURE
        and routed.route
        and routed.route.default == "never"
        and not around.file.named
    ):
        return replace(routed, elsewhere="It is in a test's fixture that names an index of its own.")
    return routed


def _identified(claim: PackageClaim, around: Surroundings) -> Sequence[PackageClaim]:
    if claim.elsewhere or claim.via == "lock":
        return [claim]
    ecosystem = ECOSYSTEMS[claim.ecosystem]
    if claim.via == "import":
        return ecosystem.resolve_import(claim, around)
    name = ecosystem.registry.canonical(claim.name)
    # A plan or a script may give several manifests, of which one depends on another.
    is_given_here = claim.via == "manifest" and around.gives_manifest_of(claim.ecosystem, name)
    is_an_examples_name = name in around.in_project(claim.ecosystem).examples
    if is_an_examples_name and claim.via == "manifest" and not path_roles.is_example(around.file.path):
        return [claim if ecosystem.registry.is_popular(name) else replace(claim, question=_ONLY_AN_EXAMPLE)]
    if is_given_here or around.has_package(claim.ecosystem, name):
        # The project's published self would be fetched, though perhaps not yet at this version.
        is_fetched = ecosystem.fetches_own_package and claim.via == "manifest" and ecosystem.registry.is_popular(name)
        return [replace(claim, vouched=True, extras=()) if is_fetched else replace(claim, elsewhere=OWN)]
    if claim.program and not around.declares(claim.ecosystem, name):
        is_listed = any(name in declared.own["program"] for declared in around.declarations(claim.ecosystem))
        if is_listed or ecosystem.provides_program(name, around):
            return [replace(claim, elsewhere="It is a program of a package that the project declares.")]
    return [around.unless_placeholder(claim)]


def _doubt(claim: PackageClaim, around: Surroundings) -> str:
    """Says why a miss in this file is only a warning, if it is."""
    path = around.file.path
    if around.is_document and path_roles.is_history(path, lambda: around.file.text):
        return "this is a record of the past"
    is_manual = around.is_document and not around.file.named and path_roles.is_documentation(path)
    if is_manual and claim.via != "command" and around.in_project(claim.ecosystem).own["package"]:
        return "an example in the docs may import the reader's own modules" if claim.via == "import" else _EXAMPLE
    if claim.via == "import":
        return _doubt_about_import(around)
    if claim.via == "command":
        return path_roles.FIXTURE if path_roles.is_fixture(path) else ""
    if around.is_for_another_manager:
        return "the file seems meant for another package manager"
    return path_roles.FIXTURE if around.is_made_up else ""


def _doubt_about_import(around: Surroundings) -> str:
    file = around.file
    if path_roles.is_fixture(file.path):
        return path_roles.FIXTURE
    if around.is_borrowed:
        return "this is copied or built code"
    return "this is a template" if "{{" in file.path else ""


def _routed(claim: PackageClaim, around: Surroundings) -> PackageClaim:
    """Returns the claim with the source that the project binds the name to, here or anywhere else."""
    registry = ECOSYSTEMS[claim.ecosystem].registry
    name = registry.canonical(claim.project)
    if registry.is_popular(name):
        return replace(claim, route=claim.route or _usual_route(claim, around) or _PUBLIC)
    route = claim.route or _entered_route(claim, around) or _usual_route(claim, around)
    route = route or _scripted_route(claim, name, around) or _PUBLIC
    if not (registry.is_private(route) or (claim.via == "lock" and claim.route)):
        route = _hinted_route(claim, name, around) or route
    if claim.via == "lock" or route.default == "never":
        return replace(claim, route=route)
    if ECOSYSTEMS[claim.ecosystem].modules_are_packages and name in around.in_project(claim.ecosystem).own["module"]:
        return replace(claim, elsewhere=FROM_ELSEWHERE)
    if around.is_submodule(name):
        return replace(claim, elsewhere="It has the name of one of the project's git submodules.")
    for declared in around.declarations(claim.ecosystem):
        other = declared.dependencies.get(name)
        if other and privacy(other) and name not in declared.locked_in_public:
            if not other.elsewhere:
                return replace(claim, route=other.route)
            # Another folder's dependency on a repository doesn't change where this installer looks.
            if claim.via != "import" and other.elsewhere == FROM_ELSEWHERE and not around.takes_from_elsewhere(claim):
                return replace(claim, question=_ELSEWHERE_TOO)
            if not (other.vouched and claim.via == "manifest"):  # a conda package may be on the index as well
                return replace(claim, elsewhere=other.elsewhere)
    return replace(claim, route=route)


def _scripted_route(claim: PackageClaim, name: str, around: Surroundings) -> IndexRoute | None:
    scripts = around.scripts(claim.ecosystem)
    shared = scripts.of_folder(around.file.folder)
    is_served = shared and (shared.default != "also" or claim.via in ("manifest", "lock"))
    route = scripts.of_name(name) or (shared if is_served else None)
    return None if not route or name in around.in_project(claim.ecosystem).resolved_in_public else route


def _hinted_route(claim: PackageClaim, name: str, around: Surroundings) -> IndexRoute | None:
    """Returns the route that hints of a private index give a little-used name."""
    route = around.index_hints(claim.ecosystem).route(around.file.folder, name)
    if around.file.project.is_partial:
        route = IndexRoute(default="after", opaque=True, hinted_by=OUT_OF_REACH)
    if route and route.default == "also" and claim.via not in ("manifest", "lock"):
        return None
    return None if not route or name in around.in_project(claim.ecosystem).resolved_in_public else route


def _entered_route(claim: PackageClaim, around: Surroundings) -> IndexRoute | None:
    """Returns the private route of a folder that a command's script enters."""
    if claim.via != "command":
        return None
    ecosystem = ECOSYSTEMS[claim.ecosystem]
    routes = (ecosystem.index_settings.project_route(file, claim) for file in around.entered)
    return next((route for route in routes if route and ecosystem.registry.is_private(route)), None)


def _usual_route(claim: PackageClaim, around: Surroundings) -> IndexRoute | None:
    if route := ECOSYSTEMS[claim.ecosystem].index_settings.project_route(around.file, claim):
        return route
    if claim.via != "import":
        return None
    private = around.in_project(claim.ecosystem).private
    return next((private[folder] for folder in around.folders if folder in private), None)
