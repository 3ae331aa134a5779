"""The GM's combat tracker."""
