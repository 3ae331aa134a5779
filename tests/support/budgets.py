"""Judging a sheet by its campaign's budget."""

from tankards.model.character.tallies import tallies


def is_legal(sheet):
    """Say whether the budget and the feats' needs are kept to, or the GM allows otherwise."""
    return not sheet.unearned and all(each.left >= 0 for each in tallies(sheet))
