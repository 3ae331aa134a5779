"""Copying text for a chat such as Discord, escaped so that it pings nobody and is not markup."""

import re

from tankards.app.platform_requests import Copy

_MARKUP = re.compile(
    r"[\\*_~`|\[<]"  # emphasis, code, spoilers, links and <@mentions>
    r"|:(?=//|[\w+-]+:)"  # addresses and :emoji:
)
# Headings, quotes and lists, which count only at the start of a line.
_LINE_MARKUP = re.compile(r"^[ \t]*(?:(?=[#>]|[+-]#?\s)|\d+(?=[.)]\s))", re.MULTILINE)
# A backslash does not stop @everyone, a #channel or a /command, but an invisible space does.
_MENTION_OR_COMMAND = re.compile(r"(?<=@)|(?<=#)(?=\w)|\A(?=/)")


def chat_copy(text: str) -> Copy:
    """Make the request that copies `text`, escaped so that a chat shows it as it is."""
    return Copy(escaped(text))


def escaped(text: str) -> str:
    """Escape a text, so that it can stand in Markdown."""
    text = _MARKUP.sub(r"\\\g<0>", text)
    text = _LINE_MARKUP.sub(r"\g<0>\\", text)
    return _MENTION_OR_COMMAND.sub("\N{ZERO WIDTH SPACE}", text)
