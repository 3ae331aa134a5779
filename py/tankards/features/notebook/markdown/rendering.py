"""A page's text as a flat list of pieces: finished HTML, and the parts that the views draw.

Every tag is written here, and all text is escaped, so nothing that a page says becomes markup.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby, takewhile

from markdown_it.token import Token
from markupsafe import Markup, escape

from tankards.features.notebook.markdown.parser import parse
from tankards.features.notebook.markdown.parts import (
    Block,
    BlockKind,
    NumberedList,
    PageLink,
    PagePart,
    PagePicture,
    QuotationEnd,
    RowStart,
)
from tankards.features.notebook.markdown.references import has_scheme, plain
from tankards.mechanics.dice import MAX_SIDES

Piece = Markup | PagePart

_WEB = re.compile(r"https?://|mailto:", re.IGNORECASE)
_WEB_LINK = Markup('<a href="{}" target="_blank" rel="noopener noreferrer">{}</a>')
_CALLOUT = re.compile(r"\[![\w-]+\][+-]? *")  # Obsidian's and GitHub's, as in "> [!note]"
_TABLE = Markup('<div class="page-table" role="group" aria-label="Table" tabindex="0"><table>')
_BLOCK_KINDS = {each.value: each for each in BlockKind}
_DEEPEST_HEADING = 6


@lru_cache(maxsize=16)
def pieces_of(text: str, title: str, title_level: int) -> tuple[Piece, ...]:
    """Render a text that stands under a heading of `title_level`, without repeating that title."""
    tokens = parse(text)
    if _begins_with(tokens, title):
        tokens = tokens[3:]
    pieces = _Renderer(title_level).blocks(tokens)
    joined: list[Piece] = []
    for is_html, group in groupby(pieces, lambda each: isinstance(each, Markup)):
        run = list(group)
        joined += [Markup("".join(map(str, run)))] if is_html else run
    return tuple(joined)


def _begins_with(tokens: list[Token], title: str) -> bool:
    if not (tokens and tokens[0].type in ("heading_open", "paragraph_open")):
        return False
    holds_parts = any(it.type in ("wiki_link", "link_open", "image") for it in _inside(tokens[1]))
    return not holds_parts and plain(_words(tokens[1:2])) == plain(title)


@dataclass
class _OpenList:
    """A numbered list that is being rendered. `number` is the index of its opening token."""

    number: int
    first: int
    rows: list[str] = field(default_factory=list)


class _Renderer:
    """Goes once through a page's tokens."""

    def __init__(self, title_level: int) -> None:
        self._title_level = title_level
        self._headings: list[str] = []  # the tags of those that the text is now under
        self._open: list[tuple[str, int]] = []  # each open element's tag, and its token's index
        self._lists: list[_OpenList | None] = []  # None for one with bullets
        self._blocks = Counter[str]()  # by name

    def blocks(self, tokens: list[Token]) -> Iterator[Piece]:
        for index, token in enumerate(tokens):
            if token.nesting > 0:
                yield self._opening(token, index, tokens[index + 1])
            elif token.nesting < 0:
                tag, start = self._open.pop()
                yield from self._closing(tag, tokens[start + 1 : index])
            elif token.type == "inline":
                yield from self._inline(iter(self._without_callout(token, index)))
            elif token.type == "hr":
                yield Markup("<hr>")
            else:
                yield self._fenced(token)

    @property
    def _is_quoted(self) -> bool:
        return any(tag == "blockquote" for tag, _ in self._open)

    def _opening(self, token: Token, index: int, following: Token) -> Piece:
        tag = self._tag(token, following)
        self._open.append((tag, index))
        match tag:
            case "":
                return Markup()
            case "table":
                return _TABLE
            case "ul":
                self._lists.append(None)
            case "ol":
                first = int(token.attrs.get("start", 1))
                self._lists.append(_OpenList(index, first))
                return Markup('<ol start="{}">').format(first)
            case "li" if numbered := self._lists[-1]:
                return RowStart(numbered.number, numbered.first + len(numbered.rows))
            case "td" | "th" if style := token.attrs.get("style"):
                return Markup('<{} class="{}">').format(tag, str(style).replace(":", "-"))
        return Markup("<{}>").format(tag)

    def _tag(self, token: Token, following: Token) -> str:
        """Pick an element's tag. Headings go down one level at a time, as screen readers need."""
        is_heading = token.type == "heading_open"
        if token.hidden or (is_heading and not following.content):
            return ""
        if is_heading:
            self._headings = [*(each for each in self._headings if each < token.tag), token.tag]
            return f"h{min(self._title_level + len(self._headings), _DEEPEST_HEADING)}"
        return "td" if token.tag == "th" and not following.content else token.tag

    def _closing(self, tag: str, inside: list[Token]) -> Iterator[Piece]:
        if tag == "blockquote" and not self._is_quoted and (text := _words(inside)):
            yield QuotationEnd(text)
        if tag == "li" and (numbered := self._lists[-1]):
            numbered.rows.append(" ".join(_words(inside).split()))
        if tag:
            yield Markup("</table></div>") if tag == "table" else Markup("</{}>").format(tag)
        ended = self._lists.pop() if tag in ("ol", "ul") else None
        if ended and 1 < len(ended.rows) <= MAX_SIDES and ended.first <= MAX_SIDES:
            yield NumberedList(ended.number, ended.first, tuple(ended.rows))

    def _fenced(self, token: Token) -> Piece:
        word, _, title = token.info.strip().partition(" ")
        kind = _BLOCK_KINDS.get(word.casefold())
        if kind is None:
            return Markup("<pre>{}</pre>").format(token.content)
        block = Block(kind, title.strip(), token.content.strip())
        self._blocks[block.name] += 1
        return replace(block, repeat=self._blocks[block.name] - 1)

    def _without_callout(self, token: Token, index: int) -> list[Token]:
        """Return an inline token's children, less the mark that makes a quotation a callout."""
        children = _inside(token)
        if ("blockquote", index - 2) in self._open and (mark := _CALLOUT.match(token.content)):
            children[0].content = children[0].content.removeprefix(mark[0].strip()).lstrip()
            if not children[0].content:
                del children[: 2 if children[1:] and children[1].type == "softbreak" else 1]
        return children

    def _inline(self, tokens: Iterator[Token]) -> Iterator[Piece]:
        for token in tokens:
            if token.type == "link_open":
                inside = list(takewhile(lambda each: each.type != "link_close", tokens))
                yield from map(_picture, (each for each in inside if each.type == "image"))
                if label := Markup().join(map(_html, inside)):
                    yield _link(str(token.attrs["href"]), label)
            elif token.type == "wiki_link":
                # A passage reads as it was typed, so that renaming cannot change what is shown.
                typed = token.content or (_label(token) if self._is_quoted else "")
                yield PageLink(str(token.attrs["src"]), escape(typed) if typed else None)
            else:
                yield _picture(token) if token.type == "image" else _html(token)


