"""The group of `test_many_evenings.py` plays the other half of its evenings.

The GM writes, shows, gives and asks on either of two linked devices, in a second tab too, and edits
the starter on one. Coins and things are judged by adding up what each tap did, and all else by the
ledger. Set SCENES_SEEDS to try more seeds.
"""

import os
from collections import Counter, defaultdict
from contextlib import contextmanager
from random import Random

from support import pictures
from support.copies import backup_of
from support.group import ROOMY, Group, in_use, shown
from support.linking import in_step
from support.table import AVATAR, new_app
from support.user import User
from tankards.app.handlers import (
    campaign_edits,
    campaigns,
    characters,
    page_in_play,
    people,
    scenes,
)
from tankards.app.history import Merge
from tankards.app.taps import call
from tankards.features.asking import asking, calls
from tankards.features.giving import carrying
from tankards.features.giving.gifts import Gift, give
from tankards.features.notebook.handlers import pages
from tankards.features.sessions import writing
from tankards.features.showing import handlers as showing
from tankards.features.tracks import handlers as tracks
from tankards.live import wire
from tankards.model.content.loot import Goods, read_loot
from tankards.model.scenes.evening import GM_ONLY, PLAYERS
from tankards.model.scenes.handout import Handout
from tankards.ui import undoing

SEEDS = range(int(os.environ.get("SCENES_SEEDS", "2")))
EVENINGS = 4
SECRET = "Secret"  # in every text that no player may get
HOARDS = {f"page/{n}": read_loot(f"5 rubies {n}, a key {n}") for n in range(3)}
UNSAVED = 10_000  # coins, in a gift that may or may not outlast a full storage
DAYS = ("2026-01-01", "2026-01-08")
MUST_REACH = {
    *("a page", "a track", "a recap", "a person", "a handout", "a request lands", "a second tab"),
    *("a gift", "a purchase", "prepared loot", "a thing is handed over", "coins are handed over"),
    *("undo", "the starter is edited", "the table moves", "an unsaved gift", "a link"),
}


def side_facts(document):
    """Give what a page, a scene, a recap or a handout says, as its GM would read it."""
    match document.noun:
        case "page":
            return {("page", document.id): document.text}
        case "scene":
            counts = {("track", each.name): True for each in document.tracks}
            counts |= {("step", each.id): each.by for each in document.steps}
            return counts | {("in the scene", each): True for each in document.people}
        case "recap":
            return {(document.day, reader): text for reader, text in document.texts.items()}
    return {("handout", document.id): document.content[1:]}


def side_values(device, *, on_offer):
    """Give the values of those facts in the campaign that a GM's device is at."""
    values, campaign = defaultdict(set), campaigns.active(device.app)
    for saved in device.app.store.side.values():
        for document in (each for each in saved.all() if each.campaign == campaign.id):
            layout, offers = saved.replica(document.id).layout, saved.conflicts(document.id)
            others = [layout.changed(document, {it.path: it.value}) for it in offers if on_offer]
            for version in (document, *others):
                for fact, value in side_facts(version).items():
                    values[fact].add(value)
    return values


