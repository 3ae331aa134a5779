"""Exporting and importing a character, leaving out the content that the site hosts."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce

from tankards.mechanics.turns import Turn
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign, outline_of, with_budget_of, without_budget
from tankards.model.content.lookup import Content
from tankards.model.content.sheet import Sheet
from tankards.storage.exchange.exports import SentCharacter
from tankards.storage.merging.replica import Replica, without_sections

Hosted = Mapping[str, Content]


def export_character(
    replica: Replica[Character],
    campaign: Campaign,
    hosted: Hosted,
    now: int,
    left_out: tuple[str, ...] = (),
) -> SentCharacter:
    """Export a character, dated `now`, without its copies of `hosted` content.

    For a file, `hosted` is empty and nothing is left out.
    """
    replica = without_sections(replica, left_out)
    character = replica.document
    cached_content = Sheet(character.profile, character.cached_content, campaign).content_used()
    # Other campaigns are left out: they may use the same ids for other things.
    base = _base(campaign, hosted)
    packs = [name for name, each in hosted.items() if not isinstance(each, Campaign)]
    sources: list[str] = []
    for name in (*([base.id] if base else []), *packs):
        if (rest := cached_content.without(hosted[name])) != cached_content:
            cached_content, sources = rest, [*sources, name]
    outline = outline_of(campaign)
    adds_skills = False
    if base and base.joined(own := outline.without(base)).skills == outline.skills:
        outline, adds_skills = replace(outline, skills=own.skills), bool(own.skills)
    if hosted:  # a table note and a budget can be longer than a chat lets a link be
        outline = replace(without_budget(outline), about="", note="")
    sent = replace(
        character, cached_content=cached_content, turn=Turn(), outline=outline, sent_at=0, news={}
    )
    return SentCharacter(sent, tuple(sources), left_out, now, replica.dots, adds_skills)


def import_character(sent: SentCharacter, hosted: Hosted) -> Character:
    """Rebuild a sent character, copying back from `hosted` the content that was left out."""
    outline = sent.character.outline
    if outline and (base := _base(outline, hosted)):
        if sent.adds_skills or not outline.skills:
            outline = replace(outline, skills=base.joined(outline).skills)
        if base.id == outline.id and not (outline.about or outline.note):
            outline = replace(outline, about=base.about, note=base.note)
            if outline == without_budget(outline):
                outline = with_budget_of(outline, base)
    character = replace(sent.character, turn=Turn(), outline=outline, news={})
    sources = (hosted[name] for name in reversed(sent.hosted) if name in hosted)
    everything = reduce(Content.joined, (*sources, character.cached_content), Content())
    nowhere = Campaign(id=character.campaign, name="", game=character.game)
    return replace(
        character, cached_content=Sheet(character.profile, everything, nowhere).content_used()
    )


def _base(campaign: Campaign, hosted: Hosted) -> Campaign | None:
    """The hosted campaign that this one is, or was copied from."""
    found = hosted.get(campaign.id) or hosted.get(campaign.based_on)
    return found if isinstance(found, Campaign) else None
