"""What holds the features together: the page, its routes and tabs, and the start."""
