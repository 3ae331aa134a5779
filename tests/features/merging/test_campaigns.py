"""Campaigns that meet by links, files, backups and the site."""

import json
from dataclasses import replace

import pytest

from support.campaigns import ROAD, Device, with_trick
from support.copies import Clock, accept, backup_of, listed, restore
from tankards.features.sharing.sending import offers
from tankards.mechanics.tricks import Add
from tankards.model.authoring.paths import list_of
from tankards.model.authoring.removal import removed
from tankards.model.content.campaign import exported, without_foes
from tankards.model.content.entry_kinds import EntryKind
from tankards.model.validation import campaign_problems
from tankards.storage.converter import to_data
from tankards.storage.exchange import links
from tankards.storage.exchange.campaign_file import read_file, write_file
from tankards.storage.exchange.exports import to_json


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def laptop(clock):
    """A GM's device that has the campaign, which no site hosts."""
    return Device(clock).open_file(ROAD)


@pytest.fixture
def tablet(laptop, clock):
    return Device(clock).take(laptop.link(with_foes=True))


def dc(trick_id, value):
    return lambda campaign: with_trick(campaign, trick_id, dc=value)


def note(text):
    return lambda campaign: replace(campaign, note=text)


def without(kind, entry_id):
    return lambda campaign: removed(campaign, list_of(kind).item(entry_id))


def foe_named(name):
    return lambda it: replace(it, foes=(replace(it.foes[0], name=name), *it.foes[1:]))


def shared_file(device):
    return offers.of_campaign(device.app, device.campaign, False).file.text.encode()


def test_both_sides_edits_and_removals_stand_with_no_question(laptop, tablet):
    laptop.edit(dc("wallrun", 9)).edit(without(EntryKind.FEATS, "tumbler"))
    tablet.edit(note("Bring dice")).go(laptop.link())
    assert "Keep both" not in tablet.text()
    assert {"Wallrun: DC 4 → 9", "Feats: removed Tumbler"} <= set(listed(tablet))
    laptop.take(accept(tablet).link())
    for each in (laptop.campaign, tablet.campaign):
        assert (each.note, each.tricks_by_id["wallrun"].dc) == ("Bring dice", 9)
        assert ("tumbler" in each.feats_by_id, len(each.foes)) == (False, len(ROAD.foes))


def test_a_link_says_what_it_changes_in_a_players_words(laptop, tablet):
    heavier, *rest = ROAD.tricks_by_id["stone-shot"].upgrades
    upgrades = (replace(heavier, effects=(Add("damage", 3),)), *rest)
    twin = replace(ROAD.characters[0], id="twin", name="Twin")
    laptop.edit(lambda it: with_trick(it, "stone-shot", upgrades=upgrades))
    laptop.edit(lambda it: replace(it, characters=(*it.characters, twin)))
    assert listed(tablet.go(laptop.link())) == [
        "Stone Shot: Heavier now adds 3 damage (was 1 damage)",
        "Ready characters: added Twin",
    ]


def test_an_older_link_takes_nothing_away(laptop, tablet):
    older = laptop.edit(note("one")).link()
    tablet.take(laptop.edit(note("two")).link()).go(older)
    assert "This was revision 4. What is newer on this device stays." in tablet.text()
    assert tablet.tap("Open: you have this already").campaign.note == "two"


def test_a_conflict_is_offered_on_the_campaigns_screen_and_beside_its_entry(laptop, tablet):
    laptop.edit(dc("wallrun", 7))
    laptop.take(tablet.edit(dc("wallrun", 8)).link())
    line = "This device had it otherwise. Wallrun: DC 8 → 7."
    assert line in laptop.go("#/campaign").text()
    assert line not in laptop.go("#/campaign/tricks/tremor?of=road").text()
    assert line in laptop.go("#/campaign/tricks/wallrun?of=road").text()
    assert line not in laptop.tap("Use that").text()
    assert tablet.take(laptop.link()).campaign.tricks_by_id["wallrun"].dc == 7
    assert tablet.offers == []


def test_a_merge_may_leave_a_mistake_which_the_editor_lists(laptop, tablet):
    leap = replace(ROAD.feats_by_id["wall-runner"], id="leap", name="Leap")
    tablet.edit(lambda it: replace(it, feats=(*it.feats, leap)))
    tablet.go(laptop.edit(without(EntryKind.TRICKS, "wallrun")).link())
    assert "Together these leave mistakes" in tablet.text()
    assert len(campaign_problems(accept(tablet).campaign)) == 1
    assert "Feat: Leap" in tablet.go("#/campaign/edit?of=road").text()


