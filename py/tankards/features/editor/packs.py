"""`#/campaign/packs`: adding a pack to the campaign, and making one from it."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.campaign_edits import merge_hosted_pack
from tankards.app.handlers.navigation import in_campaign
from tankards.app.taps import call
from tankards.features.editor.bindings import Binding
from tankards.features.editor.frame import back_bar
from tankards.features.odds.feats import hosted_preview
from tankards.features.sharing.sending.dialog import share_hosted_pack, share_skill
from tankards.mechanics.feats import pool_size
from tankards.model.authoring.paths import CAMPAIGN
from tankards.model.content.campaign import Campaign
from tankards.model.content.lookup import Content
from tankards.model.content.pack import Pack, merged, why_not_merge
from tankards.model.content.profile import named
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, choice, import_link, opens, switch
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, heading, hint, pair, row, rule
from tankards.ui.wording.words import counted


def screen(app: App, campaign: Campaign) -> Screen:
    body: h.Node = [
        heading("Add-on packs", f"Feats and Tricks to merge into {campaign.name}."),
        [_hosted(campaign, each) for each in app.packs.values() if each.game is campaign.game],
        not campaign.game.has.always_tricks and _own_tricks(campaign),
        import_link("Open a pack's link or file"),
        _making(campaign),
    ]
    return Screen("Add-on packs", body, back_bar("Overview", in_campaign(campaign.id, "edit")))


def _own_tricks(campaign: Campaign) -> h.Node:
    """S7: draw the switch that lets a GM write feats and Tricks, while there are none."""
    field = Binding(campaign.id, CAMPAIGN, campaign).field(lambda it: it.with_tricks)
    about = "This game's author has none. Switch them on to write your own."
    return not (campaign.feats or campaign.tricks) and card(
        None,
        row(
            rule("Feats and Tricks", "S7"),
            switch("Feats and Tricks", campaign.with_tricks, field.sets),
            about,
        ),
    )


def _hosted(campaign: Campaign, pack: Pack) -> h.Node:
    disabled_reason = why_not_merge(campaign, pack)
    after = campaign if disabled_reason else merged(campaign, pack)
    added = not disabled_reason and after == campaign
    merge = call(merge_hosted_pack, campaign.id, pack.id)
    add = button(
        [icon("check"), "Added"] if added else [icon("plus"), "Add"],
        merge,
        "main",
        disabled_reason="The campaign already has all of it." if added else disabled_reason,
        label=f"{'Added' if added else 'Add'} {pack.name}",
    )
    share = button(
        [icon("share-2"), "Share"], call(share_hosted_pack, pack.id), label=f"Share {pack.name}"
    )
    preview = button(
        [icon("chart-column"), "Preview"],
        opens(call(hosted_preview, campaign.id, pack.id, merge)),
        label=f"Preview {pack.name}",
    )
    return card(
        pack.name,
        pack.about and h.p[pack.about],
        hint(f"{_counts(pack)}: {' · '.join(each.name for each in pack.tricks)}"),
        disabled_reason and hint(disabled_reason),
        [h.p[h.b[line]] for line in _consequences(campaign, after, pack)],
        pair(share, after != campaign and preview, add),
    )


def _consequences(before: Campaign, after: Campaign, pack: Pack) -> list[str]:
    lines, die = [], after.settings.trick_die
    if pack.trick_die and pack.trick_die != die:
        lines.append(f"Its DCs are for a d{pack.trick_die}, and your Trick Die stays a d{die}")
    elif die != before.settings.trick_die:
        lines.append(f"The Trick Die becomes a d{die}")
    if after.budget and after.budget != before.budget:
        lines.append(f"Every character, new or old, gets {counted(after.budget.feats, 'feat')}")
    for skill in dict.fromkeys(feat.skill for feat in pack.feats):
        old, new = (pool_size(skill, c.feats, c.skills_by_id, c.settings) for c in (before, after))
        if old != new:
            lines.append(f"{after.skills_by_id[skill].name}: {old} → {new} dice at most")
    changed = [each.name for each in before.feats if after.feats_by_id[each.id] != each]
    changed += [each.name for each in before.tricks if after.tricks_by_id[each.id] != each]
    return [*lines, f"Replaces your {', '.join(changed)}"] if changed else lines


def _making(campaign: Campaign) -> h.Node:
    used = {each.skill for each in campaign.feats} | {each.skill for each in campaign.tricks}
    skills = [
        choice(
            named(skill.name), None, call(share_skill, campaign.id, skill.id), aside=icon("share-2")
        )
        for skill in campaign.skills
        if skill.id in used
    ]
    about = hint("Send another GM one skill's feats and Tricks, with all that they need.")
    return skills and card("Make a pack", about, skills)


def _counts(content: Content) -> str:
    return f"{counted(len(content.feats), 'feat')} and {counted(len(content.tricks), 'Trick')}"
