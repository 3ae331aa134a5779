"""Plays T&B's hard sample fight with Steel and Swagger's feats, for docs/reference/balance.md."""

import argparse
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from tankards.model.content.campaign import Campaign
from tankards.model.content.pack import Pack, merged
from tankards.model.content.sample_encounters import FoeGroup
from tankards.model.encounter.from_sample import prepared
from tankards.model.simulation.results import Winner
from tankards.model.simulation.simulator import Simulator
from tankards.site.balance.tables import share_text
from tankards.storage.exchange.campaign_file import read_file

CAMPAIGNS = Path(__file__).parents[1] / "static" / "campaigns"
HARD_FIGHT = "something-in-the-vats"  # the other samples are nearly always won without feats
BRENNA, CORVIN, YSOLDE = "brenna-oakhand", "corvin-quick", "ysolde-marrow"

# By a row's name, the chain that each ready character takes whole.
PARTIES: Mapping[str, Mapping[str, str]] = {
    "Nobody": {},
    "Brenna: Swordplay": {BRENNA: "Swordplay"},
    "Brenna: Good Company": {BRENNA: "Good Company"},
    "Corvin: Night Work": {CORVIN: "Night Work"},
    "Ysolde: Scholarship": {YSOLDE: "Scholarship"},
    "Swordplay, Night Work and Scholarship": {
        BRENNA: "Swordplay",
        CORVIN: "Night Work",
        YSOLDE: "Scholarship",
    },
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=400, help="for each figure")
    fights = parser.parse_args().fights
    starter = read_file((CAMPAIGNS / "tankards.toml").read_bytes())
    pack = read_file((CAMPAIGNS / "steel-and-swagger.pack.toml").read_bytes())
    assert isinstance(starter, Campaign)
    assert isinstance(pack, Pack)
    hard = next(each for each in starter.encounters if each.id == HARD_FIGHT)
    harder = replace(hard, name="With a Sellsword more", foes=(*hard.foes, FoeGroup("sellsword")))
    samples = hard, harder
    print("| Who takes a chain |", *(f"{each.name} | Rounds |" for each in samples))
    print("|---|" + "---:|---:|" * len(samples))
    for name, chains in PARTIES.items():
        campaign = with_chains(merged(starter, pack), chains)
        simulators = (Simulator(prepared(campaign, it, it.id), campaign) for it in samples)
        results = (each.results(fights) for each in simulators)
        cells = (
            f"{share_text(it.won_by(Winner.PARTY))} | {it.mean_rounds:.1f} |" for it in results
        )
        print(f"| {name} |", *cells, flush=True)


def with_chains(campaign: Campaign, chains: Mapping[str, str]) -> Campaign:
    """Give each ready character the feats of the chain that is named for it."""
    ready = (
        replace(
            each, feats=tuple(it.id for it in campaign.feats if it.chain == chains.get(each.id))
        )
        for each in campaign.characters
    )
    return replace(campaign, characters=tuple(ready))


if __name__ == "__main__":
    main()
