"""Moving unfinished edits of a ready character or foe from format 1 saves into their campaign.

Format 1 kept such edits on a character with a fixed id until the GM left the sheet. Writing them
in changes two documents, which a migration of one key cannot do.
"""

from dataclasses import replace

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns

_IS_FOE_BY_ID = {"ready-character": False, "ready-foe": True}


def write_into_campaigns(app: App) -> None:
    """Move each such sheet into its campaign, or keep it as a character if the campaign is gone."""
    saved = app.store.characters
    for sheet_id, foe in _IS_FOE_BY_ID.items():
        if not (saved.get(sheet_id) and (sheet := saved.reload(sheet_id))):
            continue
        if campaigns.find(app, sheet.campaign):
            from tankards.app.handlers import profiles  # every start looks, and few find one

            location = profiles.InCampaign(sheet.campaign, sheet.profile.id, foe)
            profiles.save_in_campaign(app, location, sheet.profile)
        else:
            kept = replace(sheet, id=new_id(), foe=foe)
            saved.put(kept.id, kept)
            app.say(f"{kept.name} is kept under Characters, since its campaign is gone.")
        saved.put(sheet_id, None)