def test_foes_that_are_left_out_leave_no_trace_and_erase_none(laptop, tablet):
    laptop.edit(foe_named("The Traitor"))
    laptop.take(tablet.edit(foe_named("The Spy")).link(with_foes=True))
    link = laptop.edit(note("No secrets")).link()
    sent = to_json(links.decode(link.removeprefix("#/open/")))
    assert [
        it for it in ("Traitor", "The Spy", ":foes", "foes/", ROAD.foes[0].id) if it in sent
    ] == []
    assert [it.name for it in tablet.take(link).campaign.foes] == [
        "The Spy",
        *(it.name for it in ROAD.foes[1:]),
    ]


def test_a_file_opened_onto_own_edits_drops_nothing_unasked(laptop):
    twin = replace(ROAD.characters[0], id="twin", name="Twin")
    file = replace(
        with_trick(ROAD, "wallrun", dc=9), revision=9, characters=(*ROAD.characters, twin)
    )
    laptop.edit(note("mine")).edit(dc("tremor", 8))
    laptop.go("#/open").pick_file(write_file(without_foes(file)).encode())
    after = laptop.tap("Wallrun: DC 4 → 9", "Update").campaign
    assert [after.tricks_by_id[it].dc for it in ("wallrun", "tremor")] == [9, 8]
    assert (after.note, after.characters[-1], after.foes) == ("mine", twin, ROAD.foes)


def test_an_older_file_brings_back_nothing_unasked(laptop):
    laptop.edit(without(EntryKind.FEATS, "tumbler")).link()
    before = laptop.edit(note("mine")).campaign
    laptop.go("#/open").pick_file(write_file(ROAD).encode())
    assert "Feats: added Tumbler" in laptop.text()
    assert laptop.tap("Update").campaign == before


def test_a_player_who_joined_by_a_file_loses_what_a_later_link_has_removed(laptop, clock):
    player = Device(clock, gm=False).open_file(without_foes(ROAD))
    laptop.edit(without(EntryKind.FEATS, "tumbler")).edit(note("new"))
    assert player.take(laptop.link()).campaign == without_foes(exported(laptop.campaign))
    assert player.offers == []


def test_edits_stay_when_the_site_moves_on_and_only_a_true_conflict_is_offered(clock):
    user = Device(clock, ROAD).edit(note("mine")).edit(dc("wallrun", 7))
    user.edit(without(EntryKind.FEATS, "tumbler"))
    user.start(replace(with_trick(ROAD, "tremor", dc=9), revision=4, note="theirs"))
    now = user.campaign
    assert [now.tricks_by_id[it].dc for it in ("wallrun", "tremor")] == [7, 9]
    assert (now.note, "tumbler" in now.feats_by_id) == ("theirs", False)
    assert (now.revision, now.is_draft, user.offers) == (5, True, ["mine"])
    assert user.go("#/campaign").tap("Keep both").campaign.note == "theirs\n\nmine"


def test_a_draft_is_untouched_when_the_revision_before_it_reaches_the_site(clock):
    user = Device(clock, ROAD)
    twin = replace(ROAD.characters[0], id="twin", name="Twin")
    file = user.edit(lambda it: replace(it, note="4", characters=(*it.characters, twin))).publish()
    draft = user.edit(lambda it: replace(it, note=ROAD.note, characters=ROAD.characters)).campaign
    assert (user.start(ROAD).start(file).campaign, user.offers) == (draft, [])


@pytest.mark.parametrize("has_history", [True, False])
def test_what_one_device_published_and_another_removed_stays_removed(clock, has_history):
    laptop, twin = Device(clock, ROAD), replace(ROAD.characters[0], id="twin", name="Twin")
    file = laptop.edit(lambda it: replace(it, characters=(*it.characters, twin))).publish()
    file = file if has_history else exported(file)
    tablet = Device(clock, file).edit(without(EntryKind.CHARACTERS, "twin"))
    assert laptop.start(file).take(tablet.link()).campaign.characters == ROAD.characters


def test_what_another_device_published_meanwhile_is_not_published_away(clock):
    laptop, tablet = Device(clock, ROAD), Device(clock, ROAD)
    twin = replace(ROAD.characters[0], id="twin", name="Twin")
    file = tablet.edit(
        lambda it: replace(it, note="t", characters=(*it.characters, twin))
    ).publish()
    laptop.edit(without(EntryKind.CHARACTERS, "nessa-vey")).link()
    now = laptop.edit(note("l")).start(file).campaign
    assert (now.revision, now.note, laptop.offers) == (5, "l", ["t"])
    assert now.characters == (*ROAD.characters[1:], twin)


