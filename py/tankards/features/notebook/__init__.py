"""The GM's notebook. Its subpackages are downloaded on first use."""
