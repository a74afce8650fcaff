"""Deciding, before anything is sent, what a name stands for: something local, something private, or a package.

A popular name is no secret, so the guesses that keep a name at home are mostly not applied to one.
"""

from msgspec.structs import replace

from verify_refs.packages.claim import OUT_OF_REACH, IndexRoute, PackageClaim
from verify_refs.packages.ecosystems import REGISTRIES
from verify_refs.packages.extract import path_roles
from verify_refs.packages.extract.surroundings import OWN, Surroundings
from verify_refs.packages.extract.survey.declared import privacy
from verify_refs.packages.extract.survey.scripts import SCRIPTS, NpmSettings, PythonSettings
from verify_refs.packages.pypi.namespaces import parts_of
from verify_refs.packages.sources.registry import FROM_ELSEWHERE

__all__ = ["Surroundings", "resolve"]
_JSR_SCOPE = "@jsr/"  # under which npm's clients fetch JSR's packages


def resolve(claim: PackageClaim, around: Surroundings) -> list[PackageClaim]:
    """Returns no claim for a bundler's virtual module, and several for the parts of a namespace."""
    resolved = filter(None, (_resolved(part, around) for part in parts_of(claim)))
    if claim.unread:
        return [_if_known(each, around) for each in resolved if _may_be_a_package(each)]
    return list(dict.fromkeys(replace(each, module="", members=()) if each.module else each for each in resolved))


def _may_be_a_package(claim: PackageClaim) -> bool:
    from verify_refs.packages.extract.placeholders import is_placeholder

    is_popular = REGISTRIES[claim.ecosystem].is_popular(claim.name)
    return not claim.elsewhere and (is_popular or not is_placeholder(claim.name))


def _if_known(claim: PackageClaim, around: Surroundings) -> PackageClaim:
    """Text that no reader understood is sent only if it is a popular name, or one that is sent anyway."""
    registry = REGISTRIES[claim.ecosystem]
    if registry.is_popular(claim.name) or around.declares(claim.ecosystem, registry.canonical(claim.name)):
        return replace(claim, unread=False, doubt="it stands in a form that verify-refs doesn't read")
    return claim


def _resolved(claim: PackageClaim, around: Surroundings) -> PackageClaim | None:
    resolved = claim if claim.elsewhere or claim.via == "lock" else _identified(claim, around)
    if not resolved or resolved.elsewhere:
        return resolved
    if not REGISTRIES[resolved.ecosystem].is_name(resolved.project):
        return replace(resolved, elsewhere="No registry allows such a name.")
    if resolved.project.startswith(_JSR_SCOPE):
        return replace(resolved, elsewhere="It comes from JSR, which verify-refs doesn't check.")
    routed = _routed(replace(resolved, doubt=resolved.doubt or _doubt(resolved, around)), around)
    if (
        routed.doubt == path_roles.FIXTURE
        and routed.route
        and routed.route.default == "never"
        and not around.file.named
    ):
        return replace(routed, elsewhere="It is in a test's fixture that names an index of its own.")
    return routed


def _identified(claim: PackageClaim, around: Surroundings) -> PackageClaim | None:
    registry = REGISTRIES[claim.ecosystem]
    if claim.via == "import":
        from verify_refs.packages.pypi.imports import imported

        return imported(claim, around)
    if around.has_package(claim.ecosystem, registry.canonical(claim.name)):
        # pip would fetch the project's published self, though perhaps not yet at this version.
        is_fetched = claim.ecosystem == "pypi" and claim.via == "manifest" and registry.is_popular(claim.name)
        return replace(claim, vouched=True, extras=()) if is_fetched else replace(claim, elsewhere=OWN)
    if claim.program:
        from verify_refs.packages.npm.programs import is_declared_program

        if is_declared_program(claim, around):
            return replace(claim, elsewhere="It is a program of a package that the project declares.")
    return around.unless_placeholder(claim)


