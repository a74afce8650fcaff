"""Maven and Gradle."""

import pytest

from tests.loopback import Answer
from verify_refs.packages.maven.registry import CENTRAL
from verify_refs.packages.sources.record import Package

CORP = "https://maven.corp.example/all"
KOTLIN_TEST = "org.jetbrains.kotlin:kotlin-test"


def dependency(name, more="", tag="dependency"):
    group, artifact, version = [*name.split(":"), ""][:3]
    names = f"<groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
    return f"<{tag}>{names}<version>{version}</version>{more}</{tag}>\n"


def pom(*dependencies, more=""):
    listed = "".join(map(dependency, dependencies))
    own = "<groupId>com.acme</groupId><artifactId>app</artifactId><version>3</version>"
    return (
        f'<?xml version="1.0"?>\n<project xmlns="urn:pom">{own}{more}\n<dependencies>{listed}</dependencies></project>'
    )


def repository(key, more=""):
    return f"<repositories><repository><id>{key}</id><url>{CORP}</url>{more}</repository></repositories>"


def central(listed, unlisted=()):
    def answer(asked):
        if any(asked.path.endswith(f"/{name}.pom") for name in unlisted):
            return Answer("<project/>")
        for name, versions in {"junit:junit": ["4.13"], **listed}.items():
            if asked.path.endswith(f"/{name.replace('.', '/').replace(':', '/')}/maven-metadata.xml"):
                each = "".join(f"<version>{version}</version>" for version in versions)
                return Answer(f"<metadata><versioning><versions>{each}</versions></versioning></metadata>")
        return Answer("", 404)

    return answer


@pytest.mark.parametrize(
    ("constraint", "chosen"),
    [
        ("", "2.0"),
        ("1.2", "1.2"),
        ("1.2.0", None),
        ("1.+", "1.10"),
        ("4.+", None),
        ("latest.release", "2.0"),
        ("[1.0,2.0)", "1.10"),
        ("[1.0,2.0[", "1.10"),
        ("[1.2,1.2]", "1.2"),
        ("(,1.0],[1.3,1.11]", "1.10"),
        ("[5,)", None),
        ("[1", None),
    ],
)
def test_versions(constraint, chosen):
    assert CENTRAL.choose(Package("maven", "a:b", ("1.2", "1.10", "2.0", "3.0-RC1")), constraint) == chosen


def test_a_module_inherits_properties_and_repositories(extract):
    parent = pom(
        more="<properties><tide.version>1.${minor}</tide.version><minor>4</minor></properties>" + repository("x")
    )
    listed = "".join(
        map(dependency, ["org.sea:tide:${tide.version}", "org.sea:wave:${unset}", "${project.groupId}:app"])
    )
    child = f"<project>{dependency('com.acme:app:3', tag='parent')}<artifactId>web</artifactId>{listed}</project>"
    found = extract({"web/pom.xml": child, "pom.xml": parent})
    assert found.asked == ["org.sea:tide:1.4", "org.sea:wave"]
    assert found.claim("org.sea:tide").route.indexes == (CORP,)


def test_only_what_maven_fetches_is_read(extract):
    settings = (
        f"<configuration><excludes>{dependency('not.a:thing')}</excludes>"
        f"<annotationProcessorPaths>{dependency('org.sea:apt:1', tag='path')}"
    )
    plugin = f"<plugin><artifactId>maven-jar-plugin</artifactId>{settings}"
    plugin += "</annotationProcessorPaths></configuration></plugin>"
    excluding = dependency("org.sea:tide:1", f"<exclusions>{dependency('not.this:one', tag='exclusion')}</exclusions>")
    rest = dependency("org.sea:jar:1", "<scope>system</scope>") + dependency("org.sea:x-${scala}:1")
    found = extract(
        {"pom.xml": pom(more=f"<name>Bj&oslash;rn é</name>{plugin}<!-- {dependency('a:b')} -->{excluding}{rest}")}
    )
    assert found.asked == ["org.apache.maven.plugins:maven-jar-plugin", "org.sea:apt:1", "org.sea:tide:1"]
    assert ["org.sea:x-${scala}" in problem.message for problem in found.others] == [True]


def test_no_entity_is_resolved(extract):
    found = extract({"pom.xml": f'<!DOCTYPE p [<!ENTITY e "tide">]><project>{dependency("org.sea:&e;")}</project>'})
    assert (found.mentions, len(found.others)) == ([], 1)


