"""A recap as Markdown for a chat. Only its headings are markup: all else is escaped."""

from collections.abc import Iterable

from tankards.ui.chat import escaped
from tankards.ui.wording.evenings import evening_name


def markdown(campaign_name: str, evening: str, texts: Iterable[str], private: str = "") -> str:
    """Write the texts as paragraphs under a title, followed by any `private` words."""
    title = " ".join(f"{campaign_name}: {evening_name(evening)}".split())
    parts = [f"**{escaped(title)}**", *(escaped(each.strip()) for each in texts)]
    if private.strip():
        parts += ["**For the GM only**", escaped(private.strip())]
    return "\n\n".join(filter(None, parts))
