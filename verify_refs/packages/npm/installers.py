"""The command lines of JavaScript's installers: which words are verbs, and which options take a value."""

from verify_refs.packages.ecosystem import Installer, Mode

_NODE = """
    --registry --prefix -C --dir --cwd --tag --cache --loglevel --userconfig --omit --include --only --install-strategy
    --before --cpu --os --libc --arch --platform --target --target_arch --target_platform --runtime --location
    --save-prefix --proxy --https-proxy --otp --scope --python --msvs_version --fetch-timeout --maxsockets --config
    --fetch-retries --network-timeout --network-concurrency --mutex --modules-folder --cache-folder --mode --filter
    --reporter --store-dir --allow-build --backend --linker --package --node-options --min-release-age --dist-url
    --save-catalog-name --global-dir --global-folder --virtual-store-dir
"""
_NPM = f"{_NODE} -w --workspace -c --call"


_VERBS: dict[str, Mode] = {"install": "install", "i": "install", "add": "install", "create": "create"}
_YARN_VERBS: dict[str, Mode] = {
    **dict.fromkeys(["add", "global add", "workspace * add"], "install"),
    "install": "options",
    "dlx": "run",
    "create": "create",
}

INSTALLERS = {
    "npm": Installer(
        {**_VERBS, "pkg set": "install", "ci": "options", "exec": "run", "x": "run", "init": "create"}, _NPM, [*_VERBS]
    ),
    "pnpm": Installer({**_VERBS, "pkg set": "install", "dlx": "run"}, f"{_NODE} -F", [*_VERBS, "dlx"]),
    "yarn": Installer(_YARN_VERBS, _NODE, ["add", "global add", "dlx", "create"]),
    "bun": Installer({**_VERBS, "pm pkg set": "install", "a": "install", "x": "run"}, _NODE, [*_VERBS]),
    **dict.fromkeys(["npx", "pnpx", "bunx"], Installer({"": "run"}, f"{_NPM} --shell -n --node-arg")),
}
