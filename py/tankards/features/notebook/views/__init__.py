"""The notebook's screens, cards and dialogs."""
