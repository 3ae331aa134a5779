"""The manual's examples run, and its links and file names lead somewhere."""

import json
import re
from pathlib import Path
from types import ModuleType

import pytest

from support.table import new_app
from support.user import User
from tankards.mechanics import FairDice
from tankards.shell import rendering
from tankards.storage.saves.backend import MemoryBackend

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(name):
    return (ROOT / name).read_text("utf-8")


def example(name, language):
    return re.search(rf"```{language}\n(.*?)```", read(name), re.DOTALL)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_files_exist(page):
    text = page.read_text("utf-8")
    prose = re.sub("`[^`\n]*`", "", text)
    linked = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', prose)
    named = re.findall(r"`([\w-]+/[\w/.-]+\.(?:py|toml))`", text)
    folders = ROOT, ROOT / "py" / "tankards"
    assert [each for each in linked if not (page.parent / each).exists()] == []
    assert [each for each in named if not any((folder / each).exists() for folder in folders)] == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"docs/[\w/-]+\.md", read("README.md"))
    assert {ROOT / each for each in listed} == set(PAGES[1:])


@pytest.mark.parametrize(
    ("text", "kind"), re.findall(r"^\| `(.+)` \| (.+) \|$", read("docs/playing.md"), re.MULTILINE)
)
def test_typed_rolls(text, kind):
    user = User()
    user.app.dice = FairDice()
    assert user.submit("Dice expression", text).said.partition(". ")[0] == kind


def test_the_readmes_python_prints_what_it_says(capsys):
    code = example("README.md", "python")
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", code)


def test_the_example_screen_works(monkeypatch):
    module = ModuleType("weather")
    exec(example("docs/developing/architecture.md", "python"), vars(module))
    monkeypatch.setattr(rendering, "screen_for", module.screen)
    assert User("#/weather").rolling(6).tap("Does it rain?").said == (
        "Rain. Rolled 6, needing 5 or more. It happens."
    )


def test_the_example_save_opens():
    backend = MemoryBackend()
    backend.write(
        "preferences/device", json.dumps(json.loads(example("docs/developing/storage.md", "json")))
    )
    assert new_app(backend=backend).store.preferences.own_dice is True
