"""Timings against other libraries. `make bench` runs them; docs/performance.md has the figures."""