def test_what_was_removed_from_an_opened_file_stays_removed_when_the_site_hosts_it(laptop, clock):
    twin = replace(ROAD.characters[0], id="twin", name="Twin")
    file = laptop.edit(lambda it: replace(it, characters=(*it.characters, twin))).publish()
    tablet = Device(clock).open_file(file).edit(without(EntryKind.CHARACTERS, "twin"))
    assert (tablet.start(file).campaign.characters, tablet.offers) == (ROAD.characters, [])


@pytest.mark.parametrize("has_edits", [False, True])
def test_what_came_by_a_shared_file_and_was_removed_stays_removed_when_published(clock, has_edits):
    laptop, tablet = Device(clock, ROAD), Device(clock, ROAD)
    twin = replace(ROAD.characters[0], id="twin", name="Twin")
    laptop.edit(lambda it: replace(it, characters=(*it.characters, twin))).link()
    if has_edits:
        tablet.edit(note("mine"))
    accept(tablet.go("#/open").pick_file(shared_file(laptop)))
    assert tablet.campaign.characters == (*ROAD.characters, twin)
    tablet.edit(without(EntryKind.CHARACTERS, "twin")).start(laptop.publish())
    assert (tablet.campaign.characters, tablet.offers) == (ROAD.characters, [])
    assert tablet.campaign.note == ("mine" if has_edits else ROAD.note)


def test_a_devices_own_earlier_file_still_offers_what_was_removed_since(laptop):
    laptop.edit(note("mine")).link()
    file = shared_file(laptop)
    laptop.edit(without(EntryKind.FEATS, "tumbler")).go("#/open").pick_file(file)
    assert "Feats: added Tumbler" in laptop.text()


def test_a_file_shared_without_foes_has_none_in_its_history(laptop):
    laptop.edit(foe_named("Secret")).link()
    file = shared_file(laptop)
    assert (b"Secret" in file, "foes" in read_file(file).history.dots) == (False, False)


def test_a_published_file_that_is_then_changed_by_hand_changes_only_that(clock):
    laptop = Device(clock, ROAD).edit(note("four")).edit(dc("wallrun", 7))
    tablet = Device(clock, ROAD).take(laptop.link()).edit(note("five"))
    file = with_trick(without(EntryKind.FEATS, "tumbler")(laptop.publish()), "tremor", dc=9)
    now = tablet.start(file).campaign
    assert [now.tricks_by_id[it].dc for it in ("wallrun", "tremor")] == [7, 9]
    assert (now.note, "tumbler" in now.feats_by_id, tablet.offers) == ("five", False, [])


@pytest.mark.parametrize("dots", ["", "[]", '{"usual":{"":"g1.5"}}'])
def test_a_file_whose_history_is_damaged_counts_as_written_by_hand(clock, dots):
    file = Device(clock, ROAD).edit(note("four")).publish()
    file = replace(file, history=replace(file.history, dots=dots))
    now = Device(clock, ROAD).edit(dc("wallrun", 7)).start(file).campaign
    assert (now.note, now.tricks_by_id["wallrun"].dc) == ("four", 7)


def test_the_history_of_a_file_without_foes_has_no_trace_of_them(laptop, tablet):
    laptop.edit(foe_named("The Traitor"))
    text = write_file(laptop.take(tablet.edit(foe_named("The Spy")).link(with_foes=True)).publish())
    assert "[history]" in text
    assert [it for it in ("Traitor", "The Spy", ":foes", "foes/") if it in text] == []


def test_starting_again_on_the_same_site_writes_nothing(clock):
    user = Device(clock, ROAD).edit(note("mine"))
    later = replace(ROAD, revision=4, note="theirs")
    saved = user.start(later).backend.read("campaign/road")
    assert user.start(later).backend.read("campaign/road") == saved


def test_a_start_follows_the_site_only_if_it_or_the_saved_copy_has_changed(clock, monkeypatch):
    user = Device(clock, ROAD).edit(note("mine")).start(ROAD)
    with monkeypatch.context() as patched:
        patched.delattr("tankards.storage.saves.campaign_replicas.follow")
        assert user.start(ROAD).campaign.note == "mine"
    assert user.start(with_trick(ROAD, "tremor", dc=9)).campaign.tricks_by_id["tremor"].dc == 9


