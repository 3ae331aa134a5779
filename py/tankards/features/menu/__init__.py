"""The list of the screens that have no tab."""
