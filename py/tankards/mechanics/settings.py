"""What a GM may change in the rules."""

from dataclasses import dataclass

from tankards.mechanics.errors import RulesError, require_whole

RANGES = {
    "focus_bonus": (0, 20),
    "pool_cap": (1, 50),
    "trick_die": (2, 100),
    "check_die": (2, 100),
    "passive_base": (0, 100),
    "solid_hit": (0, 100),
}
SWITCHES = (
    "open_ended",
    "snake_eyes",
    "immediate_initiative",
    "shifting_counts",
    "close_hit_disrupts",
)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The defaults are the games as published, with our rulings."""

    open_ended: bool = False  # T6
    snake_eyes: bool = False  # T6
    focus_bonus: int = 1  # T7
    pool_cap: int = 10  # K2
    trick_die: int = 10  # K3
    check_die: int = 10  # C1
    passive_base: int = 5  # C1
    immediate_initiative: bool = False  # C8
    shifting_counts: bool = False  # C8
    solid_hit: int = 5  # C8
    close_hit_disrupts: bool = True  # C9

    def __post_init__(self) -> None:
        for name, (least, most) in RANGES.items():
            require_whole(name, getattr(self, name), least, most)
        for name in SWITCHES:
            if not isinstance(value := getattr(self, name), bool):
                raise RulesError(f"{name} must be true or false, not {value!r}.")


DEFAULTS = Settings()
