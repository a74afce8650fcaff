import json

import pytest


@pytest.mark.parametrize(
    ("code", "asked"),
    [
        ("import os, zz_a.b as c, \\\n  zz_b\nfrom zz_c.d import (\n  e)\n", ["zz_a", "zz_b", "zz_c"]),
        ("import sys; import zz_a\nif x: from zz_b import *\n", ["zz_a", "zz_b"]),
        ("from . import zz_a\nfrom .zz_b import c\nx = (yield\n  from zz_c)\n", []),
        ('"""\nimport zz_a\n"""\n# import zz_b\ns = "a\\"; import zz_c"\nt = \'"""\'\nimport zz_d', ["zz_d"]),
        ("print 'old'\nimport urllib2, annotationlib, _typeshed, zz_a\n", ["zz_a"]),
        ("import gdb, rospy, _speedups, api_pb2", []),
    ],
)
def test_python(extract, code, asked):
    assert extract({"app.py": code}).asked == asked


@pytest.mark.parametrize(
    ("path", "code", "is_doubted"),
    [
        ("app.py", "try:\n    x = 1\n    import zz_orm\nexcept ImportError:\n    pass\n", True),
        ("app.py", "try: import zz_orm\nexcept: pass\n", True),
        ("app.py", "if sys.platform == 'x':\n    pass\nelse:\n    import zz_orm\n", True),
        ("app.py", "sys.path.insert(0, there)\nimport zz_orm\n", True),
        ("app.py", "try:\n    pass\nexcept E:\n    pass\ndef f():\n    import zz_orm\n", False),
        ("app.py", "if __name__ == '__main__':\n    import zz_orm\n", False),
        ("tests/test_a.py", "import zz_orm\n", False),
        ("tests/test_a.py", "def test():\n    import zz_orm\n", True),
        ("tests/fixtures/a.py", "import zz_orm\n", True),
        ("a.js", "try { require('zz_orm') } catch {}", True),
        ("a.js", "await import('zz_orm').catch(() => null)", True),
        ("a.js", "function f() { return require('zz_orm') }", False),
    ],
)
def test_an_import_that_may_be_expected_to_fail(extract, path, code, is_doubted):
    assert bool(extract({path: code}).claim("zz_orm").doubt) is is_doubted


@pytest.mark.parametrize(
    ("module", "others", "project"),
    [
        ("yaml", {}, "pyyaml"),
        ("cv2", {"requirements.txt": "opencv-python-headless"}, "opencv-python-headless"),
        ("zz_forms", {"requirements.txt": "ZZ.Forms"}, "zz_forms"),
        ("zz_forms", {"requirements.txt": "django-zz-forms"}, None),
        ("zz_forms", {"zz_forms.py": ""}, None),
        ("zz_forms", {"src/zz_forms/__init__.pyx": ""}, None),
        ("zz_forms", {"environment.yml": "dependencies:\n  - zz-forms\n"}, None),
        ("redis", {"pkg/__init__.py": "", "pkg/redis.py": "", "requirements.txt": "redis"}, "redis"),
    ],
)
def test_what_provides_a_python_import(extract, module, others, project):
    claim = extract({"app.py": f"import {module}", **others}).claim(module)
    assert (None if claim.elsewhere else claim.project) == project


def test_a_wrapper_does_not_provide_what_it_wraps(extract):
    assert extract({"pkg/zz_api.py": "import zz_api", "pkg/__init__.py": ""}).asked == ["zz_api"]


def test_a_document_provides_the_modules_that_it_writes(extract):
    answer = "Save as `zz_mine.py`.\n\n```python\n>>> import zz_mine, zz_fake\n>>> from myapp import x\n```\n"
    assert extract({"answer.md": answer}).asked == ["zz_fake"]


