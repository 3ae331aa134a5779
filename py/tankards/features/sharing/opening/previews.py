"""What a link or file holds, and the choice of what to do with it."""

from dataclasses import replace
from typing import Any, assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters, controls, preferences
from tankards.app.platform_requests import Download
from tankards.app.taps import call
from tankards.features.merging import campaigns as arriving_campaigns
from tankards.features.merging.arrivals import Arrival
from tankards.features.merging.characters import arrival_of, change_for
from tankards.features.merging.wording import change_lines, document_name
from tankards.features.sharing.opening import imports, restore
from tankards.features.sharing.opening.picking import picked, told
from tankards.mechanics.field_types import WRITING
from tankards.model.basics.participants import GM
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import game_name
from tankards.model.content.lookup import Content
from tankards.model.content.pack import Pack, why_not_merge
from tankards.model.content.sheet import Sheet
from tankards.model.validation import campaign_problems
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.backup import Backup, DamagedPart
from tankards.storage.exchange.exports import Export, SentCampaign, SentCharacter
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, choice, opens
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, fold, heading, hint, warning
from tankards.ui.wording.words import counted, date, history_text


def preview(app: App, export: Export) -> h.Node:
    try:
        return _preview(app, export)
    except Unreadable as error:  # it cannot be joined with what is here
        return [[warning(each) for each in error.problems], hint("Nothing was changed.")]


def _preview(app: App, export: Export) -> h.Node:
    match export:
        case SentCharacter():
            return _character(app, export)
        case SentCampaign():
            return _campaign(app, export)
        case Campaign():
            return _campaign(app, SentCampaign(export))
        case Pack():
            return _pack(app, export)
        case Backup():
            return _backup(app, export)
        case _:
            assert_never(export)


def _character(app: App, sent: SentCharacter) -> h.Node:
    arrival = arrival_of(app, sent)
    change = change_for(app, arrival, picked(app, arrival))
    sheet, changes = characters.sheet_of(app, change.after), told(app, arrival, [change])
    concept, lacking = sheet.profile.concept, sheet.unknown_ids
    verb = "Update" if changes else "Open: you have this already"
    return [
        heading(sheet.name, f"A character for {sheet.campaign.name}, as of {date(sent.at)}"),
        changes and card("What it changes here", changes),
        card(None, concept and h.p[concept], _facts(sheet, change.after.health)),
        WRITING.name in sent.left_out
        and hint(
            "It was sent without its notes and journal.", " Those here stay." * bool(change.before)
        ),
        bool(lacking)
        and warning(
            f"This site does not have {', '.join(lacking)}. The character's file would hold them."
        ),
        button(verb if change.before else "Add this character", call(imports.accept), "main big"),
    ]


def _facts(sheet: Sheet, health: int) -> h.Node:
    ranks = (
        f"{sheet.skill_name(skill)} {rank}" for skill, rank in sheet.profile.ranks.items() if rank
    )
    lines = {
        "Health": f"{health}/{sheet.profile.health}",
        "Skills": ", ".join(ranks),
        "Feats": ", ".join(feat.name for feat in sheet.feats),
        "Tricks": ", ".join(trick.name for trick in sheet.tricks),
    }
    return [h.p[h.b[f"{name}: "], text] for name, text in lines.items() if text]


def _campaign(app: App, sent: SentCampaign) -> h.Node:
    arrival = arriving_campaigns.arrival_of(app, sent)
    change = arriving_campaigns.change_for(app, arrival, picked(app, arrival))
    held = campaigns.find(app, change.id)
    after = change.after or app.hosted[change.id]
    is_known = change.before or (held and held.id in app.store.preferences.campaigns)
    changes = (is_known or arrival.choices) and told(
        app, arrival, [replace(change, before=held, after=after)]
    )
    people = [counted(len(after.characters), "ready character"), counted(len(after.foes), "foe")]
    return [
        heading(after.name, f"A campaign for {game_name(after.game)}, revision {after.revision}"),
        _if_superseded(app, sent.campaign, held),
        changes and card("What it changes here", changes),
        changes
        and bool(campaign_problems(after))
        and warning("Together these leave mistakes, which the campaign's editor will list."),
        card(None, after.about and h.p[after.about], hint(", ".join([*_contents(after), *people]))),
        button(
            "Update"
            if changes
            else "Open: you have this already"
            if is_known
            else "Join this campaign",
            call(imports.accept),
            "main big",
        ),
    ]


def _if_superseded(app: App, sent: Campaign, held: Campaign | None) -> h.Node:
    hosted = app.hosted.get(sent.id)
    if hosted and sent.revision < hosted.revision:
        return hint(
            f"This was revision {sent.revision}. The site has since published {hosted.revision}."
        )
    if held and sent.revision < held.revision:
        return hint(f"This was revision {sent.revision}. What is newer on this device stays.")
    return None


