"""Playing a prepared encounter many times over, to see how it tends to come out."""