def test_gradles_notations(extract):
    script = """
        plugins { id 'java'; id 'org.sea.lint' version '2.0' }
        ext { tideVersion = '1.4' }
        def table = [foam: "org.sea:foam:$fromProperties", task: "app:assemble", db: 'jdbc:h2:mem']
        repositories { mavenCentral() }
        dependencies {
            implementation "org.sea:tide:${tideVersion}" // api 'not.this:one:1'
            api platform('org.sea:bom:2@pom'), 'org.sea:bare'
            api('org.sea:wave:1.' + minor) { exclude group: 'not.this', module: 'two' }
            testImplementation(name: 'reef', group: 'org.sea', version: tideVersion)
            implementation("org.sea", "kelp", "3")
            implementation(kotlin("reflect"))
            implementation project('core:api')
            implementation("org.sea:x-$unset:1")
            implementation(ktor("server"))
        }
    """
    found = extract({"build.gradle": script, "gradle.properties": "fromProperties = 7"})
    assert found.asked == [
        "org.sea.lint:org.sea.lint.gradle.plugin:2.0",
        *(f"org.sea:{each}" for each in ["foam:7", "tide:1.4", "bom:2", "bare", "wave", "reef:1.4", "kelp:3"]),
        "org.jetbrains.kotlin:kotlin-reflect",
    ]
    assert [problem.line for problem in found.others] == [14, 15]


def test_a_catalog_and_a_lock(extract):
    catalog = """
        [versions]
        sea = { strictly = "[1,2)" }
        [libraries]
        tide = { group = "org.sea", name = "tide", version.ref = "sea" }
        wave = "org.sea:wave:2"
        reef.module = "org.sea:reef"
    """
    assert extract({"gradle/libs.versions.toml": catalog}).asked == [
        "org.sea:tide:[1,2)",
        "org.sea:wave:2",
        "org.sea:reef",
    ]
    assert extract({"gradle.lockfile": "# note\norg.sea:tide:1=a,b\nempty=c\n"}).asked == ["org.sea:tide:1"]


@pytest.mark.parametrize(
    ("repositories", "name", "default", "is_open"),
    [
        ("repositories { google(); mavenCentral() }", "org.sea:tide", "also", False),
        ("repositories { mavenCentral() }", "androidx.core:core", "also", True),
        ("repositories { mavenLocal(); mavenCentral() }", "org.sea:tide", "also", True),
        (f'repositories {{ maven("{CORP}") }}', "org.sea:tide", "never", True),
        ("repositories { maven { url corpUrl } }", "org.sea:tide", "never", True),
        ("", "org.sea:tide", "never", True),
        ("repositories { mavenCentral(); corporate() }", "org.sea:tide", "also", True),
        ("repositories { mavenCentral() }", "net.fabricmc:loader", "also", True),
        ("pluginManagement { repositories { mavenCentral() } }", "org.sea:tide", "never", True),
        (
            f"repositories.mavenCentral()\npublishing {{ repositories {{ maven {{ url '{CORP}' }} }} }}",
            "a.b:c",
            "also",
            False,
        ),
        (
            r"repositories { mavenCentral { content { excludeGroupByRegex 'org\\.sea.*' } } }",
            "org.sea.x:y",
            "never",
            True,
        ),
        (
            f"repositories {{ mavenCentral(); maven {{ url '{CORP}'; content {{ includeGroup 'a' }} }} }}",
            "b.c:d",
            "also",
            False,
        ),
    ],
)
def test_gradles_repositories(extract, repositories, name, default, is_open):
    route = (
        extract({"app/build.gradle": f"dependencies {{ api '{name}:1' }}", "settings.gradle": repositories})
        .claim(name)
        .route
    )
    assert (route.default, bool(route.opaque or route.indexes)) == (default, is_open)


def test_documents(paste):
    blocks = [
        "```sh\n./mvnw -q dependency:get -Dartifact=org.sea:tide:5.0.RELEASE:jar\n```",
        '```kotlin\nimplementation("org.sea:wave:$latest")\n```',
        f"```xml\n<dependencies>\n...\n{dependency('org.sea:reef:x.y.z')}```",
    ]
    assert paste("\n\n".join(blocks)).asked == ["org.sea:tide:5.0.RELEASE", "org.sea:wave", "org.sea:reef"]


