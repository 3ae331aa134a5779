"""Preparing an encounter and running it in the tracker."""
