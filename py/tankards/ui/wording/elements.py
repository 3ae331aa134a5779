"""What the screen calls each element."""

from tankards.mechanics.feats import Element

# On screen an element is only a colour and a sign, which mean what the campaign makes of them.
ELEMENT_NAMES = {
    Element.NONE: "None",
    Element.AIR: "Gold swirl",
    Element.WATER: "Blue drop",
    Element.EARTH: "Green peak",
    Element.FIRE: "Red flame",
}
