"""Modules that come with Node, a host program or a framework, and so with no package."""

import re

from verify_refs.text.normalise import word_set

_NODE = word_set("""
    assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain events
    fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
    string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib
""")
_ONLY_WITH_THE_PREFIX = word_set("ffi quic sea sqlite test")
HOSTED = re.compile(
    r"""(?: vscode | atom | bun | pnpapi | k6 | meteor | original-fs | internal | lwc | lightning | c | N | sap | ember
          | photoshop | uxp | premierepro | indesign | @env | @generated | @site | @theme(?:-\w+)?
          | @ember | @glimmer | @embroider/virtual | @salesforce/(?:apex|schema|label|user|resourceUrl|i18n|client)
          | @docusaurus/(?:[A-Z]\w*|use[A-Z]\w*|router|constants|renderRoutes|isInternalUrl)
          | @internal | @temp | @siteData | @vite | @react-refresh | @qwik-[\w-]+ | @sapper | uno\.css | windi\.css
        )(?:/|$)""",
    re.VERBOSE,
)


def is_built_into_node(specifier: str) -> bool:
    first = specifier.partition("/")[0]
    if first.startswith("node:"):
        return first.removeprefix("node:") in _NODE | _ONLY_WITH_THE_PREFIX or bool(re.search(r"[$*]|:_|:$", first))
    return first in _NODE or first.startswith("bun:")
