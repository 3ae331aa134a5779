"""Taking back the things of a loot that two devices both gave, from whoever has them now."""

from dataclasses import replace

from tankards.model.character.things import Thing, without_numbers
from tankards.model.content.given_loot import GivenLoot, Share
from tankards.model.content.loot import MOST_OF_A_KIND, Goods
from tankards.model.scenes.scene import Scene

Things = tuple[Thing, ...]


def without_repeated_things(things: Things, scene: Scene) -> Things:
    """Take out of one character's things all that this scene knows to be repeats."""
    for repeat in scene.repeats:
        record = scene.loot_record(repeat.id)
        if record is None:  # its gift was undone meanwhile
            for gift in (each for share in repeat.shares for each in share.things):
                things = without_numbers(things, gift, range(MOST_OF_A_KIND))
            continue
        for share, part in zip(record.shares, record.parts_of(repeat.loot), strict=True):
            for goods in part.things:
                gift = _gift_of(share, goods)
                standing = _standing_gift(scene, record, share.character, goods)
                things = tuple(_renumbered(it, gift, goods.count, standing) for it in things)
                things = without_numbers(things, gift, range(goods.count))
    return things


def _renumbered(thing: Thing, gift: str, repeated: int, standing: str) -> Thing:
    """Count a repeat that was handed on as part of the gift that stands, so it stays handed on."""
    is_repeat = thing.gift == gift and thing.numbers.stop <= repeated
    is_kept = is_repeat and thing.times_handed and standing
    return replace(thing, split_from=standing) if is_kept else thing


def _standing_gift(scene: Scene, repeat: GivenLoot, character_id: str, goods: Goods) -> str:
    """Return the id under which another device gave these goods to that character, if one did."""
    others = (it for it in scene.given if it.is_apart_from(repeat))
    shares = (it for each in others if each.id not in scene.repeated_loot for it in each.shares)
    gifts = (_gift_of(each, goods) for each in shares if each.character == character_id)
    return min(filter(None, gifts), default="")


def _gift_of(share: Share, goods: Goods) -> str:
    """Return the id of a share's entry that has at least these goods, if it has one."""
    entries = zip(share.loot.things, share.things, strict=False)
    return next(
        (key for it, key in entries if it.name == goods.name and it.count >= goods.count), ""
    )
