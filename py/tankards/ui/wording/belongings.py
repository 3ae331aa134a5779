"""How a character's purse and things have changed, in a player's words."""

from tankards.model.character.belongings import Belongings
from tankards.model.character.parcels import contents
from tankards.model.content.loot import Loot


def belongings_lines(old: Belongings, new: Belongings) -> list[str]:
    """List what is gained and lost. Tokens, Wealth and Infamy show on the profile."""
    before, after = Loot(things=old.goods), Loot(things=new.goods)
    more = new.coins - old.coins
    gained = Loot(max(0, more), after.without(before).things)
    lost = Loot(max(0, -more), before.without(after).things)
    sent = (each for each in new.parcels if each not in old.parcels)
    passed_on = (each for each in old.parcels if each not in new.parcels)
    return [
        *[f"Gains {gained.text}"] * bool(gained),
        *[f"Loses {lost.text}"] * bool(lost),
        *(f"On its way to {each.to_name}: {contents(each).text}" for each in sent),
        *(f"Has been passed on: {contents(each).text}" for each in passed_on),
    ]
