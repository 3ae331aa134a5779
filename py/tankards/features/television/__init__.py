"""The television: a watching device at a live table, or a second window of the GM's own."""
