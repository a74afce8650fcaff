import pytest

from tests.loopback import Answer
from verify_refs.packages.gem.registry import GEMS
from verify_refs.packages.sources.record import Package
from verify_refs.packages.sources.registry import host

PUBLIC = GEMS.origin()
PAGES = {"/info/rake": "---\n13.0.0 |checksum:0\n13.1.0-java a:>= 1|checksum:0\n", "/info/pulled": "---\n"}


def index(asked):
    return Answer(PAGES[asked.path]) if asked.path in PAGES else Answer("", 404)


@pytest.mark.parametrize(
    ("code", "asked"),
    [
        ("# é\ngem 'a', '~> 1.0',\n  '>= 1.0.5', require: false if ENV['X']", ["a@~> 1.0, >= 1.0.5"]),
        ("group(:test) { gem('a') }\n=begin\ngem 'b'\n=end\nputs \"gem 'c'\"", ["a"]),
        ("V = '7.1'.freeze\ngem 'a', V\ngem 'b', \"~> #{V}\"\ngem 'c', ENV.fetch('C', '1')", ["a@7.1", "b", "c"]),
        (
            "%w[a b].each { |name| gem name, '1' }\n{'c' => '1'}.each { |name, version| gem name, version }",
            ["a@1", "b@1", "c"],
        ),
        ("s.add_runtime_dependency(%q<a>.freeze, ['= 2'.freeze])", ["a@= 2"]),
        ("gem 'a', :git => 'x'\ngem 'b', corp: 'b'\npath 'x' do\n group :x do\n gem 'c'\n end\nend\ngem 'd'", ["d"]),
        ("options = { github: 'x/a' }\ngem 'a', **options", []),
    ],
)
def test_a_gemfile_is_read_without_being_run(extract, code, asked):
    found = extract({"Gemfile": code})
    assert (found.asked, found.others) == (asked, [])


def test_what_only_a_run_could_tell_is_said(extract):
    found = extract({"Gemfile": "gem 'a', *place_of(:a)\ngem \"rails-#{part}\"\nend end ("})
    assert "set by code" in found.claim("a").route.withheld
    assert [problem.line for problem in found.others] == [2, None]


@pytest.mark.parametrize(
    ("sources", "order"),
    [
        (f"source ENV['SOURCE'] || '{PUBLIC}'", "also"),
        ("source :rubygems", "also"),
        ("source ENV.fetch('SOURCE')", "never"),
        ("source \"https://#{ENV['KEY']}@gems.corp.example\"", "never"),
    ],
)
def test_a_gemspec_follows_its_gemfiles_source(extract, sources, order):
    found = extract({"x.gemspec": "s.add_dependency 'inner'", "Gemfile": f"{sources}\ngemspec"})
    assert found.claim("inner").route.default == order


def test_a_gemfile_may_pull_in_another(extract):
    found = extract({"Gemfile": "eval_gemfile File.expand_path('../more', __FILE__)", "more": "gem 'a'"})
    assert [str(include.path) for include in found.others] == ["more"]


def test_a_lock_is_read_by_section(extract):
    lock = (
        "GIT\n  remote: https://git.example/a\n  specs:\n    a (1.0)\n\n"
        f"GEM\n  remote: {PUBLIC}/\n  specs:\n    b (1.2-x86_64-linux)\n      c (>= 1)\n\n"
        "GEM\n  remote: https://gems.corp.example/\n  specs:\n    d (2.0)\n\n"
        "CHECKSUMS\n  b (1.2) sha256=0\n<<<<<<< HEAD\n"
    )
    found = extract({"Gemfile.lock": lock})
    assert (found.asked, found.skipped) == (["b@1.2", "d@2.0"], ["a"])
    assert (found.claim("b").route.default, found.claim("d").route.default) == ("also", "never")
    assert "line 19" in found.others[0].message


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("sudo gem install rails:7.1 rake -N", ["rails@7.1", "rake"]),
        ("gem install pg -v '~> 1.5' -- --with-pg-config config", ["pg@~> 1.5"]),
        ("bundle add rspec --group test", ["rspec"]),
        ("bundle add inner --git https://git.example/x; gem install inner-1.0.gem; bundle install", []),
    ],
)
def test_commands(extract, line, asked):
    assert extract({"setup.sh": line}).asked == asked


