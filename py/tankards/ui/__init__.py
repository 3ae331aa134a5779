"""The widgets, wording and views that several features share. Internal."""
