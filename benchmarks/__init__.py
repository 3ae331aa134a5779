"""Timings against other libraries. `make bench` runs them: see docs/developing/performance.md."""
