"""The one way in which the GM asks for a roll, and what follows from it."""
