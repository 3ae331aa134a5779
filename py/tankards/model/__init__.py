"""What a group keeps, and the commands that change it. Internal."""
