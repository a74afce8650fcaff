import asyncio

import pytest
from mcp import Client, StdioServerParameters

from tests.samples import INDEX, VARGHESE, names_asked


def call(command, folders, *calls):
    program, *arguments = [*command.program, "mcp", *map(str, folders), "--index", str(INDEX)]
    server = StdioServerParameters(command=program, args=arguments, env=command.environment, cwd=command.folder)

    async def converse():
        async with Client(server) as client:
            tools = {tool.name for tool in (await client.list_tools()).tools}
            return tools, [await client.call_tool(name, arguments) for name, arguments in calls]

    return asyncio.run(converse())


def test_the_tools_give_short_structured_answers(command, pypi):
    tools, results = call(
        command,
        [],
        ("check_citation", {"citation": VARGHESE}),
        ("check_package", {"ecosystem": "pypi", "name": "six==1.0"}),
        ("check_text", {"text": "Run `npm install left-pad`."}),
        ("check_citation", {"citation": "a famous airline case"}),
        ("check_package", {"ecosystem": "pypi", "name": "requestz"}),
    )
    answers = [result.structured_content for result in results]
    assert tools == {"check_text", "check_citation", "check_package"}
    assert [answer["status"] for answer in answers] == ["errors", "ok", "incomplete", "nothing-found", "warnings"]
    assert "Azar" in answers[0]["references"][0]["why"]


def test_no_file_outside_its_folders_is_read(command, pypi):
    command.write(
        {"pyproject.toml": "", "private.txt": "zzfake-secret\n", "open/requirements.txt": "six\n-r ../private.txt\n"}
    )
    (command.folder / "open/requirements-dev.txt").symlink_to("../private.txt")
    paths = [".", "../private.txt", str(command.folder / "private.txt"), "requirements-dev.txt"]
    including = {"text": f"-r {command.folder / 'private.txt'}\n", "name": "requirements.txt"}
    _, results = call(
        command,
        [command.folder / "open"],
        *(("check_path", {"path": path}) for path in paths),
        ("check_text", including),
    )
    assert [result.is_error for result in results] == [False, True, True, True, False]
    assert names_asked(pypi) == ["six"]


@pytest.mark.parametrize("is_named", [True, False])
def test_text_belongs_to_the_project_that_the_server_runs_in(command, services, is_named):
    command.write({".npmrc": "@acme:registry=https://npm.acme.example/\n"})
    _, [result] = call(command, [command.folder] if is_named else [], ("check_text", {"text": "npm i @acme/x"}))
    assert (result.structured_content["status"], services.log) == ("incomplete", [])


def test_a_server_that_sees_only_a_part_of_a_project_keeps_little_used_names_at_home(command, services):
    command.write({"package.json": "{}", ".npmrc": "@acme:registry=https://npm.acme.example/\n", "web/a.js": ""})
    _, [result] = call(command, [command.folder / "web"], ("check_text", {"text": "npm i @acme/x"}))
    assert (result.structured_content["status"], services.log) == ("incomplete", [])
