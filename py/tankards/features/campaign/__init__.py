"""The active campaign: reading, sharing and publishing it."""
