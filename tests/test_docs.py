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
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def read(name):
    return (ROOT / name).read_text("utf-8")


def example(name, language):
    return re.search(rf"```{language}\n(.*?)```", read(name), re.DOTALL)[1]


def prose(page):
    return re.sub(r"^(`{3,}).*?^\1$", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def links(page):
    """The file and the anchor of each link or picture that stays within the repository."""
    text = re.sub("`[^`\n]*`", "", prose(page))
    found = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', text)
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    assert [path for path, _ in links(page) if not path.exists()] == []
    assert [anchor for path, anchor in links(page) if anchor and anchor not in anchors(path)] == []


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_named_files_exist(page):
    named = re.findall(r"`([\w-]+/[\w/.-]+\.(?:py|toml|js|css))`", prose(page))
    folders = ROOT, ROOT / "py" / "tankards"
    assert [each for each in named if not any((folder / each).exists() for folder in folders)] == []


def test_the_readme_lists_every_page():
    assert set(MANUAL) <= {path for path, _ in links(ROOT / "README.md")}


def test_every_picture_is_used():
    used = {path for page in PAGES for path, _ in links(page)}
    assert set((ROOT / "docs" / "screenshots").glob("*.jpg")) <= used


def test_every_route_is_listed():
    routes = re.findall(r'case \("(\w+)"', read("py/tankards/shell/routes.py"))
    assert set(re.findall(r"`#/(\w+)", read("docs/developing/architecture.md"))) == set(routes)


@pytest.mark.parametrize(
    ("text", "kind"),
    re.findall(r"^\| `(.+)` \| (.+) \|$", read("docs/reference/sheets.md"), re.MULTILINE),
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
