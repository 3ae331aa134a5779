"""S6: a request for a roll, its answers and its consequence."""
