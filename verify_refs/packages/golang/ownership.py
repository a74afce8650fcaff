"""Signs that a module is private, for when no GOPRIVATE says so.

That variable often lives only on the developers' own machines, and a module's path names its owner and its host.
"""

import posixpath
import re

from verify_refs.core.project import Project
from verify_refs.packages.extract import formats, path_roles
from verify_refs.packages.extract.items import text_of
from verify_refs.packages.golang.directives import directives, prefixes
from verify_refs.packages.golang.registry import FORGES
from verify_refs.text.normalise import word_set

_SHARED_HOSTS = (*FORGES, "codeberg.org", "git.sr.ht", "gitee.com", "gitea.com", "gopkg.in")  # an owner follows
# Hosts of widely used open modules, by the label before the ending. The list is our choice, and any other fails closed.
_OPEN_PROJECTS = word_set("""
    golang k8s x-k8s etcd opentelemetry opencensus yaml gorm gotest honnef mvdan filippo rsc gonum modernc dario cel
    helm istio knative oras cuelang gvisor entgo ariga gocloud connectrpc buf temporal mongodb bazil go4 starlark
    nhooyr layeh lukechampine gioui fyne charm tailscale storj goji xorm olympos gomodules goa resty riverqueue moul
    inet pgregory howett zx2c4 sslmate launchpad vitess kythe tinygo gocv periph aead maunium mau shabbyrobe goftp
    4d63 go-simpler augendre gaijin dagger encore kubevirt containerd cncf-tags podman sigstore step einride
""")
# Firms have private hosts too, so only these exact ones count.
_OPEN_HOSTS = word_set("""
    go.uber.org cloud.google.com firebase.google.com go.elastic.co go.mozilla.org code.cloudfoundry.org code.gitea.io
    dmitri.shuralyov.com contrib.go.opencensus.io tags.cncf.io
""")
_INSIDE_A_FIRM = re.compile(
    r"(?:^|\.)(?:internal|intra\w*|corp|local|lan|private|home|ghe?|azure|visualstudio)(?:\.|$)"
)
_OPEN_LICENCE = re.compile(
    r"(?i)hereby granted, free of charge|apache license|redistribution and use in source|general public license"
    r"|mozilla public license|permission to use, copy, modify|into the public domain"
)
# A closed project also keeps the licences of what it uses, in its own licence or beside it.
_OWN_LICENCE = re.compile(
    r"(?i)(?:(?:un)?licen[sc]e|copying)(?:[._-](?:mit|apache|bsd|l?gpl|lesser|md|txt|rst)[\d.-]{0,5}?)*"
)
_CLOSED = re.compile(r"(?i)\A.{0,500}(?:proprietary|confidential|internal use)", re.DOTALL)
_REPOSITORY = r"(?:\w++://)?(?:[^\s/@]*+@)?([\w-]++(?:\.[\w-]++)++)(?::\d++)?[:/]?([\w.~-]*+)"
_REMOTE = re.compile(rf"(?m)^\s*+url *+= *+{_REPOSITORY}")
# Git is given credentials for them, or the checksum database is kept from them.
_SIGNED_IN = re.compile(rf"""(?:\.insteadOf["']?|insteadOf *+=|GONOSUM(?:DB|CHECK)["']? *+[=:]) *+["']?{_REPOSITORY}""")


class Ownership:
    def __init__(self, project: Project) -> None:
        self._own = {_owner("/".join(found)) for found in _REMOTE.findall(text_of(project, ".git/config"))}
        self._signed_in: set[str] = set()
        self._fetched: set[str] = set()
        self._is_open_source = False
        for path in project.files:
            name = posixpath.basename(path)
            if path_roles.is_fixture(path):
                continue
            if name == "go.mod":
                lines = directives(text_of(project, path))
                self._own.update(_owner(line.words[0]) for line in lines if line.verb == "module")
            elif name in ("go.sum", "go.work.sum"):
                self._fetched.update(line.partition(" ")[0] for line in text_of(project, path).split("\n"))
            elif _OWN_LICENCE.fullmatch(path):
                licence = text_of(project, path)
                self._is_open_source |= bool(_OPEN_LICENCE.search(licence) and not _CLOSED.match(licence))
            elif formats.is_configuration(path):
                self._signed_in.update(_owner("/".join(found)) for found in _SIGNED_IN.findall(text_of(project, path)))

    def sign_of_privacy(self, module: str, *, trusts_hosts: bool) -> str:
        """Returns why a module may be private, as a clause. `trusts_hosts` takes an unknown host to be public."""
        site, owner = module.partition("/")[0], _owner(module)
        if owner in self._signed_in and not _is_open(owner):
            return "the project signs in to its host"
        if _INSIDE_A_FIRM.search(site):
            return "its host looks like a firm's own"
        if self._is_open_source:  # anyone must be able to fetch what it needs
            return ""
        if owner in self._own:
            return "it has the same owner as the project"
        is_known = trusts_hosts or site == module or _is_open(site)
        return "" if is_known else "its host is not known to be public"

    def was_fetched(self, module: str) -> bool:
        return not self._fetched.isdisjoint(prefixes(module))


def _owner(path: str) -> str:
    site, _, rest = path.lower().partition("/")
    return f"{site}/{rest.partition('/')[0]}" if site in _SHARED_HOSTS else site


def _is_open(site: str) -> bool:
    return site in _SHARED_HOSTS or site in _OPEN_HOSTS or site.rpartition(".")[0].rpartition(".")[2] in _OPEN_PROJECTS
