"""What a link or file holds, and the choice of what to do with it."""

from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.opened_links import received_character
from tankards.app.taps import call
from tankards.features.sharing.opening import campaign_imports, imports, restore
from tankards.features.sharing.opening.update_changes import update_changes
from tankards.features.sharing.opening.vitals_choice import vitals_choice, vitals_text
from tankards.model.authoring.campaign_lifecycle import Status, why_not_receive
from tankards.model.content.campaign import Campaign
from tankards.model.content.lookup import Content
from tankards.model.content.pack import Pack
from tankards.model.content.profile import named
from tankards.model.content.sheet import Sheet
from tankards.storage.exchange.exports import Backup, Export, SentCharacter
from tankards.ui.widgets.buttons import button, choice
from tankards.ui.widgets.layout import card, heading, hint, warning
from tankards.ui.wording.words import counted, date, game_name


def preview(app: App, export: Export) -> h.Node:
    match export:
        case SentCharacter():
            return _character(app, export)
        case Campaign():
            return _campaign(app, export)
        case Pack():
            return _pack(app, export)
        case Backup():
            return _backup(app, export)
        case _:
            assert_never(export)


def _character(app: App, sent: SentCharacter) -> h.Node:
    arriving = received_character(app, sent)
    character = imports.after_update(app, arriving)
    sheet, held = characters.sheet_of(app, character), app.store.characters.get(character.id)
    profile, lacking = character.profile, sheet.unknown_ids
    differences = held and update_changes(held, characters.sheet_of(app, held), character, sheet)
    question = vitals_choice(app, held, arriving) if held else None
    clash: h.Node = (
        "With this device's Health and conditions, it is the same." if question else None
    )
    if held and differences:
        listed = h.ul(class_="told")[[h.li[each] for each in differences]]
        clash = [
            h.p[f"This device has another {named(held.profile.name)}. Updating changes:"],
            listed,
        ]
    return [
        heading(
            sheet.name, f"A character for {sheet.campaign.name}, as of {date(character.as_of)}"
        ),
        card(None, profile.concept and h.p[profile.concept], _facts(sheet, arriving.health)),
        sent.notes_left_out
        and hint("It was sent without its notes and journal.", " Those here stay." * bool(held)),
        bool(lacking)
        and warning(
            f"This site does not have {', '.join(lacking)}. The character's file would hold them."
        ),
        question,
        _choices("Open: you have this already" if held else "Add this character", clash),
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


def _campaign(app: App, campaign: Campaign) -> h.Node:
    held = campaigns.find(app, campaign.id)
    people = [
        counted(len(campaign.characters), "ready character"),
        counted(len(campaign.foes), "foe"),
    ]
    clash = (
        f"This device already has {held.name}, revision {held.revision}."
        if held and not campaign_imports.is_held(app, campaign)
        else ""
    )
    if clash and campaigns.copies(app, campaign.id).status in (Status.DRAFT, Status.SENT):
        clash += " That was edited here, and updating replaces those edits."
    return [
        heading(
            campaign.name,
            f"A campaign for {game_name(campaign.game)}, revision {campaign.revision}",
        ),
        card(
            None,
            campaign.about and h.p[campaign.about],
            hint(", ".join([*_contents(campaign), *people])),
        ),
        _choices("Join this campaign", clash, why_not_receive(held, campaign) if held else None),
    ]


def _pack(app: App, pack: Pack) -> h.Node:
    targets = [
        choice(
            f"Merge into {each.name}",
            f"revision {each.revision}",
            call(imports.merge_into, each.id),
        )
        for each in campaigns.every(app)
        if each.has_tricks
    ]
    feats = ", ".join(feat.name for feat in pack.feats)
    return [
        heading(pack.name, "An add-on pack"),
        card(
            None,
            pack.about and h.p[pack.about],
            hint(", ".join(_contents(pack))),
            feats and h.p[feats],
        ),
        targets or warning("A pack goes into an Avatar campaign, and this device has none."),
    ]


def _backup(app: App, backup: Backup) -> h.Node:
    counts = (
        counted(len(backup.characters), "character"),
        counted(len(backup.campaigns), "campaign"),
        counted(len(backup.encounters), "encounter"),
        counted(len(backup.log), "log entry", "log entries"),
        *[f"private notes on {counted(len(backup.notes), 'campaign')}"] * bool(backup.notes),
    )
    names = ", ".join(named(each.profile.name) for each in backup.characters)
    clashes = ", ".join(restore.clashes(app, backup))
    return [
        heading("A backup", f"Made {date(backup.made)}"),
        card(None, h.p[", ".join(counts)], names and hint(names)),
        [
            warning(f"{each.name} is older in the backup, so it comes back as a copy.")
            for each in backup.campaigns
            if restore.outdated(app, each)
        ],
        [
            warning(f"Updating takes {held.name} from {vitals_text(held)} to {vitals_text(each)}.")
            for each in backup.characters
            if (held := app.store.characters.get(each.id)) and held.vitals != each.vitals
        ],
        _choices("Restore", clashes and f"This device has other versions of {clashes}."),
    ]


def _contents(content: Content) -> list[str]:
    counts = (
        (content.skills, "skill"),
        (content.feats, "feat"),
        (content.tricks, "Trick"),
        (content.conditions, "condition"),
    )
    return [counted(len(entries), name) for entries, name in counts if entries]


def _choices(verb: str, clash: h.Node, disabled_reason: str | None = None) -> h.Node:
    update, both = call(imports.accept, False), call(imports.accept, True)
    if not clash:
        return button(verb, update, "main big")
    return card(
        None,
        h.p[clash] if isinstance(clash, str) else clash,
        choice(
            "Update",
            "Replace what is here. Undo brings it back.",
            update,
            disabled_reason=disabled_reason,
        ),
        choice("Keep both", "Add it beside what is here.", both),
    )