def _pack(app: App, pack: Pack) -> h.Node:
    targets = [
        _target(each, pack)
        for each in sorted(campaigns.every(app), key=lambda it: it.game is not pack.game)
    ]
    feats = ", ".join(feat.name for feat in pack.feats)
    die = f", on d{pack.trick_die} Trick Dice" if pack.trick_die else ""
    return [
        heading(pack.name, f"An add-on pack for {game_name(pack.game)}{die}"),
        card(
            None,
            pack.about and h.p[pack.about],
            hint(", ".join(_contents(pack))),
            feats and h.p[feats],
        ),
        targets or warning("A pack goes into a campaign, and this device has none."),
    ]


def _target(campaign: Campaign, pack: Pack) -> h.Node:
    """Offer to merge a pack into one campaign, and to see first what that would make of it."""
    reason = why_not_merge(campaign, pack)
    merge = choice(
        f"Merge into {campaign.name}",
        f"revision {campaign.revision}",
        call(imports.merge_into, campaign.id),
        disabled_reason=reason,
    )
    preview = button(
        [icon("chart-column"), "Preview"],
        opens(call(_pack_preview, campaign.id)),
        "fixed",
        label=f"Preview {pack.name} in {campaign.name}",
    )
    return h.div(class_="cluster fill")[merge, not reason and preview]


def _pack_preview(app: App, campaign_id: str) -> Dialog:
    from tankards.features.odds import feats  # a player who opens a link has no use for it

    pack = imports.incoming(app)
    if not isinstance(pack, Pack):
        return Dialog("Preview", hint("The pack is no longer open."))
    return feats.preview(app, campaign_id, pack, call(imports.merge_into, campaign_id))


def _backup(app: App, backup: Backup) -> h.Node:
    counts = (
        counted(len(backup.characters), "character"),
        counted(len(backup.campaigns), "campaign"),
        counted(len(backup.encounters), "encounter"),
        *[counted(len(backup.finished), "finished fight")] * bool(backup.finished),
        *[counted(len(backup.pictures), "picture")] * bool(backup.pictures),
        counted(backup.log_length, "log entry", "log entries"),
        *(
            counted(len(each), each[0].noun)
            for each in (backup.pages, backup.handouts, backup.evenings)
            if each
        ),
    )
    title = heading("A backup", f"Made {date(backup.made)}")
    if app.viewer is not GM:
        hidden = "What it holds is not listed while players can see this screen."
        show = button("Only I see it now", call(preferences.share_screen, False), "main")
        return [title, card(None, h.p[", ".join(counts)], hint(hidden), show)]
    arrivals = [(each, restore.changes_of(app, each)) for each in restore.arrivals(app, backup)]
    held = {*app.store.finished.stubs.ids(), *(each.document.id for each, _ in arrivals)}
    finished = history_text(sum(each.id not in held for each in backup.finished), 0)
    names = [
        document_name(each.document) for each, changes in arrivals if changes[0].before is None
    ]
    new = ", ".join(filter(None, (*names, finished)))
    changed = [
        card(document_name(each.document), lines)
        for each, changes in arrivals
        if (lines := told(app, each, changes))
    ]
    return [
        title,
        card(None, h.p[", ".join(counts)], new and hint(f"New on this device: {new}.")),
        changed,
        [_damaged(each) for each in backup.damaged],
        hint("Restoring takes away nothing newer that is on this device."),
        button("Restore", call(imports.accept), "main big"),
        _going_back(app, [each for each, _ in arrivals if each.dots]),
    ]


def _damaged(part: DamagedPart) -> h.Node:
    download = call(controls.ask_platform, Download("damaged.json", part.text))
    said = h.p[h.b[f"{part.name} cannot be opened, and is left out."], f" {part.problem}"]
    return h.div(class_="notice")[said, button("Download it", download)]


def _going_back(app: App, arrivals: list[Arrival[Any]]) -> h.Node:
    """Offer to undo what was done since a backup, and list all of that."""
    undone = [
        [h.h3[document_name(each.document)], h.ul(class_="told")[[h.li[line] for line in lines]]]
        for each in arrivals
        if each.held
        and (lines := change_lines(app, each.held, restore.as_backed_up(each, each.held)))
    ]
    go_back = button("Go back to this backup", call(imports.go_back), "danger")
    about = hint("This also reaches every other copy, at its next contact.")
    title = "Undo what was done since"
    return undone and fold("go-back", title, app.view.folds, lambda: [undone, about, go_back])


def _contents(content: Content) -> list[str]:
    counts = (
        (content.skills, "skill"),
        (content.feats, "feat"),
        (content.tricks, "Trick"),
        (content.conditions, "condition"),
    )
    return [counted(len(entries), name) for entries, name in counts if entries]
