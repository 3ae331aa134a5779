"""One page as the text of a `.md` file. What Markdown cannot hold goes into its front matter."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from tankards.features.notebook.markdown.references import last_part
from tankards.features.notebook.markdown.titles import main_heading
from tankards.mechanics.field_types import MAX_NAME
from tankards.mechanics.marks import BROKEN_CHARACTER
from tankards.model.scenes.page import Page

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n\n?|\Z)", re.DOTALL)
_FIELD = re.compile(r"(\w[\w -]*):(?:[ \t]+(.*))?")
_MORE_OF_A_FIELD = ("-", " ", "\t", "#")
_OURS = ("title", "order", "tankards")


@dataclass(frozen=True)
class PageFile:
    """A file as it was read. One that the app wrote has its page's `id`, `links` and `versions`."""

    path: str
    name: str
    text: str
    order: int | None = None
    front_matter: str = ""  # the lines that are not ours
    id: str = ""
    campaign: str = ""
    links: Mapping[str, str] = field(default_factory=dict)
    versions: tuple[str, ...] = ()  # the last is that of the page as it went out


def written(page: Page, order: int) -> str:
    ours = {
        "id": page.id,
        "campaign": page.campaign,
        "links": dict(page.links),
        "versions": page.source.versions,
    }
    fields = {"title": page.name, "order": order, "tankards": ours}
    lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items()]
    return f"---\n{''.join(lines)}{page.source.front_matter}---\n\n{page.text}"


def read(path: str, content: str) -> PageFile:
    """Read a file's text. Its title is its front matter's, its main heading, or its name."""
    fields, others, text = _split(re.sub(r"\r\n?", "\n", content))
    stem = last_part(path).rpartition(".")[0]
    name = _text(fields["title"]) if "title" in fields else main_heading(text) or stem
    order = fields.get("order", "")
    page_id, campaign, links, versions = _ours(fields.get("tankards", ""))
    return PageFile(
        path,
        name[:MAX_NAME],
        text,
        int(order) if re.fullmatch(r"[0-9]{1,9}", order) else None,
        others,
        page_id,
        campaign,
        links,
        versions,
    )


def _split(content: str) -> tuple[dict[str, str], str, str]:
    """Return our fields of the front matter, its other lines, and the text after it."""
    found = _FRONT_MATTER.match(content)
    lines = found[1].split("\n")[:-1] if found else []
    fields = [_FIELD.fullmatch(each.rstrip()) for each in lines]
    pairs = list(zip(lines, fields, strict=True))
    # A text can also begin with a rule, and have another further down.
    is_yaml = all(it or not line or line.startswith(_MORE_OF_A_FIELD) for line, it in pairs)
    if not (found and is_yaml and any(fields) and lines[0]):
        return {}, "", content
    ours: dict[str, str] = {}
    others, key = [], ""
    for line, it in pairs:
        key = it[1].casefold() if it else key
        if key in _OURS:
            ours[key] = f"{ours.get(key, '')} {(it[2] or '') if it else line.strip()}".strip()
        else:
            others.append(f"{line}\n")
    return ours, "".join(others), content[found.end() :]


def _text(value: str) -> str:
    """Read a YAML text, with or without quotes."""
    if value.startswith('"'):
        with suppress(ValueError):
            return BROKEN_CHARACTER.sub("", json.loads(value))
    if len(value) > 1 and value[0] == value[-1] == "'":
        return value[1:-1].replace("''", "'")
    return re.sub(r"^[>|][+-]? ", "", value)


def _ours(value: str) -> tuple[str, str, dict[str, str], tuple[str, ...]]:
    """Read the `tankards` field. If another program has changed it, the file counts as plain."""
    with suppress(ValueError, RecursionError):
        match json.loads(value):
            case {
                "id": str(page),
                "campaign": str(game),
                "links": dict(links),
                "versions": str(seen),
            }:
                targets = {key: each for key, each in links.items() if _is_word(each)}
                versions = tuple(re.findall(r"\b[0-9a-f]{12}\b", seen))
                if _is_word(page):
                    return page, game, targets, versions
    return "", "", {}, ()


def _is_word(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value) <= MAX_NAME and value.isprintable()
