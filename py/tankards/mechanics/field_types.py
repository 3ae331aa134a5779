"""The usual types of field, each with its `marks`. All bounds are well above real use."""

from typing import Annotated, TypeVar

from tankards.mechanics.marks import (
    Between,
    Filled,
    Keyed,
    Length,
    Merged,
    RefersTo,
    Section,
    Size,
    Strictness,
    View,
)

T = TypeVar("T")

MAX_VALUE = 99  # ranks, modifiers, Armor and the like, either side of 0
MAX_COUNTER = 999  # Health, tokens, counts and damage
MAX_TOTAL = 10**9  # of a number that play adds up, and that has no limit of its own
MAX_NAME = 80
MAX_TEXT = 20_000
MAX_ITEMS = 100  # attacks, abilities, own skills or advantages on a sheet; combatants in a fight
MAX_ENTRIES = 1000  # of each kind in a campaign or pack

# Numbers
Value = Annotated[int, Between(-MAX_VALUE, MAX_VALUE)]
FromZero = Annotated[int, Between(0, MAX_VALUE)]
FromOne = Annotated[int, Between(1, MAX_VALUE)]
Points = Annotated[int, Between(0, MAX_COUNTER)]
Total = Annotated[int, Between(-MAX_TOTAL, MAX_TOTAL)]
Count = Annotated[int, Between(0, MAX_TOTAL)]
Time = Annotated[int, Between(0, 2**32 - 1, otherwise="is not a time.")]  # seconds since 1970

# Texts
Word = Annotated[str, Length(MAX_NAME)]
Name = Annotated[Word, Filled()]
Phrase = Annotated[str, Length(200)]  # the wording of an effect or a quantity
About = Annotated[str, Length(300)]  # a description in one line
Text = Annotated[str, Length(MAX_TEXT)]
SavedText = Annotated[str, Length(MAX_TEXT, Strictness.SAVED)]

# Ids. That of a document stands in addresses and storage keys.
Id = Annotated[Word, Filled(Strictness.SHARED)]
DocumentId = Annotated[str, Filled(Strictness.SAVED), Length(MAX_NAME, Strictness.SAVED)]
SkillId = Annotated[Id, RefersTo("skill")]
FeatId = Annotated[Id, RefersTo("feat")]
TrickId = Annotated[Id, RefersTo("Trick")]
SkillIdOrBlank = Annotated[Word, RefersTo("skill")]
ConditionIdOrBlank = Annotated[Word, RefersTo("condition")]

# Lists
ById = Annotated[tuple[T, ...], Keyed()]
Items = Annotated[ById[T], Size(MAX_ITEMS)]
Entries = Annotated[ById[T], Size(MAX_ENTRIES)]
Listed = Annotated[tuple[T, ...], Size(MAX_ITEMS)]
Distinct = Annotated[Listed[T], Keyed("", Strictness.SHARED)]

# What players may see. A field with none of these is private.
# "Party" includes any foe whose numbers the GM shows, and "Screen" is the GM's shared one.
Public = Annotated[T, View.SCREEN | View.SENT | View.SENT_FOE]
PartyOnly = Annotated[T, View.SENT]
PartyOrScreen = Annotated[T, View.SENT | View.SCREEN]
ScreenOnly = Annotated[T, View.SCREEN]


# How copies merge
InParts = Annotated[T, Merged.IN_PARTS]
Local = Annotated[T, Merged.NEVER]
Quiet = Annotated[T, Merged.QUIETLY]
Highest = Annotated[T, Merged.HIGHEST]
WRITING, PHOTO, FOES = Section("writing"), Section("photo"), Section("foes")