@pytest.mark.parametrize(
    ("name", "code", "asked"),
    [
        ("a.js", "// import a from 'zz-no'\nimport b, {c} from 'zz-a/x'\nexport * from \"@zz/b/y\"", ["zz-a", "@zz/b"]),
        ("a.js", "const s = `é\nimport a from 'zz-no'`, r = /`/\nconst b = require('zz-a')", ["zz-a"]),
        ("a.js", "Array.from('zz-no'); x.require('zz-no'); require('zz-' + x); import(/* a */ 'zz-a')", ["zz-a"]),
        ("a.tsx", "const a = <p>it's from 'zz-no'</p>\nimport type { T } from 'zz-a'", ["zz-a"]),
        ("a.ts", "const a = <T>b\nimport c = require('zz-a')\ntype D = import('zz-b').D", ["zz-a", "zz-b"]),
        ("a.js", "// @flow\nopaque type A = {| a: ?b |}\nimport typeof B from 'zz-a'", ["zz-a"]),
        (
            "a.js",
            "".join(f"import '{x}'\n" for x in ("node:test", "fs/promises", "#a", "$app/b", "v:c", "~/d", "@/e")),
            [],
        ),
        ("a.js", "import '@ember/service'; import '@theme/Layout'; import 'vscode'; import 'a-loader!./b'", []),
        ("a.ts", "import a from 'npm:zz-a@^2/sub'", ["zz-a@^2"]),
        ("a.vue", "<template>from 'zz-no'</template>\n<script setup lang=\"ts\">\nimport 'zz-a'\n</script>", ["zz-a"]),
        ("a.astro", "---\nimport 'zz-a'\n---\n<p/>", ["zz-a"]),
        ("a.md", "```java\nimport zz.no;\n```\n```tsx\nimport 'zz-a'\n```", ["zz-a"]),
    ],
)
def test_javascript(extract, name, code, asked):
    assert extract({name: code}).asked == asked


@pytest.mark.parametrize(
    ("specifier", "others"),
    [
        (
            "@zz/db",
            {
                "tsconfig.json": '{"extends": "./base", /* c */}',
                "base.json": '{"compilerOptions": {"paths": {"@zz/*": []}}}',
            },
        ),
        ("zz/card.css", {"jsconfig.json": '{"compilerOptions": {"baseUrl": "ui"}}', "ui/zz/card.css": ""}),
        ("@zz/x", {"vite.config.ts": "export default {resolve: {alias: {\n// c\n'@zz': '/x'}}}"}),
        ("zz/x", {"webpack.prod.js": "module.exports = {resolve: {alias: {a: f({}), zz: '/x'}}}"}),
        ("zz-x", {"rollup.config.mjs": "alias({entries: [{find: /^zz-x$/, replacement: 'y'}]})"}),
        ("@zz/x", {"package.json": json.dumps({"jest": {"moduleNameMapper": {"^@zz/(.*)$": "x"}}})}),
        ("zz-old", {"package.json": json.dumps({"dependencies": {"zz-old": "npm:lodash@3"}})}),
        ("@zz/core/x", {"core/package.json": json.dumps({"name": "@zz/core"})}),
        ("@zzparts/Button", {"ui/zzparts/Button.js": ""}),
    ],
)
def test_a_local_specifier_is_skipped_and_hides_no_other(extract, specifier, others):
    found = extract({"main.js": f"import '{specifier}'\nimport 'zz-fake'", **others})
    assert (len(found.skipped), found.asked) == (1, ["zz-fake"])


def test_a_catch_all_path_hides_nothing(extract):
    config = '{"compilerOptions": {"paths": {"*": ["types/*"], "@*": ["src/*"]}}}'
    assert extract({"a.ts": "import 'zz-a'; import '@zz/b'", "tsconfig.json": config}).asked == ["zz-a", "@zz/b"]


@pytest.mark.parametrize("broken", ["(/[" * 50_000, "(/[" * 30 + "]", "<a " * 30], ids=["long", "closed", "tags"])
def test_an_import_after_broken_code_is_kept(extract, broken):
    code = f"f(require('zz-a'), `\nimport x from 'zz-no'`)\n{broken}\nimport b from 'zz-b'\n"
    assert extract({"a.js": code}).asked == ["zz-a", "zz-b"]


def test_deeply_nested_calls_and_an_open_comment(extract):
    code = "f(require('zz-a'), " * 3000 + "require('zz-b')" + ")" * 3000 + "\nrequire('zz-c')\n/* require('zz-d')"
    assert extract({"a.js": code}).asked == ["zz-a"] * 3000 + ["zz-b", "zz-c"]


