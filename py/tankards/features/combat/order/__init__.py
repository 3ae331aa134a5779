"""The combatants in order, and the dialog that each one opens."""
