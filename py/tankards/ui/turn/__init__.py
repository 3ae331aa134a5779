"""One combatant's turn, drawn alike on its own sheet and in the tracker."""
