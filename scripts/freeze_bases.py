"""Keeps the starters as released bases, which short links then depend on for good."""

import json
from dataclasses import replace
from pathlib import Path

from support.table import AVATAR, TANKARDS
from tankards.model.content.campaign import Campaign, without_foes
from tankards.site.build.bases import released_bases
from tankards.storage.converter import from_data
from tankards.storage.exchange import short_links
from tankards.storage.exchange.bases import Base, base_of
from tankards.storage.formats import upgraded

# A short link for each base ever released, by the base's name.
SAMPLE_LINKS = Path(__file__).parents[1] / "tests" / "storage" / "released_bases.json"


def unkept(folder: Path) -> list[Base]:
    """The bases that a release needs and the folder lacks.

    They are today's starters, and each earlier one as today's format stores the copies made of it.
    """
    kept = released_bases(folder)
    needed = map(base_of, (AVATAR, TANKARDS, *map(campaign_of, kept.values())))
    return list({each.name: each for each in needed if each.name not in kept}.values())


def keep_bases(folder: Path, sample_links: Path) -> None:
    """Add what is missing, and change nothing that is there."""
    folder.mkdir(parents=True, exist_ok=True)
    for base in unkept(folder):
        path = folder / f"{base.name}.json"
        path.write_bytes(base.file_text.encode())
        print(path)
    samples = json.loads(sample_links.read_text("utf-8")) if sample_links.exists() else {}
    for name, base in released_bases(folder).items():
        samples.setdefault(name, short_links.encode(sample_copy(base), base))
    sample_links.write_bytes(json.dumps(samples, indent=0).encode() + b"\n")


def campaign_of(base: Base) -> Campaign:
    return from_data(upgraded("campaign", base.data, base.format), Campaign)


def sample_copy(base: Base) -> Campaign:
    """The campaign that a base's sample link holds. It takes every kind of delta."""
    starter = campaign_of(base)
    first, *rest = starter.skills
    skills = (*rest, replace(first, name="Renamed"), replace(first, id="added", name="Added"))
    note = f"{starter.note} Ours."
    return replace(without_foes(starter), id="ours", name="Salt Road 火", note=note, skills=skills)