@pytest.mark.parametrize(
    ("requirement", "chosen"),
    [
        ("~> 1.2", "1.9"),
        ("~> 1.2.0", "1.2.3"),
        ("1.9.0", "1.9"),
        ("> 1, != 1.9", "1.2.3"),
        ("~> 2.1", None),
        ("new", None),
    ],
)
def test_versions(requirement, chosen):
    assert GEMS.choose(Package("gem", "x", ("1.2.3", "1.9", "2.0.0.rc1")), requirement) == chosen


def test_gems_are_checked_and_no_private_name_is_sent(command, services):
    services.handlers["rubygems"] = index
    files = {
        "Gemfile": "gem 'pulled'\ngem 'made-up'\nsource 'https://gems.corp.example' do\n gem 'secret-a'\nend",
        "README.md": "```ruby\ngem 'rake', '13.1.0'\ngem 'rake', '14'\n```\nRun `gem install secret-a`.",
        "setup.sh": "gem install secret-b --source https://gems.corp.example",
    }
    assert {each["text"]: each["verdict"] for each in command.check(files).references} == {
        "pulled": "nonexistent",
        "made-up": "nonexistent",
        "rake@13.1.0": "verified",
        "rake@14": "miscited",
        "secret-a": "unchecked",
        "secret-b": "unchecked",
    }
    assert not [asked for asked in services.log if "secret" in f"{asked.target}{asked.body}"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".gemrc", ":sources:\n- URL\n"),
        (".bundle/config", f'BUNDLE_MIRROR__HTTPS://{host(PUBLIC).upper().replace(".", "__")}/: "URL"\n'),
    ],
    ids=["gem", "bundler"],
)
def test_the_users_mirror_is_asked(command, services, path, text):
    services.handlers["toy"] = index
    (command.home / ".bundle").mkdir()
    (command.home / path).write_text(text.replace("URL", services.url("toy")))
    assert command.check({"Gemfile": "gem 'rake'"}, env={"VERIFY_REFS_RUBYGEMS_URL": ""}).verdicts == ["verified"]


def test_a_name_may_be_put_together_or_chosen(paste):
    found = paste("gem 'a'\n%w[b c].each { |part| gem \"x-#{part}\", '1' }\ngem(java? ? 'd' : 'e')\ngem \"x-#{other}\"")
    assert (found.asked, [problem.line for problem in found.others]) == (["a", "x-b@1", "x-c@1", "d", "e"], [4])


def test_a_gemspecs_arguments_are_its_name_and_versions(extract):
    spec = "Gem::Specification.new 'own', v do |s|\ns.add_dependency 'a', v\ns.add_dependency 'own'\nend"
    found = extract({"x.gemspec": spec})
    assert (found.asked, found.claim("a").route.withheld) == (["a"], "")


def test_a_gemfile_may_evaluate_another(extract):
    found = extract({"Gemfile": "gemspec\ninstance_eval File.read('more')", "more": "gem 'a'"})
    assert [str(include.path) for include in found.others] == ["more"]


def test_the_highest_version_is_taken_and_not_the_last_published():
    assert GEMS.choose(Package("gem", "x", ("6.1.0", "7.10.0", "7.9.1", "6.1.1")), ">= 6") == "7.10.0"


def test_a_file_that_the_parser_has_no_time_for_is_reported(extract, monkeypatch):
    monkeypatch.setattr("verify_refs.packages.gem.ruby._SECONDS_TO_PARSE", 0)
    assert ["may not have been read" in each.message for each in extract({"Gemfile": "gem 'a'"}).others] == [True]
