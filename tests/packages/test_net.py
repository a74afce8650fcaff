"""Nothing that looks like a package is passed over in silence."""

import json
import random

import pytest

from verify_refs.packages.ecosystems import ECOSYSTEMS

UNREAD = {
    "deps.txt": "six==1.16.0\nzzfake\n",
    "requirements.txt.j2": "{% if db %}\nsix>=1.0\nzzfake\n{% endif %}",
    "guide.md": "Most people pip install six==1.16.0 zz-fake.",
    "hint.py": 'import os\nprint("pip install six zzfake")',
    "reused.py": 'import os\nname = "six"\nname = "zzfake"\nos.system(f"pip install {name}")',
    "image.py": 'import os\nimage.pip_install("six", "zz-fake", index_url=os.environ["FEED"])',
}


@pytest.mark.parametrize(("path", "text"), UNREAD.items())
def test_a_popular_name_is_looked_up_and_any_other_is_left_unchecked(extract, path, text):
    popular, other = extract({path: text}).mentions
    assert (popular.cited["name"] in ("six", "once"), popular.decided) == (True, None)
    assert (other.cited["name"].replace("-", ""), other.decided.reason_code) == ("zzfake", "by-hand")


def test_a_block_of_bare_names_is_listed_if_most_are_popular(extract):
    found = extract({"PLAN.md": "Dependencies:\n```\nflask\nrequests\nzzfake\n```"})
    assert (found.asked, found.skipped) == (["flask", "requests"], ["zzfake"])
    assert extract({"PLAN.md": "Our packages:\n```\nflask\nzzone\nzztwo\n```"}).mentions == []


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("README.md", "If npm install hangs, pip install it again. We pip install everything."),
        ("build.js", "log('npm install finished'); // then npm install works\nrun(`npm install ${name}`)"),
        ("cli.py", 'import os\nhint = "pip install your-package"'),
        ("Jenkinsfile", "sh 'pip install -r requirements.txt --target zz-out'"),
        ("run.sh", 'echo "pip install failed, see log"'),
        ("ci.yml", "steps:\n  - name: pip install linters\n    run: make"),
        ("run.sh", "LIST=zzdev\nOUT=zzout\npip install -r $LIST --target $OUT $OUT/zz.whl"),
        ("Dockerfile", "RUN apt-get install -y zzlib && brew install zztool && conda install zzsci"),
        ("notes.sh", "cat > notes.txt <<EOF\nzzfake\nEOF"),
        ("README.md", "See `requirements.txt`, and then:\n```\nthe server starts on port 80\n```"),
        ("a.py", 'import os\nprograms = ("npm", "npx", "zz.exe")'),
        ("apt.yml", "packages: [curl, zz-dev]"),
        ("tests/test_cli.py", 'import os\nrun("pip install zz-fake")'),
    ],
)
def test_the_net_lets_through_what_is_no_package(extract, path, text):
    assert extract({path: text}).mentions == []


LAYOUTS = [
    ("requirements.txt", "{}", "\n"),
    ("pyproject.toml", '[project]\ndependencies = ["{}"]', '",\n"'),
    ("run.sh", "pip install {}", " \\\n  "),
    ("run.sh", 'sh -c "pip install {}"', " "),
    ("run.sh", "out=$(pip install {})", " "),
    ("README.md", "Run `pip install {}` first.", " "),
    ("README.md", "To begin: pip install {}", " "),
    ("ci.yml", "steps:\n  - run: >\n      uv add {}", "\n      "),
    ("Jenkinsfile", "sh 'pip install {}'", " "),
    ("tool.py", 'run(["pip", "install", "{}"])', '", "'),
    ("a.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": "%pip install {}"}]}), " "),
]


@pytest.mark.parametrize(("path", "layout", "joint"), LAYOUTS)
def test_an_invented_name_among_any_number_of_real_ones_is_listed(extract, path, layout, joint):
    chance = random.Random(layout)
    real = sorted(name for name in ECOSYSTEMS["pypi"].registry.ranks if "-" in name)
    for count in (0, 1, 5, 70, 400):
        names = chance.sample(real, count)
        invented = "zq" + "-".join("".join(chance.choices("bdgkmrv", k=4)) for _ in range(2))
        names.insert(chance.choice([count, chance.randint(0, count)]), invented)
        found = extract({path: layout.replace("{}", joint.join(names))})
        (mention,) = (each for each in found.mentions if each.text == invented)
        assert mention.decided is None


def test_a_servers_arguments_are_found_however_far_from_its_command(extract):
    server = {"command": "npx", "env": {"KEY": "}" * 5000}, "args": ["-y", "zz-server", *["/data"] * 900]}
    assert extract({".mcp.json": json.dumps({"a": server, "b": {"command": "npx"}})}).asked == ["zz-server"]


@pytest.mark.parametrize(
    ("above", "items", "names"),
    [
        (
            "## Dependencies",
            ["`flask`: the server", "**requests** (HTTP)", "tidal-moon"],
            ["flask", "requests", "tidal-moon"],
        ),
        (
            "## Requirements",
            ["python >= 3.10", "cuda (optional)", "flask", "requests", "tidal-moon"],
            ["flask", "requests", "tidal-moon"],
        ),
        ("## Dependencies", ["flask", "requests"], []),
        ("## Dependencies", ["flask", "tidal-moon", "moon-tidal"], []),
        ("## Dependencies", ["flask", "A recent Python", "some patience"], []),
        ("System packages:", ["redis", "docker", "libpq-dev"], []),
        ("## Topics", ["flask", "requests", "tidal-moon"], []),
    ],
)
def test_a_bulleted_list_of_mostly_popular_packages_is_listed(extract, above, items, names):
    found = extract({"README.md": f"{above}\n\n" + "".join(f"- {item}\n" for item in items)})
    assert (found.asked, found.skipped) == (names[:2], names[2:])
