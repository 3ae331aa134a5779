"""The list of characters, their sheets, and the sheet editor."""