class SceneGroup(Group):
    def __init__(self, seed):
        super().__init__(seed)
        self.owned = Counter()  # by character and by coins or thing, what the taps have come to
        self.effects, self.loose_things, self.landed = {}, set(), Counter()
        self.unsaved_gifts, self.sums_handed, self.is_edited = Counter(), Counter(), False

    @contextmanager
    def watching(self, device, *, saved=True):
        """A step writes its track too, which so outlasts a removal that had not seen it."""

        def counts():
            scene = scenes.of(device.app, campaigns.active(device.app).id)
            return {(each.name, each.count) for each in scene.tracks}

        before = counts()
        with super().watching(device, saved=saved):
            yield
        for name in dict(counts() - before).keys() & dict(before).keys():
            self.ledger.wrote(("track", name), True, set(), saved=saved)

    def in_use(self, device):
        side = side_values(device, on_offer=False) if self.is_a_gms(device) else {}
        return self._of_party(in_use(device)) | {fact: it.pop() for fact, it in side.items()}

    def shown(self, device):
        side = side_values(device, on_offer=True) if self.is_a_gms(device) else {}
        return defaultdict(set, self._of_party(shown(device)) | side)

    def _of_party(self, facts):
        return {it: facts[it] for it in facts if it[0].startswith(("Nessa", "Dorrun", "Tavi"))}

    def is_a_gms(self, device):
        return device.backend in (self.gm.backend, self.gms_other.backend)

    def someone(self, device=None):
        device = device or self.pick([*self.devices, self.gm])
        party = [each for each in characters.own(device.app) if each.id in self.ids]
        return device, self.pick(party or [None])

    def a_gms_device(self):
        device = self.pick([self.gm, self.gms_other])
        return device, campaigns.active(device.app).id

    def text(self, mark=SECRET):
        return f"{mark} {next(self.serial)}"

    def counted(self, what, effect, device, handler, *given):
        """Tap, and add its effect to what is owned. Undo takes that off again."""
        last = device.app.history.done[-1:]
        if self.do(device, handler, *given):
            self.reached[what] += 1
            self.owned.update(effect)
            if device.app.history.done[-1:] != last:
                self.effects[device.app.history.done[-1]] = effect
            return True
        return False

    # What the GM does

    def write_a_page(self, device=None):
        device = device or self.a_gms_device()[0]
        campaign = campaigns.active(device.app).id
        page = self.pick([*(it.id for it in pages.of_campaign(device.app, campaign)), None])
        page = page or f"page{next(self.serial)}"
        self.reached["a page"] += self.do(device, pages.write, page, self.text())
        self.do(device, page_in_play.put_in_play, campaign, page)

    def move_a_track(self, device=None):
        device = device or self.a_gms_device()[0]
        campaign, name = campaigns.active(device.app).id, self.pick(["Alarm", f"{SECRET} plot"])
        track = scenes.track_named(scenes.of(device.app, campaign), name)
        if track is None:
            self.do(device, scenes.add_track, campaign, name, 900, name == "Alarm")
        elif self.random.random() < 0.1:
            self.do(device, tracks.remove, campaign, track.id)
        else:
            count = track.count + self.pick([-2, -1, 1, 2, 3])
            self.reached["a track"] += self.do(device, tracks.set_count, campaign, track.id, count)

    def write_a_recap(self):
        (device, campaign), reader = self.a_gms_device(), self.pick([PLAYERS, GM_ONLY])
        text = self.text(SECRET if reader == GM_ONLY else "Words")
        day = self.pick(DAYS)
        self.reached["a recap"] += self.do(device, writing._write, campaign, day, reader, text)

    def bring_someone_in(self):
        device, campaign = self.a_gms_device()
        there = scenes.people_in(device.app, campaign)
        if there and self.random.random() < 0.4:
            self.do(device, people.send_away, campaign, self.pick(there).id)
        elif there and self.random.random() < 0.2:
            self.do(device, characters.delete, self.pick(there).id)
        else:
            foe = self.pick(AVATAR.foes[:2]).id
            self.reached["a person"] += self.do(device, people.bring_in, campaign, foe)

    def show_something(self):
        device, campaign = self.a_gms_device()
        picture = pictures.stored(device.app, next(self.serial)) * (self.random.random() < 0.3)
        handout = Handout("", campaign, text=self.text("Passage"), picture=picture)
        self.reached["a handout"] += self.do(device, showing.show, handout)
        device.run(call(showing.leave_full_screen))

    def ask_for_a_roll(self):
        """Make a request, or end the open one with the GM's dice."""
        device, campaign = self.a_gms_device()
        called = scenes.of(device.app, campaign).call
        if called and called.waiting:
            who = tuple(called.waiting)
            if self.do(device, calls.answer_here, campaign, called.id, who):
                self.landed[called.id] += 1
                self.reached["a request lands"] += 1
        else:
            text = "Dodge against 99; fail: 1 damage, Alarm +1"

            def ask(app):
                active = campaigns.active(app)
                calls.make(app, active, asking.prepared(app, active, text), rolls_here=False)

            self.do(device, ask)

    def edit_the_starter(self):
        """It happens once. Until the other device has heard, that one plays on in the starter."""
        if not self.is_edited:
            device, campaign = self.a_gms_device()
            self.is_edited = self.do(device, campaign_edits.write_note, campaign, "House rules")
            self.reached["the starter is edited"] += self.is_edited

    def use_a_second_tab(self):
        """The first tab hears of it only afterwards."""
        device, _ = self.a_gms_device()
        tab = User(app=new_app(backend=device.backend, clock=device.app.clock))
        tab.backend, tab.live = device.backend, tab.app.live
        self.pick([self.write_a_page, self.move_a_track, self.give_something])(tab)
        device.app.store.refresh()
        self.reached["a second tab"] += 1

    # Coins and things

    def give_something(self, device=None):
        device, character = self.someone(device or self.a_gms_device()[0])
        coins, gem = self.random.randint(1, 40), self.text("gem")
        effect = {(character.id, "coins"): coins, (character.id, gem): 1}
        gift, campaign = (
            Gift(f"{coins} coins, {gem}", (character.id,)),
            campaigns.active(device.app),
        )
        if self.counted("a gift", effect, device, give, campaign.id, gift):
            self.loose_things.add(gem)

    def give_prepared_loot(self):
        """Both devices may give of it, each from what it takes to be left."""
        source = self.pick(HOARDS)
        for device in self.random.sample([self.gm, self.gms_other], self.pick([1, 2])):
            campaign = campaigns.active(device.app).id
            scene = scenes.of(device.app, campaign)
            if left := scene.loot_left(HOARDS[source], source).things:
                some = self.random.sample(left, self.random.randint(1, len(left)))
                text = ", ".join(
                    Goods(it.name, self.random.randint(1, it.count)).text for it in some
                )
                to = tuple(self.random.sample(self.ids, self.pick([1, 2, 3])))
                gift = Gift(text, to, source=source, known=scene.loot_records(source))
                self.reached["prepared loot"] += self.do(device, give, campaign, gift)

    def spend(self):
        device, character = self.someone()
        if character:
            coins = self.pick([-7, -3, -1, 9])
            effect = {(character.id, "coins"): coins}
            self.counted("a purchase", effect, device, carrying.change_purse, character.id, coins)

    def hand_something_over(self):
        """No thing or sum changes hands twice, which on two copies would count once."""
        device, giver = self.someone()
        takers = set(carrying.companions(device.app, giver)) & set(self.ids) if giver else ()
        if not takers:
            return
        taker = self.pick(sorted(takers))
        things = [each for each in giver.belongings.goods if each.name in self.loose_things]
        self.sums_handed[giver.id, taker] += 1
        coins = self.sums_handed[giver.id, taker]
        what = self.pick(things) if things and self.random.random() < 0.6 else coins
        name, count, kind = (
            ("coins", coins, "coins are") if what == coins else (what.name, 1, "a thing is")
        )
        effect = {(giver.id, name): -count, (taker, name): count}
        handed = (carrying.hand_over, giver.id, what, taker)
        if self.counted(f"{kind} handed over", effect, device, *handed):
            self.loose_things.discard(name)

    def give_with_no_room(self):
        device, character = self.someone(self.gm)
        self.broker.settle()
        device.backend.quota = 0
        gift = Gift(f"{UNSAVED} coins", (character.id,))
        device.run(call(give, campaigns.active(device.app).id, gift))
        self.broker.settle()
        device.backend.quota = ROOMY
        device.reload()
        self.unsaved_gifts[character.id] += 1
        self.reached["an unsaved gift"] += 1

    def undo(self):
        """Take back a step, unless it made or merged something, or its thing has gone elsewhere."""
        device = self.pick([*self.devices, self.gm, self.gms_other])
        step = device.app.history.next_undo(device.app.fight_in_view)
        changes, effect = step.changes if step else (), self.effects.get(step, {})
        given = {name for _, name in effect if name != "coins"} if len(changes) == 1 else set()
        is_plain = changes and all(it.before and not isinstance(it, Merge) for it in changes)
        is_free = given <= self.loose_things and "roll of" not in (step.label if step else "")
        if is_plain and is_free and self.do(device, undoing.undo):
            self.reached["undo"] += 1
            self.owned.subtract(effect)
            self.loose_things -= given

    def steps(self, *, at_the_table):
        anywhere = {
            self.write_a_page: 5,
            self.move_a_track: 6,
            self.write_a_recap: 4,
            self.bring_someone_in: 3,
            self.show_something: 2,
            self.ask_for_a_roll: 4,
            self.edit_the_starter: 1,
            self.use_a_second_tab: 2,
            self.give_something: 6,
            self.give_prepared_loot: 3,
            self.spend: 5,
            self.hand_something_over: 7,
            self.give_with_no_room: 1,
            self.undo: 7,
            self.send_a_link: 2,
            self.back_up_or_restore: 2,
            self.sleep_or_wake: 6,
            self.reload: 2,
            self.set_a_clock_wrong: 1,
            self.lose_a_piece: 2,
        }
        here = {self.hand_over: 1, self.leave: 1, self.move_the_table: 4}
        return anywhere | (here if at_the_table else {})


