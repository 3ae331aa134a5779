"""Python for the browser: precompiled, trimmed and zipped."""
