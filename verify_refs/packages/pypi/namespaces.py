"""Python namespaces, whose parts are separate projects. That `google` exists says nothing of `google.cloud.x`."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec.structs import replace

from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.pypi.registry import PYPI
from verify_refs.text.normalise import word_set

# Each namespace, with the parts that come from a project of some unrelated name. Any other part is named like its own.
_NAMESPACES = {
    "google": "protobuf oauth2 api rpc type longrunning logging iam colab appengine apputils gax net pubsub_v1 _upb",
    "google.cloud": "exceptions client environment_vars obsolete operation location devtools sql",
    "azure": "profiles",
    **dict.fromkeys(["azure.ai", "azure.data", "azure.communication", "azure.monitor", "azure.messaging"], ""),
    "azure.mgmt": "",
    "azure.storage": "filedatalake fileshare",
    "opentelemetry": "trace metrics context baggage propagate propagators attributes environment_variables semconv "
    "version shim",
    "opentelemetry.exporter": "cloud_trace cloud_monitoring cloud_logging",
    "opentelemetry.instrumentation": "instrumentor utils propagators distro dependencies auto_instrumentation "
    "bootstrap environment_variables sqlcommenter_utils version",
    # These were one project until version 0.10, which had more modules at the top.
    "llama_index": "schema node_parser query_engine prompts response response_synthesizers chat_engine memory "
    "evaluation service_context text_splitter ingestion",
    **{
        f"llama_index.{kind}": "base types utils"
        for kind in word_set("""
            agent callbacks embeddings graph_stores llms multi_modal_llms packs postprocessor readers retrievers tools
            vector_stores
        """)
    },
    "airflow.providers": "",
    "airflow.providers.apache": "",
    "airflow.providers.microsoft": "",
    "langgraph.checkpoint": "base memory serde",
    "backports": "configparser",
    **dict.fromkeys(["flaskext", "jaraco", "pyannote", "repoze", "ruamel", "sphinxcontrib", "zope"], ""),
    **dict.fromkeys(["collective", "plone", "plone.app"], ""),
}
_PROJECT_PREFIXES = {"airflow": "apache-airflow", "flaskext": "flask"}
_API_VERSION = re.compile(r"_v\d\w*$")  # as in pubsub_v1 and speech_v1p1beta1
_ROOTS = frozenset(namespace.partition(".")[0] for namespace in _NAMESPACES)


def parts_of(claim: PackageClaim) -> list[PackageClaim]:
    """Returns one claim for each name that an import takes from a namespace, as each may come from another project."""
    if claim.module not in _NAMESPACES or not claim.members:
        return [claim]
    return [replace(claim, module=f"{claim.module}.{member}", members=()) for member in claim.members]


def in_namespace(claim: PackageClaim, declared: Iterable[str]) -> PackageClaim | None:
    """Returns the import with the project for its part of a namespace.

    None if the top-level name is all there is to judge.
    """
    steps = claim.module.split(".")
    depths = (depth for depth in range(len(steps) - 1, 0, -1) if ".".join(steps[:depth]) in _NAMESPACES)
    if claim.name not in _ROOTS or not (depth := next(depths, 0)):
        return None
    part, module = steps[depth], ".".join(steps[: depth + 1])
    is_class = not part[:1].islower()
    if is_class or module in _NAMESPACES or part in _NAMESPACES[".".join(steps[:depth])].split():
        return None
    words = [_PROJECT_PREFIXES.get(steps[0], steps[0]), *(_API_VERSION.sub("", step) for step in steps[1:])]
    names = [PYPI.canonical("-".join(words[:length])) for length in range(len(words), depth, -1)]
    known = {**_popular(words[0]), **_by_letters(declared)}
    if provider := next(_providers(names, known), None):
        return replace(claim, provider=provider, vouched=True)
    return replace(claim, name=module, provider=names[-1], is_guess=True)


def _providers(names: list[str], known: dict[str, str]) -> Iterator[str]:
    """Yields projects with one of these names, hyphens aside; then those whose names go on from the shortest."""
    yield from (known[letters] for name in names if (letters := name.replace("-", "")) in known)
    yield from (project for project in known.values() if project.startswith(f"{names[-1]}-"))


@cache
def _popular(root: str) -> dict[str, str]:
    ranks, prefix = PYPI.ranks, f"{PYPI.canonical(root)}-"
    return _by_letters(sorted((name for name in ranks if name.startswith(prefix)), key=ranks.__getitem__))


def _by_letters(projects: Iterable[str]) -> dict[str, str]:
    return {project.replace("-", ""): project for project in projects}
