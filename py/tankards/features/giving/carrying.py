"""What a player does with a purse and things: finding, spending, dropping and handing over."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.rolling import targets
from tankards.app.history import Change
from tankards.features.giving.accounts import account_of, new_thing_id
from tankards.mechanics.errors import IllegalMove, refuse
from tankards.model.character import parcels
from tankards.model.character.belongings import Belongings
from tankards.model.character.gifts import receiving, why_not_loot
from tankards.model.character.state import Character
from tankards.model.content.loot import Amount, Goods, Loot, amount_text, read_loot
from tankards.model.content.profile import emblem_of
from tankards.model.rolls.evenings import evening_at
from tankards.model.rolls.events import Given
from tankards.model.rolls.recorder import Record
from tankards.model.rolls.results import Noted
from tankards.storage.saves.replicas import Replicas

LEDGER_PATH = "belongings.ledger/"  # starts the path by which one of its entries merges


@dataclass(frozen=True)
class _HandOver(Change):
    """One side of a hand-over. It cannot be undone once another copy has entered it too."""

    def fitted(self) -> Change | None:
        fitted = super().fitted()
        held = self.repository.replica(self.id) if isinstance(self.repository, Replicas) else None
        paths = held.layout.changes(self.before, self.after) if held else {}
        entries = (each for each in paths if each.startswith(LEDGER_PATH))
        return None if held and any(len(held.dots_at(it)) > 1 for it in entries) else fitted


def add(app: App, character_id: str, text: str) -> None:
    """Add what is typed, as in "12 coins, a rope". A minus sign takes coins out."""
    before, loot = characters.required(app, character_id), read_loot(text)
    if not loot:
        raise IllegalMove("Type what to add, such as “12 coins, a rope”.")
    refuse(why_not_loot(campaigns.of(app, before), loot))
    refuse(parcels.why_not_spend(before.belongings, -loot.coins))
    change = Change(app.store.characters, before.id, before, _receiving(app, before, loot))
    app.commit(f"{before.name} gains {loot.text}", change)


def change_purse(app: App, character_id: str, coins: int) -> None:
    """Put coins in, or spend them if the number is negative."""
    before = characters.required(app, character_id)
    refuse(parcels.why_not_spend(before.belongings, -coins))
    after = before.belongings.adding(Amount.COINS, coins, account_of(app, character_id))
    verb = "gains" if coins > 0 else "spends"
    label = f"{before.name} {verb} {amount_text(Amount.COINS, abs(coins))}"
    _commit(app, label, before, after)
    _finish(app, label)


def count(app: App, character_id: str, name: str, more: int) -> None:
    """Carry so many more or fewer of a thing."""
    before = characters.required(app, character_id)
    number = before.belongings.count_of(name) + more
    after = before.belongings.with_count(name, number, new_thing_id())
    _commit(app, f"Count {name} ({before.name})", before, after, (character_id, name))


def rename(app: App, character_id: str, name: str, new_name: str) -> None:
    before = characters.required(app, character_id)
    if not (new_name := " ".join(new_name.split())):
        raise IllegalMove("A thing needs a name.")
    _commit(app, f"Rename {name}", before, before.belongings.renamed(name, new_name))
    app.view.dialog = None


def drop(app: App, character_id: str, name: str) -> None:
    before = characters.required(app, character_id)
    label = f"{before.name} no longer has {name}"
    all_of_it = Goods(name, before.belongings.count_of(name))
    _commit(app, label, before, before.belongings.without_goods(all_of_it))
    _finish(app, label)


def companions(app: App, character: Character) -> dict[str, str]:
    """Return the names, by id, of those to whom a character can hand something from this device."""
    return {each.id: each.name for each in targets.companions(app, character)}


def hand_over(app: App, character_id: str, what: Goods | int, to: str) -> None:
    """Hand things or a number of coins to a companion."""
    giver = characters.required(app, character_id)
    name = companions(app, giver).get(to)
    if name is None:
        raise IllegalMove("They are no longer here.")
    loot = Loot(things=(what,)) if isinstance(what, Goods) else Loot(what)
    label, saved = f"{giver.name} hands {loot.text} to {name}", app.store.characters
    taker = characters.required(app, to) if app.live.companions_of(giver.id) is None else None
    purses = (each.belongings for each in (giver, taker) if each)
    evening = evening_at(app.clock())
    account = parcels.account_for(giver.id, to, loot.coins, evening, *purses) if loot.coins else ""
    if taker is None:
        # Outside undo, since it may be delivered at any moment.
        sent = parcels.sending(giver.belongings, what, new_thing_id(), to, name, account)
        saved.put(giver.id, replace(giver, belongings=sent))
        _finish(app, label, undo=False)
        return
    if isinstance(what, Goods):
        left, things = giver.belongings.handing(what, new_thing_id())
        richer = taker.belongings.with_new_things(things)
    else:
        left = parcels.paying(giver.belongings, what, account)
        richer = taker.belongings.adding(Amount.COINS, what, account)
    changes = (
        _HandOver(saved, giver.id, giver, replace(giver, belongings=left)),
        _HandOver(saved, taker.id, taker, replace(taker, belongings=richer)),
    )
    app.recorder.records.append(handed_record(giver, taker, loot, account))
    app.commit(label, *changes)
    app.view.show(())
    _finish(app, label)


def handed_record(giver: Character, taker: Character, loot: Loot, account: str) -> Record:
    note = Noted(f"Is handed {loot.text} by {giver.name}.", event=Given(loot, giver.name, account))
    return Record(taker.name, "", note, emblem=emblem_of(taker.profile), character=taker.id)


def _receiving(app: App, character: Character, loot: Loot) -> Character:
    ids = [new_thing_id() for _ in loot.things]
    return receiving(character, loot, account_of(app, character.id), ids)


def _commit(
    app: App, label: str, before: Character, belongings: Belongings, merge_key: Hashable = None
) -> None:
    after = replace(before, belongings=belongings)
    app.commit(label, Change(app.store.characters, before.id, before, after), merge_key=merge_key)


def _finish(app: App, label: str, *, undo: bool = True) -> None:
    app.view.dialog = None
    app.say(f"{label}.", undo=undo)
