"""S4: what a rest gives, in words."""

from tankards.model.content.budget import Rest


def rest_text(rest: Rest) -> str:
    """Write what a rest gives, as in "Up to half Health, then +1d6"."""
    share = {100: "Full", 50: "Up to half"}.get(rest.percent, f"Up to {rest.percent}% of full")
    restores = rest.restores.strip()
    if not rest.percent:
        return f"+{restores} Health" if restores else "No Health"
    return f"{share} Health, then +{restores}" if restores else f"{share} Health"
