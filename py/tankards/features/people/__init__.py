"""The GM's people: who is in the scene, their numbers and their rolls."""
