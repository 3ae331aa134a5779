"""The `tankards` command. It runs on CPython and is never sent to the browser."""
