"""Rolling outside the tracker: typed rolls, a sheet's checks and their targets, and Roll again."""
