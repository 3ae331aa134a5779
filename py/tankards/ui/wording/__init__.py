"""Numbers, results and content put into words."""
