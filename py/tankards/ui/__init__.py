"""Screens and widgets: state in, HTML out. Internal."""
