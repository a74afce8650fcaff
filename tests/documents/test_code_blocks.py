import pytest

from verify_refs.documents.code_blocks import code_blocks, without_code

LAYOUTS = {
    "plain": ("a\n```Python\nx\n```\nb", [("python", "x")]),
    "tildes around backticks": ("~~~sh\n```\n~~~\nb", [("sh", "```")]),
    "in a list": ("1. a\n\n    ```py\n    x\n    ```\n2. b", [("py", "x")]),
    "after a bullet": ("- ```sh\n  x\n  ```\nb", [("sh", "x")]),
    "less indented than its fence": ("1. a\n   ```py\nx\n   ```\nb\n```sh\ny\n```", [("py", "x"), ("sh", "y")]),
    "in an indented tab": ('=== "a"\n\n        ```sh\n        x\n        ```\nb', [("sh", "x")]),
    "in HTML": ("<details>\n```sh\nx\n```\n</details>", [("sh", "x")]),
    "quoted": ("> ```py\n> x\n> ```\n\nb", [("py", "> x")]),
    "quoted and left open": ("> ```py\n> x\n\nb", [("py", "> x")]),
    "after a quotation": ("> a\nb\n```sh\nx\n```", [("sh", "x")]),
    "after an endless list": ("- " * 500 + "a\n\n```sh\nx\n```", [("sh", "x")]),
    "MyST": ("````{note}\na\n```{code-block} python\nx\n```\n````\nb", [("python", "x")]),
    "in a wrapped answer": ("```markdown\na\n```sh\nx\n```\nb\n```\nc", [("sh", "x")]),
    "left open": ("```sh\nx\n```py\ny\n```\nb\n```\nz", [("sh", "x"), ("py", "y"), ("", "z")]),
    "empty": ("```sh\n```\n```py", [("sh", ""), ("py", "")]),
    "inline": ("```pip install x``` and b", []),
    "Windows line ends": ("```sh\r\nx\r\n```\r\nb\r\n", [("sh", "x")]),
}


@pytest.mark.parametrize(("text", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_blocks_are_found(text, expected):
    assert [(block.language, text[block.start : block.end].strip()) for block in code_blocks(text)] == expected


def test_only_code_is_made_blank():
    text = "a\n```py\nb\n```\n```text\nc\n```\n```bibtex\nd\n```\n"
    assert without_code(text, keep=["bibtex"]) == text.replace("\nb\n", "\n \n")
