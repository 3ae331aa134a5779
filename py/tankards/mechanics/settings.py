"""What a GM may change in the rules."""

from dataclasses import dataclass, fields
from typing import Annotated

from tankards.mechanics.errors import RulesError, require_switch, require_whole
from tankards.mechanics.marks import Between, range_of

# Each is the least and the most.
POOL_CAP_RANGE = (1, 50)
SIDES_RANGE = (2, 100)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A table's house rules and numbers. The defaults are the published games and our rulings."""

    open_ended: bool = False  # T6
    snake_eyes: bool = False  # T6
    focus_bonus: Annotated[int, Between(0, 20)] = 1  # T7
    pool_cap: Annotated[int, Between(*POOL_CAP_RANGE)] = 10  # K2
    trick_die: Annotated[int, Between(*SIDES_RANGE)] = 10  # K3
    check_die: Annotated[int, Between(*SIDES_RANGE)] = 10  # C1
    passive_base: Annotated[int, Between(0, 100)] = 5  # C1
    immediate_initiative: bool = False  # C8
    shifting_counts: bool = False  # C8
    solid_hit: Annotated[int, Between(0, 100)] = 5  # C8
    close_hit_disrupts: bool = True  # C9

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if name in RANGES:
                require_whole(name, value, *RANGES[name])
            else:
                require_switch(name, value)


# By the field's name, for code that goes through every setting.
RANGES: dict[str, tuple[int, int]] = {
    each.name: range_of(each.type) for each in fields(Settings) if each.type is not bool
}
SWITCHES = tuple(each.name for each in fields(Settings) if each.type is bool)

DEFAULTS = Settings()


def require_settings(settings: object) -> None:
    """Refuse anything but a `Settings`."""
    if not isinstance(settings, Settings):
        raise RulesError(f"The settings must be a Settings, not {settings!r}.")
