"""Markdown to tokens: CommonMark with tables, strikethrough and `[[links]]`, and with HTML off."""

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tankards.features.notebook.markdown.references import WIKI_LINK, is_picture

_MOST_NESTED = 40  # a list in a list takes two


class _Parser(MarkdownIt):
    """Leaves addresses as they were typed. `rendering` decides which of them are live."""

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url

    def normalizeLinkText(self, link: str) -> str:  # noqa: N802
        return link


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        embedded, address, label = found.groups("")
        shows_picture = embedded and is_picture(address)
        token = state.push("image" if shows_picture else "wiki_link", "", 0)
        token.attrs = {"src": address.strip()}
        # After a picture, Obsidian takes a number for its width.
        token.content = "" if shows_picture and label[:1].isdigit() else label.strip()
    state.pos = found.end()
    return True


_PARSER = _Parser("commonmark", {"html": False, "maxNesting": _MOST_NESTED})
_PARSER.enable(["table", "strikethrough"])
_PARSER.inline.ruler.before("link", "wiki_link", _wiki_link)


def parse(text: str) -> list[Token]:
    return _PARSER.parse(text)