@pytest.mark.parametrize(("above", "is_open"), [("", False), (f"Add `maven {{ url '{CORP}' }}` first.", True)])
def test_a_document_may_name_a_repository_apart_from_the_dependency(paste, above, is_open):
    assert paste(f"{above}\n\n```groovy\napi 'org.sea:tide:1'\n```").claim("org.sea:tide").route.opaque == is_open


def test_an_outer_parent_leaves_only_its_organisations_artifacts_open(extract):
    found = extract(
        {"pom.xml": pom("com.acme.pay:a:1", "org.sea:b:1", more=dependency("com.acme.x:p:1", tag="parent"))}
    )
    assert [found.claim(name).route.opaque for name in ("com.acme.pay:a", "org.sea:b")] == [True, False]


def test_another_dependencys_version_is_not_the_projects(extract):
    script = "dependencies {\napi group: 'a.b', name: 'c', version: '1'\napi \"a.b:d:$version\"\n}"
    assert extract({"build.gradle": script}).asked == ["a.b:c:1", "a.b:d"]


def test_central_is_left_alone_after_its_first_refusal(command, services):
    services.handlers["maven"] = lambda _: Answer("", 429)
    assert command.check({"pom.xml": pom("org.sea:tide:1")}).verdicts == ["unchecked"]
    assert len(services.asked("maven")) == 1


def test_a_documents_placeholders_are_not_asked(paste):
    lines = "".join(f"api '{name}:1'\n" for name in ["com.example:demo", "group:artifact", "com.examplar:demo"])
    found = paste(f"```groovy\n{lines}```\n\n```sh\ncomposer require vendor/package\n```")
    assert (found.asked, len(found.skipped)) == (["com.examplar:demo:1"], 3)


def test_a_catalog_in_a_settings_script(extract):
    script = 'versionCatalogs { create("libs") { library("tide", "org.sea", "tide").version("1") } }'
    assert extract({"settings.gradle.kts": script}).asked == ["org.sea:tide:1"]


def test_verdicts(command, services):
    services.handlers["maven"] = central({"org.sea:tide": ["1"]}, unlisted=["tide-0.9"])
    names = [
        "org.sea:tide:1",
        "org.sea:tide:0.9",
        "org.sea:tide:7",
        "org.sea:fake:1",
        "androidx.a:b:1",
        "x.y:secret:1-SNAPSHOT",
    ]
    snapshots = repository("snapshots", "<releases><enabled>false</enabled></releases>")
    outcome = command.check(
        {"a/pom.xml": pom(*names, more=snapshots), "b/pom.xml": pom("x.y:secret2:1", more=repository("central"))}
    )
    assert outcome.verdicts == ["verified", "verified", "miscited", "nonexistent", *["unchecked"] * 3]
    assert not any(b"secret" in asked.target.encode() + asked.body for asked in services.log)


def test_the_users_mirror_is_asked_in_place_of_central(command, services):
    services.handlers["toy"] = central({"org.sea:tide": ["1"]})
    mirror = f"<mirrors><mirror><id>m</id><mirrorOf>*</mirrorOf><url>{services.url('toy')}/all</url></mirror></mirrors>"
    server = "<servers><server><id>m</id><username>u</username><password>${env.PW}</password></server></servers>"
    (command.home / ".m2").mkdir()
    (command.home / ".m2/settings.xml").write_text(f"<settings>{mirror}{server}</settings>")
    outcome = command.check({"pom.xml": pom("org.sea:tide:1")}, env={"VERIFY_REFS_MAVEN_URL": "", "PW": "p"})
    assert outcome.verdicts == ["verified"]
    assert {asked.headers["authorization"] for asked in services.asked("toy")} == {"Basic dTpw"}


@pytest.mark.parametrize(
    ("script", "asked"),
    [
        ('v = [reef: "4"]\nlibs = [reef: "reef:reef-core:$v.reef"]', ["reef:reef-core:4"]),
        ('libs = [a: "org.sea:managed", b: [group: "org.sea", name: "b"]]', ["org.sea:managed", "org.sea:b"]),
        ('host = "db.local:main:3306"; image = "app:web:1.0"; task(group: "build", name: "all")', []),
        ('dependencies { if (hasProperty("x")) { jmh "sea:a" } else { api(kotlin("test")) } }', ["sea:a", KOTLIN_TEST]),
        ('dependencies { for (each in listOf("a")) { api(devNpm("pad", "1")) } }', []),
        ("dependencies { api group: 'a.b', name: 'c', classifier: 'x', version: '3' }", ["a.b:c:3"]),
        ("dependencies { api('a.b:c') { version { strictly '9' } } }", ["a.b:c:9"]),
        ("dependencySet(group: 'a.b', version: '1') { entry 'c'; entry('d') }", ["a.b:c:1", "a.b:d:1"]),
        ('dependencies { if (System.getProperty("a.b", "c") == d) throw Failure("not here") }', []),
        ('dependencies { when (mode) { A -> { "own"("sea:a") { exclude("a.b", "c") } } } }', ["sea:a"]),
        ('dependencySet("a.b:1") { entry("c") }', ["a.b:c:1"]),
        ("substitute module('a.b:old:1') using module('a.b:new:2'); select('a.b:any:0')", ["a.b:new:2"]),
    ],
)
def test_a_script_has_more_than_declarations(extract, script, asked):
    found = extract({"build.gradle": script})
    assert (found.asked, found.others) == (asked, [])