@pytest.mark.parametrize(
    ("code", "projects"),
    [
        ("from google.cloud import (\n  secretmanager,  # a, b\n  pubsub_v1 as p)", "secret-manager pubsub"),
        ("from google.cloud.speech_v1p1beta1.types import Audio", "speech"),
        ("from google.cloud import storage, zzlake", "storage zzlake?"),
        ("import google.cloud.zzlake_v2.client", "zzlake?"),
    ],
)
def test_each_part_of_a_namespace_is_its_own_project(extract, code, projects):
    claims = [mention.claim for mention in extract({"app.py": code}).mentions]
    found = [claim.project.removeprefix("google-cloud-") + ("?" if claim.is_guess else "") for claim in claims]
    assert found == projects.split()


@pytest.mark.parametrize(
    ("real", "invented"),
    [
        ("google.protobuf.json_format", "google.zzmind"),
        ("azure.storage.blob.aio", "azure.ai.zzvision"),
        ("llama_index.core.llms", "llama_index.embeddings.zzembed"),
        ("opentelemetry.exporter.otlp.proto.grpc", "opentelemetry.instrumentation.zzweb"),
        ("airflow.providers.amazon.aws.hooks", "airflow.providers.zzcloud"),
    ],
)
def test_a_namespace_does_not_vouch_for_an_invented_part(extract, real, invented):
    found = extract({"app.py": f"import {real}\nimport {invented}"})
    assert [mention.claim.is_guess for mention in found.mentions] == [False, True]
    assert found.asked == [real.partition(".")[0], invented]


@pytest.mark.parametrize(
    "files",
    [
        {"app/gateways/zzpay.py": "import zzpay"},
        {"app/gateways/zzpay/client.py": "from zzpay import Client"},
        {"app/gateways/zzpay/client.py": "from zzpay import Client", "app/gateways/zzpay/__init__.py": ""},
        {"main.py": "from zzpay import Client", "docs/examples/zzpay.py": "from zzpay import Client"},
        {"main.py": "import zzpay", "app/__init__.py": "", "app/zzpay.py": ""},
        {"src/zzpay.ts": "import a from 'zzpay'", "tsconfig.json": '{"compilerOptions": {"baseUrl": "src"}}'},
        {"src/main.ts": "import a from 'zzpay'", "src/zzpay/index.ts": "", "public/zzpay/logo.png": ""},
        {"b/x.ts": "import 'zzpay'", "a/tsconfig.json": '{"compilerOptions": {"baseUrl": "."}}', "a/zzpay.ts": ""},
        {"main.ts": "import Pay from 'ZzPay'"},
        {"zzpay/client.py": "import zzpay"},
        {"src/a.py": "from zzpay import Client", "src/zzpay/notes.py": ""},
        {"a.py": "from zzpay import Client", "tests/mocks/zzpay.py": "class Client: ..."},
        {"a.js": "import 'zzpay'", "tests/fixtures/a/package.json": '{"name": "zzpay"}'},
        {"lib/zzpay/client.ts": "import a from '@zzpay/sdk'"},
    ],
)
def test_a_namesake_hides_no_import(extract, files):
    assert len(extract(files).asked) == 1


@pytest.mark.parametrize(
    "files",
    [
        {"tools/run.py": "import zzpay", "tools/zzpay.py": ""},
        {"tools/deep/run.py": "import zzpay", "tools/zzpay.py": ""},
        {"main.py": "from zzpay import charge", "shared/zzpay.py": "def charge(): ..."},
        {"main.py": "import zzpay.cards", "shared/zzpay/cards.py": ""},
        {"main.py": "import zzpay", "shared/zzpay.py": "", "pytest.ini": "[pytest]\npythonpath =\n  shared"},
        {"main.py": "import zzpay", "billing/zzpay.py": "", "billing/setup.py": ""},
        {"src/a.js": "import 'zzpay'", "src/zzpay/index.js": "", "webpack.config.js": "resolve: {modules: ['src']}"},
        {"main.ts": "import Pay from 'ZzPay'", "ui/ZzPay.tsx": ""},
        {"a.py": "from zzpay.eu.cards import x", "src/zzpay/eu/other.py": ""},
        {"tests/a.js": "import 'zzpay'", "tests/fixtures/a/package.json": '{"name": "zzpay"}'},
        {"src/a.js": "import 'zzpay/cards'", "src/zzpay/cards.jsx": ""},
    ],
)
def test_a_module_that_the_import_can_reach_is_the_projects_own(extract, files):
    assert extract(files).asked == []


def test_half_an_emoji_leaves_a_notebook_readable(extract):
    cell = {"cell_type": "code", "outputs": [{"text": "done \ud83d"}], "source": "# \U0001f600 \ude00\nimport zz_a"}
    found = extract({"a.ipynb": json.dumps({"cells": [cell]})})
    assert (found.asked, found.others) == (["zz_a"], [])


