"""The GM's home: one screen for all of an evening that is no fight."""