def _doubt(claim: PackageClaim, around: Surroundings) -> str:
    """Why a miss in this file is only a warning, if it is."""
    path = around.file.path
    if around.is_document and claim.via != "manifest" and path_roles.is_history(path):
        return "this is a record of the past"
    if claim.via == "import":
        return _doubt_about_import(claim, around)
    if claim.via == "command":
        return path_roles.FIXTURE if path_roles.is_fixture(path) else ""
    if path_roles.is_for_another_manager(path):
        return "the file seems meant for another package manager"
    return path_roles.FIXTURE if around.is_made_up else ""


def _doubt_about_import(claim: PackageClaim, around: Surroundings) -> str:
    file = around.file
    is_manual = around.is_document and not file.named and around.in_project(claim.ecosystem).own["package"]
    if is_manual and path_roles.is_documentation(file.path):
        return "an example in the docs may import the reader's own modules"
    if path_roles.is_fixture(file.path):
        return path_roles.FIXTURE
    if around.is_borrowed:
        return "this is copied or built code"
    return "this is a template" if "{{" in file.path else ""


def _routed(claim: PackageClaim, around: Surroundings) -> PackageClaim:
    """With the source that the project binds the name to, here or anywhere else."""
    registry = REGISTRIES[claim.ecosystem]
    route = claim.route or _usual_route(claim, around) or _scripted_route(claim, around) or IndexRoute()
    route = _hinted_route(claim, route, around) or route
    if claim.via == "lock" or route.default == "never" or registry.is_popular(claim.project):
        return replace(claim, route=route)
    name = registry.canonical(claim.project)
    if claim.ecosystem == "pypi" and name in around.in_project("pypi").own["module"]:
        return replace(claim, elsewhere=FROM_ELSEWHERE)
    if around.is_submodule(name):
        return replace(claim, elsewhere="It has the name of one of the project's git submodules.")
    for declared in around.declarations(claim.ecosystem):
        other = declared.dependencies.get(name)
        if other and privacy(other) and name not in declared.locked_in_public:
            if not other.elsewhere:
                return replace(claim, route=other.route)
            if not (other.vouched and claim.via == "manifest"):  # a conda package may be on the index as well
                return replace(claim, elsewhere=other.elsewhere)
    return replace(claim, route=route)


def _scripted_route(claim: PackageClaim, around: Surroundings) -> IndexRoute | None:
    registry, file = REGISTRIES[claim.ecosystem], around.file
    if registry.is_popular(claim.project):
        return None
    scripts, name = file.project.survey(SCRIPTS[claim.ecosystem]), registry.canonical(claim.project)
    shared = scripts.of_folder(file.folder)
    is_served = shared and (shared.default != "also" or claim.via in ("manifest", "lock"))
    route = scripts.of_name(name) or (shared if is_served else None)
    return None if not route or name in around.in_project(claim.ecosystem).resolved_in_public else route


def _hinted_route(claim: PackageClaim, known: IndexRoute, around: Surroundings) -> IndexRoute | None:
    """The route of a little-used name that has no private one so far, in a project with signs of a private index."""
    registry = REGISTRIES[claim.ecosystem]
    if registry.is_popular(claim.project) or registry.is_private(known) or (claim.via == "lock" and claim.route):
        return None
    from verify_refs.packages.extract.survey.index_hints import SIGNS

    name = registry.canonical(claim.project)
    route = around.file.project.survey(SIGNS[claim.ecosystem]).route(around.file.folder, name)
    if around.file.project.is_partial:
        route = IndexRoute(default="after", opaque=True, hinted_by=OUT_OF_REACH)
    if route and route.default == "also" and claim.via not in ("manifest", "lock"):
        return None
    return None if not route or name in around.in_project(claim.ecosystem).resolved_in_public else route


def _usual_route(claim: PackageClaim, around: Surroundings) -> IndexRoute | None:
    file = around.file
    if claim.ecosystem == "npm":
        return file.project.survey(NpmSettings).route(file.folder, claim.project)
    settings = file.project.survey(PythonSettings)
    route = settings.route(settings.above(file.folder))
    # An extra index serves only what is declared with it, but a replaced one shuts out the public registry for all.
    if route and route.default == "never":
        return route
    private = around.in_project(claim.ecosystem).private if claim.via == "import" else {}
    return next((private[folder] for folder in around.folders if folder in private), None)
