"""Reads the campaign files that a site hosts."""

from collections.abc import Iterable
from pathlib import Path

from tankards.site.errors import SiteError
from tankards.storage.campaign_file import read_campaign, summary
from tankards.storage.errors import Unreadable
from tankards.storage.hosted import bundle


def check(path: Path) -> str:
    try:
        return summary(read_campaign(path.read_bytes()))
    except Unreadable as error:
        raise SiteError(_report(f"{path} cannot be used", error.problems)) from error


def campaigns_json(folder: Path) -> str:
    campaigns, reports = [], []
    paths = sorted(folder.glob("*.toml"))
    for path in paths:
        try:
            campaigns.append(read_campaign(path.read_bytes()))
        except Unreadable as error:
            reports.append(_report(f"{path.name} cannot be used", error.problems))
    if reports:
        raise SiteError("\n\n".join(reports))
    try:
        return bundle(campaigns)
    except Unreadable as error:
        names = ", ".join(path.name for path in paths)
        raise SiteError(_report(f"{names} cannot be used together", error.problems)) from error


def _report(heading: str, problems: Iterable[str]) -> str:
    return "\n".join([f"{heading}:", *(f"- {problem}" for problem in problems)])