def test_going_back_to_the_sites_copy_brings_the_foes_of_that_revision(laptop):
    """The next draft begins before the site has the file."""
    file = laptop.edit(note("four")).publish()
    laptop.edit(without(EntryKind.SKILLS, "firebending")).start(file)
    assert laptop.campaign.foes != ROAD.foes
    laptop.go("#/campaign").tap("Go back")
    assert "The foes and their encounters go back to revision 4 too." in laptop.text("dialog")
    after = laptop.tap("Drop the changes").campaign
    assert exported(after) == replace(ROAD, revision=4, note="four")


def test_another_device_also_goes_back_to_the_foes_of_the_sites_revision(laptop, tablet):
    file = laptop.edit(note("four")).publish()
    tablet.start(file).edit(without(EntryKind.SKILLS, "firebending"))
    assert tablet.go("#/campaign").tap("Go back", "Drop the changes").campaign.foes == ROAD.foes


def test_a_player_who_went_back_to_the_sites_copy_can_open_the_link_again(clock):
    link = Device(clock, ROAD).edit(note("four")).link()
    player = Device(clock, ROAD, gm=False).take(link)
    assert player.go("#/campaign").tap("Go back", "Drop the changes").campaign == ROAD
    assert player.take(link).campaign.note == "four"


def test_changes_that_were_shared_and_then_dropped_leave_the_players_too(clock):
    user = Device(clock, ROAD)
    player = Device(clock, ROAD, gm=False).take(user.edit(note("four")).link())
    user.go("#/campaign").tap("Go back", "Drop the changes").edit(dc("wallrun", 9))
    assert player.take(user.link()).campaign == exported(user.campaign)


def test_publishing_the_sites_copy_without_its_foes_keeps_them_here(clock):
    user = Device(clock, ROAD).go("#/campaign").tap("Publish", "Leave the foes out")
    assert user.tap("Download the file").start(without_foes(ROAD)).campaign == ROAD


@pytest.mark.parametrize("has_dots", [True, False])
def test_an_early_link_gives_a_newcomer_the_campaign_as_it_is_published(laptop, clock, has_dots):
    early = laptop.edit(note("early")).link()
    if not has_dots:
        early = f"#/open/{links.encode(without_foes(exported(laptop.campaign)))}"
    file = laptop.edit(note("current")).edit(without(EntryKind.FEATS, "tumbler")).publish()
    newcomer = Device(clock, file, gm=False).go(early)
    assert "This was revision 4. The site has since published 5." in newcomer.text()
    assert newcomer.tap("Join this campaign").campaign == file
    assert newcomer.app.store.campaigns.all() == []


def test_a_published_campaigns_link_can_bring_its_foes_to_another_device(laptop, clock):
    file = laptop.edit(note("four")).publish()
    tablet = Device(clock, file).take(laptop.start(file).link(with_foes=True))
    assert tablet.campaign == replace(ROAD, revision=4, note="four")
    assert laptop.link() == "#/join/road"


def test_a_backed_up_draft_survives_a_site_that_has_moved_on(clock):
    backup = backup_of(Device(clock, ROAD).edit(dc("wallrun", 7)))
    now = restore(Device(clock, replace(ROAD, revision=6, note="six")), backup).campaign
    assert (now.revision, now.is_draft, now.note, now.tricks_by_id["wallrun"].dc) == (
        7,
        True,
        "six",
        7,
    )


def test_going_back_to_a_backup_outlasts_the_next_start(clock):
    user = Device(clock, ROAD).edit(note("old"))
    backup, file = backup_of(user), user.edit(note("new")).publish()
    user.start(file).go("#/open").pick_file(backup).tap("Undo what was done", "Go back to this")
    assert user.start(file).campaign.note == "old"


def test_a_draft_that_format_2_kept_behind_the_sites_copy_opens_whole(clock):
    twin = replace(ROAD.characters[0], id="twin", name="Twin")
    draft = replace(
        with_trick(ROAD, "wallrun", dc=7), revision=4, characters=(*ROAD.characters, twin)
    )
    user, data = Device(clock), to_data(draft) | {"own_edits": "draft"}
    user.backend.write("campaign/road", json.dumps({"format": 2, "revision": 1, "data": data}))
    now = user.start(replace(without_foes(ROAD), revision=5)).campaign
    assert (now.characters, now.foes, now.tricks) == (draft.characters, ROAD.foes, ROAD.tricks)
    assert user.offers == [draft.tricks_by_id["wallrun"]]
