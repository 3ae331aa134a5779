"""What happens to one fighter, on a sheet or in the tracker."""