def test_a_style_sheet_may_import_a_package(extract):
    sheet = """@import "~tidal-kit/base"; @use '@tidal/theme' as t; @import url("../node_modules/moon-css/a.css");
        @import "tailwindcss"; @import "odd-kit/scss/all"; /* @import "~gone"; */ @use "sass:math";
        @import "colors"; @import "parts/grid"; @import "./near"; @import url("https://fonts.example/css");"""
    files = {"src/app.scss": sheet, "src/_colors.scss": "", "styles/parts/_grid.scss": ""}
    found = extract({**files, "package.json": "{}"})
    assert (found.asked, found.skipped) == (["tidal-kit", "@tidal/theme", "moon-css", "tailwindcss"], ["odd-kit"])


def test_a_bare_import_is_no_package_where_npm_is_not_used(extract):
    assert extract({"main.scss": '@import "minima";\n@import "odd-kit/dist/all.css";'}).skipped == ["odd-kit"]


@pytest.mark.parametrize(
    ("name", "text", "asked"),
    [
        (
            ".eslintrc.json",
            """{"extends": ["eslint:recommended", "./base", "sea/strict", "plugin:@tide/moon/all", "@wave"], // "x"
                "plugins": ["foam"], "rules": {"quotes": ["error", "double"]}}""",
            "eslint-config-sea @tide/eslint-plugin-moon @wave/eslint-config eslint-plugin-foam",
        ),
        (
            ".eslintrc",
            "extends: sea\nplugins:\n  - '@tide'\nenv:\n  node: true",
            "eslint-config-sea @tide/eslint-plugin",
        ),
        ("eslint.config.mjs", "import s from 'sea'\nexport default [{plugins: {s}, extends: ['s/all']}]", "sea"),
        (
            "babel.config.js",
            "module.exports = {presets: [['@babel/env', {targets: 'old'}], 'module:sea'],"
            " plugins: [mode === 'test' && 'foam', ['tide', {}, 'alias'], require.resolve('wave')]}",
            "@babel/preset-env sea babel-plugin-foam babel-plugin-tide wave",
        ),
        (
            "tsconfig.app.json",
            '{"extends": "./base.json", "compilerOptions": {"types": ["node", "sea/client", "./own"], "lib": ["a"]}}',
            "@types/node sea",
        ),
        (
            ".babelrc",
            """{"plugins": [["tide", {"plugins": ["line-numbers"], "alias": {"presets": "app/presets"}}], "foam"],
                "parserOpts": {"plugins": ["classProperties"]}, "env": {"test": {"presets": ["sea"]}}}""",
            "babel-plugin-tide babel-plugin-foam babel-preset-sea",
        ),
        (
            ".eslintrc.cjs",
            """module.exports = {parserOptions: {babelOptions: {plugins: ['jsx']}},
                rules: {'a/b': [2, {parser: 'babel-ts'}]}, overrides: [{rules: {}, plugins: ['foam']}]}""",
            "eslint-plugin-foam",
        ),
        (".eslintrc.yml", "rules:\n  a/b:\n\n    - 2\n    - parser: babel-ts\nplugins: [foam]", "eslint-plugin-foam"),
        ("tsconfig.json", '{"compilerOptions": {"paths": {"types": ["shared/types"]}, "types": ["sea"]}}', "sea"),
        ("package.json", '{"eslintConfig": {"extends": "sea"}, "release": {"plugins": ["a"]}}', "eslint-config-sea"),
    ],
)
def test_a_tools_settings_may_name_a_package_in_short(extract, name, text, asked):
    assert extract({name: text}).asked == asked.split()


def test_djangos_apps_are_imports(extract):
    settings = """OTHER_APPS = ("tidal_forms",)
ALLOWED_APPS = ["slack_thing"]
INSTALLED_APPS = [
    "django.contrib.admin",  # (see "gone")
    "shop.apps.ShopConfig",
] + list(OTHER_APPS)
if DEBUG:
    INSTALLED_APPS.append("tidal_bar")
"""
    found = extract({"site/settings.py": settings, "shop/__init__.py": "", "shop/apps.py": ""})
    assert (found.asked, found.skipped) == (["tidal_forms", "django", "tidal_bar"], ["shop"])
