"""What is particular to an arriving character: whose it is, its content, and the GM's news."""

from collections.abc import Container
from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.history import Change, Merge, merge_change
from tankards.features.merging.arrivals import Arrival, amended, changes_for
from tankards.features.merging.wording import change_lines
from tankards.model.character.state import Character
from tankards.model.content.campaign import without_budget
from tankards.storage.exchange.character_export import import_character
from tankards.storage.exchange.exports import SentCharacter
from tankards.storage.merging.dots import is_by_gm
from tankards.storage.merging.paths import ABSENT
from tankards.storage.merging.replica import Replica

MOST_NEWS = 30  # lines, of which the latest are kept


def arrival_of(app: App, sent: SentCharacter) -> Arrival[Character]:
    """Make a sent character ready to be taken in, as it would be kept if it is new here.

    It is a copy if its owner sent it, or if this is the GM's device. One that a GM sends to a
    player's device is that player's own. One that is here already arrives as its sender had it,
    which can show that it is the older.
    """
    character = import_character(sent, app.hosted_content)
    is_new = app.store.characters.get(character.id) is None
    if is_new:
        character = replace(character, is_copy=app.store.preferences.gm or not character.is_copy)
    if is_new or not (character.is_copy and character.sent_at):
        character = replace(character, sent_at=sent.at)
    return Arrival(app.store.characters, character, sent.dots, sent.left_out)


def change_for(
    app: App, arrival: Arrival[Character], picked: Container[str] = (), untold: Container[str] = ()
) -> Change:
    """Work out what an arriving character changes. The parts in `untold` make no news."""
    (change,) = changes_for(arrival, picked)
    held, after, sent = change.before, change.after, arrival.document
    if held is None:
        return change
    if campaigns.find(app, after.campaign) is None:
        after = _with_later_content(after, sent)
    if after != held and after.is_copy:
        after = replace(after, sent_at=max(after.sent_at, sent.sent_at))
    if isinstance(change, Merge) and change.replica_after and not app.store.preferences.gm:
        after = _with_news(app, held, Replica(after, change.replica_after.dots), untold)
    return amended(change, held if after == held else after)


def with_fights(app: App, change: Change) -> list[Change]:
    """S1: add what follows in running fights, when a character arrives with another Health."""
    own, *others = characters.with_fights(app, [change])
    if own is not change and isinstance(change, Merge) and change.replica_after:
        saved = app.store.characters  # the fight has changed it further, and the merge must stay
        own = merge_change(saved, saved.rewritten(change.replica_after, own.after, ()))
    return [own, *others]


def _with_later_content(character: Character, sent: Character) -> Character:
    """Take the sender's copies of a campaign that this device lacks, unless they are older."""
    own, theirs = character.outline, sent.outline
    if (
        theirs is None
        or theirs.id != character.campaign
        or (own and own.revision > theirs.revision)
    ):
        return character
    content = character.cached_content.preferring(sent.cached_content)
    kept = own and replace(
        own, revision=theirs.revision, settings=theirs.settings, skills=theirs.skills
    )
    is_whole = theirs != without_budget(theirs)  # a link leaves the budget and the table note out
    return replace(
        character, cached_content=content, outline=theirs if is_whole else kept or theirs
    )


def _with_news(
    app: App, held: Character, merged: Replica[Character], untold: Container[str]
) -> Character:
    """Note a line for each path that the GM has changed, in place of any earlier one for it."""
    after, layout = merged.document, merged.layout
    seen_before = characters.required_replica(app, held.id).dots.seen
    gm_wrote = any(
        is_by_gm(it) and time > seen_before.get(it, 0) for it, time in merged.dots.seen.items()
    )
    news = dict(after.news)
    for path, value in layout.changes(held, after).items():
        by_gm = gm_wrote if value is ABSENT else any(map(is_by_gm, merged.dots_at(path)))
        if by_gm and not layout.is_order(path) and layout.part_at(path).path not in untold:
            without = layout.changed(after, {path: layout.values(held).get(path, ABSENT)})
            coins = without.belongings.coins  # gifts of coins add up, so each has a line
            key = path if coins == after.belongings.coins else f"{path} {coins}"
            news.pop(key, None)
            news |= {key: line} if (line := "; ".join(change_lines(app, without, after))) else {}
    return replace(after, news=dict(list(news.items())[-MOST_NEWS:]))
