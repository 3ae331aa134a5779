"""The form for each kind of entry in a campaign."""