def owned_on(device, character_id):
    belongings = device.app.store.characters.get(character_id).belongings
    assert belongings.parcels == ()
    return {"coins": belongings.coins} | {each.name: each.count for each in belongings.goods}


def assert_each_coin_and_thing_is_there_once(group):
    scene = scenes.of(group.gm.app, campaigns.active(group.gm.app).id)
    left = (it for name, loot in HOARDS.items() for it in scene.loot_left(loot, name).things)
    prepared = {it.name: it.count for loot in HOARDS.values() for it in loot.things}
    found = Counter({each.name: each.count for each in left})
    for player, who in zip(group.players, group.ids, strict=True):
        owned = owned_on(player, who)
        assert owned == owned_on(group.gm, who) == owned_on(group.gms_other, who)
        found.update({name: owned.pop(name) for name in prepared if name in owned})
        extra, odd = divmod(owned.pop("coins") - group.owned[who, "coins"], UNSAVED)
        assert (odd, 0 <= extra <= group.unsaved_gifts[who]) == (0, True)
        due = {name: n for (it, name), n in group.owned.items() if it == who and name != "coins"}
        assert Counter(owned) == Counter(due)
    assert found == prepared


def assert_the_players_have_nothing_of_the_gms(group):
    for player in (*group.players, group.nessas_other):
        store = player.app.store
        assert (store.pages.all(), store.scenes.all()) == ([], [])
        assert not any(each.foe for each in store.characters.all())
        assert SECRET not in "".join(player.backend.texts.values()) + backup_of(player).decode()


def test_all_that_was_written_or_given_is_there_once_and_the_players_have_no_secret(monkeypatch):
    monkeypatch.setattr(wire, "_PIECE_BYTES", 1000)  # so that ordinary documents come in pieces
    reached = Counter()
    for seed in SEEDS:
        print("Seed", seed)
        monkeypatch.setattr(os, "urandom", Random(seed).randbytes)  # ids break ties
        group = SceneGroup(seed)
        for _ in range(EVENINGS):
            group.evening()
        group.meet()
        assert group.ledger.faults(group.shown(group.gm)) == []
        assert group.shown(group.gms_other) == group.shown(group.gm)
        assert in_step(group.gm, group.gms_other)
        assert max(group.landed.values(), default=1) == 1
        assert_each_coin_and_thing_is_there_once(group)
        assert_the_players_have_nothing_of_the_gms(group)
        reached += group.reached
    assert MUST_REACH - reached.keys() == set()
