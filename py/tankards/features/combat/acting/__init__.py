"""What a combatant can do, and the choices that follow."""
