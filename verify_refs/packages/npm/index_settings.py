"""The registries that a project sends JavaScript's installers to. No variable in its settings is ever expanded."""

import re

from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract.items import MALFORMED, File, text_of, upwards
from verify_refs.packages.npm.registry import NPM
from verify_refs.packages.npm.user_settings import bunfig, npmrc, user_indexes, yarnrc
from verify_refs.packages.sources.index_settings import ANY_SCOPE, UNKNOWN, URL_VALUE, IndexSettings, UserIndexes

_NPM_REGISTRY = (
    r"(?:\b(?i:npm_config_registry)|\bYARN_NPM_REGISTRY_SERVER|\bset (?:registry|npmRegistryServer)"
    rf"""|\becho ["']?registry){URL_VALUE}"""
)
_NPM_SCOPE = rf"(@[\w.-]++):registry{URL_VALUE}"
_SETUP_NODE_URL = rf"\bregistry-url{URL_VALUE}"
_SETUP_NODE_SCOPE = r"""\bscope: *+["']?@?([\w.-]+)"""
_ADDRESS_IN_NPMRC = r"(?i)registry(?:server)?\W++(?=http)|registry *+= *+\$"
_HINTED_SCOPE = r"(@[\w.-]++):registry|--(?:scope|namespace)[ =]@?([\w.-]++)"
_FILES = {
    ".npmrc": npmrc,
    ".yarnrc": npmrc,
    ".yarnrc.yml": yarnrc,
    "pnpm-workspace.yaml": yarnrc,
    "bunfig.toml": bunfig,
}


class NpmIndexSettings(IndexSettings):
    files = tuple(_FILES)
    script_files = ("package.json",)
    named_in_script = r"""(?:--|:|config_|set |echo ["']?)registry|registry-url|_REGISTRY|RegistryServer"""
    hint_words = "npm|registry|yarn|customFeed"
    address = r"""(?: (?:npm|yarn|bun)[\w.-]{0,20}?registry(?:_?server|_?url)?
              | (?:npm|yarn|bun)\b.{0,80}?[ "'-]registry
              | @[\w.-]++:registry
            )\b["']?[=:, \t][\s"'=:]*+(?=https?:|[$%{])
          | /api/npm/ | /packages/npm\b | /npm/registry\b | /repository/npm"""
    sign_in = r"""codeartifact\b.*--tool[ =]npm | [nN]pmAuthenticate@ | \b(?:jf|jfrog)\ (?:rt\ )?(?:p?npm|yarn)
          | NPM_CONFIG_REGISTRY\s*+$ | type:\ npm-registry | npmrcConfig
          | vsts-npm-auth | (?<!keyrings\.)google-artifactregistry-auth | customFeed | \bid=\.?npmrc
          | (?:\bCOPY|\bADD|\bcp|\bmv|\bln|secrets\.\w*NPMRC|\$\{?\w*NPMRC)\b.*(?P<settings>\.npmrc)\b"""

    def user_indexes(self) -> UserIndexes:
        return user_indexes()

    def project_route(self, file: File, claim: PackageClaim) -> IndexRoute | None:
        return file.project.survey(_ProjectSettings).route(file.folder, claim.project)

    def script_routes(self, script: str) -> dict[str, IndexRoute]:
        """Reads variables, `config set` and the inputs of setup-node."""
        if "egistry" not in script and "REGISTRY" not in script:
            return {}
        script = "\n".join(
            line for line in script.split("\n") if "registry" in line.lower() or "scope:" in line or "publish" in line
        )
        node_urls, node_scopes = re.findall(_SETUP_NODE_URL, script), re.findall(_SETUP_NODE_SCOPE, script)
        urls = {f"@{scope}": node_urls[:9] for scope in node_scopes}
        urls |= {scope: [url] for scope, url in re.findall(_NPM_SCOPE, script)}
        # For GitHub's own registry, the action takes the repository's owner as the scope, and we can't tell which.
        if not urls and "publish" not in script:
            urls[ANY_SCOPE] = [url for url in node_urls if "github" in url]
        urls[""] = re.findall(_NPM_REGISTRY, script)
        if not node_scopes:
            urls[""] += (url for url in node_urls if "github" not in url)
        return {scope: NPM.route(each) for scope, each in urls.items() if each}

    def has_address(self, line: str, file_name: str) -> bool:
        is_npmrc = re.search("(?:npm|yarn)rc", file_name + line)
        return super().has_address(line, file_name) or bool(is_npmrc and re.search(_ADDRESS_IN_NPMRC, line))

    def own_scope(self, manifest: str) -> str:
        named = re.search(r'"name"\s*+:\s*+"(@[\w.-]++)/', manifest)
        is_private = named and re.search(r'"private"\s*+:\s*+true|"access"\s*+:\s*+"restricted"', manifest)
        return named[1] if named and is_private and named[1] not in NPM.popular_scopes else ""

    def hinted_scope(self, line: str) -> str:
        named = re.search(_HINTED_SCOPE, line)
        return (named[1] or f"@{named[2]}") if named else ""


class _ProjectSettings:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._settings: dict[str, dict[str, str]] = {}

    def route(self, folder: str, name: str) -> IndexRoute | None:
        nearest_first = [self._in(prefix) for prefix in upwards(folder)]
        for key in (f"{name.partition('/')[0]}:registry", "registry"):
            if url := next((settings[key] for settings in nearest_first if key in settings), None):
                return NPM.route([url])
        return None

    def _in(self, prefix: str) -> dict[str, str]:
        if prefix not in self._settings:
            settings: dict[str, str] = {}
            for name, parse in _FILES.items():
                text = text_of(self._project, prefix + name)
                try:
                    settings |= parse(text) if re.search("(?i)registr|scopes", text) else {}
                except MALFORMED:
                    settings.setdefault("registry", UNKNOWN)
            self._settings[prefix] = settings
        return self._settings[prefix]