def test_a_profile_has_its_own_properties(paste):
    own = "<properties><scala>2.13</scala><flavour>native</flavour></properties>"
    profile = f"<profiles><profile><id>next</id>{own}{dependency('org.sea:par_${scala}:1')}</profile></profiles>"
    text = pom("org.sea:core_${scala}:1", "org.sea:${flavour}:1", more="<properties><scala>2.12</scala></properties>")
    found = paste(text.replace("</project>", f"{profile}</project>"))
    assert found.asked == ["org.sea:core_2.12:1", "org.sea:native:1", "org.sea:par_2.13:1"]


@pytest.mark.parametrize(
    ("inherited", "allowed", "verdict"),
    [
        (repository("x"), "", "unchecked"),
        (repository("x", "<releases><enabled>false</enabled></releases>"), "", "nonexistent"),
        ("", "org.base:*", "unchecked"),
    ],
)
def test_an_outer_parent_is_read_before_an_artifact_is_accused(command, services, inherited, allowed, verdict):
    poms = {"base-1.pom": dependency("org.base:top:2", tag="parent"), "top-2.pom": inherited}

    def answer(asked):
        body = poms.get(asked.path.rpartition("/")[2])
        return central({"org.base:base": ["1"]})(asked) if body is None else Answer(f"<project>{body}</project>")

    services.handlers["maven"] = answer
    files = {"pom.xml": pom("org.sea:tide:1", more=dependency("org.base:base:1", tag="parent"))}
    settings = {"verify-refs.toml": f"allow-names = ['{allowed}']"} if allowed else {}
    assert command.check(files | settings).verdicts[1:] == [verdict]
    assert any("base" in asked.path for asked in services.asked("maven")) != bool(allowed)


def test_a_host_is_no_group(extract):
    script = "def images = ['docker.io:library:1', 'registry.corp.com:web:2']\ndef libs = ['org.sea.io:tide:1']"
    assert extract({"build.gradle": script}).asked == ["org.sea.io:tide:1"]


def test_the_artifacts_in_a_plugins_settings_are_read(extract):
    def named(tag, name):
        return f"<{tag}><groupId>org.sea</groupId><artifactId>{name}</artifactId><version>1</version></{tag}>\n"

    settings = f"""<configuration>
        {named("signature", "api")}<oldVersion>{named("dependency", "old")}</oldVersion>{named("gadget", "odd")}
        <protocArtifact>org.sea:protoc:2:exe:${{os}}</protocArtifact><mainClass>org.sea:main:1</mainClass>
        <excludes>{named("dependency", "unwanted")}</excludes><artifactSet><includes>
        <include>org.sea:shaded:1</include></includes></artifactSet></configuration>"""
    eclipse = "<plugin><groupId>org.eclipse.m2e</groupId><artifactId>lifecycle-mapping</artifactId></plugin>"
    found = extract({"pom.xml": f"<project><plugin>{settings}</plugin>{eclipse}</project>"})
    assert found.asked == ["org.sea:api:1", "org.sea:old:1", "org.sea:protoc:2"]
    assert [each.decided.verdict for each in found.mentions if each.decided] == ["unchecked", "skipped"]


@pytest.mark.parametrize(("more", "own"), [(repository("corp"), "after"), ("", "also")])
def test_beside_a_repository_the_projects_own_group_stays_at_home(extract, more, own):
    found = extract({"pom.xml": pom("com.acme:a:1", "com.acme.auth:b:1", "com.acmeish:c:1", more=more)})
    assert [each.claim.route.default for each in found.mentions] == [own, own, "also"]