def _link(address: str, label: Markup) -> Piece:
    if _WEB.match(address):
        return _WEB_LINK.format(address, label)
    is_dead = has_scheme(address) or not address.partition("#")[0]
    return label if is_dead else PageLink(address, label)


def _picture(token: Token) -> Piece:
    address, alt = str(token.attrs["src"]), token.content
    if not has_scheme(address):
        return PagePicture(address, alt)
    note = Markup(
        '<span class="not-loaded">{} is not loaded, since it is not in the notebook.</span>'
    )
    return note.format(_link(address, escape(f"The picture “{alt}”" if alt else "A picture")))


def _html(token: Token) -> Markup:
    """Write an inline token that is no link or picture."""
    if token.nesting:
        return Markup("<{}>" if token.nesting > 0 else "</{}>").format(token.tag)
    if token.type in ("softbreak", "hardbreak"):
        return Markup("<br>")
    text = escape(_label(token))
    return Markup("<code>{}</code>").format(text) if token.type == "code_inline" else text


def _label(token: Token) -> str:
    """Return the words of an inline token."""
    match token.type:
        case "softbreak" | "hardbreak":
            return "\n"
        case "image":
            return ""
        case "wiki_link":
            return token.content or name_in(str(token.attrs["src"]))
    return token.content


def name_in(address: str) -> str:
    """Return the name in a `[[link]]`, without any kind before it or heading after it."""
    name = re.sub(r"(?i)^(page|person|encounter): *", "", address)
    return name.partition("#")[0].strip() or name.lstrip("#")


def _inside(token: Token) -> list[Token]:
    return token.children or []


def _words(tokens: Iterable[Token]) -> str:
    """Return the plain text of some blocks, with a blank line between paragraphs."""
    written: list[str] = []
    for token in tokens:
        match token.type:
            case "inline":
                written += map(_label, _inside(token))
            case "list_item_open":
                written.append(f"{token.info}. " if token.info else "• ")
            case "fence" | "code_block" if token.info.split(" ")[0].casefold() not in _BLOCK_KINDS:
                written += [token.content, "\n"]
            case "paragraph_close" | "heading_close":
                written.append("\n" if token.hidden else "\n\n")
            case "td_close" | "th_close":
                written.append("  ")
            case "tr_close" | "bullet_list_close" | "ordered_list_close":
                written.append("\n")
    return re.sub(r"\n{3,}", "\n\n", "".join(written)).strip()
